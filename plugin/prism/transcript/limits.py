"""The client's notice that a usage limit was hit. A busy server's 429 is no such limit."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from prism.transcript.events import LimitHit
from prism.transcript.records import Quota, Record

_SAID = re.compile(
    r"(?i)you['’]ve (?:hit|reached) your [^.·]{0,60}limit|you['’]re out of (?:extra )?usage"
    r"|(?:claude(?: ai)? usage|5-hour|session|(?:opus |sonnet )?weekly) limit reached"
)
# The first that is named counts. Past a plan's limit, extra usage is tried, and its monthly cap is then named too.
_KINDS = {
    "five_hour": re.compile(r"(?:session|5-hour) limit"),
    "seven_day_opus": re.compile(r"opus (?:weekly )?limit"),
    "seven_day_sonnet": re.compile(r"sonnet (?:weekly )?limit"),
    "seven_day": re.compile(r"weekly limit"),
    "monthly_spend": re.compile(r"monthly (?:spend|usage) limit"),
}
_NAME = re.compile(r"[a-z_]{1,40}")
_RESETS = re.compile(
    r"resets (?:(?P<month>[A-Z][a-z]{2}) (?P<day>\d\d?)(?:,| at) )?(?P<hour>\d\d?)(?::(?P<minute>\d\d))?(?P<half>[ap])m"
    r" \((?P<zone>[\w/+-]{1,60})\)"
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_FURTHEST_RESET = timedelta(days=32)


def limit_hit(record: Record, text: str, at: datetime | None) -> list[LimitHit]:
    """Of a message that the client wrote itself."""
    text, quota = text[:500], record.quota_limits or Quota()
    if at is None or not 2020 < at.year < 9000 or not (record.api_error == "usage_limit_reached" or _SAID.match(text)):
        return []
    said = next((kind for kind, pattern in _KINDS.items() if pattern.search(text.lower())), "unknown")
    kind = quota.rate_limit_type if _NAME.fullmatch(str(quota.rate_limit_type or "")) else said
    resets = None
    with suppress(ValueError, TypeError, OverflowError, OSError, ZoneInfoNotFoundError):
        resets = datetime.fromtimestamp(quota.resets_at, UTC) if quota.resets_at else _reset_named(text, at)
    return [LimitHit(at, kind, resets if resets and timedelta(0) <= resets - at <= _FURTHEST_RESET else None)]


def _reset_named(text: str, at: datetime) -> datetime | None:
    """The text gives a time of day in a zone, and a date only where that is more than a day away."""
    if not (found := _RESETS.search(text)):
        return None
    now, hour = at.astimezone(ZoneInfo(found["zone"])), int(found["hour"]) % 12 + 12 * (found["half"] == "p")
    moment = now.replace(hour=hour, minute=int(found["minute"] or 0), second=0, microsecond=0)
    if found["month"]:
        month = _MONTHS.index(found["month"]) + 1
        return moment.replace(now.year + (month < now.month), month, int(found["day"])).astimezone(UTC)
    # A request in the very minute of the reset may still be refused.
    is_past = now - moment > timedelta(minutes=5)
    return max(at, (moment + timedelta(days=is_past)).astimezone(UTC))
