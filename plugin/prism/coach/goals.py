"""Counting a prompt's unrelated goals. Steps toward one goal share words, point back, or follow in order."""

import re
from dataclasses import dataclass

from prism.coach.clauses import Clause
from prism.coach.lexicon import roles
from prism.coach.reading import Reading

_POINTS_BACK = frozenset({"it", "its", "them", "they", "their", "those", "these", "he", "she", "him", "her", "each"})
_WISHES = roles("ask", "broken", "shabby", "fault")
_COUNTED = re.compile(r"\b[3-9] things\b")
_MOST_CLAUSES = 24
"""More than this is a document, such as a specification, whose parts belong together."""
_APART = 2.35
"""The independence that the three most independent goals must add up to, once their ties are taken off."""


@dataclass
class _Goal:
    clause: Clause
    stems: set[str]
    topics: set[str]


def find_goals(reading: Reading) -> tuple[Clause, ...]:
    """The clause that opens each goal."""
    if reading.language is None or len(reading.clauses) > _MOST_CLAUSES:
        return reading.orders[:1]
    goals: list[_Goal] = []
    ties = 0.0
    for clause in reading.clauses:
        stems = {reading.identity(term) for term in clause.details if not term.roles & {"act", "number"}}
        topics = _topics(clause)
        if not (stems or topics or (clause.verb and clause.weigh(clause.terms))) or (clause.is_aside and not topics):
            continue
        kin = next((goal for goal in goals if goal.stems & stems), None)
        if kin and "also" in clause.link and topics - kin.topics:
            kin = None
        if kin is None and goals and _leans_back(clause):
            kin = goals[-1]
        if kin:
            ties += 0.6 if clause.verb or "finish" in clause.roles else 0.25
            kin.stems |= stems
            kin.topics |= topics
        elif _is_wish(clause):
            ties += 0.3 * any(goal.topics & topics for goal in goals)
            goals.append(_Goal(clause, stems, topics))
    first = goals[0].clause if goals else None
    if first and first.verb and first.details and reading.text.startswith(":", first.terms[-1].end):
        ties += 2  # "set up X: a, b and c"
    # Clauses can share no word and still be one recipe, so it takes more to show that they are not.
    least_first = sorted(map(_independence, goals))
    steps = sum(independence < 0 for independence in least_first[:-3])
    areas = len({min(goal.topics) for goal in goals if goal.topics})
    apart = sum(least_first[-3:]) + 0.15 * min(len(goals) - 3, 2) + 0.3 * (areas > 2) - 0.3 * steps - ties
    apart += 0.6 * ("unrelated" in reading.roles or bool(_COUNTED.search(reading.text, 0, 80)))  # "three things:"
    count = len(goals) if apart >= _APART else min(len(goals), 2) if apart >= 1.5 else 1
    return tuple(goal.clause for goal in goals[:count])


def _topics(clause: Clause) -> set[str]:
    return {term.topic for term in clause.terms if term.topic}


def _leans_back(clause: Clause) -> bool:
    if clause.terms[0].roles & {"when", "finish", "limit"}:
        return True
    if ("then" in clause.link or clause.is_routine) and not _topics(clause):
        return True
    own_subject = "also" in clause.link and (len(clause.details) > 2 or bool(_topics(clause)))
    if any(term.key in _POINTS_BACK for term in clause.terms[: 5 if clause.verb else None]) and not own_subject:
        return True
    return "check" in clause.roles and all(term.roles & {"check", "act"} for term in clause.details)


def _is_wish(clause: Clause) -> bool:
    if clause.inquires:
        return False
    if clause.verb or clause.item or "also" in clause.link or clause.roles & _WISHES:
        return True
    # An item of a list that has no verb of its own, or a complaint in one.
    return len(clause.terms) <= 8 and "name" not in clause.roles and "number" not in clause.roles


def _independence(goal: _Goal) -> float:
    """How much a goal looks like a piece of work in itself, rather than a step."""
    clause = goal.clause
    verb = clause.verb.roles if clause.verb else roles()
    signs = (
        0.6 if verb or clause.item or "also" in clause.link or clause.roles & _WISHES else 0.4,
        0.35 * bool(goal.topics),
        0.35 * ("also" in clause.link) - 0.2 * ("then" in clause.link),
        0.45 * ("undertake" in verb),
        0.3 * bool(not verb and clause.roles & (_WISHES | {"negation"})),
        (-0.35 if goal.topics else -0.7) * bool(verb and not verb & {"undertake", "create", "mend", "polish"}),
        -0.3 * ("concrete" in clause.roles and not goal.topics),
        -0.5 * ("name" in clause.roles),
    )
    return min(1.3, sum(signs))
