"""How much of the history is still to be read or scored, which every command's answer says."""

from prism.config import Settings
from prism.ingest import discovery, inbox
from prism.locks import holder
from prism.paths import Paths
from prism.store import queue
from prism.store.database import Database
from prism.store.queue import Backlog


def backlog(paths: Paths, settings: Settings, database: Database | None) -> Backlog:
    """`database` is None where there is none yet."""
    left = queue.backlog(database) if database else Backlog()
    is_tended = left.is_tended or any(map(holder, (paths.daemon_lock, paths.worker_lock)))
    # The worker makes the database before it queues what it has found.
    found = [] if left.transcripts else discovery.rescan(paths, settings)
    unqueued = len(found) or len(inbox.waiting(paths))
    return Backlog(left.transcripts + unqueued, left.to_read + unqueued, left.to_score + unqueued, is_tended)
