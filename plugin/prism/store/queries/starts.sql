-- name: since
-- A request that wrote more to the cache than it read, as a session's first does, wrote the start of its context too.
-- What a fork copied counts once.
WITH sent AS (
    SELECT DISTINCT ON (m.id, m.input_tokens, m.cache_read_tokens, m.cache_write_tokens)
        m.*, coalesce(m.at, s.ended_at) AS moment,
        m.cache_write_tokens > 0 AND m.at = min(m.at) OVER (PARTITION BY m.session_id) AS opens
    FROM prism.messages m JOIN prism.prism_scores s USING (session_id)
    WHERE s.home = %(home)s AND s.ended_at >= %(since)s
        AND m.input_tokens + m.cache_read_tokens + m.cache_write_tokens > 0
    ORDER BY m.id, m.input_tokens, m.cache_read_tokens, m.cache_write_tokens, s.started_at, s.ended_at
)
SELECT (moment AT TIME ZONE 'UTC')::date AS day, model,
    CASE
        WHEN cache_read_tokens + cache_write_tokens = 0 THEN 'input'
        WHEN cache_read_tokens >= cache_write_tokens AND opens IS NOT TRUE THEN 'cache_read'
        WHEN 2 * cache_write_1h_tokens > cache_write_tokens THEN 'cache_write_1h'
        ELSE 'cache_write'
    END AS rate,
    fast, count(*) AS requests, array_agg(DISTINCT session_id) AS sessions
FROM sent
WHERE moment >= %(since)s
GROUP BY 1, 2, 3, 4;

-- name: first_requests
-- A fork's is a copy, and counts once. Of messages stored with no time, the smallest came first.
SELECT DISTINCT id, tokens
FROM prism.prism_scores s, LATERAL (
    SELECT id, input_tokens + cache_read_tokens + cache_write_tokens AS tokens
    FROM prism.messages m
    WHERE m.session_id = s.session_id AND m.input_tokens + m.cache_read_tokens + m.cache_write_tokens > 0
    ORDER BY turn, at, tokens
    LIMIT 1
) AS opening
WHERE s.home = %(home)s;
