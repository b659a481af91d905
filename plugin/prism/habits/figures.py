"""Means over sessions, each with the number it rests on, and the trends that there are enough sessions for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from math import sqrt
from statistics import fmean, variance

from msgspec import Struct

from prism.habits.projects import project_of
from prism.scoring import DIMENSIONS, METRICS
from prism.store.report import Scored

COMPOSITE = "composite"
SESSIONS_TO_COMPARE = 5
SESSIONS_A_POINT = 3
FEWEST_POINTS = 3
_MOST_POINTS = 10


class Mean(Struct, frozen=True):
    value: float | None
    sessions: int


class Shift(Struct, frozen=True):
    before: Mean
    after: Mean
    change: float | None
    """None where either side has too few sessions."""
    clear: bool = False
    """Over twice its standard error, so more than the scatter between sessions explains."""


class Point(Struct, frozen=True):
    start: datetime
    end: datetime
    composite: float
    sessions: int


class Project(Struct, frozen=True):
    path: str
    means: dict[str, Mean]
    tokens: int


def mean(values: Iterable[float | None]) -> Mean:
    present = [value for value in values if value is not None]
    return Mean(round(fmean(present), 2) if present else None, len(present))


def means(sessions: Sequence[Scored]) -> dict[str, Mean]:
    """Of the composite, each dimension by its code, and each metric."""
    metrics = {name: mean(session.metrics[name] for session in sessions) for name in METRICS}
    # Session by session, or a metric that one session has would make half of a dimension that hundreds have.
    dimensions = {dimension.code: mean(_values(sessions, dimension.code)) for dimension in DIMENSIONS}
    return {COMPOSITE: mean(session.composite for session in sessions), **dimensions, **metrics}


def _values(sessions: Sequence[Scored], key: str) -> list[float]:
    if key == COMPOSITE:
        return [session.composite for session in sessions]
    names = next(dimension.metrics for dimension in DIMENSIONS if dimension.code == key)
    pairs = ([value for name in names if (value := session.metrics[name]) is not None] for session in sessions)
    return [sum(pair) / len(pair) for pair in pairs if pair]


def shifts(before: Sequence[Scored], after: Sequence[Scored]) -> dict[str, Shift]:
    """Of the composite and each dimension."""
    earlier, later, found = means(before), means(after), {}
    for key in (COMPOSITE, *(dimension.code for dimension in DIMENSIONS)):
        old, new = earlier[key], later[key]
        if old.value is None or new.value is None or min(old.sessions, new.sessions) < SESSIONS_TO_COMPARE:
            found[key] = Shift(old, new, None)
            continue
        error = sqrt(sum(variance(side) / len(side) for side in (_values(before, key), _values(after, key))))
        change = round(round(new.value, 1) - round(old.value, 1), 1)
        found[key] = Shift(old, new, change, clear=abs(change) > 2 * error)
    return found


def points(*periods: Sequence[Scored]) -> tuple[Point, ...]:
    """Each period, the earliest first, cut into equal runs of sessions. Empty where that gives too few."""
    found = []
    for period in periods:
        ordered = sorted(period, key=lambda session: session.ended_at)
        count = min(_MOST_POINTS // len(periods), len(ordered) // SESSIONS_A_POINT)
        for at in range(count):
            run = ordered[at * len(ordered) // count : (at + 1) * len(ordered) // count]
            found.append(Point(run[0].ended_at, run[-1].ended_at, round(fmean(s.composite for s in run), 2), len(run)))
    return tuple(found) if len(found) >= FEWEST_POINTS else ()


def projects(sessions: Sequence[Scored]) -> tuple[Project, ...]:
    """The busiest first."""
    locate, groups = cache(project_of), defaultdict(list)
    for session in sessions:
        groups[locate(session.project)].append(session)
    ordered = sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    return tuple(Project(path, means(group), sum(session.tokens for session in group)) for path, group in ordered)
