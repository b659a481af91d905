"""What kind of prompt this is. A few shapes decide it outright, and the points of its cues decide the rest."""

import math
from typing import NamedTuple

from prism.coach.context import Case
from prism.coach.cues import find_cues
from prism.coach.lexicon import roles
from prism.coach.points import points
from prism.coach.reading import Clause
from prism.coach.verdict import REQUESTS, Kind

WEIGHED: tuple[Kind, ...] = ("task", "correction", "question", "reply", "chore")
"""The kinds that each cue has points for, in order. Here `task` stands for a follow-up too."""

_FEWEST_PASTED_LINES = 4
_LOOKS_BACK = roles("pointer", "no", "option", "proceed", "retry", "routine", "proposal", "inspect", "limit")
_LONG_PROSE = 45
_REMARKS = roles("broken", "fault", "dispute", "still", "finish")


class Guess(NamedTuple):
    kind: Kind
    request: float
    """How likely it is that the prompt asks for work, from 0 to 1."""


def kind_of(case: Case) -> Guess:
    if kind := plain_kind(case):
        return Guess(kind, float(kind in REQUESTS))
    table = points()["kind"]
    rows = [table[cue] for cue in ("start", *sorted(find_cues(case))) if cue in table]
    odds = dict(zip(WEIGHED, (math.exp(sum(column)) for column in zip(*rows, strict=True)), strict=True))
    kind = max(odds, key=odds.__getitem__)
    request = (odds["task"] + odds["correction"]) / sum(odds.values())
    if kind == "correction" and not case.context.begun:
        kind = "task"
    return Guess("followup" if kind == "task" and _continues(case) else kind, request)


def plain_kind(case: Case) -> Kind | None:
    """The kind of a prompt whose shape leaves no doubt."""
    reading, context = case.reading, case.context
    if case.prompt.source in ("plan", "command"):
        return "task"
    if _is_bare_paste(case):
        return _kind_of_paste(case)
    if reading.language is None:
        return _kind_of_unread(case)
    if "greeting" in reading.roles and all(term.roles & {"greeting", "glue", "pointer"} for term in reading.terms):
        return "other"
    if context.begun and len(reading.terms) <= 8 and not reading.orders and not _is_content(reading.clauses[-1]):
        told = [clause for clause in reading.clauses if not clause.asks]
        if any("broken" in clause.roles or clause.terms[0].key == "still" for clause in told):
            return "correction"
    return None


def _is_content(clause: Clause) -> bool:
    return "yes" in clause.roles and "broken" not in clause.roles


def _is_bare_paste(case: Case) -> bool:
    """Whether nothing beside a paste asks or tells the agent anything."""
    reading = case.reading
    if not reading.terms:
        return True
    if reading.language is None and len(reading.terms) > 3:
        return reading.text.count(",") > 2 * reading.text.count(" ") + _FEWEST_PASTED_LINES  # comma-separated values
    if any(clause.marked or ("ask" in clause.roles and (clause.verb or clause.opens)) for clause in reading.clauses):
        return False
    # A request stands before a paste or after it. A verb in the middle is the paste's own.
    ends = [clause for clause in reading.clauses if clause.sentence in (0, reading.clauses[-1].sentence)]
    if reading.pasted_lines >= _FEWEST_PASTED_LINES and len(reading.pasted) * 2 > len(reading.text):
        first, last = reading.text.find("\n"), reading.text.rfind("\n")
        ends = [clause for clause in reading.clauses if not first < clause.terms[0].start < last]
        return not any(map(_is_remark, ends))
    # Prose and lists, too, can be somebody else's. They then have no order, no complaint and no name from the code.
    long = len(reading.terms) > _LONG_PROSE or reading.text.count("\n") > _FEWEST_PASTED_LINES
    if not long or any(clause.verb or clause.inquires for clause in ends) or reading.roles & _REMARKS:
        return False
    about_code = len(reading.names) > reading.text.count("\n") / 2 or any(
        term.key in ("i", "im") for term in reading.terms
    )
    return not about_code and len(reading.orders) <= 2 and not case.context.agent.is_long


def _is_remark(clause: Clause) -> bool:
    """Whether a line at the edge of a paste is the user's. `return 0` has a verb, but no grammar."""
    worded = bool(clause.roles & {"glue", "pointer", "ask", "generic"}) or all(
        term is clause.verb for term in clause.details
    )
    return clause.inquires or bool(clause.roles & _REMARKS) or (clause.verb is not None and worded)


def _kind_of_paste(case: Case) -> Kind:
    context = case.context
    if case.reading.shows_error:
        return "correction" if context.begun else "task"
    if not case.reading.text and not case.attached:
        return "other"
    announced = bool(context.earlier and context.earlier[-1].roles & {"solicit", "enclosed"})
    if announced or context.agent.asks or context.agent.roles & {"solicit", "explain"}:
        return "reply"
    # After real work, output is most often that work's result.
    return "followup" if context.agent.is_long or context.corrections or context.unchecked else "other"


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
    if (
        len(reading.details) <= 1
        or case.attached
        or not any(clause.verb or "ask" in clause.roles for clause in opening)
    ):
        return True
    if reading.clauses[0].link & {"also", "then"} or any(
        clause.roles & _LOOKS_BACK or "also" in clause.link for clause in opening
    ):
        return True
    said = frozenset[str]().union(*(turn.stems for turn in context.earlier))
    known = f"{context.agent.text} {' '.join(context.touched)}".lower()
    subjects = [reading.identity(term).strip("@`") for term in reading.details[:12] if "act" not in term.roles]
    return sum(subject in said or (len(subject) > 2 and subject in known) for subject in subjects) > len(subjects) / 6
