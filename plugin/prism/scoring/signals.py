"""A metric is a starting value plus the points of its signals, so its evidence is its arithmetic."""

from collections.abc import Callable
from math import log2

from msgspec import Struct

from prism.scoring.steps import Step, Steps
from prism.transcript.session import Session

_MOST_TURNS_NAMED = 6


class Signal(Struct, frozen=True):
    name: str
    """Its row in `weights.WEIGHTS`."""
    strength: float
    """What the weight is multiplied by. 0 where the signal is absent."""
    text: str
    steps: Steps = ()
    """The turns behind it, the plainest first."""
    cue: str = ""
    """The cue whose words are quoted. Without one, a prompt's opening is."""


Signals = list[Signal] | str
"""A metric's signals, or the reason why there is nothing to judge."""

SignalReader = Callable[[Session, Steps], Signals]


def doublings(count: float) -> float:
    """1 for one, 2 for three, 3 for seven: the tenth time says less than the first."""
    return log2(1 + max(0, count))


def seen(name: str, strength: float, found: Steps, what: str, cue: str = "") -> Signal:
    """A signal whose words name its turns."""
    return Signal(name, strength, f"{what} ({name_turns(found)})" if found else what, found, cue)


def counted(name: str, found: Steps, what: str, cue: str = "") -> Signal:
    return seen(name, doublings(len(found)), found, what, cue)


def most(steps: Steps, amount: Callable[[Step], float]) -> list[Step]:
    """The turns that have any of it, those with the most first."""
    amounts = [(amount(step), step) for step in steps]
    return [step for size, step in sorted(amounts, key=lambda pair: -pair[0]) if size > 0]


def name_turns(found: Steps) -> str:
    numbers = sorted({step.number for step in found})
    named = ", ".join(map(str, numbers[:_MOST_TURNS_NAMED]))
    more = f" and {len(numbers) - _MOST_TURNS_NAMED} more" if len(numbers) > _MOST_TURNS_NAMED else ""
    return f"turn{'' if len(numbers) == 1 else 's'} {named}{more}"
