"""Counting a prompt's unrelated goals. Steps toward one goal share words, point back, or follow in order."""

from dataclasses import dataclass

from prism.coach.lexicon import roles
from prism.coach.reading import Clause, Reading

_POINTS_BACK = frozenset({"it", "its", "them", "they", "their", "those", "these", "that", "this", "there"})
_WISHES = roles("ask", "broken", "shabby", "fault")


@dataclass
class _Goal:
    clause: Clause
    stems: set[str]
    topics: set[str]


def find_goals(reading: Reading) -> tuple[Clause, ...]:
    """The clause that opens each goal."""
    goals: list[_Goal] = []
    for clause in reading.clauses:
        stems = {reading.identity(term) for term in clause.details if not term.roles & {"act", "number"}}
        topics = {term.topic for term in clause.terms if term.topic}
        if not (stems or topics):
            continue
        kin = next((goal for goal in goals if goal.stems & stems or goal.topics & topics), None)
        if kin is None and goals and not _stands_alone(clause):
            kin = goals[-1]
        if kin:
            kin.stems |= stems
            kin.topics |= topics
        else:
            goals.append(_Goal(clause, stems, topics))
    # Clauses can fail to share a word and still be one recipe. It takes parts of the product that lie apart, or
    # the author's own "also", to show that they are not.
    apart = sum(1 for goal in goals if goal.topics or "also" in goal.clause.link)
    areas = sum(1 for goal in goals if goal.topics)
    count = min(len(goals), apart + 1) if areas >= 2 or apart >= 3 else min(len(goals), 2, apart + 1)
    return tuple(goal.clause for goal in goals[: count if count < 3 else None])


def _stands_alone(clause: Clause) -> bool:
    if "then" in clause.link or clause.roles & {"check", "publish", "proposal", "limit"}:
        return False
    if clause.terms[0].roles & {"when", "finish"}:
        return False
    if any(term.key in _POINTS_BACK for term in clause.terms) and not ("also" in clause.link and _has_topic(clause)):
        return False
    return bool(clause.verb or "also" in clause.link or clause.roles & _WISHES or _has_topic(clause))


def _has_topic(clause: Clause) -> bool:
    return any(term.topic for term in clause.terms)
