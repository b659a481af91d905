"""Feeding the team's database from the outbox, and asking it for the org's figures."""

from collections.abc import Sequence
from contextlib import suppress

from prism.config import Settings
from prism.errors import InputError
from prism.ingest import policy
from prism.ingest.leaving_out import excluded_folder
from prism.paths import load_paths
from prism.project.exclusion import is_excluded
from prism.store import history, homes, outbox, queue, scores, team
from prism.store.database import Database
from prism.store.rows import SessionRow
from prism.store.team import TeamFigures
from prism.transcript.reader import read_session

_BATCH = 500


def send(database: Database, settings: Settings) -> int:
    """Empty the outbox, and say how many scores went. What a `DatabaseError` interrupts stays for the next time."""
    if not settings.team_url or not outbox.size(database):
        return 0
    sent = 0
    with team.as_member(settings.team_url) as (remote, member):
        while True:
            # One sender at a time, or a slow one could put back what a quicker one has deleted.
            with remote.transaction():
                team.take_turn(remote, member)
                if not (entries := outbox.peek(database, _BATCH)):
                    return sent
                ids = [entry.session_id for entry in entries]
                sessions = history.by_id(database, ids)
                allowed = _allowed(database, sessions, settings)
                team.save(remote, member, allowed, with_text=settings.team_share_text)
                team.delete(remote, member, list(set(ids) - {session.session_id for session in sessions}))
            outbox.acknowledge(database, entries)
            sent += len(allowed)


def _allowed(database: Database, sessions: Sequence[SessionRow], settings: Settings) -> list[SessionRow]:
    """The user's own sessions that reached no excluded folder."""
    patterns = settings.exclude_projects
    folders = homes.folders_of(database, [session.session_id for session in sessions])
    return [
        session
        for session in sessions
        if not session.automated
        and session.session_id in folders  # it may have been forgotten since it was read
        and not any(is_excluded(each, patterns) for each in (session.project, *folders[session.session_id]))
        and not (patterns and _has_reached_one(database, session.session_id, settings))
    ]


def _has_reached_one(database: Database, session_id: str, settings: Settings) -> bool:
    """By its transcript, which the worker may not have read again since the exclusion was set."""
    stored = scores.stored(database, session_id)
    for job in queue.jobs(database, [stored.source] if stored else []):
        if job.path and (job.stage == "read" or job.recipe != policy.recipe(settings)):
            with suppress(InputError):
                session = read_session(job.file)
                return bool(session and excluded_folder(session, job.file, load_paths(), settings))
    return False


def team_figures(settings: Settings, days: int | None = None) -> TeamFigures:
    """With no `days`: the last 30 or, where those hold too few sessions, all history. Raises `PrismError`."""
    since = history.last_days(history.DEFAULT_DAYS if days is None else days).since
    with team.as_member(settings.team_url) as (remote, member):
        found = team.figures(remote, member, since)
        if days is None and found.team.sessions < history.ENOUGH_SESSIONS:
            return team.figures(remote, member, None)
        return found
