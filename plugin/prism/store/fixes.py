"""Failed calls, and what the user chose to do about each fix. None of it goes to a team's database."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct

from prism.store.database import Database, as_json


class FailureRow(Struct, frozen=True):
    number: int
    turn: int
    tool: str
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


class Sighting(Struct, frozen=True, gc=False):
    """One failure in one session, however often it struck there."""

    key: str
    sign: str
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
    """Both 0 for text added at the end."""
    created: bool = False


class Choice(Struct, frozen=True):
    id: str
    kind: Literal["failure", "instruction", "stale"]
    state: Literal["applied", "dismissed"]
    title: str
    project: str
    file: str
    line: str
    at: datetime
    written: Written | None = None


def save_failures(database: Database, session_id: str, failures: Sequence[FailureRow]) -> None:
    """Call it within `Database.writing`, once the session has its row."""
    database.run("fixes.clear_failures", session_id=session_id)
    if failures:
        database.run("fixes.add_failures", session_id=session_id, rows=as_json(failures))


def failures(database: Database, session_id: str) -> list[FailureRow]:
    return database.all(FailureRow, "fixes.failures", session_id=session_id)


def failure(database: Database, sighting: Sighting) -> FailureRow | None:
    return database.one(FailureRow, "fixes.failure", session_id=sighting.session_id, number=sighting.number)


def sightings(database: Database, fewest_sessions: int) -> list[Sighting]:
    return database.all(Sighting, "fixes.sightings", fewest=fewest_sessions)


def projects(database: Database, *, of_failures: bool = False) -> dict[str, int]:
    """How many sessions each has, the one last worked in first. `of_failures` counts those whose failures are known."""
    return {row["project"]: row["sessions"] for row in database.rows("fixes.projects", of_failures=of_failures)}


def latest_sessions(database: Database, projects: Sequence[str], limit: int) -> list[str]:
    return [row["session_id"] for row in database.rows("fixes.latest_sessions", projects=list(projects), limit=limit)]


def begun_since(
    database: Database, projects: Sequence[str], at: datetime, showing: Sequence[str], *, of_failures: bool
) -> tuple[int, int]:
    """How many of the sessions `showing` began after that time, and how many of all the projects' sessions."""
    (row,) = database.rows(
        "fixes.begun_since", projects=list(projects), at=at, showing=list(showing), of_failures=of_failures
    )
    return row["showing"], row["sessions"]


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
