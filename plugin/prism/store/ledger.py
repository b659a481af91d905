"""Reading every session's account at once, for the report."""

from collections.abc import Sequence

from prism.store.accounts import ItemRow
from prism.store.database import Database, as_json


def items(database: Database, whole: dict[str, int], parts: dict[int, Sequence[ItemRow]]) -> bytes:
    """As JSON. `whole` gives the piece that is all of a session, and `parts` the items of the other pieces."""
    rows = [
        {"piece": piece, **{name: getattr(row, name) for name in ItemRow.__struct_fields__}}
        for piece, own in parts.items()
        for row in own
    ]
    found = database.value("ledger.items", ids=list(whole), pieces=list(whole.values()), parts=as_json(rows))
    return str(found).encode()


def turns_of_requests(database: Database, sessions: Sequence[str]) -> dict[str, dict[int, int]]:
    rows = database.rows("ledger.turns_of_requests", sessions=list(sessions))
    return {row["session_id"]: dict(zip(row["ids"], row["turns"], strict=True)) for row in rows}


def request_counts(database: Database) -> dict[str, int]:
    return {row["session_id"]: row["requests"] for row in database.rows("ledger.request_counts")}
