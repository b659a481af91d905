"""A connection that runs named queries, never waits without end, and raises only `DatabaseError`."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
import psycopg
from psycopg.abc import PQGen
from psycopg.rows import DictRow, dict_row

from prism.errors import DatabaseError

T = TypeVar("T")

ANSWER_SECONDS = 30.0

_ENVIRONMENT_LOCK = threading.Lock()


class RowRefusedError(DatabaseError):
    """The database works, and will not take these values."""


class Connection(psycopg.Connection[DictRow]):
    """A suspended server keeps its socket open and enforces no `statement_timeout`, so the deadline is kept here."""

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.OperationalError:
            if self.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                self.close()
            raise


class Database:
    """`"work.claim"` names the query under `-- name: claim` in `queries/work.sql`.

    The way to any server but the embedded one may lead through a pooler, which gives each transaction to another
    session of the server. Nothing is set on such a session: each transaction brings its own settings.
    """

    def __init__(self, connection: Connection, name: str, *, is_embedded: bool = False) -> None:
        self.connection = connection
        self.name = name
        self.is_embedded = is_embedded

    def run(self, query: str, /, **values: object) -> int:
        """How many rows it changed."""
        # Postgres refuses VACUUM inside a transaction.
        with self.errors() if re.search(rb"(?m)^VACUUM", _query(query)) else self._statement():
            return self.connection.execute(_query(query), values or None).rowcount

    def rows(self, query: str, /, **values: object) -> list[DictRow]:
        with self._statement():
            return self.connection.execute(_query(query), values or None).fetchall()

    def all(self, kind: type[T], query: str, /, **values: object) -> list[T]:
        """Each row as a Struct whose fields are named as the columns are."""
        return [msgspec.convert(row, kind) for row in self.rows(query, **values)]

    def one(self, kind: type[T], query: str, /, **values: object) -> T | None:
        return next(iter(self.all(kind, query, **values)), None)

    def value(self, query: str, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        return next((value for row in self.rows(query, **values) for value in row.values()), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        unset = self._lacks_settings()
        with self.errors(), self.connection.transaction():
            if unset:
                self.run("connection.settings", for_transaction=True)
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that no other `writing` overlaps, in any process."""
        with self.transaction():
            self.run("connection.lock_for_writing")
            yield

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.ProgramLimitExceeded) as error:
            # Postgres's own message may quote the row.
            raise RowRefusedError(f"{self.name} refused a row ({type(error).__name__}).") from None
        except psycopg.Error as error:
            cause = error.diag.message_primary or "it stopped answering"
            raise DatabaseError(f"{self.name} failed: {cause}. Nothing stored is lost; try again.") from None

    def _lacks_settings(self) -> bool:
        return not self.is_embedded and self.connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE

    def _statement(self) -> AbstractContextManager[None]:
        return self.transaction() if self._lacks_settings() else self.errors()


def open_connection(*, embedded: bool = False, **parameters: Any) -> Connection:
    """Raises psycopg's own errors. To the `embedded` server, PG variables are not meant to apply."""
    parameters = {"application_name": "prism", **parameters, "client_encoding": "UTF8"}
    with _without_variables() if embedded else nullcontext():
        if not embedded and "service" not in parameters:
            parameters = _from_variables() | parameters
        connection = Connection.connect(autocommit=True, row_factory=dict_row, prepare_threshold=None, **parameters)
    try:
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        if embedded:
            connection.execute(_query("connection.settings"), {"for_transaction": False})
    except psycopg.Error:
        connection.close()
        raise
    return connection


@contextmanager
def _without_variables() -> Iterator[None]:
    """No parameter overrides PGSERVICE, so the variables are taken away for the moment."""
    with _ENVIRONMENT_LOCK:
        hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PG")}
        try:
            yield
        finally:
            os.environ.update(hidden)


def _from_variables() -> dict[str, str]:
    """Read beforehand, so that a slow server is waited for with no lock held."""
    with _ENVIRONMENT_LOCK:
        options = psycopg.pq.Conninfo.get_defaults()
    return {each.keyword.decode(): os.fsdecode(each.val) for each in options if each.val and each.val != each.compiled}


def as_json(value: object) -> str:
    """For a parameter that the query casts to `jsonb`."""
    return msgspec.json.encode(value).decode()


@cache
def _query(name: str) -> bytes:
    """Not aiosql: it would replace only these lines, since the deadline, the errors and the row types are ours."""
    file, _, query = name.partition(".")
    text = (files("prism.store") / "queries" / f"{file}.sql").read_text(encoding="utf-8")
    parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))[query].encode()
