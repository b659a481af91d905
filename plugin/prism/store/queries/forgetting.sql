-- name: sessions_in
SELECT session_id FROM prism.prism_scores
WHERE %(folder)s::text IS NULL OR EXISTS (
    SELECT FROM unnest(array_append(folders, home)) AS worked
    WHERE starts_with(worked || '/', %(folder)s) OR (%(any_case)s AND starts_with(lower(worked) || '/', lower(%(folder)s)))
);

-- name: remember
INSERT INTO prism.forgotten (key, until)
SELECT DISTINCT unnest(%(keys)s::bytea[]), CASE WHEN NOT %(forever)s THEN clock_timestamp() END
ON CONFLICT (key) DO UPDATE SET until = excluded.until;

-- name: covers
SELECT true FROM prism.forgotten WHERE key = ANY (%(keys)s) AND (until IS NULL OR %(written)s <= until) LIMIT 1;

-- name: drop_paths
UPDATE prism.work SET
    path = NULL, session_id = NULL, problem = NULL,
    stage = 'done', outcome = 'left_out', for_model = false, revision = revision + 1
WHERE path IS NOT NULL;

-- name: expired
SELECT session_id FROM prism.prism_scores WHERE ended_at < %(before)s;

-- name: clock
TABLE prism.clock;

-- name: set_clock
UPDATE prism.clock SET believed = %(believed)s, last_seen = %(last_seen)s, days_seen = %(days_seen)s;
