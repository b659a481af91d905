-- name: offer
-- Only growth decides anew whether a transcript is for the model: touching a past session does not make it new.
INSERT INTO prism.work AS w (key, path, size, mtime_ns, for_model, recipe)
SELECT *, %(recipe)s
FROM unnest(%(keys)s::bytea[], %(paths)s::bytea[], %(sizes)s::bigint[], %(mtimes)s::bigint[], %(for_model)s::boolean[])
    AS seen (key, path, size, mtime_ns, for_model)
WHERE NOT EXISTS (
    SELECT FROM prism.work known
    WHERE (known.key, known.size, known.mtime_ns, known.recipe) = (seen.key, seen.size, seen.mtime_ns, %(recipe)s)
)
ON CONFLICT (key) DO UPDATE SET
    path = excluded.path,
    size = excluded.size,
    mtime_ns = excluded.mtime_ns,
    recipe = excluded.recipe,
    for_model = w.for_model OR (excluded.for_model AND excluded.size > w.size),
    revision = w.revision + 1,
    stage = 'read',
    due_at = now(),
    claims = 0
RETURNING key;

-- name: renew_outdated
UPDATE prism.work SET recipe = %(recipe)s, revision = revision + 1, stage = 'read', due_at = now(), claims = 0
WHERE recipe <> %(recipe)s AND path IS NOT NULL;

-- name: try_again
-- The next offer finds these changed.
UPDATE prism.work SET recipe = '' WHERE key = ANY (%(keys)s) AND outcome = %(outcome)s;

-- name: send_to_model
UPDATE prism.work SET for_model = true, stage = 'judge', due_at = now(), faults = 0
WHERE key = ANY (%(keys)s) AND stage IN ('done', 'judge') AND outcome = 'scored'
    AND session_id NOT IN (SELECT session_id FROM prism.prism_scores WHERE automated);

-- name: claim
-- A lease ends when it runs out, or at once when its holder's connection is gone. The newest go first, and any that
-- was claimed and never finished goes last. A claim need not outlast a crash, so it does not wait for the disk.
UPDATE prism.work SET
    leased_by = pg_backend_pid(), leased_until = now() + make_interval(secs => %(seconds)s), claims = claims + 1
WHERE key = (
    SELECT key FROM prism.work
    WHERE stage = %(stage)s
        AND due_at <= now()
        AND (%(keys)s::bytea[] IS NULL OR key = ANY (%(keys)s::bytea[]))
        AND (
            leased_by IS NULL
            OR leased_until < now()
            OR leased_by NOT IN (SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid())
        )
    ORDER BY claims, mtime_ns DESC
    LIMIT 1
    FOR UPDATE SKIP LOCKED
) AND set_config('synchronous_commit', 'off', true) = 'off'
RETURNING *;

-- name: finish
UPDATE prism.work SET
    stage = %(stage)s,
    outcome = %(outcome)s,
    session_id = %(session_id)s,
    problem = %(problem)s,
    path = CASE WHEN %(outcome)s NOT IN ('left_out', 'no_request') THEN path END,
    for_model = for_model AND %(stage)s <> 'done',
    due_at = now() + make_interval(secs => %(delay)s),
    faults = %(faults)s,
    claims = 0,
    leased_by = NULL,
    leased_until = NULL
WHERE key = %(key)s AND revision = %(revision)s;

-- name: release
UPDATE prism.work SET leased_by = NULL, leased_until = NULL WHERE key = %(key)s AND leased_by = pg_backend_pid();

-- name: drop
DELETE FROM prism.work WHERE key = %(key)s;

-- name: postpone_judging
WITH postponed AS (
    UPDATE prism.work SET due_at = now() + make_interval(secs => %(delay)s)
    WHERE stage = 'judge' AND due_at <= now() AND (%(keys)s::bytea[] IS NULL OR key = ANY (%(keys)s::bytea[]))
    RETURNING session_id
)
UPDATE prism.prism_scores SET fallback_reason = %(reason)s
WHERE session_id IN (SELECT session_id FROM postponed) AND method = 'heuristic' AND paid_fingerprint IS DISTINCT FROM fingerprint;

-- name: jobs
SELECT * FROM prism.work WHERE key = ANY (%(keys)s) ORDER BY path;

-- name: set_aside
SELECT * FROM prism.work WHERE stage = 'set_aside' ORDER BY path;

-- name: backlog
SELECT count(*) AS transcripts,
    count(*) FILTER (WHERE stage = 'read') AS to_read,
    count(*) FILTER (WHERE stage IN ('read', 'score')) AS to_score,
    count(*) FILTER (WHERE leased_by IN (SELECT pid FROM pg_stat_activity)) > 0 AS is_tended
FROM prism.work;

-- name: waiting
SELECT count(*) FROM prism.work
WHERE stage = %(stage)s AND due_at <= coalesce(now() + make_interval(secs => %(seconds)s), 'infinity');
