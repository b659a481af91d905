"""Where the money went, at list prices."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta

from msgspec import Struct

from prism.store.costs import CostRow

_COSTLIEST = 5


class Spend(Struct, frozen=True):
    total_usd: float = 0
    estimated_usd: float = 0
    """The part of the total that rests on a related model's price, or on rows without a cache lifetime."""
    unpriced_tokens: int = 0
    """Of models with no known price. They are in no dollar figure."""
    long_context_usd: float = 0
    """Requests with a context above `LONG_CONTEXT`."""
    rewritten_usd: float = 0
    """Writing the cache again after a pause had let it expire."""
    by_week: dict[str, float] = {}
    """By the week's Monday, the earliest first. The rest have the costliest first."""
    by_model: dict[str, float] = {}
    by_project: dict[str, float] = {}
    costliest: dict[str, float] = {}

    def share(self, usd: float) -> float:
        return usd / self.total_usd if self.total_usd else 0.0


def spend_of(rows: Sequence[CostRow]) -> Spend:
    def by(key: Callable[[CostRow], str]) -> list[tuple[str, float]]:
        sums: defaultdict[str, float] = defaultdict(float)
        for row in rows:
            if row.usd:
                sums[key(row)] += row.usd
        return sorted(sums.items(), key=lambda item: (-item[1], item[0]))

    return Spend(
        total_usd=sum(row.usd for row in rows),
        estimated_usd=sum(row.estimated_usd for row in rows),
        unpriced_tokens=sum(row.unpriced_tokens for row in rows),
        long_context_usd=sum(row.long_context_usd for row in rows),
        rewritten_usd=sum(row.rewritten_usd for row in rows),
        by_week=dict(sorted(by(lambda row: str(row.day - timedelta(days=row.day.weekday()))))),
        by_model=dict(by(lambda row: row.model)),
        by_project=dict(by(lambda row: row.home)),
        costliest=dict(by(lambda row: row.session_id)[:_COSTLIEST]),
    )
