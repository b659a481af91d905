"""What already failed, said again with nothing new."""

from prism.coach.context import Case
from prism.coach.verdict import REQUESTS, Kind


def check(case: Case, kind: Kind) -> str | None:
    reading, context = case.reading, case.context
    if kind not in REQUESTS or not context.earlier or not context.earlier[-1].answered or case.prompt.images:
        return None
    if not (_is_resent(case, kind) or _adds_nothing(case, kind)):
        return None
    return f"{reading.quote()} adds nothing new. Say what you see now, or ask for the cause before another fix."


def _is_resent(case: Case, kind: Kind) -> bool:
    # "check again" and "next page" are meant to be sent twice.
    return case.resends and (
        kind == "correction" or (len(case.reading.details) > 2 and "still" not in case.reading.roles)
    )


def _adds_nothing(case: Case, kind: Kind) -> bool:
    reading, context = case.reading, case.context
    if reading.language is None or case.attached or any(term.roles & {"name", "number", "act"} for term in case.news):
        return False
    if context.corrections == 0:
        return kind == "correction" and "still" in reading.roles and not case.news and "check" not in reading.roles
    if kind == "correction":
        return len(case.news) <= (0 if reading.orders else 1)
    return context.corrections >= 2 and not case.news and bool(reading.details or reading.roles & {"mend", "retry"})
