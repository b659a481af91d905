"""What SQL alone cannot do to the rows of an earlier release: mask them again, and find their projects."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from prism.project.identity import locate
from prism.store import homes, outbox
from prism.store.database import Database, as_json
from prism.text.clean import clean
from prism.text.secrets import find_secrets, redact

_PAGE = 100
# By the queries that read and write them.
_TEXT = {
    "session": ("coaching_notes", "fallback_reason", "notes", "adjustments", "evidence"),
    "turn": ("text", "tip_text"),
    "reason": ("reasons",),
    "failure": ("task", "subject", "command", "telling", "error", "worked", "repair_words"),
    "choice": ("choice",),
}
_NO_TEXT = ("id", "at", "file", "project")
_SHORTEST_PIECE = 6


def upgrade(database: Database, version: int) -> None:
    """Call within the migration's transaction."""
    if version == 1:
        _find_projects(database)
    after = ""
    while page := [row["session_id"] for row in database.rows("upgrade.page", after=after, size=_PAGE)]:
        after, rows = page[-1], defaultdict[str, list[tuple[str, dict[str, Any]]]](list)
        for table in _TEXT:
            for row in database.rows(f"upgrade.{table}s", sessions=page):
                rows[row["session_id"]].append((table, row))
        # The team's database may hold the same notes.
        outbox.add(database, [each for each in page if _mask_again(database, rows[each])])
    database.run("scrubbing.owe")  # of what earlier releases forgot, too


def _find_projects(database: Database) -> None:
    for folder in {row["project"] for row in database.rows("homes.known")}:
        place = locate(folder)
        base, folders = clean(place.project), [clean(place.folder), clean(place.project)]
        database.run(
            "homes.settle", project=folder, base=base, sure=place.sure, repository=place.repository, folders=folders
        )
    homes.join(database)


def _mask_again(database: Database, rows: list[tuple[str, dict[str, Any]]]) -> bool:
    """One session's rows. True if any held a secret."""
    texts = {text for table, row in rows for column in _TEXT[table] for text in _texts(row[column])}
    if not (secrets := {value: kind for text in texts for value, kind in _secrets_in(text)}):
        return False

    def masked(text: str) -> str:
        """A quotation may lack the words that gave a secret away, and may stop in the middle of one."""
        text = redact(text)
        for value, kind in secrets.items():
            cut = (f"{re.escape(value[:end])}(?=…|$)" for end in range(min(len(value), 200), _SHORTEST_PIECE - 1, -1))
            if len(value) >= _SHORTEST_PIECE and value[:_SHORTEST_PIECE] in text:
                text = re.sub("|".join((re.escape(value), *cut)), f"[redacted {kind}]", text)
        return text

    for table, row in rows:
        changed = {column: _mapped(row[column], masked) for column in _TEXT[table]}
        if any(value != row[column] for column, value in changed.items()):
            database.run(f"upgrade.{table}", session_id=row["session_id"], key=row.get("key"), row=as_json(changed))
    return True


@lru_cache(maxsize=4096)
def _secrets_in(text: str) -> list[tuple[str, str]]:
    return [(text[each.start : each.end], each.kind) for each in find_secrets(text)]


def _texts(value: Any) -> list[str]:
    found: list[str] = []
    _mapped(value, found.append)
    return found


def _mapped(value: Any, change: Callable[[str], object]) -> Any:
    if isinstance(value, dict):
        return {key: item if key in _NO_TEXT else _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
