"""Attempt after attempt turned down, with nobody stopping to find the cause."""

import re

from prism.scoring.anti_patterns import cascades
from prism.scoring.course import rejects
from prism.scoring.notes.kind import Costs, Kind, Witness
from prism.scoring.signals import name_turns
from prism.scoring.steps import Steps

_RUN = 3
_ASKS_FOR_THE_CAUSE = re.compile(r"(?i)\b(?:root cause|the cause|diagnos\w+|investigate|step back)\b")


def _find(steps: Steps, costs: Costs) -> Witness | None:
    """Each is plainly a rejection, and the agent had changed files since the one before."""
    changes = [step.number for step in steps if step.edits]
    for cascade in sorted(cascades(steps), key=len, reverse=True):
        run, since = [], 0
        for step in cascade:
            if rejects(step) and any(since <= number < step.number for number in changes):
                run.append(step)
                since = step.number
        if len(run) >= _RUN and not any(_ASKS_FOR_THE_CAUSE.search(step.text) or step.compacted for step in run):
            return Witness(
                run[1],
                f"a second attempt was turned down, of {len(run)} in a run ({name_turns(run)})",
                "Change nothing yet. Find the cause, and show me why your last two changes missed it.",
            )
    return None


KIND = Kind(
    "rejections",
    "convergence",
    "run",
    "One attempt turned down after another",
    "After the second, ask for the cause before another change.",
    _find,
)
