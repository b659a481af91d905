"""A paste with no request. An error asks to be mended, and the agent may have asked for the rest."""

from prism.coach.case import Case
from prism.coach.terms import find_terms
from prism.coach.verdict import Kind

_ENDING = 600
_FEWEST_LINES = 5
_FEWEST_CHARACTERS = 300


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    lines = sum(1 for line in reading.text.split("\n") if line.strip())
    if kind != "other" or (lines < _FEWEST_LINES and len(reading.text) < _FEWEST_CHARACTERS):
        return None
    # Indented prose passes for a paste, and a pasted review may well say what should be done.
    ending = find_terms(reading.pasted[-_ENDING:], "en")
    if any(term.roles & {"ask", "finish"} and term.key != "pass" for term in ending):
        return None
    return f"The paste that starts {reading.quote(size=28)} has no request. Add a line on what to do with it."
