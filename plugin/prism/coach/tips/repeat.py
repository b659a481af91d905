"""What already failed, said again with nothing new."""

from prism.coach.case import Case
from prism.coach.lexicon import roles
from prism.coach.verdict import REQUESTS, Kind

_FAILURE = roles("broken", "fault")
_COMPLAINT = _FAILURE | roles("still", "no", "negation", "dispute")


def check(case: Case, kind: Kind) -> str | None:
    reading, context = case.reading, case.context
    if kind in ("question", "chore") or not context.earlier or not context.earlier[-1].answered or case.prompt.images:
        return None
    if not (_is_resent(case, kind) or (_has_no_news(case) and _insists(case, kind))):
        return None
    return f"{reading.quote()} adds nothing new. Say what you see now, or ask for the cause before another fix."


def _is_resent(case: Case, kind: Kind) -> bool:
    # "check again", "next page" and "CI has finished" are meant to be sent twice.
    meant = case.reading.roles & ({"retry", "proceed", "inspect"} | (set() if case.reading.orders else {"check"}))
    if meant and not case.reading.roles & _COMPLAINT:
        return False
    return case.resends and (kind == "correction" or (kind in REQUESTS and len(case.reading.details) > 1))


def _has_no_news(case: Case) -> bool:
    reading = case.reading
    if not reading.terms or reading.language is None or case.attached or (reading.relays_message and not case.resends):
        return False
    if any(term.roles & {"name", "number", "act"} for term in case.news):
        return False
    # Taking the change back, wishing for something new or guessing at the cause is a change of course.
    if any(clause.verb and "act" in clause.verb.roles and "dispute" in clause.roles for clause in reading.clauses):
        return False
    wishes = any(clause.roles >= {"ask", "verb"} and not clause.roles & _FAILURE for clause in reading.clauses)
    guesses = any(clause.roles >= {"hedge", "offer", "fault"} and clause.details for clause in reading.clauses)
    if guesses or (wishes and (case.news or not case.context.corrections)):
        return False
    # "still too dark" steers a value, and "only in Safari" narrows the fault with one word.
    if any(term.key in ("too", "too much", "to much") for term in reading.terms):
        return False
    if reading.language == "en" and len(reading.terms) <= 2 and reading.terms[0].key.endswith("er"):
        return False
    if case.news and reading.roles & {"when", "limit", "check", "dispute"}:
        return False
    news = sum(case.weigh_news(clause, clause.terms) for clause in reading.clauses)
    return news < (1.3 if case.context.corrections else 1)


def _insists(case: Case, kind: Kind) -> bool:
    """Whether it presses the same point, rather than agreeing, asking or turning to something else."""
    reading, context = case.reading, case.context
    if context.corrections == 0:
        again = any("still" in clause.roles and not clause.roles & {"ask", "verb"} for clause in reading.clauses)
        return kind == "correction" and again and "check" not in reading.roles and not reading.clauses[-1].marked
    # "again" after "again" is a routine, unless something in the run has failed.
    if not reading.roles.union(*(turn.roles for turn in context.earlier[-context.corrections :])) & _COMPLAINT:
        return False
    if kind == "correction" and reading.roles & {"broken", "still"}:
        return True
    if "inspect" in reading.roles or reading.clauses[-1].marked or reading.clauses[-1].roles & {"proceed", "option"}:
        return False
    if kind == "correction" and reading.roles & _COMPLAINT:
        return True
    if case.news or "yes" in reading.terms[0].roles:
        return False
    presses = reading.roles & {"retry", "still"} or (not context.agent.asks and reading.roles & {"no", "mend"})
    return bool(presses or (reading.details and (kind == "correction" or context.corrections > 1)))
