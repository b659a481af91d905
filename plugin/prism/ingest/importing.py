"""`prism import`: the worker's stages, run in the foreground over chosen transcripts."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from prism.config import Settings
from prism.errors import DatabaseError, InputError
from prism.ingest import crew, discovery, judging, policy, retention, sharing
from prism.ingest.leaving_out import excluded_folder
from prism.ingest.passes import PASSES, Pass
from prism.ingest.record import is_automated
from prism.judge import estimate
from prism.judge.exchange import JudgeError
from prism.paths import Paths
from prism.stats.known import note_known
from prism.store import history, homes, queue, spending
from prism.store.connection import connect
from prism.store.database import Database
from prism.store.scrubbing import scrub
from prism.transcript.reader import read_session

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told the stage, how many transcripts have passed it, and of how many."""

_RECONNECTIONS = 3


@dataclass(frozen=True)
class Imported:
    """How many transcripts went each way."""

    transcripts: int
    scored: int
    unchanged: int
    no_request: int
    duplicates: int
    left_out: int
    problems: tuple[str, ...]
    """Why each of those that were set aside was."""
    warnings: tuple[str, ...]
    """Of those that were scored in spite of damage."""


@dataclass(frozen=True)
class Quote:
    """What it would cost to put the sessions to the model that it has not yet seen."""

    sessions: int
    input_tokens: int
    likely_usd: float
    most_usd: float
    budget_left_usd: float


@dataclass(frozen=True)
class Judged:
    by_model: int
    cost_usd: float
    fallbacks: dict[str, int]
    """How many sessions keep a heuristic score, for each reason."""
    waiting: int


class Import:
    def __init__(self, paths: Paths, settings: Settings, places: Sequence[Path]) -> None:
        """`places` are transcripts, and folders to search for them."""
        self._paths, self._settings = paths, settings
        files = [file for place in places for file in (discovery.transcripts_in(place) if place.is_dir() else [place])]
        self._unseen = tuple(filter(None, map(_why_unseen, files)))
        self._sightings = discovery.sight(files, paths, settings)
        self._keys = list({queue.key_of(each.path) for each in self._sightings})
        self._queued: set[bytes] = set()

    def score(self, progress: Progress, *, restore: bool = False) -> Imported:
        def run(database: Database) -> list[queue.Job]:
            retention.expire(database, self._settings)
            queue.try_again(database, self._keys, "set_aside")
            if restore:
                queue.try_again(database, self._keys, "left_out")
            self._queued |= queue.offer(database, self._sightings, policy.recipe(self._settings))
            self._queued.update(left := self._left(database, *PASSES))
            with crew.assisted(self._paths, self._settings, len(left), left, restore):
                # A transcript that grows meanwhile goes back to the first pass.
                while which := next((each for each in PASSES if self._left(database, each)), None):
                    self._finish(database, which, progress, restore)
                    if which == "read":
                        homes.join(database)
                        note_known(database, self._paths)
            homes.join(database)
            note_known(database, self._paths)
            scrub(database)
            return queue.jobs(database, self._keys)

        jobs = self._connected(run) if self._keys else []
        counts = Counter(job.outcome for job in jobs)
        scored = sum(job.outcome == "scored" and job.key in self._queued for job in jobs)
        return Imported(
            transcripts=len(self._keys) + len(self._unseen),
            scored=scored,
            unchanged=counts["scored"] - scored,
            no_request=counts["no_request"],
            duplicates=counts["duplicate"],
            left_out=counts["left_out"],
            problems=(*self._unseen, *(job.problem for job in jobs if job.problem and job.outcome == "set_aside")),
            warnings=tuple(job.problem for job in jobs if job.problem and job.outcome == "scored"),
        )

    def _finish(self, database: Database, which: Pass, progress: Progress, restore: bool) -> None:
        while left := self._left(database, which):
            self._queued.update(left)
            for done in crew.take_all(database, self._settings, which, left, restore):
                progress(which, len(self._queued) - len(left) + done, len(self._queued))
            time.sleep(0.05)  # other processes may hold the rest

    def _left(self, database: Database, *stages: Pass) -> list[bytes]:
        """The newest first, so that what is worth most is there soonest."""
        jobs = [job for job in queue.jobs(database, self._keys) if job.stage in stages]
        return [job.key for job in sorted(jobs, key=lambda job: -job.mtime_ns)]

    def quote(self) -> Quote:
        def run(database: Database) -> tuple[list[queue.Job], float]:
            scored = {job.session_id: job for job in queue.jobs(database, self._keys) if job.outcome == "scored"}
            due = [job for job in scored.values() if judging.seconds_until_due(database, job) == 0]
            return due, spending.spent_today(database)

        jobs, spent = self._connected(run)
        estimates = []
        for job in jobs:
            with suppress(InputError, JudgeError):
                session = read_session(job.file)
                if session and not (
                    is_automated(session) or excluded_folder(session, job.file, self._paths, self._settings)
                ):
                    estimates.append(estimate(session, self._settings))
        return Quote(
            sessions=len(estimates),
            input_tokens=sum(each.input_tokens for each in estimates),
            likely_usd=sum(each.likely_cost for each in estimates),
            most_usd=sum(each.max_cost for each in estimates),
            budget_left_usd=max(0, self._settings.daily_budget_usd - spent),
        )

    def judge(self, progress: Progress) -> Judged:
        def run(database: Database) -> Judged:
            run, done = judging.Judging(database, self._paths, self._settings, self._keys), 0
            while run.judge_next():
                progress("judge", done := done + 1, len(ids))
            sessions = history.by_id(database, ids)
            return Judged(
                by_model=sum(session.method == "llm" for session in sessions),
                cost_usd=sum(session.llm_cost_usd for session in sessions) - cost_before,
                fallbacks=Counter(each.fallback_reason or "" for each in sessions if each.method != "llm"),
                waiting=sum(job.stage == "judge" for job in queue.jobs(database, self._keys)),
            )

        with connect(self._paths, self._settings) as database:
            ids = [job.session_id for job in queue.jobs(database, self._keys) if job.session_id]
            cost_before = sum(session.llm_cost_usd for session in history.by_id(database, ids))
            queue.send_to_model(database, self._keys)
        return self._connected(run)

    def share(self) -> int:
        with connect(self._paths, self._settings) as database:
            return sharing.send(database, self._settings)

    def _connected(self, run: Callable[[Database], T]) -> T:
        """A connection that breaks is made again, and the work goes on where it stopped."""
        for _ in range(_RECONNECTIONS):
            connected = False
            try:
                with connect(self._paths, self._settings) as database:
                    connected = True
                    return run(database)
            except DatabaseError:
                if not connected:
                    raise
        with connect(self._paths, self._settings) as database:
            return run(database)


def _why_unseen(file: Path) -> str | None:
    try:
        file.stat()
    except OSError as error:
        return f"{file} cannot be read: {error.strerror}."
    return None
