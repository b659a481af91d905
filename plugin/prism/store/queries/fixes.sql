-- name: clear_failures
DELETE FROM prism.failures WHERE session_id = %(session_id)s;

-- name: add_failures
INSERT INTO prism.failures
SELECT failure.*
FROM jsonb_array_elements(%(rows)s::jsonb) AS fields,
    jsonb_populate_record(NULL::prism.failures, fields || jsonb_build_object('session_id', %(session_id)s::text)) AS failure;

-- name: failures
SELECT * FROM prism.failures WHERE session_id = %(session_id)s ORDER BY number;

-- name: sightings
-- A row for each session and failure that enough sessions show. What a fork copied counts where it came from.
WITH recurring AS (
    SELECT key FROM prism.failures WHERE cause <> 'work'
    GROUP BY key
    HAVING (count(DISTINCT session_id) >= %(fewest)s OR bool_or(cause = 'no_module'))
        AND bool_or(cause <> 'unknown' OR repair NOT IN ('', 'again', 'other'))
)
SELECT DISTINCT ON (f.key, f.session_id)
    f.key, f.sign, f.session_id, f.number, s.home AS project, s.started_at, f.cause, f.task, f.subject,
    left(f.telling, 60) AS telling, f.repair, f.repair_words,
    count(*) OVER same AS times,
    bool_and(f.hidden) OVER same AS hidden,
    (sum(f.tokens) OVER same)::bigint AS tokens,
    sum(f.cost_usd) OVER same AS cost_usd
FROM prism.failures f JOIN recurring USING (key) JOIN prism.prism_scores s USING (session_id)
WHERE NOT EXISTS (SELECT FROM prism.turns t WHERE t.session_id = f.session_id AND t.number = f.turn AND t.inherited)
WINDOW same AS (PARTITION BY f.key, f.session_id)
ORDER BY f.key, f.session_id, f.repair IN ('', 'again', 'other'), f.number;

-- name: failure
SELECT * FROM prism.failures WHERE session_id = %(session_id)s AND number = %(number)s;

-- name: projects
SELECT home AS project, count(*) FILTER (WHERE failures_read OR NOT %(of_failures)s) AS sessions
FROM prism.prism_scores GROUP BY home ORDER BY max(ended_at) DESC, home;

-- name: latest_sessions
SELECT session_id FROM prism.prism_scores WHERE home = ANY (%(projects)s) ORDER BY started_at DESC LIMIT %(limit)s;

-- name: begun_since
SELECT count(*) AS sessions, count(*) FILTER (WHERE session_id = ANY (%(showing)s)) AS showing
FROM prism.prism_scores
WHERE home = ANY (%(projects)s) AND started_at > %(at)s AND (failures_read OR NOT %(of_failures)s);

-- name: choices
SELECT DISTINCT ON (id) choice FROM prism.fix_choices ORDER BY id;

-- name: held_by
SELECT choice FROM prism.fix_choices WHERE session_id = %(session_id)s ORDER BY id;

-- name: drop_choice
DELETE FROM prism.fix_choices WHERE id = %(id)s;

-- name: add_choice
INSERT INTO prism.fix_choices
SELECT %(id)s, session_id, %(choice)s::jsonb FROM prism.prism_scores WHERE session_id = ANY (%(sessions)s);

-- name: amend_choice
UPDATE prism.fix_choices SET choice = %(choice)s::jsonb WHERE id = %(id)s;

-- name: hold_choice
INSERT INTO prism.fix_choices
SELECT c.id, s.session_id, c.choice
FROM (SELECT * FROM prism.fix_choices WHERE id = %(id)s LIMIT 1) c, prism.prism_scores s
WHERE s.session_id = %(session_id)s
ON CONFLICT DO NOTHING;
