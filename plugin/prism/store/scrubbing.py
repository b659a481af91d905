"""Taking deleted text out of the server's files, where it would otherwise lie until it is overwritten."""

import time

from prism.errors import DatabaseError
from prism.store.database import Database

_WAIT_SECONDS = 20


def scrub(database: Database) -> None:
    """Does nothing unless something was deleted or masked since the last scrub that was finished.

    Of a server that is not the embedded one, only the tables are Prism's to rewrite.
    """
    if not (owed := [row["id"] for row in database.rows("scrubbing.owed")]):
        return
    if database.is_embedded:
        database.run("scrubbing.drop_statistics")
        _outwait_readers(database)
    database.run("scrubbing.rewrite")
    if database.is_embedded:
        database.run("scrubbing.rewrite_statistics")
        _empty_the_log(database)
    database.run("scrubbing.settle", ids=owed)


def _outwait_readers(database: Database) -> None:
    since, deadline = database.value("scrubbing.now"), time.monotonic() + _WAIT_SECONDS
    while database.value("scrubbing.older_readers", since=since):
        if time.monotonic() > deadline:
            raise DatabaseError(
                "The deleted text is still in the database's files, which are in use. Prism will retry."
            )
        time.sleep(0.05)


def _empty_the_log(database: Database) -> None:
    """A file that lies ready for later may be an old one renamed, so the log is moved past all that there are."""
    last = database.value("scrubbing.last_log_file")
    while database.value("scrubbing.next_log_file") < last:
        pass
    database.run("scrubbing.checkpoint")
