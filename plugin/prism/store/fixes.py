"""Failed calls, and what the user chose to do about each fix. None of it goes to a team's database."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from prism.store.database import Database, as_json


class FailureRow(Struct, frozen=True):
    turn: int
    tool: str
    """`hook` for a hook's failure."""
    cause: str
    key: str
    sign: str
    task: str
    subject: str
    command: str
    telling: str
    error: str
    hidden: bool
    worked: str
    repair: str
    repair_words: str
    tokens: int
    cost_usd: float | None
    former_key: str = ""


class Past(Struct, frozen=True, gc=False):
    """A stored session."""

    id: str
    project: str
    cwd: str
    started_at: datetime
    failures_read: bool
    client: str | None
    """None where it has no marks, since its transcript was gone before this release could read it."""
    is_fork: bool
    """Its marks are partly another session's."""


class Strike(Struct, frozen=True, gc=False):
    """One failure in one session, however often it struck there."""

    key: str
    sign: str
    former_key: str
    session_id: str
    number: int
    project: str
    started_at: datetime
    cause: str
    task: str
    subject: str
    telling: str
    repair: str
    repair_words: str
    times: int
    hidden: bool
    tokens: int
    cost_usd: float | None


class Written(Struct, frozen=True):
    """What Prism itself did to a file, which is what it can undo."""

    added: str
    removed: str = ""
    line: int = 0
    column: int = 0
    """Both 0 for a line that was added."""
    created: bool = False


class Choice(Struct, frozen=True):
    id: str
    kind: str
    state: Literal["applied", "dismissed"]
    title: str
    project: str
    file: str
    line: str
    at: datetime
    written: Written | None = None
    by: Literal["line", "shell", "setting"] = "line"
    baseline: int = 0
    """For a setting, the window or lifetime that held before."""


def save_failures(database: Database, session_id: str, failures: Sequence[FailureRow]) -> None:
    """Call it within `Database.writing`, once the session has its row."""
    keys, former = {row.key for row in failures}, dict[tuple[int, str], str]()
    for old in database.rows("fixes.clear_failures", session_id=session_id):
        if key := old["former_key"] or (old["key"] not in keys and old["key"]):
            former |= {(old["turn"], old["command"]): key, (old["turn"], old["telling"]): key}
    rows = [
        replace(row, former_key=former.get((row.turn, row.telling)) or former.get((row.turn, row.command), ""))
        for row in failures
    ]
    if rows:
        database.run("fixes.add_failures", session_id=session_id, rows=as_json(rows))


def save_marks(database: Database, session_id: str, client: str, marks: Sequence[int]) -> None:
    database.run("fixes.save_marks", session_id=session_id, client=client, marks=list(marks))


def marked(database: Database, marks: Iterable[int], since: datetime | None = None) -> set[str]:
    """The ids of the sessions that have any of them."""
    return set(database.value("fixes.marked", marks=list(marks), since=since) or ())


def failures(database: Database, session_id: str) -> list[FailureRow]:
    return database.all(FailureRow, "fixes.failures", session_id=session_id)


def failure(database: Database, strike: Strike) -> FailureRow | None:
    return database.one(FailureRow, "fixes.failure", session_id=strike.session_id, number=strike.number)


def strikes(database: Database, fewest_sessions: int, *, of_hooks: bool = False) -> list[Strike]:
    return database.all(Strike, "fixes.strikes", fewest=fewest_sessions, of_hooks=of_hooks)


def sessions(database: Database) -> list[Past]:
    """The oldest first."""
    return database.all(Past, "fixes.sessions")


def read_from(database: Database, folder: Path) -> set[str]:
    """The ids of the sessions whose transcripts lay under it."""
    return set(database.value("fixes.read_from", folder=os.fsencode(f"{folder}/")) or ())


def choices(database: Database) -> dict[str, Choice]:
    found = (msgspec.convert(row["choice"], Choice) for row in database.rows("fixes.choices"))
    return {choice.id: choice for choice in found}


def choices_held_by(database: Database, session_id: str) -> list[Choice]:
    return [msgspec.convert(row["choice"], Choice) for row in database.rows("fixes.held_by", session_id=session_id)]


def save_choice(database: Database, choice: Choice, sessions: Sequence[str]) -> None:
    with database.writing():
        drop_choice(database, choice.id)
        database.run("fixes.add_choice", id=choice.id, choice=as_json(choice), sessions=list(sessions))


def amend_choice(database: Database, choice: Choice) -> None:
    database.run("fixes.amend_choice", id=choice.id, choice=as_json(choice))


def hold_choice(database: Database, id: str, session_id: str) -> None:
    """The choice now lasts as long as this session does, too."""
    database.run("fixes.hold_choice", id=id, session_id=session_id)


def drop_choice(database: Database, id: str) -> None:
    database.run("fixes.drop_choice", id=id)
