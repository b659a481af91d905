-- name: sessions_in
SELECT session_id FROM prism.prism_scores WHERE %(folder)s::text IS NULL OR starts_with(project || '/', %(folder)s);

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

-- name: scrub
VACUUM (FULL, ANALYZE) prism.prism_scores, prism.turns, prism.work;
