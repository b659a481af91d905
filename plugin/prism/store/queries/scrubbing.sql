-- name: owe
INSERT INTO prism.unscrubbed DEFAULT VALUES;

-- name: owed
SELECT id FROM prism.unscrubbed;

-- name: settle
DELETE FROM prism.unscrubbed WHERE id = ANY (%(ids)s);

-- name: drop_statistics
-- They hold sample values, and ANALYZE leaves those of a table that is now empty. Only a superuser may.
DELETE FROM pg_statistic WHERE starelid IN (
    SELECT oid FROM pg_class WHERE relnamespace = 'prism'::regnamespace
);

-- name: now
SELECT pg_current_xact_id()::xid::text;

-- name: older_readers
-- While one of these lasts, a rewrite keeps the deleted rows that it may still see.
SELECT count(*) FROM pg_stat_activity
WHERE pid <> pg_backend_pid() AND datname = current_database()
    AND greatest(age(backend_xmin), age(backend_xid)) >= age(%(since)s::text::xid);

-- name: rewrite
VACUUM (FULL, ANALYZE) prism.prism_scores, prism.turns, prism.failures, prism.marks, prism.fix_choices,
    prism.reasons, prism.work, prism.accounts, prism.items, prism.limits;

-- name: rewrite_statistics
VACUUM FULL pg_statistic;

-- name: last_log_file
SELECT max(name) FROM pg_ls_waldir() WHERE name ~ '^[0-9A-F]{24}$';

-- name: next_log_file
-- The rest of the file in use is filled with zeros. A switch with nothing written before it does nothing.
SELECT pg_walfile_name(pg_switch_wal()) FROM pg_logical_emit_message(false, 'prism', '');

-- name: checkpoint
CHECKPOINT;
