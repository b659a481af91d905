"""Which tips are muted or resting. The CLI and the daemon share one file."""

import contextlib
import threading
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from prism.private_files import write_atomically

IGNORES_BEFORE_REST = 5
REST_SECONDS = 7 * 86400


class _Stored(msgspec.Struct):
    version: int = 1
    muted: set[str] = set()
    ignored: dict[str, int] = {}
    """How many times running each tip has been ignored."""
    resting: dict[str, float] = {}
    """When each rest ends, in seconds since the epoch."""


class Muting:
    """Thread-safe. With no file, nothing outlasts the object."""

    def __init__(self, file: Path | None, clock: Callable[[], float] = time.time) -> None:
        self._file = file
        self._clock = clock
        self._lock = threading.Lock()
        self._stored = _Stored()
        self._stamp: tuple[int, int, int] | None = None

    def allows(self, code: str) -> bool:
        return not self.is_muted(code) and self.rests_until(code) is None

    def is_muted(self, code: str) -> bool:
        with self._lock:
            return code in self._current().muted

    def rests_until(self, code: str) -> float | None:
        with self._lock:
            end = self._current().resting.get(code, 0)
        return end if end > self._clock() else None

    def mute(self, code: str) -> None:
        """Raises `OSError` where the choice cannot be saved."""
        with self._lock:
            self._current().muted.add(code)
            self._save()

    def unmute(self, code: str) -> None:
        """Also ends a rest."""
        with self._lock:
            stored = self._current()
            stored.muted.discard(code)
            stored.resting.pop(code, None)
            stored.ignored.pop(code, None)
            self._save()

    def record(self, code: str, *, ignored: bool) -> None:
        """Note whether the request after a tip had the same fault."""
        with self._lock:
            stored = self._current()
            count = stored.ignored.pop(code, 0)
            if ignored and count + 1 >= IGNORES_BEFORE_REST:
                stored.resting[code] = self._clock() + REST_SECONDS
            elif ignored:
                stored.ignored[code] = count + 1
            if ignored or count:
                with contextlib.suppress(OSError):  # on a full or read-only disk the count lives in memory
                    self._save()

    def _current(self) -> _Stored:
        if self._file and (stamp := _stamp(self._file)) != self._stamp:
            self._stamp = stamp
            # A damaged file leaves what was last known, and the next change replaces it.
            with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
                text = self._file.read_text(encoding="utf-8-sig") if stamp else "{}"
                self._stored = msgspec.json.decode(text, type=_Stored)
        return self._stored

    def _save(self) -> None:
        if self._file:
            write_atomically(self._file, msgspec.json.encode(self._stored, order="sorted") + b"\n")


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
