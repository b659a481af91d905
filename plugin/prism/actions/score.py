"""`prism score` and `/prism:score`, which only read what the worker has stored."""

import os
from collections import Counter
from collections.abc import Mapping

from prism.actions.options import Scoring
from prism.config import Settings
from prism.errors import InputError
from prism.ingest.backlog import backlog
from prism.ingest.sharing import team_figures
from prism.paths import Paths
from prism.spend.totals import spend_of
from prism.stats import figures
from prism.stats.summary import Summary, summary_of
from prism.store import costs, history, homes, queue
from prism.store.connection import connect, is_set_up
from prism.store.database import Database
from prism.store.queue import Backlog
from prism.store.rows import SessionRow
from prism.views.backlog import backlog_text
from prism.views.periods import NOTHING_READ
from prism.views.score.listing import Listing
from prism.views.score.overview import Overview
from prism.views.score.session import OneSession
from prism.views.score.team import Team


def look_up(
    paths: Paths, settings: Settings, options: Scoring = Scoring(), variables: Mapping[str, str] = os.environ
) -> Overview | Listing | OneSession | Team:
    days, session, project = options.days, options.session, options.project
    _check(options)
    if options.team:
        return Team(team_figures(settings, days))
    if not is_set_up(paths, settings):
        left = backlog(paths, settings, None)
        if session is not None:
            raise InputError(backlog_text(left) or NOTHING_READ)
        return Overview(Summary() if days is None else Summary(history.last_days(days)), left)
    with connect(paths, settings) as database:
        left = backlog(paths, settings, database)
        if session is not None:
            return _one(database, session, left)
        home = None if project is None else homes.home_named(database, project)
        period = history.choose_period(database, days, home)
        stored = history.sessions(database, period.before, home)
        both = [each for each in stored if not each.automated]
        within = [each for each in stored if period.holds(each.ended_at)]
        own = [each for each in within if not each.automated]
        latest = history.extent(database, home=home).latest
        if options.worst:
            return Listing("worst", period, own, latest, left)
        if options.costliest:
            return Listing("costliest", period, within, latest, left)
        return Overview(
            summary_of(database, paths, period, home, variables),
            left,
            own,
            figures.trend(both, period.since) if both else None,
            Counter(history.anti_pattern_counts(database, period.since, home)),
            latest=latest,
            set_aside=len(queue.set_aside(database)),
            automated=[each for each in within if each.automated],
            spend=spend_of(costs.since(database, period.since, home)),
        )


def _one(database: Database, session: str, left: Backlog) -> OneSession:
    row = history.find_session(database, session)
    if not isinstance(row, SessionRow):
        why = backlog_text(left) or "Its transcript could not be read again."
        raise InputError(f"That session has no score yet. {why} `prism spend --session` shows what it cost.")
    turns, rank = history.turns(database, row.session_id), history.rank(database, row.session_id)
    return OneSession(row, turns, history.anti_patterns(database, row.session_id), rank)


def _check(options: Scoring) -> None:
    if options.session is not None and (options.team or options.days is not None or options.project is not None):
        raise InputError("--session shows one session, so it goes with neither --days, --project nor --team.")
    if options.team and options.project is not None:
        raise InputError("A team's figures are not kept by project, so --team does not go with --project.")
    if options.worst + options.costliest + options.team + (options.session is not None) > 1:
        raise InputError("Choose one of --worst, --costliest, --session and --team.")
