"""Spacing that carries nothing. Indentation and the gaps between a table's columns stay."""

import re
from collections import defaultdict

from prism.optimize.edits import Change, Edit, apply
from prism.text.parse import Parsed

_SPARE = re.compile(
    r"\A(?:[ \t\r]*+\n)++"
    r"|(?<![ \t\r\n])(?P<breaks>(?:[ \t\r]*+\n)++)(?P<last>[ \t]*+\Z)?"
    r"|(?<=[^ \t\n])(?:[ \t]++\Z|(?P<gap>[ \t]{2,}+))"
)
_COLUMN = re.compile(r"(?<=[^\s.!?]) {2,}+(?=\S)|(?<=\S)\t")


def normalize_whitespace(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    edits = []
    rows = table_rows(parsed)
    for found in _SPARE.finditer(parsed.text):
        start = found.start()
        most_breaks = 2 if found["last"] is None else 1
        kept = " " if found["gap"] else "\n" * min(most_breaks, (found["breaks"] or "").count("\n"))
        if found[0] != kept and not (rows and (found["gap"] or "\t" in found[0]) and parsed.position(start)[0] in rows):
            edits.append(Edit(start, found.end(), kept))
    result, made = apply(parsed, edits)
    return result, [Change("whitespace", f"Normalized whitespace (places: {len(made)})")] if made else []


def table_rows(parsed: Parsed) -> set[int]:
    """The numbers of the lines that share a column with a neighbour, by tabs or by aligned spaces."""
    columns: dict[int, set[int]] = defaultdict(set)
    for gap in _COLUMN.finditer(parsed.marked):
        line, column = parsed.position(gap.end())
        columns[line].add(0 if gap[0] == "\t" else column)
    return {row for line in columns if columns[line] & columns.get(line + 1, set()) for row in (line, line + 1)}
