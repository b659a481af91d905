-- name: since
-- By the quarter of an hour in which each request was made.
SELECT c.*, s.home
FROM prism.costs c JOIN prism.prism_scores s USING (session_id)
WHERE c.at >= coalesce(%(since)s::timestamptz, '-infinity') AND s.home = coalesce(%(home)s, s.home)
ORDER BY c.at;
