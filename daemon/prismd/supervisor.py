"""Starts the worker when there is work for it, and never waits for it."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from prism.config import Settings
from prism.ingest import inbox
from prism.paths import Paths
from prismd.watcher import Watcher

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 2


class Supervisor:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._lock = threading.Lock()
        self._watcher = Watcher(*paths.transcript_folders)
        self._worker: subprocess.Popen[bytes] | None = None
        self._started = float("-inf")
        self._retry_at: float | None = None
        self._failures = 0
        self._wanted = False
        self._settings: Settings | None = None

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def session_grew(self, transcript: Path) -> None:
        self._watcher.touch(transcript)

    def session_ended(self, transcript: Path) -> None:
        with contextlib.suppress(OSError):  # on a full disk, the rescan finds it
            inbox.note(self._paths, transcript)
        self._wanted = True

    def catch_up(self, transcript: Path | None, settings: Settings, seconds: float) -> None:
        """Have the open sessions stored now, and wait so long for that."""
        for each in {*self._watcher.take_idle(0), *([transcript] if transcript and transcript.exists() else [])}:
            self.session_ended(each)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with self._lock:
                if not (self._wanted or self.busy):
                    return
                self._tick(settings)
            time.sleep(0.05)

    def tick(self, settings: Settings) -> None:
        with self._lock:
            self._tick(settings)

    def _tick(self, settings: Settings) -> None:
        for transcript in self._watcher.take_idle(settings.session_idle_seconds):
            self.session_ended(transcript)
        if self._worker is not None:
            self._check(self._worker, settings)
        now = time.monotonic()
        due = now - self._started >= settings.rescan_seconds or now >= (self._retry_at or float("inf"))
        if self._worker is None and (due or self._wanted or settings != self._settings):
            self._start(settings)

    def end_worker(self) -> None:
        """One that has only just started holds no lock yet, so `prism daemon stop` could not find it."""
        with self._lock:
            if self._worker is not None:
                self._worker.kill()
                self._worker.wait()
                self._worker, self._wanted = None, False

    def _start(self, settings: Settings) -> None:
        self._wanted, self._retry_at, self._started, self._settings = False, None, time.monotonic(), settings
        environment = dict(os.environ)
        if settings.api_key() is None:
            environment.pop("ANTHROPIC_API_KEY", None)
        null = subprocess.DEVNULL
        command = [sys.executable, "-I", "-m", "prismd.worker"]
        self._worker = subprocess.Popen(command, env=environment, stdin=null, stdout=null, stderr=null)

    def _check(self, worker: subprocess.Popen[bytes], settings: Settings) -> None:
        pid, status = os.waitpid(worker.pid, os.WNOHANG | os.WUNTRACED)
        if not pid:
            return
        if os.WIFSTOPPED(status):  # it would keep the worker's lock for ever
            worker.kill()
            return
        worker.returncode, self._worker = os.waitstatus_to_exitcode(status), None
        self._failures = self._failures + 1 if worker.returncode else 0
        if worker.returncode:
            log.info("the worker left work to do (status %d)", worker.returncode)
            delay = _FIRST_RETRY_SECONDS * 2 ** min(self._failures - 1, 20)
            self._retry_at = time.monotonic() + min(delay, settings.rescan_seconds)
