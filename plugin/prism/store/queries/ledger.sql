-- name: items
-- Each item with a column each of its pieces, dollars, times and tokens. It goes into the page without being decoded.
SELECT coalesce(json_agg(json_build_array(cause, name, project, pieces, usd, times, tokens)), '[]')::text
FROM (
    SELECT cause, name, CASE WHEN cause = 'files' AND left(name, 1) <> '/' THEN home ELSE '' END AS project,
        array_agg(piece) AS pieces, array_agg(round(usd::numeric, 8)) AS usd, array_agg(times) AS times,
        array_agg(tokens) AS tokens
    FROM (
        SELECT piece, i.* FROM prism.items i
            JOIN unnest(%(ids)s::text[], %(pieces)s::integer[]) AS whole (session_id, piece) USING (session_id)
        UNION ALL
        SELECT * FROM jsonb_to_recordset(%(parts)s::jsonb)
            AS part (piece integer, session_id text, cause text, name text, usd float8, times integer, tokens bigint)
    ) AS found JOIN prism.prism_scores USING (session_id)
    GROUP BY 1, 2, 3
) AS items;

-- name: request_counts
SELECT session_id, count(*) AS requests FROM prism.messages GROUP BY session_id;

-- name: turns_of_requests
SELECT session_id, array_agg(id) AS ids, array_agg(turn) AS turns
FROM prism.messages WHERE session_id = ANY (%(sessions)s)
GROUP BY session_id;
