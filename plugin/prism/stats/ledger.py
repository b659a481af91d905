"""The account of spend in pieces, from which the page adds up any of its periods for any of its sessions."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import accumulate, chain, groupby
from math import inf
from typing import NamedTuple

from prism.spend.account import Accountant, Statement
from prism.spend.limits import Limit, limits_within
from prism.spend.tracing import UNTRACED, items_of
from prism.store import accounts, ledger
from prism.store.accounts import ItemRow, Request, Trace, Traced
from prism.store.costs import CostRow
from prism.store.database import Database
from prism.store.history import Period
from prism.store.report import Stored
from prism.transcript.filling import Cause

# Each takes about half a second.
_MOST_LIMITS_EXPLAINED = 20
_MOST_REQUESTS_BY_TURN = 40_000


class Growth(NamedTuple):
    """What one turn put into the context, in tokens."""

    causes: dict[Cause, int]
    largest: tuple[Cause, str, int]


class Ledger(NamedTuple):
    costs: Sequence[CostRow] = ()
    pieces: Sequence[tuple[str, datetime]] = ()
    """A session and a start. No piece reaches across the start of a period that the page offers."""
    items: bytes = b"[]"
    limits: Sequence[tuple[Limit, Statement | None]] = ()
    """The latest first, those with what led up to them."""
    growth: dict[str, dict[int, Growth]] = {}  # noqa: RUF012 - it is never changed


def ledger_of(
    database: Database,
    costs: Sequence[CostRow],
    cuts: Sequence[datetime],
    opened: Sequence[Stored],
    held: Period,
    home: str | None,
) -> Ledger:
    """`costs` come the earliest first. Periods start with a month, or at one of the `cuts`."""
    split = defaultdict[str, dict[object, list[CostRow]]](lambda: defaultdict(list))
    for row in costs:
        split[row.session_id][row.day.replace(day=1), bisect(cuts, row.at)].append(row)
    everyone = accounts.spenders(database)
    summed = {each.id for each in everyone if each.summed}
    traced = dict(accounts.traces(database, [id for id, own in split.items() if len(own) > 1 or id not in summed]))
    pieces, whole, parts = list[tuple[str, datetime]](), dict[str, int](), dict[int, Sequence[ItemRow]]()
    for id, own in split.items():
        edges = [-inf, *(rows[0].at.timestamp() for rows in list(own.values())[1:]), inf]
        for at, rows in enumerate(own.values()):
            if id in traced:
                parts[len(pieces)] = items_of(id, traced[id], edges[at], edges[at + 1])
            elif id in summed:
                whole[id] = len(pieces)
            elif usd := sum(row.usd for row in rows):
                parts[len(pieces)] = [ItemRow(id, *UNTRACED, usd, 1, 0)]
            pieces.append((id, rows[0].at))
    accountant = Accountant(database)
    limits = [
        (each, accountant.statement(everyone, each.window, 0) if at < _MOST_LIMITS_EXPLAINED else None)
        for at, each in enumerate(reversed(limits_within(database, held, home)))
    ]
    return Ledger(costs, pieces, ledger.items(database, whole, parts), limits, _growths(database, opened))


def _growths(database: Database, sessions: Sequence[Stored]) -> dict[str, dict[int, Growth]]:
    """Of as many as there is time for, the latest and the costliest by turns."""
    costliest, counts = sorted(sessions, key=lambda each: -(each.cost_usd or 0)), ledger.request_counts(database)
    ids = list(dict.fromkeys(each.session_id for each in chain(*zip(sessions, costliest, strict=True))))
    ids = ids[: bisect(list(accumulate(counts.get(id, 0) for id in ids)), _MOST_REQUESTS_BY_TURN) + 1]
    turns = ledger.turns_of_requests(database, ids)
    return {id: dict(_by_turn(traced, turns.get(id, {}))) for id, traced in accounts.traces(database, ids)}


def _by_turn(traced: Traced, turns: dict[int, int]) -> Iterator[tuple[int, Growth]]:
    """A thing's size goes by the request before alone, so each turn is traced from there, as if that were a copy."""
    main, before = (each for each in traced.trace.requests if each.agent < 0 and each.context), list[Request]()
    for turn, requests in groupby(main, lambda each: turns.get(each.id, 0)):
        own = list(requests)
        part = Traced(Trace(traced.trace.rates, before + own), traced.things, traced.copied | {e.id for e in before})
        rows, causes = [row for row in items_of("", part) if row.tokens and row.cause != "cache_lost"], Counter[Cause]()
        for row in rows:
            causes[row.cause] += row.tokens
        if largest := max(rows, key=lambda row: row.tokens, default=None):
            yield turn, Growth(causes, (largest.cause, largest.name, largest.tokens))
        before = own[-1:]
