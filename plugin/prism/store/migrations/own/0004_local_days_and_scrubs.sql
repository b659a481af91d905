-- A day begins at a different moment for each user, and every time zone begins one on a quarter of an hour.
DELETE FROM prism.costs;
ALTER TABLE prism.costs DROP day, ADD at timestamptz NOT NULL, ADD PRIMARY KEY (session_id, at, model);

WITH sent AS (
    SELECT m.*, m.input_tokens + m.cache_read_tokens + m.cache_write_tokens AS context,
        date_bin('15 minutes', coalesce(m.at, t.at, s.ended_at), 'epoch') AS quarter,
        -- What several sessions share belongs to the one that started first.
        rank() OVER (
            PARTITION BY m.id, m.input_tokens + m.cache_read_tokens + m.cache_write_tokens
            ORDER BY s.started_at, s.ended_at, s.session_id COLLATE "C"
        ) AS copy
    FROM prism.messages m
        JOIN prism.prism_scores s USING (session_id)
        LEFT JOIN prism.turns t ON (t.session_id, t.number) = (m.session_id, m.turn)
)
INSERT INTO prism.costs (
    session_id, at, model, tokens, unpriced_tokens, usd, estimated_usd, long_context_usd, rewritten_usd
)
SELECT session_id, quarter, model,
    sum(context + output_tokens),
    coalesce(sum(context + output_tokens) FILTER (WHERE cost_usd IS NULL), 0),
    coalesce(sum(cost_usd), 0),
    coalesce(sum(cost_usd) FILTER (WHERE estimated), 0),
    coalesce(sum(cost_usd) FILTER (WHERE context > 150000), 0),
    sum(rewritten_usd)
FROM sent
WHERE copy = 1
GROUP BY 1, 2, 3;

-- False where it was stored when only some routes into an excluded folder kept a session out.
ALTER TABLE prism.prism_scores ADD routes_checked boolean NOT NULL DEFAULT false;
ALTER TABLE prism.prism_scores ALTER routes_checked SET DEFAULT true;

-- A row for each deletion or masking whose old text may still lie in the server's files.
CREATE TABLE prism.unscrubbed (id uuid PRIMARY KEY DEFAULT gen_random_uuid());

-- False where the first release stored it and its transcript has not been read since: its failed calls are not known.
ALTER TABLE prism.prism_scores ADD failures_read boolean NOT NULL DEFAULT true;
UPDATE prism.prism_scores SET failures_read = false
WHERE session_id IN (SELECT session_id FROM prism.messages GROUP BY 1 HAVING bool_and(model = '' AND at IS NULL));
