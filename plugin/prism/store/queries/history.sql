-- name: extent
SELECT count(*) AS sessions, max(ended_at) AS latest
FROM prism.prism_scores
WHERE ended_at >= coalesce(%(since)s::timestamptz, '-infinity') AND home = coalesce(%(home)s, home);

-- name: sessions
SELECT * FROM prism.prism_scores
WHERE ended_at >= coalesce(%(since)s::timestamptz, '-infinity') AND home = coalesce(%(home)s, home)
    AND composite IS NOT NULL
ORDER BY ended_at DESC, session_id;

-- name: page
SELECT * FROM prism.explained WHERE session_id > %(after)s ORDER BY session_id LIMIT %(size)s;

-- name: find
-- An exact match comes first.
SELECT * FROM prism.explained WHERE starts_with(session_id, %(start)s) ORDER BY length(session_id) LIMIT 2;

-- name: rank
SELECT count(*) AS others,
    count(*) FILTER (WHERE other.composite < one.composite) AS lower,
    count(*) FILTER (WHERE other.cost_usd < one.cost_usd) AS cheaper
FROM prism.prism_scores one JOIN prism.prism_scores other ON other.session_id <> one.session_id
WHERE one.session_id = %(session_id)s AND NOT other.automated AND other.composite IS NOT NULL;

-- name: turns
SELECT * FROM prism.turns WHERE session_id = %(session_id)s ORDER BY number;

-- name: anti_patterns
SELECT * FROM prism.anti_patterns WHERE session_id = %(session_id)s ORDER BY output_tokens DESC, name;

-- name: by_id
SELECT * FROM prism.prism_scores WHERE session_id = ANY (%(sessions)s) AND composite IS NOT NULL;

-- name: anti_pattern_counts
-- One that a fork merely copied does not count again.
SELECT found.name, count(*) AS sessions
FROM prism.prism_scores s, jsonb_each(s.anti_pattern_turns) AS found (name, turns)
WHERE s.ended_at >= coalesce(%(since)s::timestamptz, '-infinity') AND home = coalesce(%(home)s, home) AND NOT automated
    AND (
        SELECT bool_and(inherited) FROM prism.turns t
        WHERE t.session_id = s.session_id AND found.turns @> to_jsonb(t.number)
    ) IS NOT TRUE
GROUP BY found.name
ORDER BY found.name;
