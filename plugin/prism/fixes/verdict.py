"""Whether a fix helped. It is given one value for each session that gave the failure a chance: whether it struck."""

from collections.abc import Sequence
from itertools import groupby
from math import exp, lgamma, log
from typing import Literal

from msgspec import Struct

Verdict = Literal["helped", "did_not_help", "too_few"]

_FEWEST_SESSIONS = 8
# The verdict is looked at after every session, so each look may be wrong far less often than one time in twenty, and
# later looks less often still.
_CHANCE_A_LOOK = 0.008
_EARLY_LOOKS = 15
_RELAPSES = 3
_CHANCE_OF_RELAPSES = 0.04
_MOST_FORESEEN = 200
# A failure has stopped by itself after this many quiet sessions, or sooner where they are unlikely enough.
_QUIET_SESSIONS = (5, 30)
_CHANCE_OF_QUIET = 0.01


class Count(Struct, frozen=True):
    sessions: int
    of: int


class Effect(Struct, frozen=True):
    before: Count
    since: Count
    lull: int
    """The longest run of sessions without the failure, before the fix."""
    lately: Count
    """The last few of those since."""

    @property
    def is_back(self) -> bool:
        return self.lately.sessions >= _RELAPSES and not _is_halved(self.before, self.lately)

    @property
    def verdict(self) -> Verdict:
        if _has_helped(self.before, self.since, self.lull) and not self.is_back:
            return "helped"
        return "did_not_help" if _has_not_helped(self.before, self.since) else "too_few"

    @property
    def needed(self) -> int | None:
        """How many more sessions without the failure would show that it has ended."""
        later = ((n, Count(self.since.sessions, self.since.of + n)) for n in range(1, _MOST_FORESEEN))
        return next((n for n, since in later if _has_helped(self.before, since, self.lull)), None)


def effect_of(before: Sequence[bool], since: Sequence[bool]) -> Effect:
    """Both are in order of time."""
    return Effect(_counted(before), _counted(since), _longest_lull(before), _counted(since[-_FEWEST_SESSIONS:]))


def has_stopped(until_last: Sequence[bool], quiet: int) -> bool:
    """Whether so many sessions since the last failure show that it ended without a fix."""
    fewest, most = _QUIET_SESSIONS
    is_unlikely = (1 - _rate(_counted(until_last))) ** quiet < _CHANCE_OF_QUIET
    lull = _longest_lull(until_last[until_last.index(True) :])
    return quiet >= most or (quiet >= fewest and is_unlikely and quiet > 2 * lull)


def _counted(struck: Sequence[bool]) -> Count:
    return Count(sum(struck), len(struck))


def _longest_lull(struck: Sequence[bool]) -> int:
    return max((len(list(run)) for has, run in groupby(struck) if not has), default=0)


def _has_helped(before: Count, since: Count, lull: int) -> bool:
    # People apply a fix just after it has struck, so that session is no fair sample of the time before.
    fair = Count(before.sessions - 1, before.of - 1)
    if fair.sessions < 1 or since.of < _FEWEST_SESSIONS or not _is_halved(fair, since):
        return False
    # Failures come in runs, with the work in hand. The calm must be unlike any that the history had anyway.
    if since.of <= 2 * lull * (since.sessions + 1):
        return False
    return _as_few(since, fair) <= _CHANCE_A_LOOK * min(1, _EARLY_LOOKS / since.of)


def _has_not_helped(before: Count, since: Count) -> bool:
    """It has struck more often than a fix that ends three failures in four would leave to chance."""
    if since.sessions < _RELAPSES or _is_halved(before, since):
        return False
    rate = _rate(before) / 4
    ways = (_log_ways(since.of, n) + n * log(rate) + (since.of - n) * log(1 - rate) for n in range(since.sessions))
    return 1 - sum(map(exp, ways)) <= _CHANCE_OF_RELAPSES


def _is_halved(before: Count, since: Count) -> bool:
    return 2 * since.sessions * before.of < before.sessions * since.of


def _rate(count: Count) -> float:
    """Three of three is no proof that it happens every time."""
    return (count.sessions + 1) / (count.of + 2)


def _as_few(since: Count, before: Count) -> float:
    """The chance that so few of all the failures fall after the fix, if it changed nothing: Fisher's exact test."""
    failures = before.sessions + since.sessions
    every_way = _log_ways(before.of + since.of, failures)
    return sum(
        exp(_log_ways(since.of, n) + _log_ways(before.of, failures - n) - every_way)
        for n in range(max(0, failures - before.of), since.sessions + 1)
    )


def _log_ways(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
