-- name: stored
SELECT source, turns, ended_at, method, fingerprint, paid_fingerprint, paid_turns, routes_checked,
    adjustments @> '[{"name": "claude_md"}]' AS had_claude_md
FROM prism.prism_scores
WHERE session_id = %(session_id)s;

-- name: save_session
-- A session from before the user joined a team is shared only if it goes on, not when it is merely scored again.
-- A project that the disk once showed stands, since the folder may be gone by now.
INSERT INTO prism.prism_scores AS s (
    session_id, org_id, developer_id, project, started_at, ended_at, turns, source, fingerprint, shared,
    home, base, base_sure, repository, in_git, folders, automated,
    scorer_version, coaching_notes, anti_patterns, anti_pattern_turns, notes, raw_metrics, adjustments, evidence
) VALUES (
    %(session_id)s, %(org_id)s, %(developer_id)s, %(project)s, %(started_at)s, %(ended_at)s, %(turns)s, %(source)s,
    %(fingerprint)s, %(shared)s,
    %(base)s, %(base)s, %(base_sure)s, %(repository)s, %(in_git)s, %(folders)s, %(automated)s,
    0, '', '[]', '{}', '[]', '{}', '[]', '{}'
)
ON CONFLICT (session_id) DO UPDATE SET
    org_id = excluded.org_id,
    developer_id = excluded.developer_id,
    project = excluded.project,
    started_at = excluded.started_at,
    ended_at = excluded.ended_at,
    turns = excluded.turns,
    source = excluded.source,
    fingerprint = excluded.fingerprint,
    home = CASE WHEN s.base_sure OR s.base = excluded.base THEN s.home ELSE excluded.home END,
    base = CASE WHEN s.base_sure THEN s.base ELSE excluded.base END,
    base_sure = s.base_sure OR excluded.base_sure,
    repository = coalesce(nullif(s.repository, ''), excluded.repository),
    in_git = excluded.in_git,
    folders = ARRAY(SELECT DISTINCT unnest(s.folders || excluded.folders) ORDER BY 1),
    automated = excluded.automated,
    routes_checked = true,
    failures_read = true,
    shared = s.shared OR (excluded.shared AND excluded.ended_at > s.ended_at);

-- name: save_verdicts
UPDATE prism.turns t SET (checks, checks_failed, kind, specificity, decomposition, pq, tip_code, tip_text, tip_shown)
    = (v.checks, v.checks_failed, v.kind, v.specificity, v.decomposition, v.pq, v.tip_code, v.tip_text, v.tip_shown)
FROM jsonb_populate_recordset(NULL::prism.turns, %(rows)s::jsonb) v
WHERE t.session_id = %(session_id)s AND t.number = v.number;

-- name: save_score
UPDATE prism.prism_scores SET
    specificity = %(specificity)s::float8,
    decomposition = %(decomposition)s::float8,
    convergence = %(convergence)s::float8,
    recovery = %(recovery)s::float8,
    review = %(review)s::float8,
    validation = %(validation)s::float8,
    selection = %(selection)s::float8,
    context = %(context)s::float8,
    delegation = %(delegation)s::float8,
    configuration = %(configuration)s::float8,
    composite = %(composite)s::float8,
    method = %(method)s,
    scorer_version = %(scorer_version)s,
    scored_at = now(),
    fallback_reason = CASE WHEN %(method)s = 'heuristic' THEN fallback_reason END,
    coaching_notes = %(coaching_notes)s,
    notes = %(notes)s::jsonb,
    anti_patterns = %(anti_patterns)s::jsonb,
    anti_pattern_turns = %(anti_pattern_turns)s::jsonb,
    raw_metrics = %(raw_metrics)s::jsonb,
    adjustments = %(adjustments)s::jsonb,
    evidence = %(evidence)s::jsonb,
    llm_turns = %(llm_turns)s
WHERE session_id = %(session_id)s;

-- name: save_reasons
INSERT INTO prism.reasons SELECT session_id, %(reasons)s::jsonb FROM prism.prism_scores WHERE session_id = %(session_id)s
ON CONFLICT (session_id) DO UPDATE SET reasons = excluded.reasons;

-- name: explain
UPDATE prism.prism_scores SET fallback_reason = %(reason)s WHERE session_id = %(session_id)s AND method = 'heuristic';

-- name: clear_turns
WITH gone AS (DELETE FROM prism.messages WHERE session_id = %(session_id)s)
DELETE FROM prism.turns WHERE session_id = %(session_id)s;

-- name: add_turns
INSERT INTO prism.turns
SELECT turn.*
FROM jsonb_array_elements(%(rows)s::jsonb) AS fields,
    jsonb_populate_record(NULL::prism.turns, fields || jsonb_build_object('session_id', %(session_id)s::text)) AS turn;

-- name: add_messages
INSERT INTO prism.messages
SELECT %(session_id)s, turn, id, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_usd,
    model, at, cache_write_1h_tokens, fast, estimated, rewritten_usd
FROM jsonb_populate_recordset(NULL::prism.messages, %(rows)s::jsonb);

