"""Reading a whole history for the report, a table at a time."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from psycopg.rows import DictRow

from prism.scoring.result import Method, Note
from prism.scoring.rubric import METRICS
from prism.store.database import Database


class Stored(Struct, frozen=True):
    """A session without its turns and its evidence, which make its row heavy. It may not be scored yet."""

    session_id: str
    home: str
    ended_at: datetime
    automated: bool
    turns: int
    tokens: int
    cost_usd: float | None
    opening: str
    """The start of its first prompt."""


class Scored(Stored, frozen=True):
    composite: float
    metrics: dict[str, float | None]
    method: Method = "heuristic"
    notes: tuple[Note, ...] = ()


class AntiPatternRow(Struct, frozen=True):
    """An anti-pattern in one session, and what its turns used."""

    session_id: str
    name: str
    tokens: int
    output_tokens: int
    cost_usd: float | None


class WeakTurn(Struct, frozen=True):
    session_id: str
    number: int
    text: str
    pq: float
    tip_code: str
    tip_text: str


class AfterTip(Struct, frozen=True):
    """A tip that was shown, and the next request in its session, if there was one."""

    session_id: str
    code: str
    pq: float | None
    next_pq: float | None
    next_code: str | None
    checked: bool
    compacted: bool
    """Both from the tip's turn up to that request's."""


def every_session(
    database: Database, since: datetime | None, home: str | None = None, ids: Sequence[str] | None = None
) -> list[Stored]:
    """The newest first. One that has a score is a `Scored`."""
    rows = database.rows("report.sessions", since=since, home=home, ids=None if ids is None else list(ids))
    return [
        msgspec.convert(row, Stored)
        if row["composite"] is None
        else msgspec.convert({**row, "metrics": {name: row[name] for name in METRICS}}, Scored)
        for row in rows
    ]


def sessions(database: Database, since: datetime | None, home: str | None = None) -> list[Scored]:
    """Those that have a score, the newest first."""
    return [each for each in every_session(database, since, home) if isinstance(each, Scored)]


def latest_failures(database: Database, ids: Sequence[str], signs: Sequence[str]) -> list[DictRow]:
    return database.rows("report.latest_failures", ids=list(ids), signs=list(signs))


def anti_pattern_rows(database: Database, since: datetime | None, home: str | None) -> list[AntiPatternRow]:
    return database.all(AntiPatternRow, "report.anti_pattern_rows", since=since, home=home)


def weak_turns(database: Database, since: datetime | None, home: str | None, codes: Sequence[str]) -> list[WeakTurn]:
    return database.all(WeakTurn, "report.weak_turns", since=since, home=home, codes=list(codes))


def after_tips(database: Database, since: datetime | None, home: str | None) -> list[AfterTip]:
    return database.all(AfterTip, "report.after_tips", since=since, home=home)


def spent_by_project(database: Database) -> dict[str, float]:
    """In dollars, over all history."""
    return {row["home"]: row["usd"] for row in database.rows("report.spent_by_project")}


def text_bytes(database: Database, ids: Sequence[str], length: int) -> int:
    return int(database.value("report.text_bytes", ids=list(ids), length=length))


def details(database: Database, ids: Sequence[str], length: int) -> bytes:
    """The turns and evidence of these sessions as JSON, with each prompt cut to `length` characters."""
    return str(database.value("report.details", ids=list(ids), length=length)).encode()
