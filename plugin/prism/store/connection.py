"""Reaching the user's own database, embedded or not, and any other by its URL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict

from prism.config import Settings
from prism.errors import DatabaseError
from prism.paths import Paths
from prism.private_files import private_folder
from prism.store import embedded
from prism.store.database import Connection, Database, open_connection
from prism.store.migrate import OWN, migrate

_CONNECT_SECONDS = 4


def is_set_up(paths: Paths, settings: Settings) -> bool:
    """False where connecting would first have to make the database, which a command that only reads need not do."""
    return bool(settings.database_url) or embedded.exists(paths)


@contextmanager
def connect(paths: Paths, settings: Settings) -> Iterator[Database]:
    """The user's database with its schema up to date. The embedded server is started, or mended, if need be."""
    url = settings.database_url
    with connect_to(url, "The database", "database_url") if url else _connect_embedded(paths) as database:
        migrate(database, OWN)
        yield database


@contextmanager
def connect_to(url: str, name: str, setting: str) -> Iterator[Database]:
    parameters = parse_url(url, setting)
    try:
        connection = open_connection(embedded=False, **{"connect_timeout": _CONNECT_SECONDS, **parameters})
    except (psycopg.Error, UnicodeError) as error:
        cause = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
        raise DatabaseError(
            f"{name} cannot be reached: {cause}. Check that its server is up and that `{setting}` is right."
        ) from None
    with closing(connection):
        yield Database(connection, name)


def parse_url(url: str, setting: str) -> dict[str, str]:
    """No message quotes the URL. A password with a bare `@` or `/` would spill into the parts that errors name."""
    with suppress(psycopg.Error, UnicodeError):
        parts = {name: str(value) for name, value in conninfo_to_dict(url.strip()).items()}
        spilled = "@" in parts.get("host", "") + parts.get("dbname", "") or parts.get("port", "").strip("0123456789,")
        if not spilled:
            return parts
    raise DatabaseError(
        f"`{setting}` is not a Postgres URL. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any @, /, % or space in the password percent-encoded."
    )


@contextmanager
def _connect_embedded(paths: Paths) -> Iterator[Database]:
    def answers() -> bool:
        if probe := _try_embedded(paths):
            probe.close()
        return probe is not None

    if (connection := _try_embedded(paths)) is None:
        embedded.start(paths, answers)
        if (connection := _try_embedded(paths)) is None:
            raise DatabaseError("The embedded database stopped as soon as it had started. Run `prism doctor`.")
    try:
        with closing(connection):
            yield Database(connection, "The embedded database", is_embedded=True)
    except DatabaseError:
        embedded.resume(paths)  # one suspended process of the server can hold a lock that all others wait for
        raise


def _try_embedded(paths: Paths) -> Connection | None:
    try:
        return open_connection(
            embedded=True,
            host=str(private_folder(paths.run)),
            port=embedded.PORT,
            user=embedded.USER,
            dbname="postgres",
            connect_timeout=2,
        )
    except (psycopg.OperationalError, OSError):
        return None
