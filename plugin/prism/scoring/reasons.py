"""The evidence record: each signal with its points, its turns and the words that show it."""

from collections.abc import Sequence

from msgspec.structs import replace

from prism.scoring.adjustments import Due
from prism.scoring.cues import find_cues
from prism.scoring.notes import KINDS
from prism.scoring.quotes import around, opening
from prism.scoring.result import Example, Note, Reason
from prism.scoring.rubric import Metrics
from prism.scoring.signals import Signal
from prism.scoring.steps import Step

Reasons = dict[str, tuple[Reason, ...]]

_MOST_TURNS = 200


def reason_of(signal: Signal, points: float) -> Reason:
    turns = tuple(sorted({step.number for step in signal.steps[:_MOST_TURNS]}))
    examples = tuple(_example(step, signal.cue) for step in signal.steps[:1])
    return Reason(signal.name, signal.text, points, turns, examples)


def _example(step: Step, cue: str) -> Example:
    hit = find_cues(step.text).get(cue) if cue in step.cues else None
    quote = around(step.text, hit.start + step.text[hit.start].isspace()) if hit else ""
    return Example(step.number, quote or opening(step.text))


def with_adjustments(reasons: Reasons, dues: list[Due], raw: Metrics) -> Reasons:
    """The record, with each adjustment under those of its metrics that are not empty."""
    whole = dict(reasons)
    for each in dues:
        for metric in each.metrics:
            if raw[metric] is not None:
                whole[metric] += (reason_of(each.signal, each.signal.strength),)
    return whole


def with_notes(reasons: Reasons, notes: Sequence[Note]) -> Reasons:
    """Each note's advice and turn join the entry that it belongs to, or else stand as one that has no points."""
    whole = dict(reasons)
    for note in notes:
        kind, turn, entries = KINDS.get(note.kind), note.turn or 0, list(whole[note.metric])
        own = (at for at, each in enumerate(entries) if kind and each.signal == note.signal and turn in each.turns)
        at = next(own, len(entries))
        entry = entries[at] if at < len(entries) else Reason(note.signal, kind.title.lower() if kind else note.text)
        turns, example = entry.turns or (turn,), Example(turn, note.quote, note.fact)
        advice = kind.advice if kind else note.text
        entries[at : at + 1] = [replace(entry, turns=turns, examples=(example,), advice=advice)]
        whole[note.metric] = tuple(entries)
    return whole


def line_of(reason: Reason) -> str:
    if reason.points is None:
        return reason.text
    if reason.signal == "start":
        return f"{reason.points:.1f} {reason.text}"
    return f"{reason.points:+.{1 if round(reason.points, 1) == reason.points else 2}f} {reason.text}"
