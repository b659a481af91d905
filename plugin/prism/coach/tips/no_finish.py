"""Open-ended work, with no way to tell when it is done."""

from prism.coach.context import Case
from prism.coach.lexicon import roles
from prism.coach.verdict import Kind


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    clause = reading.having(roles("polish"))
    if kind not in ("task", "followup") or clause is None or reading.pasted or "number" in reading.roles:
        return None
    if not (reading.orders or "ask" in reading.roles or len(reading.terms) <= 3):
        return None
    if not any(
        term.roles & {"polish"} and not (term.roles & {"yes"} and term is reading.terms[0]) for term in reading.terms
    ):
        return None
    sweeping = "whole" in reading.roles
    if len(reading.details) > (3 if sweeping else 2) or (reading.names and not sweeping):
        return None
    if not sweeping and _is_bounded_by_context(case):
        return None
    return f"{reading.quote(clause)} has no finish line. Say what is wrong now, and how to tell that it is done."


def _is_bounded_by_context(case: Case) -> bool:
    """Whether the agent has just said what could be better, so that this only tells it to go on."""
    agent = case.context.agent
    if case.prompt.selection or case.context.plan:
        return True
    return (
        bool(agent.text) and agent.leaves_open and all(term.stem in agent.text.lower() for term in case.reading.details)
    )
