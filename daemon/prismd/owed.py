"""Lines that the user must see. Each is kept, through restarts too, until an answer that holds it has been shown."""

import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec

from prism.paths import Paths
from prism.private_files import write_atomically

_MOST_REMEMBERED = 200


class Line(msgspec.Struct, frozen=True):
    session_id: str
    here: str
    """As it reads in that session."""
    elsewhere: str
    """As it reads in another, once that one has closed."""


class Owed:
    """Thread-safe."""

    def __init__(self, paths: Paths) -> None:
        self._file = paths.state / "owed.json"
        self._lock = threading.Lock()
        self._lines: list[Line] = []
        self._given: dict[int, list[Line]] = {}
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._lines = msgspec.json.decode(self._file.read_bytes(), type=list[Line])

    def add(self, *lines: Line) -> None:
        with self._lock:
            self._save(list(dict.fromkeys((*self._lines, *lines))))

    def take(self, event: int, is_due: Callable[[Line], bool]) -> list[Line]:
        """`event` names the answer that will hold them."""
        with self._lock:
            self._given.pop(event, None)
            if due := list(filter(is_due, self._lines)):
                self._save([line for line in self._lines if line not in due])
                self._given[event] = due
                if len(self._given) > _MOST_REMEMBERED:
                    del self._given[next(iter(self._given))]
            return due

    def put_back(self, event: int) -> None:
        """That answer was never shown."""
        if lines := self._given.pop(event, None):
            self.add(*lines)

    def _save(self, lines: list[Line]) -> None:
        self._lines = lines
        with suppress(OSError):  # on a full disk they are remembered until the daemon stops
            write_atomically(self._file, msgspec.json.encode(lines))
