"""What must hold of every score's evidence, whoever gave it."""

import re

from prism.scoring.quotes import kept_text
from prism.scoring.rubric import METRICS
from prism.transcript.events import Edit

COMMANDS = ("/clear", "/compact", "/prism:fresh")
"""The commands that notes give or name. Each is tried in the real client."""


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
        expect(not re.search(r"…|<\w+ ", note.better), f"{note.metric}: the better prompt is cut, or has a blank")
        expect(note.better in COMMANDS or not note.better.startswith("/"), f"{note.better} is no command")
        if note.kind == "unchecked":
            edits = [edit for turn in session.turns[note.turn - 1 :] for edit in turn.all(Edit)]
            expect(any(edit.is_logic for edit in edits), "a check is asked of a turn that changed no logic")
        if note.kind in ("carried", "cold"):
            expect(note.turn > 1, "a fresh context is asked of the first turn")
    return found


def _bounded(points):
    return round(min(10, max(0, points)), 2)
