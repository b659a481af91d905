CREATE SCHEMA IF NOT EXISTS prism;

CREATE TABLE prism.migrations (
    version integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

CREATE DOMAIN prism.score AS double precision CHECK (VALUE BETWEEN 0 AND 10);

-- One row for each session.
CREATE TABLE prism.prism_scores (
    session_id text PRIMARY KEY,
    org_id text NOT NULL,
    developer_id text NOT NULL,
    project text NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at timestamptz NOT NULL,
    scored_at timestamptz NOT NULL DEFAULT now(),
    turns integer NOT NULL,

    -- After the adjustments. NULL where there was nothing to judge.
    specificity prism.score,
    decomposition prism.score,
    convergence prism.score,
    recovery prism.score,
    review prism.score,
    validation prism.score,
    selection prism.score,
    context prism.score,
    delegation prism.score,
    configuration prism.score,
    composite prism.score NOT NULL,

    method text NOT NULL CHECK (method IN ('llm', 'heuristic')),
    scorer_version integer NOT NULL,
    fallback_reason text, -- why the model did not score it
    coaching_notes text NOT NULL,
    anti_patterns jsonb NOT NULL, -- [name]

    anti_pattern_turns jsonb NOT NULL, -- {name: [turn]}
    notes jsonb NOT NULL, -- [{dimension, text, turn, quote, better}]
    raw_metrics jsonb NOT NULL, -- {metric: number or null}
    adjustments jsonb NOT NULL, -- [{name, metrics, amount, reason}]
    evidence jsonb NOT NULL, -- {metric: [text]}

    -- What the session itself used: the sums of its turns.
    input_tokens bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    cache_read_tokens bigint NOT NULL DEFAULT 0,
    cache_write_tokens bigint NOT NULL DEFAULT 0,
    cost_usd double precision DEFAULT 0,

    -- What scoring it has cost, over all requests.
    llm_model text,
    llm_input_tokens bigint NOT NULL DEFAULT 0,
    llm_output_tokens bigint NOT NULL DEFAULT 0,
    llm_cost_usd double precision NOT NULL DEFAULT 0,
    llm_turns integer, -- how many turns the model's score rests on

    source bytea NOT NULL, -- the key of its transcript in prism.work
    fingerprint text NOT NULL, -- changes when the conversation does
    paid_fingerprint text, -- the conversation as it was when the model last answered
    paid_turns integer,
    shared boolean NOT NULL DEFAULT false -- the team's database has it, or is owed it
);

CREATE INDEX ON prism.prism_scores (ended_at);

-- The redacted record of each turn and its tip, which outlives the transcript.
CREATE TABLE prism.turns (
    session_id text NOT NULL REFERENCES prism.prism_scores ON DELETE CASCADE,
    number integer NOT NULL,
    uuid text NOT NULL,
    at timestamptz,
    source text NOT NULL,
    text text NOT NULL,
    kind text NOT NULL,
    specificity prism.score,
    decomposition prism.score,
    pq prism.score,
    tip_code text,
    tip_text text,
    tip_shown boolean NOT NULL,
    tool_calls integer NOT NULL,
    tool_failures integer NOT NULL,
    edits integer NOT NULL,
    checks integer NOT NULL,
    checks_failed integer NOT NULL,
    interrupted boolean NOT NULL,
    compacted boolean NOT NULL,
    abandoned boolean NOT NULL,
    context_tokens bigint NOT NULL,

    -- A fork copies turns, and their tokens count only in the session that they came from.
    inherited boolean NOT NULL DEFAULT false,
    input_tokens bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    cache_read_tokens bigint NOT NULL DEFAULT 0,
    cache_write_tokens bigint NOT NULL DEFAULT 0,
    cost_usd double precision DEFAULT 0, -- at list prices; NULL where a model's price is unknown

    PRIMARY KEY (session_id, number)
);

CREATE INDEX ON prism.turns USING hash (uuid) WHERE uuid <> '';

-- Each API message of each session, from which the sums above are made.
CREATE TABLE prism.messages (
    session_id text NOT NULL REFERENCES prism.prism_scores ON DELETE CASCADE,
    turn integer NOT NULL,
    id bigint NOT NULL, -- a hash of the message's id
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cache_read_tokens bigint NOT NULL,
    cache_write_tokens bigint NOT NULL,
    cost_usd double precision
);

CREATE INDEX ON prism.messages (session_id);
CREATE INDEX ON prism.messages (id);

-- Each anti-pattern of each session, with what its turns used.
CREATE VIEW prism.anti_patterns AS
SELECT s.session_id, found.name, found.turns, used.*
FROM prism.prism_scores s,
    jsonb_each(s.anti_pattern_turns) AS found (name, turns),
    LATERAL (
        SELECT coalesce(sum(t.input_tokens), 0)::bigint AS input_tokens,
            coalesce(sum(t.output_tokens), 0)::bigint AS output_tokens,
            coalesce(sum(t.cache_read_tokens), 0)::bigint AS cache_read_tokens,
            coalesce(sum(t.cache_write_tokens), 0)::bigint AS cache_write_tokens,
            CASE WHEN count(*) = count(t.cost_usd) THEN coalesce(sum(t.cost_usd), 0) END AS cost_usd,
            coalesce(bool_and(t.inherited), false) AS inherited
        FROM prism.turns t
        WHERE t.session_id = s.session_id AND found.turns @> to_jsonb(t.number)
    ) AS used;

-- One row for each transcript: what is known of it, and what is left to do.
CREATE TABLE prism.work (
    key bytea PRIMARY KEY, -- a hash of the path
    path bytea, -- NULL once it is known to hold nothing that may be stored
    size bigint NOT NULL,
    mtime_ns bigint NOT NULL,
    recipe text NOT NULL, -- Prism's and the scorer's versions, and the settings that leave sessions out
    revision bigint NOT NULL DEFAULT 1, -- rises with each change, so that growth during scoring is not missed
    stage text NOT NULL DEFAULT 'score' CHECK (stage IN ('score', 'judge', 'done', 'set_aside')),
    for_model boolean NOT NULL,
    due_at timestamptz NOT NULL DEFAULT now(),
    claims integer NOT NULL DEFAULT 0, -- since one was last finished
    faults integer NOT NULL DEFAULT 0, -- of the model, in a row
    leased_by integer, -- the server process of the connection that holds the lease
    leased_until timestamptz,
    session_id text,
    outcome text, -- how scoring ended
    problem text -- why it is set aside, or what of it had to be skipped
);

CREATE INDEX ON prism.work (stage, claims, mtime_ns DESC) WHERE stage IN ('score', 'judge');

-- Each request to the model. It is written before the request is sent, and counts at its most until it is settled.
CREATE TABLE prism.spending (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    day date NOT NULL DEFAULT current_date,
    session_id text REFERENCES prism.prism_scores ON DELETE SET NULL,
    cost_usd double precision NOT NULL CHECK (cost_usd >= 0),
    open_until timestamptz -- NULL once settled
);

CREATE INDEX ON prism.spending (day);
CREATE INDEX ON prism.spending (session_id);

-- Sessions that the team's database has yet to hear of. One with no score any more is to be deleted there.
CREATE TABLE prism.outbox (
    session_id text PRIMARY KEY,
    revision uuid NOT NULL DEFAULT gen_random_uuid()
);

-- What `prism forget` removed, as hashes of session ids and project folders.
CREATE TABLE prism.forgotten (
    key bytea PRIMARY KEY,
    until timestamptz -- covers transcripts last written before this; NULL for a session, which is covered for ever
);
