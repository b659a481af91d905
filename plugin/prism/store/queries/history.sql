-- name: extent
SELECT count(*) AS sessions, max(ended_at) AS latest
FROM prism.prism_scores
WHERE ended_at >= coalesce(%(since)s::timestamptz, '-infinity');

-- name: sessions
SELECT * FROM prism.prism_scores
WHERE ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
ORDER BY ended_at DESC, session_id;

-- name: page
SELECT * FROM prism.prism_scores WHERE session_id > %(after)s ORDER BY session_id LIMIT %(size)s;

-- name: find
-- An exact match comes first.
SELECT * FROM prism.prism_scores WHERE starts_with(session_id, %(start)s) ORDER BY length(session_id) LIMIT 2;

-- name: turns
SELECT * FROM prism.turns WHERE session_id = %(session_id)s ORDER BY number;

-- name: anti_patterns
SELECT * FROM prism.anti_patterns WHERE session_id = %(session_id)s ORDER BY output_tokens DESC, name;

-- name: by_id
SELECT * FROM prism.prism_scores WHERE session_id = ANY (%(sessions)s);
