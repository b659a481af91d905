"""Reading a whole period for the report, without the notes and evidence that make a session's row heavy."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from prism.scoring import METRICS, Method
from prism.store.database import Database


class Scored(Struct, frozen=True):
    session_id: str
    project: str
    ended_at: datetime
    composite: float
    metrics: dict[str, float | None]
    method: Method
    anti_pattern_turns: dict[str, tuple[int, ...]]
    tokens: int
    cost_usd: float | None
    opening: str
    """The start of its first prompt."""
    pqs: tuple[float | None, ...]
    """One for each turn."""
    tipped: tuple[int, ...]
    """The turns at which a tip was shown."""


class AntiPatternUse(Struct, frozen=True):
    name: str
    sessions: int
    tokens: int
    output_tokens: int
    cost_usd: float
    """Of the sessions whose models have a known price."""
    unpriced: int
    costliest: tuple[str, ...]
    """Session ids."""


class WeakTurn(Struct, frozen=True):
    session_id: str
    number: int
    text: str
    kind: str
    specificity: float
    decomposition: float
    pq: float
    tip_code: str | None
    tip_text: str | None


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


def sessions(database: Database, since: datetime | None) -> list[Scored]:
    """The newest first."""
    rows = database.rows("report.sessions", since=since)
    return [msgspec.convert({**row, "metrics": {name: row[name] for name in METRICS}}, Scored) for row in rows]


def anti_pattern_use(database: Database, since: datetime | None) -> list[AntiPatternUse]:
    return database.all(AntiPatternUse, "report.anti_pattern_use", since=since)


def weak_turns(database: Database, since: datetime | None, codes: Sequence[str], below: float) -> list[WeakTurn]:
    return database.all(WeakTurn, "report.weak_turns", since=since, codes=list(codes), below=below)


def after_tips(database: Database, since: datetime | None) -> list[AfterTip]:
    return database.all(AfterTip, "report.after_tips", since=since)
