"""Taking a transcript from the queue, through one of its two passes. A fault sets only that one aside."""

import logging
from collections.abc import Sequence
from typing import Literal

from prism.config import Settings
from prism.errors import DatabaseError, InputError
from prism.ingest import reading, scoring
from prism.program import require_same_program
from prism.project import mounts
from prism.store import queue
from prism.store.database import Database, RowRefusedError
from prism.store.queue import Job
from prism.text.clean import clean

log = logging.getLogger(__name__)

Pass = Literal["read", "score"]
PASSES: tuple[Pass, ...] = ("read", "score")

# Saving twice does no harm, so a lease that runs out under a slow reader costs only time.
_LEASE_SECONDS = 120


def take_next(
    database: Database, settings: Settings, which: Pass, keys: Sequence[bytes] | None = None, *, restore: bool = False
) -> bool:
    """False when nothing can be claimed."""
    if (job := queue.claim(database, which, _LEASE_SECONDS, keys)) is None:
        return False
    try:
        if job.claims > queue.MOST_CLAIMS:
            raise InputError(f"scoring it was cut short {queue.MOST_CLAIMS} times running.")
        if not mounts.answers(job.file.parent):
            raise InputError("its folder does not answer. Is a network drive away?")
        if which == "read" or not scoring.score(database, job, settings):
            reading.read(database, job, settings, restore)
    except (InputError, RowRefusedError) as error:
        require_same_program()
        _set_aside(database, job, str(error))
    except DatabaseError:
        raise
    except Exception as error:
        require_same_program()
        log.exception("a transcript could not be scored")
        _set_aside(database, job, f"{job.file} met a fault in Prism ({type(error).__name__}). Please report it.")
    return True


def _set_aside(database: Database, job: Job, problem: str) -> None:
    """A transcript that is gone is no problem: its session keeps all that it had."""
    try:
        if mounts.answers(job.file.parent):
            job.file.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return queue.drop(database, job)
    except OSError:
        pass
    problem = problem if str(job.file) in problem else f"{job.file}: {problem}"
    return queue.finish(database, job, "set_aside", "set_aside", session_id=job.session_id, problem=clean(problem))
