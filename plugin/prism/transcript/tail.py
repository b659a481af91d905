"""Following a transcript as it grows."""

import os
import stat
from pathlib import Path

from prism.transcript.events import Event, Examiner
from prism.transcript.records import parse_line
from prism.transcript.thread import Thread


class Tail:
    def __init__(self, path: Path | str, examine: Examiner | None = None) -> None:
        self._path, self._examine = Path(path), examine
        self._inode = 0
        self._offset = 0
        self._thread = Thread(examine)
        self.skipped = False
        """Whether the last call left out something that came before its events."""

    def read(self, max_bytes: int) -> list[Event]:
        """The events appended since the last call, from the last `max_bytes` at most. Never raises or waits."""
        self.skipped = False
        try:
            found = self._path.stat()
            if not stat.S_ISREG(found.st_mode):
                return []
            if found.st_ino != self._inode or found.st_size < self._offset:
                self._inode, self._offset, self._thread = found.st_ino, 0, Thread(self._examine)
            if found.st_size == self._offset:
                return []
            start = max(self._offset, found.st_size - max_bytes)
            self.skipped = start > self._offset
            with self._path.open("rb", buffering=0) as stream:
                data = os.pread(stream.fileno(), found.st_size - start, start)
        except (OSError, ValueError):
            return []
        # A half-written last line waits for the next call. One cut at its start is not JSON, and is skipped.
        lines, _, rest = data.rpartition(b"\n")
        self._offset = start + len(data) - len(rest)
        records = (record for line in lines.split(b"\n") for record in parse_line(line))
        return [event for record in records for event in self._thread.feed(record)]
