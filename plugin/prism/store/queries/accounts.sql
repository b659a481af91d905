-- name: clear
WITH limits AS (DELETE FROM prism.limits WHERE session_id = %(session_id)s)
DELETE FROM prism.accounts WHERE session_id = %(session_id)s;

-- name: save
WITH limits AS (
    INSERT INTO prism.limits
    SELECT DISTINCT %(session_id)s, at, kind, resets_at
    FROM jsonb_populate_recordset(NULL::prism.limits, %(limits)s::jsonb)
)
INSERT INTO prism.accounts (session_id, requests, things, given, used, unrecorded_agents)
VALUES (%(session_id)s, %(requests)b, %(things)s::jsonb, %(given)s::jsonb, %(used)s::text[], %(unrecorded)s);

-- name: unsummed
SELECT session_id FROM prism.accounts WHERE NOT summed;

-- name: traces
SELECT session_id, requests, things, copied FROM prism.accounts WHERE session_id = ANY (%(sessions)s)
ORDER BY array_position(%(sessions)s, session_id);

-- name: save_items
WITH cleared AS (DELETE FROM prism.items WHERE session_id = %(session_id)s),
marked AS (UPDATE prism.accounts SET summed = true WHERE session_id = %(session_id)s)
INSERT INTO prism.items
SELECT %(session_id)s, cause, name, usd, times, tokens FROM jsonb_populate_recordset(NULL::prism.items, %(rows)s::jsonb);

-- name: spenders
-- The sessions that ran at some time in a period. A request's quarter of an hour tells when it was made.
SELECT session_id AS id, s.home, s.started_at, s.ended_at, a.session_id IS NOT NULL AS is_traced,
    coalesce(a.unrecorded_agents, 0) AS unrecorded_agents,
    coalesce(a.summed, false) AS summed, c.first, c.last + interval '15 minutes' AS last, coalesce(c.usd, 0) AS usd,
    coalesce(c.estimated_usd, 0) AS estimated_usd, coalesce(c.unpriced_tokens, 0) AS unpriced_tokens,
    c.first IS NOT NULL OR EXISTS (SELECT FROM prism.messages m WHERE m.session_id = s.session_id) AS has_usage
FROM prism.prism_scores s
    LEFT JOIN prism.accounts a USING (session_id)
    LEFT JOIN (
        SELECT session_id, min(at) AS first, max(at) AS last, sum(usd) AS usd, sum(estimated_usd) AS estimated_usd,
            sum(unpriced_tokens)::bigint AS unpriced_tokens
        FROM prism.costs
        GROUP BY session_id
    ) c USING (session_id)
WHERE greatest(s.ended_at, c.last + interval '15 minutes') >= coalesce(%(since)s::timestamptz, '-infinity')
ORDER BY s.started_at, session_id;

-- name: part
-- What these sessions' own requests came to within a period, where it is not traced.
WITH sent AS (
    SELECT m.*, m.input_tokens + m.cache_read_tokens + m.cache_write_tokens AS context,
        coalesce(m.at, t.at, s.ended_at) AS moment, s.started_at, s.ended_at
    FROM prism.messages m
        JOIN prism.prism_scores s USING (session_id)
        LEFT JOIN prism.turns t ON (t.session_id, t.number) = (m.session_id, m.turn)
    WHERE m.session_id = ANY (%(sessions)s)
)
SELECT session_id, coalesce(sum(cost_usd), 0) AS usd,
    coalesce(sum(cost_usd) FILTER (WHERE estimated), 0) AS estimated_usd,
    coalesce(sum(context + output_tokens) FILTER (WHERE cost_usd IS NULL), 0)::bigint AS unpriced_tokens
