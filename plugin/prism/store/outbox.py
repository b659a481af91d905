"""What the team's database has yet to hear of. An entry goes only after the team's database has committed it."""

from collections.abc import Sequence
from uuid import UUID

from msgspec import Struct

from prism.store.database import Database


class Entry(Struct, frozen=True):
    session_id: str
    revision: UUID


def size(database: Database) -> int:
    return int(database.value("outbox.size"))


def unshared(database: Database) -> int:
    """How many sessions go only with `add_history`."""
    return int(database.value("outbox.unshared"))


def peek(database: Database, count: int) -> list[Entry]:
    return database.all(Entry, "outbox.peek", count=count)


def acknowledge(database: Database, entries: Sequence[Entry]) -> None:
    """An entry whose session has changed meanwhile stays."""
    database.run("outbox.acknowledge", revisions=[entry.revision for entry in entries])


def add_history(database: Database) -> None:
    with database.writing():
        database.run("outbox.add_history")


def add(database: Database, sessions: Sequence[str]) -> None:
    """Of those that the team's database has, or is owed."""
    database.run("outbox.add", sessions=list(sessions))
