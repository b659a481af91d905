"""`prism report` and `/prism:report`: read the history, and write the page."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from prism.config import Settings
from prism.errors import InputError, PrismError
from prism.ingest.backlog import backlog
from prism.ingest.sharing import team_figures
from prism.paths import Paths
from prism.private_files import write_atomically
from prism.stats.report import ALL_HISTORY, Report, Scope, gather, scope_of
from prism.store import history, homes
from prism.store import report as stored
from prism.store.connection import connect, is_set_up
from prism.store.database import Database
from prism.store.report import Stored
from prism.store.team import TeamFigures
from prism.views.report import Written
from prism.views.report.data import Bundle, pack
from prism.views.report.page import render

_SESSIONS_A_BUNDLE = 100
# With the rest of the page, this stays under 25 MB for 5,000 sessions.
_MOST_PACKED_BYTES = 21_000_000
# More text than this would not pack into that, and trying takes seconds.
_MOST_TEXT_BYTES = 36_000_000
_WHOLE = 10_000
_PROMPT_LENGTHS = (_WHOLE, 800, 300, 100, 30)
_TEAM_SECONDS = 2
_TEAM_IS_LATE = "The team's database did not answer in time. `prism score --team` waits longer for it."

_Team = tuple[TeamFigures | None, str | None]


def write_report(
    paths: Paths, settings: Settings, output: Path | None = None, days: int | None = None, project: str | None = None
) -> Written:
    file = destination(paths, output)
    period = ALL_HISTORY if days is None else history.last_days(days)
    report, bundles = Report(Scope(period, period)), list[Bundle]()
    asked, deadline = Future[_Team](), time.monotonic() + _TEAM_SECONDS
    # Not of the pool, whose threads are waited for.
    threading.Thread(target=lambda: asked.set_result(_team(settings, days)), daemon=True).start()
    # The other threads mostly wait for Postgres or compress, which leaves the interpreter to this one.
    with ThreadPoolExecutor() as pool:
        if is_set_up(paths, settings):
            with connect(paths, settings) as database, connect(paths, settings) as second:
                left = backlog(paths, settings, database)
                scope = scope_of(database, days, None if project is None else homes.home_named(database, project))
                packing = pool.submit(_bundles, second, scope.listed)
                report = gather(database, paths, scope)
                cited = [each for each in report.opened.values() if not scope.held.holds(each.ended_at)]
                bundles = packing.result() + _bundles(database, cited)
        else:
            left = backlog(paths, settings, None)
    is_in_time = not settings.team_url or wait([asked], max(0, deadline - time.monotonic())).done
    team, team_problem = asked.result() if is_in_time else (None, _TEAM_IS_LATE)
    try:
        write_atomically(file, render(report, left, bundles, team, team_problem).encode())
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}. Choose another with --output.") from error
    return Written(file, report, left, team, team_problem)


def _bundles(database: Database, sessions: Sequence[Stored]) -> list[Bundle]:
    """Every session opens. Where they would not fit, long prompts are shortened in all but the latest."""
    ids = [each.session_id for each in sessions]
    groups = [ids[at : at + _SESSIONS_A_BUNDLE] for at in range(0, len(ids), _SESSIONS_A_BUNDLE)]
    bundles: list[Bundle] = []
    for length in _PROMPT_LENGTHS:
        is_last = length == _PROMPT_LENGTHS[-1]
        if not is_last and stored.text_bytes(database, ids, length) > _MOST_TEXT_BYTES:
            continue
        bundles = [
            Bundle(group, pack(stored.details(database, group, length if at or is_last else _WHOLE)))
            for at, group in enumerate(groups)
        ]
        if sum(len(bundle.packed) for bundle in bundles) <= _MOST_PACKED_BYTES:
            break
    return bundles


def _team(settings: Settings, days: int | None) -> _Team:
    """The figures, or why there are none."""
    try:
        return team_figures(settings, days) if settings.team_url else None, None
    except PrismError as error:
        return None, str(error)


def destination(paths: Paths, output: Path | None) -> Path:
    output = output or paths.report_file
    file = Path(os.path.realpath(os.path.expanduser(output)))  # noqa: PTH111 (pathlib raises for an unknown ~user)
    if file.is_dir():
        file /= paths.report_file.name
    if file.exists() and not file.is_file():
        raise InputError(f"{output} is not an ordinary file. Give --output the name of one.")
    return file
