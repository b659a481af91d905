"""The cells under a heading that names a secret, in CSV, a Markdown table, a query's result or an INSERT."""

import re
from collections.abc import Iterator

from prism.text.patterns import Hit
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import Setting, judge
from prism.text.secrets.names import STEM, Strength, strength_of
from prism.text.secrets.triggers import Triggers

_TRIGGERS = Triggers(rf"[|│,;\t ] ?[\"*`]*\w*{STEM}\w*[\"*`]*(?: *[|│,;\t\r\n]|  )")
_LINE = re.compile(r"[^\r\n]*")
_LONGEST_HEADING = 300
_CELLS = [
    *(re.compile(rf'(?:^|[{mark}])("[^"]*"|[^{mark}]*)') for mark in "|│\t,;"),
    re.compile(r"(?:^ *| {2,})((?:\S| (?! ))+)"),
]
_HEADING = re.compile(r"(?:[^\W\d][\w -]{0,30})?")
_RULE = re.compile(r"[-=+|:─┼├┤ ]+")
_WRAPPING = " \"'`*"
_INSERT = re.compile(r"""\(([\w\s,"`]{1,300})\)\s*values\s*""", re.IGNORECASE)
_SQL_VALUE = r"(?:'(?:[^']|''){0,300}+'|\w+\([^()]{0,99}\)|[^\s,()']{1,99}+)"
_SQL_ROW = re.compile(rf"[\s,]*\((\s*{_SQL_VALUE}(?:\s*,\s*{_SQL_VALUE}){{0,60}})\s*\)")
_SQL_CELL = re.compile(f"({_SQL_VALUE})")


def find_in_columns(text: str) -> Iterator[Hit]:
    yield from _in_tables(text)
    yield from _in_inserts(text)


def _in_inserts(text: str) -> Iterator[Hit]:
    for insert in _INSERT.finditer(text):
        strengths = [strength_of(name.strip().strip(_WRAPPING)) for name in insert[1].split(",")]
        end = insert.end()
        while any(strengths) and (row := _SQL_ROW.match(text, end)):
            end = row.end()
            if len(cells := list(_SQL_CELL.finditer(row[1]))) == len(strengths):
                quoted = [each if cell[1][0] == "'" else None for cell, each in zip(cells, strengths, strict=True)]
                yield from _hits(row.start(1), cells, quoted, Setting.LITERAL)


def _in_tables(text: str) -> Iterator[Hit]:
    done = 0
    for position in _TRIGGERS.starts(text, Effort.whole()):
        start = text.rfind("\n", max(0, position - _LONGEST_HEADING), position) + 1
        if position < done or position - start > _LONGEST_HEADING:
            continue
        lines = _lines(text, start)
        heading = next(lines)
        done = heading.end()
        for cells in _CELLS:
            names = [cell.strip(_WRAPPING) for cell in cells.findall(heading[0][:_LONGEST_HEADING])]
            if sum(map(bool, names)) > 1 and not heading[0].endswith(",") and all(map(_HEADING.fullmatch, names)):
                strengths = [strength_of(name) for name in names]
                for row in lines if any(strengths) else ():
                    if _RULE.fullmatch(row[0]):
                        continue
                    if len(found := list(cells.finditer(row[0]))) != len(names):
                        break
                    done = row.end()
                    yield from _hits(row.start(), found, strengths, Setting.CODE)
                break


def _lines(text: str, start: int) -> Iterator[re.Match[str]]:
    while start <= len(text) and (line := _LINE.match(text, start)):
        yield line
        start = line.end() + 1 + text.startswith("\r\n", line.end())


def _hits(offset: int, cells: list[re.Match[str]], strengths: list[Strength | None], setting: Setting) -> Iterator[Hit]:
    for cell, strength in zip(cells, strengths, strict=True):
        value = cell[1].strip().strip("\"'`")
        if strength and value.isprintable() and " " not in value and judge(value, strength, setting):
            start = offset + cell.start(1) + cell[1].index(value)
            yield Hit("password" if strength is Strength.PASSWORD else "secret value", start, start + len(value))
