"""Reading what sessions cost, by day and model."""

from bisect import bisect
from collections.abc import Sequence
from datetime import date, datetime
from operator import add
from typing import Any

from msgspec import Struct

from prism.store.database import Database
from prism.text.days import local_day

LONG_CONTEXT = 150_000
"""In tokens. What requests above it cost is summed apart."""


class CostRow(Struct, frozen=True):
    session_id: str
    home: str
    day: date
    """In the user's own time zone."""
    model: str
    """Empty where the first release stored the session and its transcript is gone."""
    at: datetime
    """The quarter of an hour of its first request."""
    tokens: int
    unpriced_tokens: int
    usd: float
    estimated_usd: float
    long_context_usd: float
    rewritten_usd: float


_SUMS = CostRow.__struct_fields__[5:]


def since(
    database: Database, moment: datetime | None, home: str | None = None, cuts: Sequence[datetime] = ()
) -> list[CostRow]:
    """Of the requests made since then, a program's too, the earliest first. What a fork copied counts once.

    No row reaches across one of the `cuts`, which are in order.
    """
    days: dict[tuple[str, str, date, str, int], tuple[datetime, list[Any]]] = {}
    for row in database.rows("costs.since", since=moment, home=home):
        at, sums = row["at"], [row[each] for each in _SUMS]
        key = row["session_id"], row["home"], local_day(at), row["model"], bisect(cuts, at)
        days[key] = (days[key][0], list(map(add, days[key][1], sums))) if key in days else (at, sums)
    return [CostRow(*key[:4], at, *sums) for key, (at, sums) in days.items()]
