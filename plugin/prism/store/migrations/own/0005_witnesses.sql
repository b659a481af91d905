-- False where the repair is only what ran next, as earlier releases stored it. No line rests on such a row.
ALTER TABLE prism.failures ADD witnessed boolean NOT NULL DEFAULT false;
-- The key that an earlier reading gave the same call, so that a choice made then still finds it.
ALTER TABLE prism.failures ADD former_key text NOT NULL DEFAULT '';

-- What a session ran, what of that worked, and which instruction lines it was given, each as a checksum.
-- A session has no row until its transcript has been read by this release.
CREATE TABLE prism.marks (
    session_id text PRIMARY KEY REFERENCES prism.prism_scores ON DELETE CASCADE,
    client text NOT NULL, -- Claude Code's version
    marks integer[] NOT NULL
);

CREATE INDEX ON prism.marks USING gin (marks);
