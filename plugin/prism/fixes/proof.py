"""Whether a line helped, from the sessions that show its failure before and since."""

from math import ceil, exp, lgamma, log
from typing import Literal

from msgspec import Struct

Verdict = Literal["helped", "did_not_help", "too_few"]

_CHANCE = 0.05
_FEWEST_SESSIONS = 5
_RELAPSES = 3


class Count(Struct, frozen=True):
    sessions: int
    of: int


def verdict_of(before: Count, since: Count) -> Verdict:
    """A line has helped once the rate has halved, and chance alone would do as well less than one time in twenty."""
    halved = 2 * since.sessions * before.of < before.sessions * since.of
    if halved and since.of >= _FEWEST_SESSIONS and _at_most(since, _rate(before)) <= _CHANCE:
        return "helped"
    return "did_not_help" if since.sessions >= _RELAPSES and not halved else "too_few"


def sessions_needed(before: Count) -> int:
    """How many sessions without the failure would show that it has ended."""
    return max(_FEWEST_SESSIONS, ceil(log(_CHANCE) / log(1 - _rate(before))))


def _rate(count: Count) -> float:
    """Three of three is no proof that it happens every time."""
    return (count.sessions + 1) / (count.of + 2)


def _at_most(count: Count, rate: float) -> float:
    """The binomial distribution's lower tail."""
    n = count.of
    return sum(
        exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(rate) + (n - k) * log(1 - rate))
        for k in range(count.sessions + 1)
    )
