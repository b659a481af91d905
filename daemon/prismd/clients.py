"""The sessions that are open, each with the Claude Code process that has it. A killed one sends no SessionEnd."""

import threading
from contextlib import suppress

import msgspec
import psutil

from prism.paths import Paths
from prism.private_files import write_atomically


class Clients:
    """Thread-safe. They are kept on disk too, since an open session may outlive a daemon and then stay silent."""

    def __init__(self, paths: Paths) -> None:
        self._file = paths.state / "clients.json"
        self._lock = threading.Lock()
        self._open: dict[str, tuple[int, float]] = {}
        """By session: the process id, and the time of its start, which tells it from a later one with that id."""
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._open = msgspec.json.decode(self._file.read_bytes(), type=dict[str, tuple[int, float]])
        self._saved = dict(self._open)

    def heard_from(self, session_id: str, process: int) -> None:
        with self._lock:
            if process and self._open.get(session_id, (0, 0))[0] != process and (started := _started(process)):
                self._open[session_id] = process, started

    def ended(self, session_id: str) -> None:
        with self._lock:
            self._open.pop(session_id, None)

    def has(self, session_id: str) -> bool:
        return session_id in self._open

    def tick(self) -> bool:
        """Drop those that have died, and say whether any is left."""
        with self._lock:
            dead = {client for client in set(self._open.values()) if _started(client[0]) != client[1]}
            now = self._open = {session: client for session, client in self._open.items() if client not in dead}
            changed = dict(now) if now != self._saved else None
        if changed is not None:
            self._saved = changed
            with suppress(OSError):
                write_atomically(self._file, msgspec.json.encode(changed))
        return bool(now)


def _started(process: int) -> float | None:
    """In seconds since the machine's own start, which setting the clock does not change."""
    with suppress(psutil.Error):
        if (found := psutil.Process(process)).status() != psutil.STATUS_ZOMBIE:
            return round(found.create_time() - (psutil.boot_time() if psutil.LINUX else 0), 2)
    return None
