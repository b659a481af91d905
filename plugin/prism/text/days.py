"""Days are the user's own, wherever Prism shows or counts one."""

from datetime import date, datetime


def local_day(moment: datetime) -> date:
    return _local(moment).date()


def local_minute(moment: datetime, near: datetime | None = None) -> str:
    """Without the date, where it falls on the day of `near`."""
    day, clock = local_day(moment), f"{_local(moment):%H:%M}"
    return clock if near and local_day(near) == day else f"{day} {clock}"


def _local(moment: datetime) -> datetime:
    """A date at the very end of the calendar has no local time, and stays as it is."""
    return moment.astimezone() if 1970 < moment.year < 9999 else moment
