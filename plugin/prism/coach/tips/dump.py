"""A paste with no request. An error asks to be mended, and the agent may have asked for the rest."""

from prism.coach.context import Case
from prism.coach.reading import quoted
from prism.coach.verdict import Kind

_FEWEST_LINES = 5
_FEWEST_CHARACTERS = 400


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    if kind != "other" or (reading.pasted_lines < _FEWEST_LINES and len(reading.pasted) < _FEWEST_CHARACTERS):
        return None
    return f"The paste that starts {quoted(reading.pasted, 28)} has no request. Add a line on what to do with it."
