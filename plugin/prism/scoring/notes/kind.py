"""What each kind of note is made of."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from prism.scoring.quotes import excerpt
from prism.scoring.steps import Step, Steps
from prism.text.secrets import redact
from prism.transcript.events import Check
from prism.transcript.filling import Cause

LEAST_USD = 2
"""A note about money is not worth reading for less."""

_NAME_LENGTH = 60
_OF_THE_MOMENT = ("$", "\n", "…", "`", "[redacted", "/tmp/")
"""A command with one of these would not run again as it stands."""


class Break(Struct, frozen=True):
    """A pause before a turn that outlasted the cache, and what writing it again cost above reading it."""

    turn: int
    seconds: float
    tokens: int
    usd: float


class Costs(Struct, frozen=True):
    """What the account of spend knows of a session. As it stands here, nothing."""

    carrying_rate: Callable[[int], float] = lambda turn: 0
    """What one token cost that was carried on from the start of a turn."""
    breaks: Sequence[Break] = ()


class Witness(Struct, frozen=True):
    """What a session shows of one kind of mishap."""

    step: Step
    """The turn whose prompt is quoted."""
    fact: str
    """What happened, as a clause of the session's own names and counts."""
    better: str
    """A prompt that can be sent as it stands."""
    usd: float = 0


class Kind(Struct, frozen=True):
    name: str
    metric: str
    signal: str
    """These two name the entry of the evidence that it belongs to."""
    title: str
    advice: str
    find: Callable[[Steps, Costs], Witness | None]
    change: str = ""
    waste: str = ""
    """For one that has a cost: the advice, and what was paid for, each in a few words."""
    lessens: tuple[Cause, ...] = ()


def file_name(path: str) -> str:
    return excerpt(redact(path).replace("\\", "/").rpartition("/")[2], _NAME_LENGTH)


def command_of(check: Check) -> str:
    return excerpt(check.command.partition(" 2>")[0], _NAME_LENGTH)


def to_run_again(checks: Iterable[Check]) -> str:
    """The widest of them that can be given whole, in backticks. Empty where none can."""
    usable = [
        (check.kind != "test", bool(check.scope), len(command), command)
        for check in checks
        if check.kind != "run" and not check.via and not check.is_remote and (command := command_of(check))
        if not any(mark in command for mark in _OF_THE_MOMENT)
    ]
    return f"`{min(usable)[-1]}`" if usable else ""
