"""`prism score` and `/prism:score`, which only read what the worker has stored."""

from collections import Counter

from prism.config import Settings
from prism.errors import InputError
from prism.habits import figures, proposals
from prism.paths import Paths
from prism.store import connect, history, is_set_up, queue
from prism.store.report import anti_pattern_use
from prism.views.document import Document
from prism.views.score.overview import Overview
from prism.views.score.session import OneSession
from prism.views.score.team import Team
from prism.work import inbox
from prism.work.sharing import team_figures


def score_view(
    paths: Paths, settings: Settings, days: int | None = None, session: str | None = None, team: bool = False
) -> Document:
    return look_up(paths, settings, days, session, team).view()


def look_up(
    paths: Paths, settings: Settings, days: int | None, session: str | None, team: bool
) -> Overview | OneSession | Team:
    if session is not None and (team or days is not None):
        raise InputError("--session shows one session, so it goes with neither --days nor --team.")
    if team:
        return Team(team_figures(settings, days))
    noted = len(inbox.waiting(paths))
    if not is_set_up(paths, settings):
        if session is not None:
            raise InputError("No session has been scored yet. `prism import` scores your past ones.")
        return Overview(history.Period(None, None) if days is None else history.last_days(days), waiting=noted)
    with connect(paths, settings) as database:
        if session is not None:
            row = history.find_session(database, session)
            turns = history.turns(database, row.session_id)
            return OneSession(row, turns, history.anti_patterns(database, row.session_id))
        period = history.choose_period(database, days)
        both = history.sessions(database, period.before)
        return Overview(
            period,
            [session for session in both if period.holds(session.ended_at)],
            figures.trend(both, period.since) if both else None,
            Counter({use.name: use.sessions for use in anti_pattern_use(database, period.since)}),
            proposals(database, paths),
            latest=history.extent(database).latest,
            waiting=noted + queue.waiting(database, "score"),
            set_aside=len(queue.set_aside(database)),
        )
