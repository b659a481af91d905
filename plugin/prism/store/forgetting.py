"""Deleting sessions for good, by request or by age."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePath

from prism.store import scores
from prism.store.database import Database


def sessions_in(database: Database, project: str | None, *, any_case: bool = False) -> list[str]:
    """The sessions that worked in that folder or below it, or in a worktree of a project there. None means all."""
    folder = None if project is None else project.rstrip("/") + "/"
    return [row["session_id"] for row in database.rows("forgetting.sessions_in", folder=folder, any_case=any_case)]


def forget_sessions(database: Database, sessions: Sequence[str]) -> None:
    with database.writing():
        database.run("forgetting.remember", keys=[_key("session", each) for each in sessions], forever=True)
        database.run("outbox.add", sessions=list(sessions))
        scores.delete(database, sessions)


def forget_project(database: Database, project: str | None, *, any_case: bool = False) -> int:
    """Also covers transcripts that have yet to be scored. None means every project. Gives the number deleted."""
    with database.writing():
        sessions = sessions_in(database, project, any_case=any_case)
        forget_sessions(database, sessions)
        database.run("forgetting.remember", keys=[_key("project", str(PurePath(project or "/")))], forever=False)
        if project is None:
            database.run("forgetting.drop_paths")
            database.run("scrubbing.owe")
    return len(sessions)


def is_forgotten(database: Database, session_id: str, project: str, mtime_ns: int, worked: Sequence[str] = ()) -> bool:
    chains = map(PurePath, (project, *worked))
    folders = {"/", *(str(folder) for chain in chains for folder in (chain, *chain.parents))}
    keys = [_key("session", session_id), *(_key("project", folder) for folder in folders)]
    written = datetime.fromtimestamp(mtime_ns / 1e9, UTC)
    return bool(database.value("forgetting.covers", keys=keys, written=written))


def expire(database: Database, before: datetime) -> int:
    """The team's database keeps what it has been sent."""
    with database.writing():
        sessions = [row["session_id"] for row in database.rows("forgetting.expired", before=before)]
        database.run("outbox.discard", sessions=sessions)
        scores.delete(database, sessions)
    return len(sessions)


def _key(kind: str, name: str) -> bytes:
    return hashlib.sha256(f"{kind}:{name}".encode()).digest()[:16]
