"""Reading what sessions cost, by day and model."""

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
    tokens: int
    unpriced_tokens: int
    usd: float
    estimated_usd: float
    long_context_usd: float
    rewritten_usd: float


_SUMS = CostRow.__struct_fields__[4:]


def since(database: Database, moment: datetime | None, home: str | None = None) -> list[CostRow]:
    """Of the requests made since then, a program's too. What a fork copied counts once."""
    days: dict[tuple[str, str, date, str], list[Any]] = {}
    for row in database.rows("costs.since", since=moment, home=home):
        key, sums = (row["session_id"], row["home"], local_day(row["at"]), row["model"]), [row[each] for each in _SUMS]
        days[key] = list(map(add, days[key], sums)) if key in days else sums
    return [CostRow(*key, *sums) for key, sums in days.items()]
