"""A connection that runs named queries, never waits without end, and raises only `DatabaseError`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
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
    """`"work.claim"` names the query under `-- name: claim` in `queries/work.sql`."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name

    def run(self, query: str, /, **values: object) -> int:
        """How many rows it changed."""
        with self.errors():
            return self.connection.execute(_query(query), values or None).rowcount

    def rows(self, query: str, /, **values: object) -> list[DictRow]:
        with self.errors():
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
        with self.errors(), self.connection.transaction():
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


def open_connection(**parameters: Any) -> Connection:
    """Raises psycopg's own errors."""
    parameters = {"application_name": "prism", **parameters, "client_encoding": "UTF8"}
    connection = Connection.connect(autocommit=True, row_factory=dict_row, prepare_threshold=None, **parameters)
    try:
        connection.execute(_query("connection.settings"))
    except psycopg.Error:
        connection.close()
        raise
    return connection


def as_json(value: object) -> str:
    """For a parameter that the query casts to `jsonb`."""
    return msgspec.json.encode(value).decode()


@cache
def _query(name: str) -> bytes:
    file, _, query = name.partition(".")
    text = (files("prism.store") / "queries" / f"{file}.sql").read_text(encoding="utf-8")
    parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))[query].encode()
