"""`prism spend` and `/prism:spend`, which only read what the worker has stored."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from prism.actions.options import Spending
from prism.config import Settings
from prism.errors import InputError
from prism.fixes.listing import ranked
from prism.fixes.savings.kind import Savings, can_replay
from prism.ingest.backlog import backlog
from prism.paths import Paths
from prism.spend.account import Accountant, Span
from prism.spend.limits import Limit, limits_hit
from prism.store import accounts, history, homes
from prism.store.accounts import Spender
from prism.store.connection import connect, is_set_up
from prism.text.quoting import quoted
from prism.text.secrets import redact
from prism.views.backlog import backlog_text
from prism.views.periods import NOTHING_READ
from prism.views.spend import LIMITS_SHOWN, Explained, Spent

_MOST_ITEMS = 500
_ITEMS_OF_A_LIMIT = 5


def look_up(paths: Paths, settings: Settings, options: Spending, variables: Mapping[str, str] = os.environ) -> Spent:
    span = _span(options)
    if not is_set_up(paths, settings):
        left = backlog(paths, settings, None)
        if options.session is not None:
            raise InputError(backlog_text(left) or NOTHING_READ)
        return Spent(span or Span(), backlog=left)
    with connect(paths, settings) as database:
        left = backlog(paths, settings, database)  # first, so that no figure is older than the word that it is final
        home = None if options.project is None else homes.home_named(database, options.project)
        session = None if options.session is None else history.find_session(database, options.session).session_id
        span = span or Span(None if session else history.choose_period(database, None, home).since)
        since, until = span.ends

        def is_chosen(its_id: str, its_home: str) -> bool:
            return session in (None, its_id) and home in (None, its_home)

        hit = [each for each in limits_hit(database) if since <= each.at < until]
        hit = [each for each in reversed(hit) if any(is_chosen(*stopped) for stopped in each.stopped)]
        shown = hit if options.all else hit[:LIMITS_SHOWN]
        # A limit is the account's, so its window takes in every project.
        starts = [each.ends[0] for limit in shown for each in (limit.window, limit.month) if each]
        accountant, everyone = Accountant(database), accounts.spenders(database, min([since, *starts]))
        chosen = [each for each in everyone if is_chosen(each.id, each.home)]
        return Spent(
            span,
            accountant.statement(chosen, span, _MOST_ITEMS),
            [_explained(each, accountant, everyone) for each in shown],
            len(hit),
            () if session else ranked(database, paths, home, [Savings.name], variables),
            is_replayed=not (session or home) and can_replay(database),
            project=home,
            session=session,
            latest=history.extent(database, home=home).latest,
            backlog=left,
        )


def _explained(limit: Limit, accountant: Accountant, sessions: Sequence[Spender]) -> Explained:
    month = accountant.total(sessions, limit.month) if limit.month else None
    return Explained(limit, accountant.statement(sessions, limit.window, _ITEMS_OF_A_LIMIT), month)


def _span(options: Spending) -> Span | None:
    if options.since is None and options.until is None:
        return None if options.days is None else Span(history.last_days(options.days).since)
    if options.days is not None:
        raise InputError("Choose either --days, or --since and --until.")
    span = Span(_moment("--since", options.since, 0), _moment("--until", options.until, 1))
    if span.ends[0] >= span.ends[1]:
        raise InputError("--until must come after --since.")
    return span


def _moment(flag: str, typed: str | None, days_on: int) -> datetime | None:
    """In the user's own time zone, unless it names one. A date alone is the start of the day `days_on` after it."""
    if typed is None:
        return None
    with suppress(ValueError, OverflowError, OSError):
        return datetime.combine(date.fromisoformat(typed.strip()) + timedelta(days_on), time()).astimezone(UTC)
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(typed.strip()).astimezone(UTC)
    raise InputError(f"{flag} takes a time such as 2026-03-01 or 2026-03-01T14:30, not {quoted(redact(typed))}.")
