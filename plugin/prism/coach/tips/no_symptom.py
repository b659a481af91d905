"""A failure reported with no error, no behaviour and no way to reproduce it."""

from prism.coach.context import Case
from prism.coach.lexicon import roles
from prism.coach.verdict import REQUESTS, Kind

_FAILURE = roles("broken", "fault")


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    clause = reading.having(roles("broken")) or reading.having(_FAILURE)
    if kind not in REQUESTS or clause is None or case.attached:
        return None
    if "enclosed" in clause.roles and "fault" in clause.roles and _ends_without_it(case):
        return f"{reading.quote(clause)} points to an error that is not in the prompt. Paste it."
    # The agent can run a check, or open a link, and see for itself.
    if reading.names or reading.roles & {"check", "number"} or not _says_too_little(case, kind):
        return None
    if "broken" not in reading.roles and _is_known(case):
        return None
    return f"{reading.quote(clause)} doesn't say what you saw. Add the error, or what you did and what happened."


def _ends_without_it(case: Case) -> bool:
    reading = case.reading
    return not case.context.begun and not reading.names and ":" not in reading.text and "\n" not in reading.text


def _says_too_little(case: Case, kind: Kind) -> bool:
    """Naming the part that fails takes a word or two. Saying how it fails takes more, or a condition."""
    reading = case.reading
    details = case.news if kind == "correction" else reading.details
    if any(clause.details and "when" in clause.roles for clause in reading.clauses):
        return False
    if any(clause.verb and "mend" not in clause.verb.roles and clause.details for clause in reading.orders):
        return False
    return len(details) <= 2 + len(reading.terms) // 25


def _is_known(case: Case) -> bool:
    """Whether "the bug" can be one that the agent has named or seen."""
    context = case.context
    reports = any(clause.roles & {"fault"} and not clause.verb for clause in case.reading.clauses)
    if not context.begun:
        return not reports and len(case.reading.details) > 1
    return not reports and (context.failed or context.agent.is_long or context.agent.leaves_open)
