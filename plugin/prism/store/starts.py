"""How large the start of a project's sessions was, how often it was sent, and at which rate."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from prism.store.database import Database


class Sendings(Struct, frozen=True):
    """The requests of one day to one model that paid one rate for the start of their context."""

    day: date
    model: str
    """Empty where the first release stored the session."""
    rate: Literal["input", "cache_read", "cache_write", "cache_write_1h"]
    fast: bool
    requests: int
    sessions: list[str]


class _Opening(Struct, frozen=True):
    id: int
    tokens: int


def first_requests(database: Database, home: str) -> list[int]:
    """The tokens of input with which each stored session began."""
    return [one.tokens for one in database.all(_Opening, "starts.first_requests", home=home)]


def since(database: Database, home: str, moment: datetime) -> list[Sendings]:
    return database.all(Sendings, "starts.since", home=home, since=moment)
