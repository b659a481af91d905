"""Reading stored sessions."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec
from msgspec import Struct
from psycopg.rows import DictRow

from prism.errors import InputError
from prism.scoring.rubric import METRICS
from prism.store.database import Database
from prism.store.rows import AntiPatternRow, SessionRow, StoredRow, TurnRow
from prism.text.clean import clean

DEFAULT_DAYS = 30
ENOUGH_SESSIONS = 10
_LONGEST_DAYS = 200 * 365
_PAGE = 500


class Period(Struct, frozen=True):
    since: datetime | None
    days: int | None
    """Both None for all history."""

    @property
    def before(self) -> datetime | None:
        """The start of the period of the same length that ends where this one starts."""
        return self.since - timedelta(days=min(self.days, _LONGEST_DAYS)) if self.since and self.days else None

    def holds(self, moment: datetime) -> bool:
        return self.since is None or moment >= self.since


class Extent(Struct, frozen=True):
    sessions: int
    latest: datetime | None


class Rank(Struct, frozen=True):
    """A session among all the others that a person wrote."""

    others: int
    lower: int
    cheaper: int


def last_days(days: int) -> Period:
    if days < 1:
        raise InputError(f"--days must be 1 or more, not {days}.")
    start = datetime.now(UTC) - timedelta(days=min(days, _LONGEST_DAYS))
    # Costs are summed by the quarter of an hour, so from one of those every figure for the period agrees.
    return Period(start.replace(minute=start.minute // 15 * 15, second=0, microsecond=0), days)


def choose_period(database: Database, days: int | None, home: str | None = None) -> Period:
    """With no `days`: the last 30 or, where those hold too few sessions to say much and there are more, all history."""
    if days is not None:
        return last_days(days)
    recent = last_days(DEFAULT_DAYS)
    enough = min(ENOUGH_SESSIONS, extent(database, home=home).sessions)
    return recent if extent(database, recent.since, home).sessions >= enough else Period(None, None)


def extent(database: Database, since: datetime | None = None, home: str | None = None) -> Extent:
    return database.all(Extent, "history.extent", since=since, home=home)[0]


def sessions(database: Database, since: datetime | None = None, home: str | None = None) -> list[SessionRow]:
    """The scored ones that ended since then, the newest first."""
    return [_session(row) for row in database.rows("history.sessions", since=since, home=home)]


def every_session(database: Database) -> Iterator[StoredRow]:
    """In order of id, a page at a time."""
    after = ""
    while page := database.rows("history.page", after=after, size=_PAGE):
        yield from map(_stored, page)
        after = page[-1]["session_id"]


def by_id(database: Database, ids: list[str]) -> list[SessionRow]:
    return [_session(row) for row in database.rows("history.by_id", sessions=ids)]


def find_session(database: Database, id_or_start: str) -> StoredRow:
    """Raises `InputError` unless exactly one session has this id, or an id that starts so."""
    wanted = clean(id_or_start).strip()
    found = database.rows("history.find", start=wanted) if wanted else []
    if not found:
        raise InputError(f"No stored session has the id {wanted[:80]!r}. `prism score` lists the latest.")
    if len(found) > 1 and found[0]["session_id"] != wanted:
        raise InputError(f"Several sessions have an id that starts with {wanted!r}. Give more of it.")
    return _stored(found[0])


def rank(database: Database, session_id: str) -> Rank:
    return database.all(Rank, "history.rank", session_id=session_id)[0]


def turns(database: Database, session_id: str) -> list[TurnRow]:
    return database.all(TurnRow, "history.turns", session_id=session_id)


def anti_patterns(database: Database, session_id: str) -> list[AntiPatternRow]:
    return database.all(AntiPatternRow, "history.anti_patterns", session_id=session_id)


def anti_pattern_counts(database: Database, since: datetime | None, home: str | None = None) -> dict[str, int]:
    """In how many of a person's sessions each was seen."""
    return {
        row["name"]: row["sessions"] for row in database.rows("history.anti_pattern_counts", since=since, home=home)
    }


def _session(row: DictRow) -> SessionRow:
    return msgspec.convert(_with_metrics(row), SessionRow)


def _stored(row: DictRow) -> StoredRow:
    return msgspec.convert(_with_metrics(row), StoredRow) if row["composite"] is None else _session(row)


def _with_metrics(row: DictRow) -> DictRow:
    return {**row, "metrics": {name: row[name] for name in METRICS}}
