-- name: clear_failures
DELETE FROM prism.failures WHERE session_id = %(session_id)s RETURNING turn, key, former_key, command, telling;

-- name: add_failures
INSERT INTO prism.failures
SELECT failure.*
FROM jsonb_array_elements(%(rows)s::jsonb) WITH ORDINALITY AS given (fields, number),
    jsonb_populate_record(NULL::prism.failures, fields || jsonb_build_object(
        'session_id', %(session_id)s::text, 'number', number, 'witnessed', fields ->> 'repair' <> ''
    )) AS failure;

-- name: save_marks
INSERT INTO prism.marks VALUES (%(session_id)s, %(client)s, %(marks)s::integer[])
ON CONFLICT (session_id) DO UPDATE SET client = excluded.client, marks = excluded.marks;

-- name: marked
SELECT array_agg(session_id) FROM prism.marks JOIN prism.prism_scores USING (session_id)
WHERE marks && %(marks)s::integer[] AND started_at >= coalesce(%(since)s::timestamptz, '-infinity');

-- name: failures
SELECT * FROM prism.failures WHERE session_id = %(session_id)s ORDER BY number;

-- name: strikes
-- A row for each session and failure that may recur, the newest first. What a fork copied counts where it came from.
WITH recurring AS (
    SELECT key FROM prism.failures WHERE cause <> 'work' AND (tool = 'hook') = %(of_hooks)s
    GROUP BY key
    HAVING count(DISTINCT session_id) >= %(fewest)s OR bool_or(witnessed OR cause = 'no_module')
), kin AS (
    SELECT key FROM recurring UNION SELECT sign FROM prism.failures JOIN recurring USING (key)
)
SELECT * FROM (
    SELECT DISTINCT ON (f.key, f.session_id)
        f.key, f.sign, f.former_key, f.session_id, f.number, s.home AS project, s.started_at, f.cause, f.task, f.subject,
        left(f.telling, 160) AS telling,
        CASE WHEN f.witnessed THEN f.repair ELSE '' END AS repair,
        CASE WHEN f.witnessed THEN f.repair_words ELSE '' END AS repair_words,
        count(*) OVER same AS times,
        bool_and(f.hidden) OVER same AS hidden,
        (sum(f.tokens) OVER same)::bigint AS tokens,
        sum(f.cost_usd) OVER same AS cost_usd
    FROM prism.failures f JOIN kin USING (key) JOIN prism.prism_scores s USING (session_id)
    WHERE f.cause <> 'work'
        AND NOT EXISTS (SELECT FROM prism.turns t WHERE t.session_id = f.session_id AND t.number = f.turn AND t.inherited)
    WINDOW same AS (PARTITION BY f.key, f.session_id)
    ORDER BY f.key, f.session_id, NOT f.witnessed, f.number
) strikes
ORDER BY started_at DESC, session_id, number;

-- name: failure
SELECT * FROM prism.failures WHERE session_id = %(session_id)s AND number = %(number)s;

-- name: sessions
SELECT session_id AS id, home AS project, project AS cwd, started_at, failures_read, client,
    session_id IN (SELECT session_id FROM prism.turns WHERE inherited) AS is_fork
FROM prism.prism_scores LEFT JOIN prism.marks USING (session_id)
ORDER BY started_at, session_id;

-- name: read_from
SELECT array_agg(s.session_id) FROM prism.prism_scores s JOIN prism.work w ON w.key = s.source
WHERE position(%(folder)s IN w.path) = 1;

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
