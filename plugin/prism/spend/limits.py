"""Each time that a usage limit was hit, and the window that led up to it."""

from datetime import datetime, time, timedelta

from msgspec import Struct
from msgspec.structs import replace

from prism.spend.account import Span
from prism.store import accounts
from prism.store.accounts import Refusal
from prism.store.database import Database
from prism.store.history import Period
from prism.text.days import local_day

WEEK = timedelta(days=7)
_FIVE_HOURS = timedelta(hours=5)
# The client's text gives a reset to the minute, or rounds it.
_SAME_RESET = timedelta(minutes=15)
# What the client may say of any limit.
_VAGUE = frozenset({"unknown", "monthly_spend"})
_MOST_OPEN = 50


class Limit(Struct, frozen=True):
    at: datetime
    kind: str
    resets_at: datetime | None
    session_id: str
    stopped: frozenset[tuple[str, str]]
    """Every session that it refused, with its project."""

    @property
    def is_window_known(self) -> bool:
        """Otherwise `window` is only the stretch of time before it."""
        is_timed = self.kind == "five_hour" or self.kind.startswith("seven_day")
        return is_timed and self.resets_at is not None and self.resets_at - self.length < self.at

    @property
    def length(self) -> timedelta:
        return WEEK if self.kind.startswith("seven_day") else _FIVE_HOURS

    @property
    def window(self) -> Span:
        end = self.resets_at if self.resets_at and self.is_window_known else self.at
        return Span(end - self.length, self.at)

    @property
    def month(self) -> Span | None:
        """For a monthly limit. On a plan, that caps the extra usage which begins when a shorter limit is reached."""
        if self.kind != "monthly_spend":
            return None
        return Span(datetime.combine(local_day(self.at).replace(day=1), time()).astimezone(), self.at)


def limits_hit(database: Database) -> list[Limit]:
    """The oldest first. Retries, forks and sessions that ran side by side all meet one limit, which counts once."""
    found: list[Limit] = []
    for refusal in accounts.refusals(database):
        who = frozenset([(refusal.session_id, refusal.home)])
        earlier = range(len(found) - 1, max(0, len(found) - _MOST_OPEN) - 1, -1)
        if (at := next((at for at in earlier if _is_same(found[at], refusal, at == len(found) - 1)), None)) is not None:
            # One of them may say more than another.
            told = found[at] if found[at].resets_at or not refusal.resets_at else refusal
            found[at] = replace(found[at], kind=told.kind, resets_at=told.resets_at, stopped=found[at].stopped | who)
        else:
            found.append(Limit(refusal.at, refusal.kind, refusal.resets_at, refusal.session_id, who))
    return found


def limits_within(database: Database, period: Period, home: str | None) -> list[Limit]:
    """Those that stopped a session of the project, or of any where it is None. The oldest first."""
    hit = (each for each in limits_hit(database) if period.holds(each.at))
    return [each for each in hit if any(home in (None, its) for _, its in each.stopped)]


def _is_same(limit: Limit, refusal: Refusal, is_last: bool) -> bool:
    if limit.kind != refusal.kind and _VAGUE.isdisjoint((limit.kind, refusal.kind)):
        return False
    if limit.resets_at and refusal.resets_at:
        return abs(limit.resets_at - refusal.resets_at) <= _SAME_RESET
    return is_last and not refusal.worked_since and refusal.at <= (limit.resets_at or limit.at + limit.length)
