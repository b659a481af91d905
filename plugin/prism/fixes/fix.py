"""A fix: something that keeps going wrong, the line that would end it, and whether it did."""

import hashlib
from datetime import datetime
from typing import Literal

from msgspec import Struct

from prism.fixes.proof import Count, Verdict, verdict_of

Kind = Literal["failure", "instruction", "stale"]
State = Literal["proposed", "applied", "dismissed"]


class Example(Struct, frozen=True):
    """Masked, and still other people's text: it is shown, and never written to a file."""

    command: str = ""
    error: str = ""
    """What stands around the telling line. For an instruction the user's words, for a stale line that line."""
    telling: str = ""
    session_id: str = ""
    turn: int = 0


class Passage(Struct, frozen=True):
    """Where a stale name stands. Lines and columns count from 1."""

    line: int
    column: int
    written: str
    replacement: str = ""
    """Empty unless it is sure."""


class Fix(Struct, frozen=True, kw_only=True):
    id: str
    kind: Kind
    title: str
    """What goes wrong, in a few of our own words."""
    project: str
    """Empty where it was seen in several, and so belongs in the user's own file."""
    file: str
    line: str
    """Empty for a stale line whose right form is not known."""
    state: State = "proposed"
    sessions: int = 0
    of: int = 0
    times: int = 0
    cost_usd: float | None = None
    """At list prices. None where nothing was spent on it, or no price is known."""
    tokens: int = 0
    last_seen: datetime | None = None
    example: Example = Example()
    projects: tuple[str, ...] = ()
    applied_at: datetime | None = None
    before: Count | None = None
    since: Count | None = None
    """Both None until the line is in a file."""
    place: Passage | None = None
    signs: tuple[str, ...] = ()
    """The hashes by which a failure is known when it strikes again."""
    shown_by: tuple[str, ...] = ()
    """The ids of the sessions that show it, the newest first."""

    @property
    def verdict(self) -> Verdict | None:
        return verdict_of(self.before, self.since) if self.before and self.since else None


def fix_id(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:6]
