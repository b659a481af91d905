"""What each session's requests carried, and the usage limits that it hit. None of it goes to a team's database."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from prism.store.database import Database, as_json
from prism.transcript.events import LimitHit
from prism.transcript.filling import Cause, Restart, Thing

_PAGE = 50
_TELLING_SESSIONS = 10


class Rates(Struct, frozen=True, array_like=True, gc=False):
    """Dollars a token. All are 0 for a model with no known price."""

    model: str
    input: float = 0
    output: float = 0
    read: float = 0
    write: float = 0
    write_1h: float = 0
    estimated: bool = False


class Request(Struct, frozen=True, array_like=True, gc=False):
    """It is stored by position, so a new field goes last and has a default."""

    id: int
    at: float
    """In seconds since the epoch."""
    usd: float | None
    rates: int
    """A position in `Trace.rates`."""
    input: int
    output: int
    read: int
    write: int
    write_1h: int
    agent: int = -1
    """For a sub-agent's, a position in `Traced.things`."""
    restart: Restart = ""
    written: int = 0
    added: tuple[tuple[int, int, bool], ...] = ()
    """As `Step` has them, with each thing as a position."""
    miss: str = ""

    @property
    def context(self) -> int:
        return self.input + self.read + self.write


class Trace(Struct, frozen=True, array_like=True, gc=False):
    rates: list[Rates]
    requests: list[Request]


class Traced(Struct, frozen=True, gc=False):
    trace: Trace
    things: list[Thing]
    copied: frozenset[int] = frozenset()
    """The ids of the requests that count in the session that this one was forked from."""


class Account(Struct, frozen=True):
    """All that is stored of one session."""

    traced: Traced
    limits: Sequence[LimitHit]
    given: dict[str, int]
    used: Sequence[str]
    unrecorded_agents: int


class ItemRow(Struct, frozen=True, gc=False):
    session_id: str
    cause: Cause
    name: str
    usd: float
    times: int
    tokens: int


class Item(Struct, frozen=True):
    cause: Cause
    name: str
    usd: float
    times: int
    sessions: int
    tokens: int
    """That it put into contexts, over all those times."""
    project: str = ""
    """For a file that is named from its project's top."""


class Sums(Struct, frozen=True, gc=False, kw_only=True):
    usd: float = 0
    estimated_usd: float = 0
    unpriced_tokens: int = 0


class Spender(Sums, frozen=True):
    """A session, with what its own requests came to."""

    id: str
    home: str
    started_at: datetime
    ended_at: datetime
    is_traced: bool
    summed: bool
    has_usage: bool
    unrecorded_agents: int
    first: datetime | None
    last: datetime | None
    """All its own requests lie between the two. None where it made none."""


class Recent(Struct, frozen=True, gc=False):
    """A session that can be replayed."""

    id: str
    home: str
    started_at: datetime
    ended_at: datetime
    usd: float
    given: dict[str, int]


class Refusal(Struct, frozen=True):
    session_id: str
    home: str
    at: datetime
    kind: str
    resets_at: datetime | None
    worked_since: bool
    """Some request was answered between the refusal before and this one."""


class Trouble(Struct, frozen=True):
    prompts: int
    corrections: int
    calls: int
    failures: int


_TRACE = msgspec.msgpack.Decoder(Trace)


def save(database: Database, session_id: str, account: Account) -> None:
    database.run("accounts.clear", session_id=session_id)
    database.run(
        "accounts.save",
        session_id=session_id,
        requests=msgspec.msgpack.encode(account.traced.trace),
        things=as_json(account.traced.things),
        limits=as_json(account.limits),
        given=as_json(account.given),
        used=list(account.used),
        unrecorded=account.unrecorded_agents,
    )


def unsummed(database: Database) -> list[str]:
    return [row["session_id"] for row in database.rows("accounts.unsummed")]


def save_items(database: Database, session_id: str, rows: Sequence[ItemRow]) -> None:
    database.run("accounts.save_items", session_id=session_id, rows=as_json(rows))


def traces(database: Database, sessions: Sequence[str]) -> Iterator[tuple[str, Traced]]:
    for start in range(0, len(sessions), _PAGE):
        for row in database.rows("accounts.traces", sessions=list(sessions[start : start + _PAGE])):
            things = list(map(tuple, row["things"]))
            yield row["session_id"], Traced(_TRACE.decode(row["requests"]), things, frozenset(row["copied"]))


def trace(database: Database, session_id: str) -> Traced | None:
    """With the requests that a fork copied as its own."""
    return next((Traced(each.trace, each.things) for _, each in traces(database, [session_id])), None)


def spenders(database: Database, since: datetime | None = None) -> list[Spender]:
    """The oldest first."""
    return database.all(Spender, "accounts.spenders", since=since)


def parts(database: Database, sessions: Sequence[str], since: datetime, until: datetime) -> dict[str, Sums]:
    rows = database.rows("accounts.part", sessions=list(sessions), since=since, until=until) if sessions else []
    return {row["session_id"]: msgspec.convert(row, Sums) for row in rows}


def causes(database: Database, whole: Sequence[str]) -> dict[Cause, float]:
    return {row["cause"]: row["usd"] for row in database.rows("accounts.causes", whole=list(whole))} if whole else {}


def items(database: Database, whole: Sequence[str], parts: Sequence[ItemRow], most: int) -> list[Item]:
    """The costliest of some whole sessions together with these parts of others."""
    return database.all(Item, "accounts.items", whole=list(whole), parts=as_json(parts), most=most)


def refusals(database: Database) -> list[Refusal]:
    """The oldest first."""
    return database.all(Refusal, "accounts.limits")


def exported(database: Database, session_id: str) -> dict[str, Any]:
    account = next(iter(database.rows("accounts.held", session_id=session_id)), None)
    return {"account": account, "limits": database.rows("accounts.limits_of", session_id=session_id)}


def latest(database: Database, most: int, after: datetime | None = None, home: str | None = None) -> list[Recent]:
    """The newest first."""
    return database.all(Recent, "accounts.latest", most=most, after=after, home=home)


def read_rates(database: Database) -> dict[str, float]:
    """Of the models that the latest sessions used, as they last paid them."""
    newest = traces(database, [each.id for each in reversed(latest(database, _TELLING_SESSIONS))])
    return {rates.model: rates.read for _, traced in newest for rates in traced.trace.rates if rates.read}


def listings(database: Database, home: str | None, before: datetime | None, most: int) -> list[dict[str, int]]:
    """What the latest sessions that recorded it were given, the newest first."""
    return [row["given"] for row in database.rows("accounts.listings", home=home, before=before, most=most)]


def last_uses(database: Database) -> list[tuple[str, str, datetime]]:
    """Each skill, agent and server, with a project that used it and when it last did."""
    return [(row["name"], row["home"], row["at"]) for row in database.rows("accounts.last_uses")]


def troubles(database: Database, sessions: Sequence[str]) -> list[Trouble]:
    return database.all(Trouble, "accounts.troubles", sessions=list(sessions))
