"""Stored sessions as JSON lines and as CSV."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec.structs import asdict

from prism.scoring.rubric import METRICS
from prism.store.rows import StoredRow, TurnRow
from prism.text.clean import printable

FORMAT = 1

_NESTED = ("metrics", "notes", "anti_pattern_turns", "raw_metrics", "adjustments", "evidence", "reasons")
SESSION_COLUMNS = (*(name for name in StoredRow.__struct_fields__ if name not in _NESTED), *METRICS)
TURN_COLUMNS = ("session_id", *TurnRow.__struct_fields__)

# A spreadsheet set to another separator starts cells at semicolons, tabs and line breaks too, whatever the quoting.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\n]))(?=(?:[^\S\t\n]|["\u200b\ufeff])*+[=+\-@＝＋－＠])|^(?=[\t\n])""")


def session_json(session: StoredRow, turns: Sequence[TurnRow]) -> dict[str, object]:
    return {"format": FORMAT, **asdict(session), "prompts": turns}


def session_cells(session: StoredRow) -> list[object]:
    values = asdict(session) | session.metrics | {"anti_patterns": " ".join(session.anti_patterns)}
    return _cells(values, SESSION_COLUMNS)


def turn_cells(session: StoredRow, turn: TurnRow) -> list[object]:
    return _cells({"session_id": session.session_id, **asdict(turn)}, TURN_COLUMNS)


def inert(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin."""
    return _FORMULA.sub("'", printable(text))


def _cells(values: Mapping[str, object], columns: Sequence[str]) -> list[object]:
    cells = (values[name] for name in columns)
    return [
        inert(cell) if isinstance(cell, str) else cell.isoformat() if isinstance(cell, datetime) else cell
        for cell in cells
    ]
