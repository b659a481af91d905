"""More processes for a large import. Each claims from the same queue, so none has to be told what the others do."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from prism.config import Settings
from prism.paths import Paths
from prism.store.connection import connect
from prism.store.database import Database
from prism.work.scoring import score_next

# Each claim sends its list of keys, so the whole list would make a large import quadratic.
_BATCH = 32
# A process takes as long to start as a dozen transcripts take to score, and holds a model of its own.
_TRANSCRIPTS_EACH = 40
_MOST_PROCESSES = 4


def score_all(database: Database, settings: Settings, keys: Sequence[bytes], restore: bool) -> Iterator[int]:
    """After each transcript, gives how many of `keys` are done at least."""
    for start in range(0, len(keys), _BATCH):
        done, batch = 0, keys[start : start + _BATCH]
        while score_next(database, settings, batch, restore=restore):
            yield start + (done := min(done + 1, len(batch)))


@contextmanager
def assisted(paths: Paths, settings: Settings, keys: Sequence[bytes], restore: bool) -> Iterator[None]:
    """Whatever an assistant leaves undone, by a fault or by being ended here, goes back to the queue."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, _MOST_PROCESSES, len(keys) // _TRANSCRIPTS_EACH) - 1
    command, null = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    crew = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=null, stderr=null) for _ in range(count)]
    try:
        for each in crew:
            assert each.stdin
            with suppress(OSError), each.stdin as stream:
                stream.write(pickle.dumps((os.getpid(), paths, settings, keys, restore)))
        yield
    finally:
        for each in crew:
            each.kill()
            each.wait()


def _assist() -> None:
    parent, paths, settings, keys, restore = pickle.load(sys.stdin.buffer)
    with connect(paths, settings) as database:
        for _ in score_all(database, settings, keys, restore):
            if os.getppid() != parent:
                return


if __name__ == "__main__":
    _assist()
