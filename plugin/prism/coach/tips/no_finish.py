"""Open-ended work, with no way to tell when it is done."""

from prism.coach.case import Case
from prism.coach.clauses import Clause
from prism.coach.terms import Term
from prism.coach.verdict import Kind

_MOST_SUBJECTS = 2.5
"""In telling words: enough to name what should be better, but not to say how."""
_COMPLAINT = 1.8
_BUILDS = frozenset({"build", "create", "make", "write"})
_PRODUCTS = frozenset({"platform", "marketplace", "saas", "network", "system", "store", "shop"})
_ENTIRE = frozenset({"complete", "full", "entire", "whole"})
_PRAISE = frozenset({"good", "great", "nice", "cool", "best", "fast"})


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    if kind in ("question", "other") or reading.pasted or reading.roles & {"number", "explain"}:
        return None
    if _is_a_whole_product(case):
        return f"{reading.quote()} is a whole product. Ask for a plan, or for the first part that you can try."
    clause = next((clause for clause in reading.clauses if _is_open_ended(clause, case)), None)
    if clause is None or _has_bounds(case):
        return None
    sweeping = "whole" in reading.roles
    most = _MOST_SUBJECTS + (1 if sweeping and len(reading.terms) > 12 else 0)
    if reading.substance > most or (reading.names and not sweeping):
        return None
    # "make it faster, the list stutters as I scroll" says what is wrong.
    rest = sum(other.weigh(other.terms) for other in reading.clauses if other.details and "polish" not in other.roles)
    if rest >= _COMPLAINT and not sweeping:
        return None
    if (kind == "reply" and case.context.agent.proposes) or (not sweeping and _is_bounded_by_context(case)):
        return None
    advice = "Say what is wrong now, and how to tell that it is done."
    return f"{reading.quote(clause)} has no finish line. {advice}{case.whereabouts}"


def _is_a_whole_product(case: Case) -> bool:
    """Whether one line asks for "a complete shop", "an app like X" or "a clone of X"."""
    reading = case.reading
    if case.context.begun or case.attached or reading.names or reading.substance > 3.5 or len(reading.orders) != 1:
        return False
    verb, keys = reading.orders[0].verb, [term.key for term in reading.terms]
    if not (verb and verb.key in _BUILDS and {"a", "an"} & set(keys)):
        return False
    products = [at for at, term in enumerate(reading.terms) if "product" in term.roles or term.key in _PRODUCTS]
    likened = any(keys[at + 1 : at + 2] == ["like"] for at in products)
    cloned = "clone" in keys and "definite" not in reading.roles
    return likened or cloned or (bool(products) and not _ENTIRE.isdisjoint(keys[: products[0]]))


def _is_open_ended(clause: Clause, case: Case) -> bool:
    if clause.inquires or ("negation" in clause.roles and not clause.verb):
        return False
    if clause.verb and "mend" in clause.verb.roles and "whole" in clause.roles:
        return not case.context.begun and not clause.details
    named = clause.roles & {"routine", "check", "limit"} or ("concrete" in clause.roles and clause.details)
    if named and clause.verb and clause.verb.key.startswith("clean"):
        return False  # cleaning up branches or debug logs comes to an end by itself
    if clause.verb and clause.verb.key in ("swap", "replace", "use", "switch", "keep"):
        return False  # "use the faster one" is a choice
    if "polish" in clause.roles or (clause.verb and clause.verb.key == "make" and clause.terms[-1].key in _PRAISE):
        return bool(clause.verb or "ask" in clause.roles)
    # "it's ugly, do something"
    grumbles = case.context.begun and not case.context.agent.asks and not case.attached and not case.reading.details
    wants = case.reading.substance <= 1 if case.reading.orders else grumbles and "yes" not in case.reading.roles
    return "shabby" in clause.roles and wants


def _has_bounds(case: Case) -> bool:
    """Whether the prompt goes on to say how: with a measure, or with a change that can be made and be over."""
    for clause in case.reading.clauses:
        verb = clause.verb.roles if clause.verb else None
        has_object = clause.details or (verb and "edit" in verb and "generic" in clause.roles)
        if verb and has_object and not clause.roles & {"polish", "whole"} and not verb & {"inspect", "alter"}:
            return True
        if "limit" in clause.roles and "polish" not in clause.roles and clause.details:
            return True
        after = next((clause.terms[at + 1 :] for at, term in enumerate(clause.terms) if _bounds(term)), ())
        if any(term.weight for term in after) and "polish" not in after[-1].roles:
            return True
    return False


def _bounds(term: Term) -> bool:
    return "finish" in term.roles or term.key in ("by", "into")


def _is_bounded_by_context(case: Case) -> bool:
    """Whether the agent has just said what could be better, so that this only tells it to go on."""
    context, agent = case.context, case.context.agent
    if case.prompt.selection or context.plan:
        return True
    said = agent.text.lower()
    subjects = (term for term in case.reading.terms if term.is_detail or "product" in term.roles)
    if not said or "shabby" in case.reading.roles or any(term.stem not in said for term in subjects):
        return False
    if len(case.reading.terms) <= 2 and case.reading.terms[-1].key.endswith("er"):
        return True  # "faster" turns a dial
    # A long report of work done nearly always has an "if" or a "not" in it, and proposes nothing by that.
    proposing = {"polish", "shabby"} if agent.is_long else {"offer", "polish", "shabby", "fault", "broken", "negation"}
    return context.diagnosed or agent.proposes or bool(agent.roles & proposing)
