"""`prism export`."""

import csv
import io
import sys
from collections.abc import Iterator
from typing import Any, Literal

from prism.cli.output import JsonFlag, say_json
from prism.config import load_settings
from prism.errors import InputError
from prism.paths import load_paths
from prism.store import accounts, fixes, history
from prism.store.connection import connect, is_set_up
from prism.store.rows import StoredRow, TurnRow
from prism.views import export
from prism.views.fixes import stored_json


def command(*, format: Literal["jsonl", "csv"] = "jsonl", turns: bool = False, json: JsonFlag = False) -> None:
    """Print all your stored sessions.

    Parameters
    ----------
    format
        `jsonl` gives a line for each session, its turns included. `csv` gives a row for each, in UTF-8.
    turns
        In CSV, a row for each turn instead.
    """
    if json and format == "csv":
        raise InputError("Choose either --json or --format csv.")
    stored = _stored()
    if format == "jsonl":
        for session, its_turns, the_rest in stored:
            say_json(export.session_json(session, its_turns) | the_rest)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    writer = csv.writer(sys.stdout)
    writer.writerow(export.TURN_COLUMNS if turns else export.SESSION_COLUMNS)
    for session, its_turns, _ in stored:
        writer.writerows(
            [export.turn_cells(session, turn) for turn in its_turns] if turns else [export.session_cells(session)]
        )


def _stored() -> Iterator[tuple[StoredRow, list[TurnRow], dict[str, Any]]]:
    paths = load_paths()
    if is_set_up(paths, settings := load_settings(paths)):
        with connect(paths, settings) as database:
            for session in history.every_session(database):
                id = session.session_id
                its_fixes = stored_json(fixes.failures(database, id), fixes.choices_held_by(database, id))
                yield session, history.turns(database, id), its_fixes | accounts.exported(database, id)
