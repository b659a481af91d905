"""The habits most worth changing: the sessions' notes, counted by kind."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from prism.scoring.notes import KINDS
from prism.scoring.result import Note
from prism.store.report import Scored

MOST_HABITS = 3
MOST_EXAMPLES = 2


class Example(Struct, frozen=True):
    session_id: str
    turn: int | None
    quote: str
    fact: str
    better: str


class Habit(Struct, frozen=True):
    metric: str
    title: str
    advice: str
    """Empty for the model's notes, which each have their own."""
    sessions: int
    usd: float
    examples: tuple[Example, ...]
    kind: str = ""


def titled(session: Scored) -> dict[str, Note]:
    """Its notes by habit. Those of an earlier release's heuristic needed no consequence, and are in none."""
    return {
        KINDS[note.kind].title if note.kind else f"The model's notes on {note.metric}": note
        for note in session.notes
        if note.kind in KINDS or note.signal == "model"
    }


def told(note: Note) -> str:
    return f"In that turn, {note.fact}." if note.fact else note.text


def habits(sessions: Sequence[Scored]) -> tuple[Habit, ...]:
    """Of sessions that come the newest first. The commonest leads."""
    groups = defaultdict[str, list[tuple[str, Note]]](list)
    for session in sessions:
        for title, note in titled(session).items():
            groups[title].append((session.session_id, note))
    commonest = sorted(groups.items(), key=lambda group: -len(group[1]))[:MOST_HABITS]
    return tuple(_habit(title, notes) for title, notes in commonest)


def _habit(title: str, notes: Sequence[tuple[str, Note]]) -> Habit:
    first, costliest = notes[0][1], sorted(notes, key=lambda each: -(each[1].usd or 0))[:MOST_EXAMPLES]
    return Habit(
        first.metric,
        title,
        KINDS[first.kind].advice if first.kind else "",
        len(notes),
        round(sum(note.usd or 0 for _, note in notes), 2),
        tuple(Example(name, note.turn, note.quote, told(note), note.better) for name, note in costliest),
        first.kind,
    )
