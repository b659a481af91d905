"""More processes for a large import. Each claims from the same queue, so none has to be told what the others do."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from prism.child import Child
from prism.config import Settings
from prism.ingest.scoring import score_next
from prism.paths import Paths
from prism.store.connection import connect
from prism.store.database import Database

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
    with ExitStack() as stack:
        for assistant in [stack.enter_context(Child(__name__, "assist")) for _ in range(count)]:
            assistant.call(os.getpid(), paths, settings, keys, restore)
        yield


def assist(parent: int, paths: Paths, settings: Settings, keys: Sequence[bytes], restore: bool) -> None:
    with connect(paths, settings) as database:
        for _ in score_all(database, settings, keys, restore):
            if os.getppid() != parent:
                return
