"""What a setting would save or has saved, and whether the work went worse with it."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

from prism.fixes.verdict import Verdict
from prism.transcript.filling import Cause

FEWEST_SESSIONS = 5

# It is looked at after every session, so a rise must be larger than the usual two standard errors.
_ERRORS = 3
_LEAST_RISE = 1.25


class Saving(Struct, frozen=True):
    """In dollars at list prices. Below 0 is a loss."""

    low_usd: float
    high_usd: float
    of_usd: float
    """What the sessions cost without the change."""
    sessions: int
    explanation: str = ""
    baseline: int = 0
    """The window or lifetime that it replaces."""
    lessens: tuple[Cause, ...] = ()


class Rate(Struct, frozen=True):
    count: int
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0


class Shift(Struct, frozen=True):
    before: Rate
    since: Rate
    has_risen: bool


class Outcome(Struct, frozen=True):
    saved: Saving
    unchanged: int
    """Sessions since that did not run with the setting."""
    corrections: Shift
    failures: Shift

    @property
    def has_lost(self) -> bool:
        return self.saved.sessions >= FEWEST_SESSIONS and self.saved.high_usd < 0

    @property
    def verdict(self) -> Verdict:
        if self.has_lost or self.corrections.has_risen or self.failures.has_risen:
            return "did_not_help"
        return "helped" if self.saved.sessions >= FEWEST_SESSIONS and self.saved.low_usd > 0 else "too_few"


def shift_of(before: Sequence[Rate], since: Sequence[Rate]) -> Shift:
    """Of one rate for each session."""
    old, new = (Rate(sum(each.count for each in side), sum(each.of for each in side)) for side in (before, since))
    if min(sum(each.of > 0 for each in side) for side in (before, since)) < FEWEST_SESSIONS:
        return Shift(old, new, False)
    both = Rate(old.count + new.count, old.of + new.of).share
    error = sqrt(_variance(before, old, both) + _variance(since, new, both))
    return Shift(old, new, new.share >= _LEAST_RISE * old.share and new.share - old.share > _ERRORS * error)


def _variance(sessions: Sequence[Rate], whole: Rate, pooled: float) -> float:
    """Trouble comes in bad sessions, so sessions are what varies. It is never less than chance alone would give."""
    scatter = sum((each.count - whole.share * each.of) ** 2 for each in sessions) * len(sessions) / (len(sessions) - 1)
    return max(scatter / whole.of**2, pooled * max(0, 1 - pooled) / whole.of)
