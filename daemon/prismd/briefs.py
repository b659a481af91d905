"""`/prism:fresh`, and the briefs that wait for a `/clear`. They are held in memory alone."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

from prism.coach.handover import Handover, handover_of, keep_details
from prism.errors import InputError
from prism.project.identity import locate
from prism.transcript.reader import read_session
from prism.views.fresh import KEPT_MINUTES, brief_of
from prismd.wire import Request


@dataclass
class _Brief:
    text: str
    handover: Handover
    made: float
    client: int
    cwd: str
    folder: Path
    """That of its transcript, which stays when the agent's shell moves elsewhere."""
    is_cleared: bool = False
    """Its own conversation has been."""
    heir: str = ""
    """The session that it went to."""
    is_owed: bool = False
    """The answer that held it came too late."""


class Briefs:
    """Thread-safe. A brief goes only to the conversation that takes its own one's place."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._by_session: dict[str, _Brief] = {}
        self._inherited: dict[str, Handover] = {}
        """By the session that was given it, which may need a fresh start in its turn."""

    @property
    def any(self) -> bool:
        return bool(self._by_session)

    def make(self, request: Request, transcript: Path | None, *, use_model: bool) -> str:
        if not (transcript and transcript.exists() and (session := read_session(transcript, keep_details))):
            raise InputError(
                "Claude Code has recorded no request of this conversation yet, so there is nothing to hand on."
            )
        payload = request.payload
        text = brief_of(handover := handover_of(session, use_model, self._inherited.get(payload.session_id)))
        with self._lock:
            self._by_session[payload.session_id] = _Brief(
                text, handover, self._clock(), request.client, payload.cwd, transcript.parent
            )
        return text

    def drop(self, session_id: str) -> bool:
        """Whether one was waiting."""
        with self._lock:
            return (brief := self._current().pop(session_id, None)) is not None and not brief.heir

    def ended(self, request: Request) -> None:
        """A client holds one conversation at a time, so a brief of any other that it had is out of date."""
        ending = request.payload
        with self._lock:
            self._inherited.pop(ending.session_id, None)
            for session_id, brief in list(self._current().items()):
                if session_id == ending.session_id and ending.reason == "clear":
                    brief.is_cleared = True
                elif session_id == ending.session_id or brief.client == request.client:
                    del self._by_session[session_id]

    def take(self, request: Request) -> str | None:
        """At a session's start. One that nobody waited for keeps the brief for its first prompt."""
        if request.payload.source != "clear":
            return None
        with self._lock:
            for brief in reversed(self._current().values()):
                is_again = request.late and brief.heir == request.payload.session_id
                if is_again or (not brief.heir and _follows(brief, request)):
                    brief.heir, brief.is_owed = request.payload.session_id, request.late
                    self._inherited[brief.heir] = brief.handover
                    return None if request.late else brief.text
        return None

    def owed(self, session_id: str) -> str | None:
        with self._lock:
            for maker, brief in self._current().items():
                if brief.heir == session_id:
                    del self._by_session[maker]
                    return brief.text if brief.is_owed else None
        return None

    def _current(self) -> dict[str, _Brief]:
        if self._by_session:
            now = self._clock()
            self._by_session = {
                id: each for id, each in self._by_session.items() if abs(now - each.made) < 60 * KEPT_MINUTES
            }
        return self._by_session


def _follows(brief: _Brief, request: Request) -> bool:
    payload = request.payload
    is_here = (
        Path(payload.transcript_path or "").parent == brief.folder
        or locate(payload.cwd).project == locate(brief.cwd).project
    )
    # Where hooks run through a wrapper, each has a parent of its own that is soon gone.
    return is_here and (brief.client == request.client or (brief.is_cleared and not psutil.pid_exists(brief.client)))
