"""A metric is a starting value plus the points of its signals, so its evidence is its arithmetic."""

from collections.abc import Callable
from math import log2

from msgspec import Struct

from prism.scoring.steps import Steps
from prism.transcript import Session

_MOST_TURNS_NAMED = 6


class Signal(Struct, frozen=True):
    name: str
    """Its row in `weights.WEIGHTS`."""
    strength: float
    """What the weight is multiplied by. 0 where the signal is absent."""
    evidence: str


Reading = list[Signal] | str
"""A metric's signals, or the reason why there is nothing to judge."""

Metric = Callable[[Session, Steps], Reading]


def doublings(count: float) -> float:
    """1 for one, 2 for three, 3 for seven: the tenth time says less than the first."""
    return log2(1 + max(0, count))


def counted(name: str, found: Steps, what: str) -> Signal:
    return Signal(name, doublings(len(found)), f"{what} ({name_turns(found)})")


def name_turns(found: Steps) -> str:
    named = ", ".join(str(step.number) for step in found[:_MOST_TURNS_NAMED])
    more = f" and {len(found) - _MOST_TURNS_NAMED} more" if len(found) > _MOST_TURNS_NAMED else ""
    return f"turn{'' if len(found) == 1 else 's'} {named}{more}"
