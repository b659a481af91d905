"""A fix: something that keeps going wrong, what would end it, and whether that did."""

import hashlib
from datetime import datetime
from typing import Literal

from msgspec import Struct

from prism.fixes.savings.outcome import Outcome, Saving
from prism.fixes.verdict import Effect

State = Literal["proposed", "applied", "dismissed"]

SESSIONS = 3
"""How many must show a failure, or an instruction."""


class Example(Struct, frozen=True):
    """Masked, and still other people's text: it is shown, and never written to a file."""

    command: str = ""
    error: str = ""
    """What stands around the telling line. For an instruction the user's words, for a stale line that line."""
    telling: str = ""
    session_id: str = ""
    turn: int = 0


class Source(Struct, frozen=True):
    """A prompt that gave an instruction."""

    session_id: str
    turn: int
    at: datetime
    quote: str


class Passage(Struct, frozen=True):
    """The words of a fix's file that are at fault. Lines and columns count from 1."""

    line: int
    column: int
    written: str
    replacement: str = ""
    """Empty unless it is sure."""


class Fix(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    title: str
    """What goes wrong, in a few of our own words."""
    project: str
    """Empty where it belongs to the user, not to one project."""
    file: str
    line: str = ""
    by: Literal["line", "shell", "setting"] | None = None
    """How `apply` would act. None where it cannot, and `note` then says what the user can do."""
    note: str = ""
    state: State = "proposed"
    sessions: int = 0
    of: int = 0
    times: int = 0
    cost_usd: float | None = None
    """At list prices. None where nothing was spent on it, or no price is known."""
    tokens: int = 0
    last_seen: datetime | None = None
    example: Example = Example()
    sources: tuple[Source, ...] = ()
    projects: tuple[str, ...] = ()
    applied_at: datetime | None = None
    effect: Effect | Outcome | None = None
    saving: Saving | None = None
    """What a replay says that it would save, until it is applied."""
    place: Passage | None = None
    signs: tuple[str, ...] = ()
    """The hashes by which a failure is known when it strikes again."""
    shown_by: tuple[str, ...] = ()
    """The ids of the sessions that show it, the newest first."""

    @property
    def is_only_a_count(self) -> bool:
        """Prism knows of nothing that would end it."""
        return self.kind == "failure" and not (self.line or self.place)

    @property
    def is_open(self) -> bool:
        """It waits only for the user's yes."""
        return self.state == "proposed" and self.by is not None


def fix_id(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:6]
