"""A session's notes, one kind to a file. Each is about something that had a consequence, so most sessions have none."""

from prism.scoring.notes import carried, cold, failing, rejections, unchecked
from prism.scoring.notes.kind import Costs, Kind, Witness
from prism.scoring.quotes import opening
from prism.scoring.result import Note
from prism.scoring.rubric import DIMENSION_OF
from prism.scoring.steps import Steps

KINDS = {kind.name: kind for kind in (unchecked.KIND, failing.KIND, rejections.KIND, carried.KIND, cold.KIND)}
MOST_NOTES = 3


def write_notes(steps: Steps, costs: Costs) -> tuple[Note, ...]:
    found = ((kind, kind.find(steps, costs)) for kind in KINDS.values())
    return tuple(_note(kind, witness) for kind, witness in found if witness)[:MOST_NOTES]


def _note(kind: Kind, witness: Witness) -> Note:
    step, usd = witness.step, round(witness.usd, 2)
    fact = witness.fact + (f", which cost ${usd:,.2f} at list prices" if usd else "")
    return Note(
        DIMENSION_OF[kind.metric],
        f"In turn {step.number}, {fact}. {kind.advice}",
        step.number,
        opening(step.text),
        witness.better,
        kind.metric,
        kind.signal,
        kind.name,
        fact,
        usd or None,
    )
