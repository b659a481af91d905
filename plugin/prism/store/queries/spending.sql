-- name: today
SELECT coalesce(sum(cost_usd), 0) FROM prism.spending WHERE day = %(day)s;

-- name: in_flight
SELECT extract(epoch FROM max(open_until) - now())::float8
FROM prism.spending
WHERE session_id = %(session_id)s AND open_until > now();

-- name: reserve
INSERT INTO prism.spending (day, session_id, cost_usd, open_until)
VALUES (%(day)s, %(session_id)s, %(most)s, now() + make_interval(secs => %(seconds)s))
RETURNING id;

-- name: settle
UPDATE prism.spending SET cost_usd = coalesce(%(cost)s::float8, cost_usd), open_until = NULL
WHERE id = %(id)s AND open_until IS NOT NULL;

-- name: charge_session
UPDATE prism.prism_scores SET
    llm_model = %(model)s,
    llm_input_tokens = llm_input_tokens + %(input)s,
    llm_output_tokens = llm_output_tokens + %(output)s,
    llm_cost_usd = llm_cost_usd + %(cost)s
WHERE session_id = (SELECT session_id FROM prism.spending WHERE id = %(id)s);

-- name: mark_paid
UPDATE prism.prism_scores SET paid_fingerprint = %(fingerprint)s, paid_turns = %(turns)s
WHERE session_id = %(session_id)s;
