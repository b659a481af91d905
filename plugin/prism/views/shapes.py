"""JSON that commands share."""

from msgspec.structs import asdict

from prism.habits.figures import Mean, Trend
from prism.habits.proposing import Proposal
from prism.store.rows import SessionRow

Shape = dict[str, object]


def session(row: SessionRow) -> Shape:
    """Without its `reasons`, which are large."""
    return {key: value for key, value in asdict(row).items() if key != "reasons"}


def proposal(found: Proposal) -> Shape:
    return {
        "line": found.line,
        "project": found.project,
        "file": found.file,
        "sessions": found.sessions,
        "times": found.times,
        "sources": [
            {"session_id": each.session_id, "turn": each.turn, "at": each.at, "quote": each.quote}
            for each in found.sources
        ],
    }


def mean(found: Mean) -> Shape:
    return {"value": found.value, "sessions": found.sessions}


def trend(found: Trend) -> Shape:
    return {
        "divide": found.divide,
        "shifts": {
            key: {"before": mean(each.before), "after": mean(each.after), "change": each.change, "clear": each.clear}
            for key, each in found.shifts.items()
        },
        "points": [
            {"start": each.start, "end": each.end, "composite": each.composite, "sessions": each.sessions}
            for each in found.points
        ],
    }
