-- name: page
SELECT session_id FROM prism.prism_scores WHERE session_id > %(after)s ORDER BY session_id LIMIT %(size)s;

-- name: sessions
SELECT * FROM prism.prism_scores WHERE session_id = ANY (%(sessions)s);

-- name: session
UPDATE prism.prism_scores SET (coaching_notes, fallback_reason, notes, adjustments, evidence) = (
    SELECT coaching_notes, fallback_reason, notes, adjustments, evidence
    FROM jsonb_to_record(%(row)s::jsonb)
        AS masked (coaching_notes text, fallback_reason text, notes jsonb, adjustments jsonb, evidence jsonb)
)
WHERE session_id = %(session_id)s;

-- name: turns
SELECT session_id, number AS key, text, tip_text FROM prism.turns WHERE session_id = ANY (%(sessions)s);

-- name: turn
UPDATE prism.turns SET text = %(row)s::jsonb ->> 'text', tip_text = %(row)s::jsonb ->> 'tip_text'
WHERE session_id = %(session_id)s AND number = %(key)s;

-- name: reasons
SELECT * FROM prism.reasons WHERE session_id = ANY (%(sessions)s);

-- name: reason
UPDATE prism.reasons SET reasons = %(row)s::jsonb -> 'reasons' WHERE session_id = %(session_id)s;

-- name: failures
SELECT session_id, number AS key, task, subject, command, telling, error, worked, repair_words
FROM prism.failures WHERE session_id = ANY (%(sessions)s);

-- name: failure
UPDATE prism.failures SET (task, subject, command, telling, error, worked, repair_words) = (
    SELECT task, subject, command, telling, error, worked, repair_words
    FROM jsonb_populate_record(NULL::prism.failures, %(row)s::jsonb)
)
WHERE session_id = %(session_id)s AND number = %(key)s;

-- name: choices
SELECT session_id, id AS key, choice FROM prism.fix_choices WHERE session_id = ANY (%(sessions)s);

-- name: choice
UPDATE prism.fix_choices SET choice = %(row)s::jsonb -> 'choice' WHERE session_id = %(session_id)s AND id = %(key)s;
