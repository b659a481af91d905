"""A request with no object, or with one that neither the prompt nor the conversation can resolve."""

from prism.coach.case import Case
from prism.coach.clauses import Clause
from prism.coach.lexicon import roles
from prism.coach.reading import Reading
from prism.coach.verdict import Kind

_PLACEHOLDERS = roles("blank", "offstage")
_ON_FILE = frozenset({"plan", "todo", "todos", "spec", "prd", "next", "phase", "step", "audit", "review", "comments"})
_LEADS_ON = frozenset({"to", "so", "with", "into", "that", "which", "where", "as", "by", "using", "from"})


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    if kind in ("question", "other") or reading.language is None or case.attached or reading.names:
        return None
    if kind == "correction" and _only_objects(reading):
        return f"{reading.quote()} leaves the agent guessing. Say what is off, and what you wanted instead."
    wishes = [
        clause for clause in reading.clauses if clause.verb or (clause.roles & {"ask", "finish"} and not clause.asks)
    ]
    if not wishes or case.context.plan or all(map(_needs_no_object, wishes)):
        return None
    if _has_nothing_in_hand(case):
        if (kind == "reply" and not case.context.begun) or not _names_nothing(case, wishes):
            return None
    elif not _is_unresolved(case):
        return None
    clause = reading.having(_PLACEHOLDERS) or wishes[0]
    return f"{reading.quote(clause)} leaves the agent guessing. Say what should change, and where.{case.whereabouts}"


def _has_nothing_in_hand(case: Case) -> bool:
    """Whether the conversation has not begun, or has had nothing but vague requests and bare answers."""
    context, agent = case.context, case.context.agent
    if not context.begun:
        return True
    all_vague = bool(context.earlier) and all("vague" in turn.faults for turn in context.earlier)
    offered = agent.is_long or agent.lists or agent.explains or agent.roles & {"offer", "fault", "broken"}
    return all_vague and not (offered or context.touched or "proceed" in case.reading.roles)


def _only_objects(reading: Reading) -> bool:
    """Whether it turns the last result down and says no more: "that's not what I wanted"."""
    objects = any(term.roles >= {"dispute", "negation"} for term in reading.terms)
    only_again = all(clause.roles & {"retry", "mend"} for clause in reading.orders)
    return objects and only_again and not any(term.weight or "finish" in term.roles for term in reading.terms)


def _needs_no_object(clause: Clause) -> bool:
    """Whether it is whole by itself, as "review my changes" and "push it" are, or only forbids something."""
    if clause.verb is None:
        return "negation" in clause.roles
    routine = clause.verb.roles & {"inspect", "chore"} or clause.roles & {"publish", "proposal"}
    return bool(routine) or "negation" in clause.terms[0].roles


def _names_nothing(case: Case, wishes: list[Clause]) -> bool:
    reading = case.reading
    if case.prompt.open_file and "pointer" in reading.roles:
        return False
    if reading.roles & _PLACEHOLDERS:
        return reading.substance <= (0.5 if any(map(_says_how, wishes)) else 3.5) and "routine" not in reading.roles
    if reading.roles & {"check", "routine", "number", "when"} or _is_on_file(reading) or reading.substance > 3:
        return False
    if reading.substance < 1:
        return not any(_says_how(clause) and "concrete" in clause.roles for clause in wishes)
    # A thing named is enough to add or remove. To alter it, the agent must also be told how.
    if len(wishes) == len([clause for clause in reading.clauses if clause.details or clause in wishes]):
        alters = all(
            "alter" in clause.verb.roles if clause.verb else "glue" in clause.terms[-1].roles for clause in wishes
        )
        if alters and not any(map(_says_how, wishes)):
            return reading.substance <= 2
    if len(reading.clauses) > 1 and any(map(_says_how, wishes)):
        return False  # "we use poetry, switch it to uv"
    points = ("pointer" in (clause.roles if clause.verb else clause.terms[0].roles) for clause in wishes)
    return reading.substance <= 1.5 and all(points)


def _is_on_file(reading: Reading) -> bool:
    """Whether it points to work that the agent can look up: the plan, the next step."""
    return any(term.key in _ON_FILE for term in reading.terms)


def _says_how(clause: Clause) -> bool:
    """Whether a clause goes on past its object: "to blue", "that counts visits"."""
    leads = (at for at, term in enumerate(clause.terms) if at > 1 and term.key.partition(" ")[0] in _LEADS_ON)
    rest = clause.terms[next(leads, len(clause.terms)) + 1 :]
    return any((term.is_detail and "abstract" not in term.roles) or term.roles & {"concrete", "chore"} for term in rest)


def _is_unresolved(case: Case) -> bool:
    """In a conversation nearly any word can point at something, so this speaks only where there is nothing in hand."""
    reading, context, agent = case.reading, case.context, case.context.agent
    if not agent.text or agent.is_long or reading.substance > 2 or reading.stems & agent.stems:
        return False
    if context.diagnosed or agent.asks or agent.lists or len(reading.terms) > 25:
        return False
    if "offstage" in reading.roles:
        return True
    if agent.leaves_open or "proceed" in reading.roles:
        return False
    # After a chore or a plain answer, a thing that nobody has mentioned cannot be "the" thing.
    idle = all(turn.kind in ("question", "chore", "other") for turn in context.earlier[-2:])
    asked = frozenset[str]().union(*(turn.stems for turn in context.earlier))
    strange = any(term.weight and term.stem not in asked and "plain" not in term.roles for term in reading.terms)
    if "blank" in reading.roles:
        if any(_points_at_a_thing(clause) for clause in reading.clauses):
            return False
        return idle or (strange and any(term.key.startswith(("one of", "some")) for term in reading.terms))
    light = all(clause.verb and "verb" in clause.verb.roles for clause in reading.orders)
    return idle and strange and light and not reading.details and "number" not in reading.roles


def _points_at_a_thing(clause: Clause) -> bool:
    """Whether it says "that thing", which the agent's answer can be, rather than "the other thing"."""
    keys = {term.key for term in clause.terms}
    return bool(keys & {"that", "this"} and keys & {"thing", "stuff"}) and "other" not in keys
