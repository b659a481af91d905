"""Means over sessions, each with the number it rests on, and the trends that there are enough sessions for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from math import sqrt
from statistics import fmean, variance

from msgspec import Struct

from prism.scoring.rubric import DIMENSIONS, METRICS, dimension_scores
from prism.store.report import AntiPatternRow, Scored
from prism.store.rows import SessionRow

COMPOSITE = "composite"
SESSIONS_TO_COMPARE = 5
SESSIONS_A_POINT = 3
FEWEST_POINTS = 3
MOST_POINTS = 10
_COSTLIEST = 3

Sessions = Sequence[Scored | SessionRow]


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


class Trend(Struct, frozen=True):
    divide: datetime
    """Where the earlier period ends and the later one starts."""
    shifts: dict[str, Shift]
    points: tuple[Point, ...]


class Project(Struct, frozen=True):
    path: str
    means: dict[str, Mean]
    tokens: int


class AntiPatternUse(Struct, frozen=True):
    name: str
    sessions: int
    tokens: int
    output_tokens: int
    cost_usd: float
    """Of the sessions whose models have a known price."""
    unpriced: int
    costliest: tuple[str, ...]
    """Session ids."""


def mean(values: Iterable[float | None]) -> Mean:
    present = [value for value in values if value is not None]
    return Mean(_rounded(fmean(present)) if present else None, len(present))


def _rounded(value: float) -> float:
    """To two decimals, unless that would change the one that is shown: 7.448 is not 7.5."""
    exact = round(value, 9)
    return short if round(short := round(exact, 2), 1) == round(exact, 1) else exact


def means(sessions: Sessions) -> dict[str, Mean]:
    """Of the composite, each dimension by its code, and each metric."""
    metrics = {name: mean(session.metrics[name] for session in sessions) for name in METRICS}
    return {key: mean(values) for key, values in _values(sessions).items()} | metrics


def _values(sessions: Sessions) -> dict[str, list[float]]:
    """Session by session, or a metric that one session has would make half of a dimension that hundreds have."""
    scores = [{COMPOSITE: session.composite, **dimension_scores(session.metrics)} for session in sessions]
    keys = (COMPOSITE, *(dimension.code for dimension in DIMENSIONS))
    return {key: [value for each in scores if (value := each[key]) is not None] for key in keys}


def trend(sessions: Sessions, since: datetime | None) -> Trend:
    """A period against the one before it, both in `sessions`, the newest first. Of all history, its two halves."""
    count = sum(session.ended_at >= since for session in sessions) if since else (len(sessions) + 1) // 2
    after, before = sessions[:count], sessions[count:]
    periods = (before, after) if len(before) >= SESSIONS_A_POINT else (after,)
    return Trend(since or after[-1].ended_at, shifts(before, after), points(*periods))


def shifts(before: Sessions, after: Sessions) -> dict[str, Shift]:
    """Of the composite and each dimension."""
    earlier, later, found = _values(before), _values(after), {}
    for key in earlier:
        old, new = mean(earlier[key]), mean(later[key])
        if old.value is None or new.value is None or min(old.sessions, new.sessions) < SESSIONS_TO_COMPARE:
            found[key] = Shift(old, new, None)
            continue
        error = sqrt(sum(variance(side) / len(side) for side in (earlier[key], later[key])))
        change = round(round(new.value, 1) - round(old.value, 1), 1)
        found[key] = Shift(old, new, change, clear=abs(change) > 2 * error)
    return found


def points(*periods: Sessions) -> tuple[Point, ...]:
    """Each period, the earliest first, cut into equal runs of sessions. Empty where that gives too few."""
    found = []
    for period in periods:
        ordered = sorted(period, key=lambda session: session.ended_at)
        count = min(MOST_POINTS // len(periods), len(ordered) // SESSIONS_A_POINT)
        for at in range(count):
            run = ordered[at * len(ordered) // count : (at + 1) * len(ordered) // count]
            found.append(Point(run[0].ended_at, run[-1].ended_at, _rounded(fmean(s.composite for s in run)), len(run)))
    return tuple(found) if len(found) >= FEWEST_POINTS else ()


def projects(sessions: Sequence[Scored]) -> tuple[Project, ...]:
    """The busiest first."""
    groups = defaultdict(list)
    for session in sessions:
        groups[session.home].append(session)
    ordered = sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    return tuple(Project(path, means(group), sum(session.tokens for session in group)) for path, group in ordered)


def anti_pattern_use(anti_pattern_rows: Iterable[AntiPatternRow]) -> tuple[AntiPatternUse, ...]:
    """The costliest first."""
    groups = defaultdict(list)
    for each in sorted(
        anti_pattern_rows, key=lambda each: (-(each.cost_usd or 0), -each.output_tokens, each.session_id)
    ):
        groups[each.name].append(each)
    found = (
        AntiPatternUse(
            name,
            sessions=len(group),
            tokens=sum(each.tokens for each in group),
            output_tokens=sum(each.output_tokens for each in group),
            cost_usd=sum(each.cost_usd or 0.0 for each in group),
            unpriced=sum(each.cost_usd is None for each in group),
            costliest=tuple(each.session_id for each in group[:_COSTLIEST]),
        )
        for name, group in groups.items()
    )
    return tuple(sorted(found, key=lambda use: (-use.cost_usd, -use.tokens, use.name)))
