"""What must hold of every score's evidence, whoever gave it."""

from prism.scoring.quotes import kept_text
from prism.scoring.rubric import METRICS
from prism.transcript.events import Edit


def breaches(session, score):
    """Each way in which the score's record, its notes and its session disagree."""
    texts = {turn.number: kept_text(turn.prompt.text) for turn in session.turns}
    found = []

    def expect(holds, what):
        if not holds:
            found.append(what)

    expect(tuple(score.reasons) == METRICS, "a metric has no reasons")
    for metric, reasons in score.reasons.items():
        # "corrections" is a signal of one metric and an adjustment of another.
        own = {each.name for each in score.adjustments if metric in each.metrics}
        points = [reason.points for reason in reasons if reason.points is not None and reason.signal not in own]
        raw = _bounded(sum(points)) if points else None
        expect(raw == score.raw_metrics[metric], f"{metric}: the points do not add up")
        if raw is not None:
            adjusted = _bounded(raw + sum(reason.points for reason in reasons if reason.signal in own))
            expect(adjusted == score.metrics[metric], f"{metric}: the adjustments do not add up")
        for reason in reasons:
            where = f"{metric}.{reason.signal}"
            expect(set(reason.turns) <= set(texts), f"{where}: no such turn")
            expect(not reason.advice or (reason.examples and (reason.points or 0) <= 0), f"{where}: advice, no fault")
            for example in reason.examples:
                expect(example.turn in reason.turns, f"{where}: the example is not among its turns")
                expect(example.quote and example.quote in texts[example.turn], f"{where}: the quote is not there")
                expect("\n" not in example.quote, f"{where}: the quote has two lines")

    for note in score.notes:
        sources = [
            reason
            for reason in score.reasons[note.metric]
            if reason.signal == note.signal and reason.advice and reason.advice in note.text
        ]
        shown = [(reason.examples[0].turn, reason.examples[0].quote) for reason in sources]
        expect((note.turn, note.quote) in shown, f"{note.metric}: the note is not from the record")
        expect("…" not in note.better or "…" in texts[note.turn], f"{note.metric}: the better prompt is cut")
        edits = session.turns[note.turn - 1].all(Edit)
        if note.signal == "unchecked":
            expect(any(not edit.prose for edit in edits), "a check is asked of a turn that changed no code")
        if note.signal in ("bloated", "heavy"):
            expect(note.turn > 1, "a fresh context is asked of the first turn")
        if note.signal == "unseen":
            earned = [
                reason for reason in score.reasons["review"] if (reason.points or 0) > 0 and reason.signal != "start"
            ]
            expect(edits and not earned, "a lack of review is found where points were earned for it")
    return found


def _bounded(points):
    return round(min(10, max(0, points)), 2)
