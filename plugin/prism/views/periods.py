"""Dates, periods and trends, which `prism score` and the report word alike."""

from datetime import datetime

from prism.stats.figures import COMPOSITE, SESSIONS_TO_COMPARE, Trend
from prism.store.history import DEFAULT_DAYS
from prism.text.days import local_day
from prism.text.plural import plural

NOTHING_READ = "No session has been read yet. Each is read when it ends, and `prism import` reads past ones."


def day(moment: datetime) -> str:
    return str(local_day(moment))


def dates(first: datetime, last: datetime) -> str:
    return day(first) if day(first) == day(last) else f"{day(first)} to {day(last)}"


def nothing(days: int | None, latest: datetime | None) -> str:
    """Why a period holds no session. `latest` is when the last of all ended."""
    if latest is None:
        return NOTHING_READ
    period = plural(days or DEFAULT_DAYS, "day")
    return f"No session ended in the last {period}. The latest was on {day(latest)}: leave out --days to see it."


def sides(days: int | None) -> tuple[str, str]:
    """What a trend compares: the later, and the earlier."""
    if days:
        return f"the last {plural(days, 'day')}", "the period before"
    return "the later half of your sessions", "the earlier half"


def too_few(trend: Trend, days: int | None) -> str:
    shift, (later, earlier) = trend.shifts[COMPOSITE], sides(days)
    if not days:
        have = shift.after.sessions + shift.before.sessions
        return f"Too few sessions to compare: that takes {2 * SESSIONS_TO_COMPARE}, and you have {have}."
    counts = f"{shift.after.sessions} in {later} and {shift.before.sessions} in {earlier}"
    return f"Too few sessions to compare: that takes {SESSIONS_TO_COMPARE} in each period, and you have {counts}."


def verdict(trend: Trend, days: int | None) -> str:
    """Whether things are better, in words."""
    shift, (later, earlier) = trend.shifts[COMPOSITE], sides(days)
    if shift.change is None:
        return too_few(trend, days)
    word = ("Better" if shift.change > 0 else "Worse") if shift.clear else "No clear change"
    return f"{word}: {shift.after.value:.1f} in {later}, against {shift.before.value:.1f} in {earlier}."