-- name: kin
-- Sessions that share a message or a prompt with these.
SELECT session_id FROM prism.messages
WHERE id = ANY (ARRAY(SELECT id FROM prism.messages WHERE session_id = ANY (%(sessions)s)))
UNION
SELECT session_id FROM prism.turns
WHERE uuid <> '' AND uuid = ANY (ARRAY(SELECT uuid FROM prism.turns WHERE session_id = ANY (%(sessions)s)));

-- name: clear_costs
DELETE FROM prism.costs WHERE session_id = %(session_id)s;

-- name: recount_turns
-- What several sessions share belongs to the one that started first or, where a fork copied the start, ended first.
-- A gateway may give different messages one id, so a copy must have the same input too.
WITH older AS (
    SELECT other.session_id
    FROM prism.prism_scores this, prism.prism_scores other
    WHERE this.session_id = %(session_id)s
        AND other.session_id = ANY (%(kin)s)
        AND (other.started_at, other.ended_at, other.session_id COLLATE "C")
            < (this.started_at, this.ended_at, this.session_id COLLATE "C")
), mine AS (
    SELECT *, input_tokens + cache_read_tokens + cache_write_tokens AS context FROM prism.messages
    WHERE session_id = %(session_id)s
        AND (id, input_tokens + cache_read_tokens + cache_write_tokens) NOT IN (
            SELECT id, input_tokens + cache_read_tokens + cache_write_tokens FROM prism.messages
            WHERE session_id = ANY (ARRAY(TABLE older))
        )
), costs AS (
    INSERT INTO prism.costs (
        session_id, at, model, tokens, unpriced_tokens, usd, estimated_usd, long_context_usd, rewritten_usd
    )
    SELECT %(session_id)s,
        date_bin('15 minutes', coalesce(
            at,
            (SELECT t.at FROM prism.turns t WHERE t.session_id = %(session_id)s AND t.number = mine.turn),
            (SELECT ended_at FROM prism.prism_scores WHERE session_id = %(session_id)s)
        ), 'epoch'),
        model,
        sum(context + output_tokens),
        coalesce(sum(context + output_tokens) FILTER (WHERE cost_usd IS NULL), 0),
        coalesce(sum(cost_usd), 0),
        coalesce(sum(cost_usd) FILTER (WHERE estimated), 0),
        coalesce(sum(cost_usd) FILTER (WHERE context > %(long_context)s), 0),
        sum(rewritten_usd)
    FROM mine
    GROUP BY 2, 3
), copies AS (
    UPDATE prism.accounts SET summed = false, copied = ARRAY(
        SELECT id FROM prism.messages WHERE session_id = %(session_id)s EXCEPT SELECT id FROM mine
    )
    WHERE session_id = %(session_id)s
), own AS (
    SELECT turn,
        sum(input_tokens) AS input_tokens,
        sum(output_tokens) AS output_tokens,
        sum(cache_read_tokens) AS cache_read_tokens,
        sum(cache_write_tokens) AS cache_write_tokens,
        sum(cost_usd) AS cost_usd,
        count(*) > count(cost_usd) AS unpriced
    FROM mine
    GROUP BY turn
)
UPDATE prism.turns t SET
    inherited = t.uuid <> '' AND t.uuid IN (SELECT uuid FROM prism.turns WHERE session_id = ANY (ARRAY(TABLE older))),
    input_tokens = coalesce(own.input_tokens, 0),
    output_tokens = coalesce(own.output_tokens, 0),
    cache_read_tokens = coalesce(own.cache_read_tokens, 0),
    cache_write_tokens = coalesce(own.cache_write_tokens, 0),
    cost_usd = CASE WHEN own.unpriced IS NOT TRUE THEN coalesce(own.cost_usd, 0) END
FROM generate_series(1, (SELECT turns FROM prism.prism_scores WHERE session_id = %(session_id)s)) AS each (turn)
LEFT JOIN own USING (turn)
WHERE t.session_id = %(session_id)s AND t.number = each.turn;

-- name: recount_session
UPDATE prism.prism_scores SET (input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_usd) = (
    SELECT sum(input_tokens), sum(output_tokens), sum(cache_read_tokens), sum(cache_write_tokens),
        CASE WHEN count(*) = count(cost_usd) THEN sum(cost_usd) END
    FROM prism.turns
    WHERE session_id = %(session_id)s
), cost_estimated = EXISTS (SELECT FROM prism.costs WHERE session_id = %(session_id)s AND estimated_usd > 0)
WHERE session_id = %(session_id)s;

-- name: add_folder
UPDATE prism.prism_scores SET folders = ARRAY(SELECT DISTINCT unnest(folders || %(folder)s::text) ORDER BY 1)
WHERE session_id = %(session_id)s;

-- name: delete
-- Its transcripts stay known by hash alone, so that a rescan passes over them.
WITH files AS (
    UPDATE prism.work SET
        path = NULL, session_id = NULL, stage = 'done', outcome = 'left_out', for_model = false, revision = revision + 1
    WHERE session_id = ANY (%(sessions)s) AND stage <> 'read'
)
DELETE FROM prism.prism_scores WHERE session_id = ANY (%(sessions)s);
