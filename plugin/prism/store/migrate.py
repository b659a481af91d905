"""Numbered migrations. All that are due run in one transaction, so a kill leaves neither half a schema nor a lock."""

from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files

from prism.errors import DatabaseError
from prism.store.database import Database
from prism.store.scrubbing import scrub


@dataclass(frozen=True)
class Schema:
    folder: str
    """Under `migrations/`. Each file's name starts with its number."""
    table: str
    """Holds the numbers that have been applied."""

    @property
    def steps(self) -> dict[int, bytes]:
        found = (files("prism.store") / "migrations" / self.folder).iterdir()
        return dict(sorted((int(file.name[:4]), file.read_bytes()) for file in found if file.name.endswith(".sql")))


OWN = Schema("own", "prism.migrations")
TEAM = Schema("team", "prism_team.migrations")


def version(database: Database, schema: Schema) -> int:
    if not database.value("connection.has_table", name=schema.table):
        return 0
    return int(database.value(f"connection.{schema.folder}_version"))


def migrate(database: Database, schema: Schema) -> None:
    steps = schema.steps
    if version(database, schema) == max(steps):
        return
    with database.writing():
        if (current := version(database, schema)) > max(steps):
            raise DatabaseError(f"{database.name} was last used by a newer Prism. Upgrade this one.")
        for number, script in steps.items():
            if number > current:
                database.connection.execute(script)
                database.run(f"connection.record_{schema.folder}_version", version=number)
        if schema == OWN and current:
            from prism.store.upgrade import upgrade

            upgrade(database, current)
    if schema == OWN:
        with suppress(DatabaseError):  # it stays owed, and the worker tries again
            scrub(database)
