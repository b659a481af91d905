"""The work table: a row for each transcript, claimed with `SKIP LOCKED` and held by a lease.

The stage `read` stores a session's spend and failures, and `score` gives it a heuristic score. Some go on to `judge`.
"""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from prism.store.database import Database

Stage = Literal["read", "score", "judge", "done", "set_aside"]
Outcome = Literal["scored", "no_request", "duplicate", "left_out", "set_aside"]

# Most work takes milliseconds, so a row that has been claimed this often and never finished is what kills the worker.
MOST_CLAIMS = 10


class OnDisk(Struct, frozen=True):
    """A transcript as it is on disk now."""

    path: Path
    size: int
    mtime_ns: int
    for_model: bool


class Job(Struct, frozen=True):
    key: bytes
    path: bytes | None
    mtime_ns: int
    recipe: str
    revision: int
    stage: Stage
    for_model: bool
    claims: int
    faults: int
    session_id: str | None
    outcome: Outcome | None
    problem: str | None

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.path or b""))


class Backlog(Struct, frozen=True):
    transcripts: int = 0
    to_read: int = 0
    to_score: int = 0
    """With those that are still to be read."""
    is_tended: bool = False
    """Some process is at work on them, or soon will be."""


def key_of(path: Path) -> bytes:
    return hashlib.sha256(os.fsencode(path)).digest()[:16]


def offer(database: Database, on_disk: Sequence[OnDisk], recipe: str) -> set[bytes]:
    """Queue those that are new, changed, or were last scored by another recipe. Gives their keys."""
    unique = {key_of(seen.path): seen for seen in on_disk}
    with database.writing():
        queued = database.rows(
            "work.offer",
            recipe=recipe,
            keys=list(unique),
            paths=[os.fsencode(each.path) for each in unique.values()],
            sizes=[each.size for each in unique.values()],
            mtimes=[each.mtime_ns for each in unique.values()],
            for_model=[each.for_model for each in unique.values()],
        )
    return {row["key"] for row in queued}


def renew_outdated(database: Database, recipe: str) -> None:
    """Queue what another recipe scored, wherever its transcript is."""
    with database.writing():
        database.run("work.renew_outdated", recipe=recipe)


def try_again(database: Database, keys: Sequence[bytes], outcome: Outcome) -> None:
    """Have the next `offer` queue those of these that ended so."""
    with database.writing():
        database.run("work.try_again", keys=list(keys), outcome=outcome)


def send_to_model(database: Database, keys: Sequence[bytes]) -> None:
    with database.writing():
        database.run("work.send_to_model", keys=list(keys))


def claim(database: Database, stage: Stage, lease_seconds: float, keys: Sequence[bytes] | None = None) -> Job | None:
    return database.one(Job, "work.claim", stage=stage, seconds=lease_seconds, keys=keys and list(keys))


def finish(
    database: Database,
    job: Job,
    stage: Stage,
    outcome: Outcome = "scored",
    *,
    session_id: str | None = None,
    problem: str | None = None,
    delay: float = 0,
    faults: int = 0,
) -> None:
    """Give the row back. If its transcript has changed since the claim, it stays queued whatever `stage` says."""
    values = {"key": job.key, "revision": job.revision, "session_id": session_id, "problem": problem}
    if not database.run("work.finish", **values, stage=stage, outcome=outcome, delay=delay, faults=faults):
        database.run("work.release", key=job.key)


def drop(database: Database, job: Job) -> None:
    database.run("work.drop", key=job.key)


def postpone_judging(database: Database, delay: float, reason: str, keys: Sequence[bytes] | None = None) -> None:
    """Put off all that is due for the model, and say why on each session's row."""
    with database.writing():
        database.run("work.postpone_judging", delay=delay, reason=reason, keys=keys and list(keys))


def jobs(database: Database, keys: Sequence[bytes]) -> list[Job]:
    return database.all(Job, "work.jobs", keys=list(keys))


def set_aside(database: Database) -> list[Job]:
    return database.all(Job, "work.set_aside")


def backlog(database: Database) -> Backlog:
    return database.all(Backlog, "work.backlog")[0]


def waiting(database: Database, stage: Stage, within_seconds: float | None = None) -> int:
    return int(database.value("work.waiting", stage=stage, seconds=within_seconds))
