-- name: sessions
SELECT s.session_id, s.project, s.ended_at, s.composite, s.method, s.anti_pattern_turns, s.cost_usd,
    s.specificity, s.decomposition, s.convergence, s.recovery, s.review,
    s.validation, s.selection, s.context, s.delegation, s.configuration,
    s.input_tokens + s.output_tokens + s.cache_read_tokens + s.cache_write_tokens AS tokens,
    t.*
FROM prism.prism_scores s,
    LATERAL (
        SELECT coalesce(min(left(text, 200)) FILTER (WHERE number = 1), '') AS opening,
            coalesce(array_agg(pq::float8 ORDER BY number), '{}') AS pqs,
            coalesce(array_agg(number) FILTER (WHERE tip_shown), '{}') AS tipped
        FROM prism.turns
        WHERE session_id = s.session_id
    ) AS t
WHERE s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
ORDER BY s.ended_at DESC, s.session_id;

-- name: anti_pattern_use
-- Each anti-pattern with what its turns used, the costliest first. One that a fork merely copied is left out.
SELECT a.name, count(*) AS sessions,
    sum(a.input_tokens + a.output_tokens + a.cache_read_tokens + a.cache_write_tokens)::bigint AS tokens,
    sum(a.output_tokens)::bigint AS output_tokens,
    coalesce(sum(a.cost_usd), 0)::float8 AS cost_usd,
    count(*) - count(a.cost_usd) AS unpriced,
    (array_agg(a.session_id ORDER BY a.cost_usd DESC NULLS LAST, a.output_tokens DESC, a.session_id))[:3] AS costliest
FROM prism.anti_patterns a JOIN prism.prism_scores s USING (session_id)
WHERE NOT a.inherited AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
GROUP BY a.name
ORDER BY cost_usd DESC, tokens DESC, a.name;

-- name: weak_turns
-- Requests that drew one of these tips, and then others with a low PQ. A command's own file holds most of its request.
SELECT t.session_id, t.number, t.text, t.kind, t.specificity, t.decomposition, t.pq, t.tip_code, t.tip_text
FROM prism.turns t JOIN prism.prism_scores s USING (session_id)
WHERE NOT t.inherited AND t.source <> 'command' AND t.pq IS NOT NULL
    AND (t.tip_code = ANY (%(codes)s) OR t.pq < %(below)s)
    AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
ORDER BY coalesce(t.tip_code = ANY (%(codes)s), false) DESC, t.pq, s.ended_at DESC, t.session_id, t.number
LIMIT 200;

-- name: after_tips
-- Each tip that was shown, with the next request of its session and what happened up to it.
SELECT t.session_id, t.tip_code AS code, t.pq, next.pq AS next_pq, next.tip_code AS next_code, meanwhile.*
FROM prism.turns t
    JOIN prism.prism_scores s USING (session_id)
    LEFT JOIN LATERAL (
        SELECT number, pq, tip_code FROM prism.turns
        WHERE session_id = t.session_id AND number > t.number AND pq IS NOT NULL
        ORDER BY number LIMIT 1
    ) AS next ON true,
    LATERAL (
        SELECT bool_or(checks > 0) AS checked, bool_or(compacted) AS compacted FROM prism.turns
        WHERE session_id = t.session_id AND number BETWEEN t.number AND coalesce(next.number, t.number)
    ) AS meanwhile
WHERE t.tip_shown AND NOT t.inherited AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity');
