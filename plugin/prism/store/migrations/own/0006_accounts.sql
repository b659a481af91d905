-- What each request of a session carried, and at what rates. Any part of its spend can be traced or replayed from this.
-- A session has no row until its transcript has been read by this release.
CREATE TABLE prism.accounts (
    session_id text PRIMARY KEY REFERENCES prism.prism_scores ON DELETE CASCADE,
    requests bytea NOT NULL, -- store/accounts.py's `Trace` in MessagePack: numbers, and the names of models
    things jsonb NOT NULL, -- [[cause, name]], masked. The requests refer to them by position
    given jsonb NOT NULL, -- {skill, agent or MCP server: the characters that list it}
    used text[] NOT NULL,
    unrecorded_agents integer NOT NULL, -- sub-agents whose own requests are in no transcript
    copied bigint[] NOT NULL DEFAULT '{}', -- the messages that count in the session that this was forked from
    summed boolean NOT NULL DEFAULT false -- prism.items is up to date
);

CREATE INDEX ON prism.accounts (session_id) WHERE NOT summed;

-- A whole session's account, so that a year's is quick to read.
CREATE TABLE prism.items (
    session_id text NOT NULL REFERENCES prism.accounts ON DELETE CASCADE,
    cause text NOT NULL,
    name text NOT NULL,
    usd double precision NOT NULL,
    times integer NOT NULL,
    tokens bigint NOT NULL
);

CREATE INDEX ON prism.items (session_id);

-- Each request that a usage limit refused.
CREATE TABLE prism.limits (
    session_id text NOT NULL REFERENCES prism.prism_scores ON DELETE CASCADE,
    at timestamptz NOT NULL,
    kind text NOT NULL,
    resets_at timestamptz
);

CREATE INDEX ON prism.limits (session_id);
CREATE INDEX ON prism.costs (at);

UPDATE prism.work SET recipe = '';
