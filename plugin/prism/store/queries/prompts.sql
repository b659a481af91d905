-- name: latest_prompts
-- What the developer typed: not a plan that the model wrote, a program's prompt or a fork's copy.
SELECT t.session_id, s.project AS cwd, t.number AS turn, coalesce(t.at, s.started_at) AS at, t.text, s.home, t.edits,
    coalesce(t.cost_usd, 0) AS usd
FROM prism.turns t JOIN prism.prism_scores s USING (session_id)
WHERE NOT t.inherited AND t.source <> 'plan' AND NOT s.automated
ORDER BY at DESC, t.session_id, t.number
LIMIT %(limit)s
