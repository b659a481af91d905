-- A session is stored as soon as its transcript has been read. Until it is scored, these and its metrics are NULL, and
-- its turns have an empty kind.
ALTER TABLE prism.prism_scores ALTER composite DROP NOT NULL, ALTER method DROP NOT NULL;

ALTER TABLE prism.work
    DROP CONSTRAINT work_stage_check,
    ADD CHECK (stage IN ('read', 'score', 'judge', 'done', 'set_aside')),
    ALTER stage SET DEFAULT 'read';

UPDATE prism.work SET stage = 'read' WHERE stage = 'score';

DROP INDEX prism.work_stage_claims_mtime_ns_idx;
CREATE INDEX ON prism.work (stage, claims, mtime_ns DESC) WHERE stage IN ('read', 'score', 'judge');
