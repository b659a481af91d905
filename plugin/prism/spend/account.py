"""The account of a period, over any of the stored sessions."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple, get_args

from msgspec import Struct

from prism.spend.tracing import UNTRACED, items_of
from prism.store import accounts
from prism.store.accounts import Item, ItemRow, Spender, Sums, Traced
from prism.store.database import Database
from prism.transcript.filling import Cause

CAUSES: tuple[Cause, ...] = get_args(Cause)

_EARLIEST, _LATEST = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 30, tzinfo=UTC)
_MOST_TRACES = 32


class Span(NamedTuple):
    since: datetime | None = None
    until: datetime | None = None
    """The first moment after it."""

    @property
    def ends(self) -> tuple[datetime, datetime]:
        return self.since or _EARLIEST, self.until or _LATEST


class Statement(Struct, frozen=True):
    total_usd: float = 0
    causes: dict[Cause, float] = {}
    items: Sequence[Item] = ()
    """The costliest first."""
    by_session: Sequence[tuple[Spender, float]] = ()
    """Those that made a request in the period, the costliest first."""
    estimated_usd: float = 0
    unpriced_tokens: int = 0
    without_usage: int = 0
    """Sessions whose transcripts record none."""
    unrecorded_agents: int = 0
    """Sub-agents of those sessions whose own requests are in no transcript."""


def sum_up(database: Database) -> None:
    """Call it within `Database.writing`, after sessions were saved. Until then they are only slower to read."""
    for session_id, traced in accounts.traces(database, accounts.unsummed(database)):
        accounts.save_items(database, session_id, items_of(session_id, traced))


class Accountant:
    """A session that lies wholly in a period is read from its sums, and any other from its requests."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._traces: dict[str, Traced] = {}

    def total(self, sessions: Sequence[Spender], span: Span) -> float:
        return sum(each.usd for each in self._sums(sessions, span).values())

    def statement(self, sessions: Sequence[Spender], span: Span, most_items: int) -> Statement:
        (since, until), sums = span.ends, self._sums(sessions, span)
        spent = [(each, sums[each.id].usd) for each in sessions if each.id in sums]
        whole, rows = list[str](), list[ItemRow]()
        for session, usd in spent:
            if session.summed and _lies_in(session, span):
                whole.append(session.id)
            elif traced := self._trace(session):
                rows += items_of(session.id, traced, since.timestamp(), until.timestamp())
            elif usd:
                rows.append(ItemRow(session.id, *UNTRACED, usd, 1, 0))
        causes = dict.fromkeys(CAUSES, 0.0) | accounts.causes(self._database, whole)
        for row in rows:
            causes[row.cause] += row.usd
        return Statement(
            sum(usd for _, usd in spent),
            causes,
            accounts.items(self._database, whole, rows, most_items),
            sorted(spent, key=lambda pair: -pair[1]),
            sum(each.estimated_usd for each in sums.values()),
            sum(each.unpriced_tokens for each in sums.values()),
            sum(not each.has_usage and since <= each.ended_at and each.started_at < until for each in sessions),
            sum(each.unrecorded_agents for each, _ in spent),
        )

    def _sums(self, sessions: Sequence[Spender], span: Span) -> dict[str, Sums]:
        """Of each session that made a request in the period."""
        (since, until), sums, untraced = span.ends, dict[str, Sums](), []
        for each in sessions:
            if not (each.first and each.last and each.first < until and each.last > since):
                continue
            if _lies_in(each, span):
                sums[each.id] = each
            elif not (traced := self._trace(each)):
                untraced.append(each.id)
            elif part := _part(traced, since.timestamp(), until.timestamp()):
                sums[each.id] = part
        return sums | accounts.parts(self._database, untraced, since, until)

    def _trace(self, session: Spender) -> Traced | None:
        if session.is_traced and session.id not in self._traces:
            if len(self._traces) >= _MOST_TRACES:
                self._traces.clear()
            self._traces.update(accounts.traces(self._database, [session.id]))
        return self._traces.get(session.id)


def _lies_in(session: Spender, span: Span) -> bool:
    since, until = span.ends
    return session.first is not None and session.last is not None and since <= session.first and session.last <= until


def _part(traced: Traced, since: float, until: float) -> Sums | None:
    trace = traced.trace
    if not (own := [each for each in trace.requests if since <= each.at < until and each.id not in traced.copied]):
        return None
    return Sums(
        usd=sum(each.usd or 0 for each in own),
        estimated_usd=sum(each.usd or 0 for each in own if trace.rates[each.rates].estimated),
        unpriced_tokens=sum(each.context + each.output for each in own if each.usd is None),
    )
