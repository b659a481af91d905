"""Days are the user's own, wherever Prism shows or counts one."""

from datetime import date, datetime


def local_day(moment: datetime) -> date:
    """A date at the very end of the calendar has no local time, and stays as it is."""
    return (moment.astimezone() if 1970 < moment.year < 9999 else moment).date()