FROM sent
WHERE moment >= %(since)s AND moment < %(until)s AND NOT EXISTS (
    SELECT FROM prism.messages o JOIN prism.prism_scores older USING (session_id)
    WHERE o.id = sent.id AND o.input_tokens + o.cache_read_tokens + o.cache_write_tokens = sent.context
        AND (older.started_at, older.ended_at, older.session_id COLLATE "C")
            < (sent.started_at, sent.ended_at, sent.session_id COLLATE "C")
)
GROUP BY session_id;

-- name: items
-- A file that is named from its project's top is another file in each project.
SELECT cause, name, CASE WHEN cause = 'files' AND left(name, 1) <> '/' THEN home ELSE '' END AS project,
    sum(usd) AS usd, sum(times)::bigint AS times, sum(tokens)::bigint AS tokens, count(*) AS sessions
FROM (
    SELECT * FROM prism.items WHERE session_id IN (SELECT unnest(%(whole)s::text[]))
    UNION ALL
    SELECT * FROM jsonb_populate_recordset(NULL::prism.items, %(parts)s::jsonb)
) AS found JOIN prism.prism_scores USING (session_id)
GROUP BY 1, 2, 3
ORDER BY usd DESC, 1, 2, 3
LIMIT %(most)s;

-- name: causes
SELECT cause, sum(usd) AS usd FROM prism.items WHERE session_id IN (SELECT unnest(%(whole)s::text[])) GROUP BY cause;

-- name: limits
-- A fork repeats its parent's, and the parent comes first.
SELECT *, EXISTS (
    SELECT FROM prism.costs c WHERE c.at > l.before AND c.at <= l.at - interval '15 minutes'
) AS worked_since
FROM (
    SELECT l.*, s.home, lag(at) OVER in_time AS before, row_number() OVER in_time AS number
    FROM prism.limits l JOIN prism.prism_scores s USING (session_id)
    WINDOW in_time AS (ORDER BY at, s.started_at, s.ended_at, session_id)
) l
ORDER BY number;

-- name: held
SELECT given, used,
    (SELECT coalesce(jsonb_agg(to_jsonb(i) - 'session_id' ORDER BY usd DESC, cause, name), '[]')
        FROM prism.items i WHERE session_id = %(session_id)s) AS items
FROM prism.accounts WHERE session_id = %(session_id)s;

-- name: limits_of
SELECT at, kind, resets_at FROM prism.limits WHERE session_id = %(session_id)s ORDER BY at;

-- name: latest
SELECT session_id AS id, home, started_at, ended_at, given,
    (SELECT sum(usd) FROM prism.costs c WHERE c.session_id = s.session_id) AS usd
FROM prism.prism_scores s JOIN prism.accounts USING (session_id)
WHERE started_at > coalesce(%(after)s::timestamptz, '-infinity') AND home = coalesce(%(home)s, home)
    AND EXISTS (SELECT FROM prism.costs c WHERE c.session_id = s.session_id AND usd > 0)
ORDER BY ended_at DESC, session_id
LIMIT %(most)s;

-- name: listings
SELECT given FROM prism.accounts JOIN prism.prism_scores USING (session_id)
WHERE given <> '{}' AND started_at < coalesce(%(before)s::timestamptz, 'infinity') AND home = coalesce(%(home)s, home)
ORDER BY started_at DESC
LIMIT %(most)s;

-- name: last_uses
SELECT name, home, max(ended_at) AS at
FROM prism.accounts JOIN prism.prism_scores USING (session_id), unnest(used) AS name
GROUP BY 1, 2;

-- name: troubles
-- For each of these sessions that a person typed in: how often they corrected the agent, and its calls failed.
SELECT count(*) AS prompts, count(*) FILTER (WHERE kind = 'correction') AS corrections,
    sum(tool_calls)::bigint AS calls, sum(tool_failures)::bigint AS failures
FROM prism.turns JOIN prism.prism_scores USING (session_id)
WHERE session_id = ANY (%(sessions)s) AND NOT inherited AND NOT automated AND composite IS NOT NULL
GROUP BY session_id;
