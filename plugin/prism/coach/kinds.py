"""What kind of prompt this is. A few shapes decide it outright, and the points of its cues decide the rest."""

import math

from prism.coach.bare_pastes import is_bare_paste, kind_of_paste
from prism.coach.case import Case
from prism.coach.cues import find_cues
from prism.coach.lexicon import roles
from prism.coach.points import points
from prism.coach.verdict import Kind

WEIGHED: tuple[Kind, ...] = ("task", "correction", "question", "reply", "chore")
"""The kinds that each cue has points for, in order. Here `task` stands for a follow-up too."""

_LIKELY_ENOUGH = 0.4
"""Where two kinds fit, the one that causes more work wins, so a request needs less than even odds."""
_ASSENT = roles("yes", "no", "proceed", "option", "number", "greeting")
_LOOKS_BACK = roles("pointer", "no", "option", "proceed", "retry", "routine", "proposal", "inspect", "limit")


def kind_of(case: Case) -> Kind:
    if kind := plain_kind(case):
        return kind
    table = points()["kind"]
    rows = [table[cue] for cue in ("start", *sorted(find_cues(case))) if cue in table]
    odds = dict(zip(WEIGHED, (math.exp(sum(column)) for column in zip(*rows, strict=True)), strict=True))
    may_ask_for_work = odds["task"] + odds["correction"] >= _LIKELY_ENOUGH * sum(odds.values())
    kind = max(WEIGHED[:2] if may_ask_for_work else WEIGHED, key=odds.__getitem__)
    if kind == "correction" and not case.context.begun:
        return "task"
    return "followup" if kind == "task" and _continues(case) else kind


def plain_kind(case: Case) -> Kind | None:
    """The kind of a prompt whose shape leaves no doubt."""
    reading, context = case.reading, case.context
    if case.prompt.source in ("plan", "command"):
        return "task"
    if is_bare_paste(case):
        return kind_of_paste(case)
    if reading.language is None:
        return _kind_of_unread(case)
    if "greeting" in reading.roles and all(term.roles & {"greeting", "glue", "pointer"} for term in reading.terms):
        return "other"
    if not case.attached and not any(clause.asks for clause in reading.clauses):
        if _only_assents(case):
            return "reply"
        if _only_chores(case):
            return "chore"
    return "correction" if context.begun and _only_complains(case) else None


def _only_assents(case: Case) -> bool:
    terms = case.reading.terms
    # After a failed fix, a bare "no" is one more correction.
    if "no" in case.reading.roles and not case.context.agent.asks:
        return False
    polite = all(term.roles & _ASSENT or term.key in ("please", "pls", "the", "one") for term in terms)
    return polite and bool(case.reading.roles & _ASSENT) and "broken" not in case.reading.roles


def _only_chores(case: Case) -> bool:
    clauses = [clause for clause in case.reading.clauses if clause.verb or not clause.roles & {"yes", "greeting"}]
    if not clauses or (case.context.agent.asks and len(clauses) < len(case.reading.clauses)):
        return False  # "yes, commit it" answers the agent
    return all(
        clause.is_routine and all(term.roles - {"name"} for term in clause.details) and len(clause.terms) <= 6
        for clause in clauses
    )


def _only_complains(case: Case) -> bool:
    reading, last = case.reading, case.reading.clauses[-1]
    if len(reading.terms) > 8 or reading.orders or ("yes" in last.roles and "broken" not in last.roles):
        return False
    told = [clause for clause in reading.clauses if not clause.asks]
    return any("broken" in clause.roles or clause.terms[0].key == "still" for clause in told)


def _kind_of_unread(case: Case) -> Kind:
    reading, context = case.reading, case.context
    if reading.clauses[-1].marked:
        return "question"
    if case.resends and len(reading.terms) > 2:
        return "correction"
    if context.begun and not case.attached and len(reading.terms) <= (4 if context.agent.asks else 2):
        return "reply"
    return "followup" if context.begun else "task"


def _continues(case: Case) -> bool:
    """Whether a request carries on the work in hand."""
    reading, context = case.reading, case.context
    if not context.begun:
        return False
    if "unrelated" in reading.clauses[0].roles and not reading.clauses[0].verb:
        return False
    opening = reading.clauses[:2]
    if case.attached or sum("number" not in term.roles for term in reading.details) <= 1:
        return True
    if not any(clause.verb or "ask" in clause.roles for clause in opening) or "then" in opening[0].link:
        return True
    if any(clause.roles & _LOOKS_BACK or "also" in clause.link for clause in opening):
        return True
    said = frozenset[str]().union(*(turn.stems for turn in context.earlier))
    known = f"{context.agent.text} {' '.join(context.touched)}".lower()
    subjects = [reading.identity(term).strip("@`") for term in reading.details[:12] if "act" not in term.roles]
    return sum(subject in said or (len(subject) > 2 and subject in known) for subject in subjects) > len(subjects) / 6
