"""The daily budget. The most that a request can cost is set aside before it is sent, so a kill cannot overspend."""

from datetime import date
from uuid import UUID

from msgspec import Struct

from prism.store.database import Database


class Bill(Struct, frozen=True):
    """What one request came to."""

    model: str
    input_tokens: int
    output_tokens: int
    cost_usd: float


def spent_today(database: Database) -> float:
    return float(database.value("spending.today", day=date.today()))


def seconds_in_flight(database: Database, session_id: str) -> float:
    """How much longer an unsettled request about this session may yet be answered."""
    return float(database.value("spending.in_flight", session_id=session_id) or 0)


def reserve(database: Database, session_id: str, most_usd: float, budget_usd: float, seconds: float) -> UUID | None:
    """None where today's budget has no room for it. Call within `Database.writing`."""
    if spent_today(database) + most_usd > budget_usd:
        return None
    values = {"day": date.today(), "session_id": session_id, "most": most_usd, "seconds": seconds}
    return UUID(str(database.value("spending.reserve", **values)))


def settle(database: Database, request: UUID, bill: Bill | None) -> bool:
    """False if it was settled before. With no bill nobody knows what it cost, and it goes on counting at its most."""
    if not database.run("spending.settle", id=request, cost=bill.cost_usd if bill else None):
        return False
    if bill and (bill.input_tokens or bill.output_tokens or bill.cost_usd):
        tokens = {"input": bill.input_tokens, "output": bill.output_tokens}
        database.run("spending.charge_session", id=request, model=bill.model, cost=bill.cost_usd, **tokens)
    return True


def mark_paid(database: Database, session_id: str, fingerprint: str, turns: int) -> None:
    database.run("spending.mark_paid", session_id=session_id, fingerprint=fingerprint, turns=turns)
