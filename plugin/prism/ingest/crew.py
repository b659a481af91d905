"""More processes for a large import. Each claims from the same queue, so none has to be told what the others do."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from prism.child import Child
from prism.config import Settings
from prism.ingest.passes import PASSES, Pass, take_next
from prism.paths import Paths
from prism.store.connection import connect
from prism.store.database import Database

# Each claim sends its list of keys, so the whole list would make a large import quadratic.
_BATCH = 32
# A process takes as long to start as a dozen transcripts take to score, and holds a model of its own.
_TRANSCRIPTS_EACH = 40
_MOST_PROCESSES = 4

Keys = Sequence[bytes] | None
"""None for all that is queued."""


def take_all(database: Database, settings: Settings, which: Pass, keys: Keys, restore: bool) -> Iterator[int]:
    """After each transcript, gives how many of `keys` are done at least."""
    for start in range(0, 1 if keys is None else len(keys), _BATCH):
        done, batch = 0, keys and keys[start : start + _BATCH]
        while take_next(database, settings, which, batch, restore=restore):
            yield start + (done := min(done + 1, _BATCH))


@contextmanager
def assisted(paths: Paths, settings: Settings, count: int, keys: Keys = None, restore: bool = False) -> Iterator[None]:
    """For `count` transcripts. What an assistant leaves undone, by a fault or by being ended here, is queued again."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, _MOST_PROCESSES, count // _TRANSCRIPTS_EACH)
    with ExitStack() as stack:
        for assistant in [stack.enter_context(Child(__name__, "assist")) for _ in range(processes - 1)]:
            assistant.call(os.getpid(), paths, settings, keys, restore)
        yield


def assist(parent: int, paths: Paths, settings: Settings, keys: Keys, restore: bool) -> None:
    with connect(paths, settings) as database:
        for _ in (done for which in PASSES for done in take_all(database, settings, which, keys, restore)):
            if os.getppid() != parent:
                return
