"""Everything that the worker does in one run."""

import logging
from contextlib import suppress

from prism.config import Settings, load_settings
from prism.errors import DatabaseError
from prism.ingest import consent, crew, discovery, inbox, policy, retention, sharing
from prism.ingest.judging import Judging
from prism.ingest.passes import take_next
from prism.paths import Paths
from prism.stats.known import note_known
from prism.store import homes, queue
from prism.store.connection import connect, is_set_up
from prism.store.database import Database
from prism.store.scrubbing import scrub

log = logging.getLogger(__name__)

# So many are scored in a moment, and the daemon can wait that long to hear of them.
_FEW = 10


def do_rounds(paths: Paths) -> bool:
    """False where something is left that is worth another run soon."""
    settings = load_settings(paths)
    consent.since(paths, settings)
    on_disk = discovery.rescan(paths, settings)
    if not (on_disk or inbox.waiting(paths) or is_set_up(paths, settings)):
        return True
    with connect(paths, settings) as database:
        retention.expire(database, settings)
        queue.offer(database, on_disk, policy.recipe(settings))
        queue.renew_outdated(database, policy.recipe(settings))
        with crew.assisted(paths, settings, queue.backlog(database).to_score):
            if not _work(database, paths, settings):
                return False
        homes.join(database)
        note_known(database, paths)
        scrub(database)
        shared = _share(database, settings)
        retries = 0 if policy.obstacle(settings) else queue.waiting(database, "judge", settings.rescan_seconds)
        return shared and not retries and not queue.backlog(database).to_score and not inbox.waiting(paths)


def _work(database: Database, paths: Paths, settings: Settings) -> bool:
    """Spend and fixes come before any score, and every heuristic score before any request to the model.

    False where the settings changed: the user may have turned the model off, or left a project out.
    """
    judging, is_noted = Judging(database, paths, settings), True
    while load_settings(paths) == settings:
        _take_notes(database, paths, settings)
        if take_next(database, settings, "read"):
            is_noted = False
            continue
        if not is_noted and not (left := queue.backlog(database)).to_read:
            if left.to_score > _FEW:
                homes.join(database)
                note_known(database, paths)
            is_noted = True
        if not (take_next(database, settings, "score") or judging.judge_next()):
            return True
    return False


def _take_notes(database: Database, paths: Paths, settings: Settings) -> None:
    if not (notes := inbox.waiting(paths)):
        return
    transcripts = [note.transcript for note in notes]
    queue.offer(database, discovery.sight(transcripts, paths, settings, live=True), policy.recipe(settings))
    for note in notes:
        with suppress(OSError):
            note.file.unlink()
    # A note may have been written again just before it was deleted.
    queue.offer(database, discovery.sight(transcripts, paths, settings, live=True), policy.recipe(settings))


def _share(database: Database, settings: Settings) -> bool:
    try:
        sharing.send(database, settings)
    except DatabaseError as error:
        log.warning("%s", error)
        return False
    return True
