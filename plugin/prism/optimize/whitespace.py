"""Spacing that carries nothing. Indentation carries the nesting of lists, and stays."""

import re

from prism.optimize.edits import Change, Edit, apply
from prism.text.parse import Parsed

_SPARE = re.compile(
    r"\A(?:[ \t\r]*+\n)++"
    r"|(?<![ \t\r\n])(?P<breaks>(?:[ \t\r]*+\n)++)(?P<last>[ \t]*+\Z)?"
    r"|(?<=[^ \t\n])(?:[ \t]++\Z|(?P<gap>[ \t]{2,}+))"
)


def normalize_whitespace(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    edits = []
    for found in _SPARE.finditer(parsed.text):
        start = found.start()
        most_breaks = 2 if found["last"] is None else 1
        kept = " " if found["gap"] else "\n" * min(most_breaks, (found["breaks"] or "").count("\n"))
        if found[0] != kept:
            edits.append(Edit(start, found.end(), kept))
    result, made = apply(parsed, edits)
    return result, [Change("whitespace", f"Normalized whitespace (places: {len(made)})")] if made else []
