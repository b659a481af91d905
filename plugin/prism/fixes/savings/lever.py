"""What every way of saving can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from prism.fixes.savings.patching import Tree
from prism.fixes.savings.workload import Target, Workload
from prism.project.instructions.kinds import MANAGED
from prism.project.instructions.settings import ClientSettings
from prism.spend.cache import Sent
from prism.spend.replay import Compacted
from prism.store.accounts import Recent
from prism.store.fixes import Choice
from prism.transcript.filling import Cause

Ends = tuple[float, float]
"""Dollars saved, under each of two sets of assumptions."""


class Replayed(NamedTuple):
    """A session as it would run with today's settings."""

    session: Recent
    thread: Sequence[Sent]
    today: Compacted
    """With the light charges for a compaction."""


class Offer(NamedTuple):
    target: Target
    patch: Tree
    title: str
    ends: Ends
    sessions: Sequence[Recent]
    """Those that it would have changed."""
    explanation: str
    identity: tuple[str, ...] = ()
    """What tells it from another offer of this lever for the same file."""
    baseline: int = 0
    obstacle: str = ""
    lessens: tuple[Cause, ...] = ()


class Lever(ABC):
    """It is shown each of the latest sessions once, and then makes its offers."""

    keys: tuple[str, ...]
    """Those of the settings that it writes."""

    def __init__(self, workload: Workload) -> None:
        self._workload = workload

    @abstractmethod
    def replay(self, replayed: Replayed) -> None: ...

    @abstractmethod
    def offers(self) -> Iterator[Offer]: ...

    @abstractmethod
    def saved(self, choice: Choice, session: Recent, thread: Sequence[Sent]) -> Ends | None:
        """What the old setting would have cost more. None for a session that did not run with the new one."""


def added_up(ends: Sequence[Ends]) -> Ends:
    return sum(one for one, _ in ends), sum(other for _, other in ends)


def overruled(settings: ClientSettings, key: str, source: Path | None, variables: Sequence[str]) -> str:
    """Why no settings file of the user's could change that key. Empty where one can."""
    if source and source.is_relative_to(MANAGED):
        return f"Your organisation's managed settings decide `{key}`, in {source}."
    name = next((each for each in variables if settings.variable(each).lower() not in ("", "0", "false")), None)
    return f"The variable {name} overrides `{key}`. Change or remove that instead." if name else ""
