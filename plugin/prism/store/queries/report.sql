-- name: sessions
-- Those of a period, and any that are asked for by id. A note that a fork merely copied is left out.
SELECT s.session_id, s.home, s.ended_at, s.composite, s.method, s.automated, s.turns, s.cost_usd,
    s.specificity, s.decomposition, s.convergence, s.recovery, s.review,
    s.validation, s.selection, s.context, s.delegation, s.configuration,
    s.input_tokens + s.output_tokens + s.cache_read_tokens + s.cache_write_tokens AS tokens,
    coalesce((SELECT left(text, 300) FROM prism.turns WHERE session_id = s.session_id AND number = 1), '') AS opening,
    (
        SELECT coalesce(jsonb_agg(note), '[]') FROM jsonb_array_elements(s.notes) AS note
        WHERE (
            SELECT NOT inherited FROM prism.turns WHERE session_id = s.session_id AND number = (note ->> 'turn')::int
        )
    ) AS notes
FROM prism.prism_scores s
WHERE s.home = coalesce(%(home)s, s.home)
    AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
    AND (%(ids)s::text[] IS NULL OR s.session_id = ANY (%(ids)s))
ORDER BY s.ended_at DESC, s.session_id;

-- name: anti_pattern_rows
-- Each anti-pattern of each of a person's sessions, with what its turns used. One that a fork merely copied is left out.
SELECT a.session_id, a.name, a.output_tokens, a.cost_usd,
    a.input_tokens + a.output_tokens + a.cache_read_tokens + a.cache_write_tokens AS tokens
FROM prism.anti_patterns a JOIN prism.prism_scores s USING (session_id)
WHERE NOT a.inherited AND NOT s.automated AND s.home = coalesce(%(home)s, s.home)
    AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity');

-- name: weak_turns
-- Requests that drew one of these tips.
SELECT t.session_id, t.number, t.text, t.pq, t.tip_code, t.tip_text
FROM prism.turns t JOIN prism.prism_scores s USING (session_id)
WHERE NOT t.inherited AND t.source <> 'command' AND t.pq IS NOT NULL AND t.tip_code = ANY (%(codes)s)
    AND NOT s.automated AND s.home = coalesce(%(home)s, s.home)
    AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity')
ORDER BY t.pq, s.ended_at DESC, t.session_id, t.number
LIMIT 500;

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
WHERE t.tip_shown AND NOT t.inherited AND NOT s.automated AND s.home = coalesce(%(home)s, s.home)
    AND s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity');

-- name: latest_failures
-- One for each project, of these sessions' failures with these signs.
SELECT DISTINCT ON (s.home) f.command, f.error, f.telling, f.session_id, f.turn
FROM prism.failures f JOIN prism.prism_scores s USING (session_id)
WHERE f.session_id = ANY (%(ids)s) AND f.sign = ANY (%(signs)s)
ORDER BY s.home, s.started_at DESC, f.session_id, f.number;

-- name: spent_by_project
SELECT s.home, sum(c.usd) AS usd FROM prism.costs c JOIN prism.prism_scores s USING (session_id) GROUP BY s.home;

-- name: text_bytes
-- About how large these sessions' prompts are, were each cut to a length.
SELECT coalesce(sum(least(octet_length(text), %(length)s)), 0) FROM prism.turns WHERE session_id = ANY (%(ids)s);

-- name: details
-- All that the page shows of an opened session, as JSON by id. It goes into the page without being decoded.
SELECT coalesce(json_object_agg(s.session_id, json_build_object(
    'model', s.llm_model,
    'modelTurns', s.llm_turns,
    'fallback', s.fallback_reason,
    'estimated', s.cost_estimated,
    'notes', s.notes,
    'patterns', s.anti_pattern_turns,
    'reasons', r.reasons,
    'evidence', CASE WHEN r.reasons IS NULL THEN s.evidence END,
    'adjustments', CASE WHEN r.reasons IS NULL THEN s.adjustments END,
    'turns', (
        SELECT coalesce(json_agg(json_build_array(
            number, left(text, %(length)s), length(text) > %(length)s, kind, source, pq,
            CASE WHEN tip_shown THEN tip_text END, tool_calls, tool_failures, edits, checks, checks_failed,
            context_tokens, round(cost_usd::numeric, 4), interrupted, compacted, abandoned, inherited
        ) ORDER BY number), '[]')
        FROM prism.turns WHERE session_id = s.session_id
    )
)), '{}')::text
FROM prism.prism_scores s LEFT JOIN prism.reasons r USING (session_id)
WHERE s.session_id = ANY (%(ids)s);
