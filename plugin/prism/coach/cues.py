"""The cues that a prompt's kind is told by. They speak of roles and shape, so one set serves every language."""

from collections.abc import Iterator

from prism.coach.case import Case
from prism.coach.clauses import VERBS
from prism.coach.lexicon import Roles, roles

_ANYWHERE = roles(
    *("ask", "yes", "proceed", "option", "dispute", "broken", "fault", "still", "retry", "negation", "explain"),
    *("name", "number", "also", "finish", "limit", "pointer", "check", "routine", "publish", "proposal", "greeting"),
)
_AT_START = roles("yes", "no", "proceed", "pointer", "wh", "aux", "ask", "number", "option")
_ROUTINE = roles("chore", "routine", "proposal", "publish")
_SHORT_CLAUSE = 12


def find_cues(case: Case) -> set[str]:
    cues = {*_of_words(case), *_of_clauses(case), *_of_context(case)}
    # What a yes or a few words mean depends on whether they answer anything.
    paired = ("starts_yes", "starts_no", "no_detail", "orders", "tells", "few_new")
    return cues | {f"{cue}_when_asked" for cue in paired if cue in cues and case.context.agent.proposes}


def _of_words(case: Case) -> Iterator[str]:
    reading = case.reading
    yield from (f"has_{role}" for role in reading.roles & _ANYWHERE)
    yield from (f"starts_{role}" for role in reading.terms[0].roles & _AT_START)
    yield from (f"over_{count}_terms" for count in (1, 3, 6, 12, 30) if len(reading.terms) > count)
    yield from (f"over_{count}_details" for count in (1, 3, 8) if len(reading.details) > count)
    if not reading.details:
        yield "no_detail"
    if reading.clauses[0].link:
        yield "starts_joined"
    if reading.clauses[0].item:
        yield "starts_as_list"


def _of_clauses(case: Case) -> Iterator[str]:
    reading = case.reading
    clauses, orders = reading.clauses, reading.orders
    questions = [clause for clause in clauses if clause.inquires]
    chores = [clause for clause in clauses if clause.is_routine]
    work = [clause for clause in orders if clause not in chores]
    told = [
        clause for clause in clauses[:3] if not clause.verb and not clause.asks and len(clause.terms) <= _SHORT_CLAUSE
    ]
    yield from (f"orders_{role}" for role in _all(clause.verb.roles for clause in work if clause.verb) & VERBS)
    yield from (
        f"tells_{role}" for role in _all(clause.roles for clause in told) & {"broken", "still", "dispute", "negation"}
    )
    yield from (f"inquires_{role}" for role in _all(clause.roles for clause in questions) & {"wh", "aux", "explain"})
    facts = {
        "orders": work,
        "orders_several": len(work) > 1,
        "orders_in_detail": any(len(clause.details) > 1 for clause in work),
        "orders_last": clauses[-1] in work,
        "orders_politely": any("ask" in clause.roles for clause in work),
        "inquires": questions,
        "inquires_first": clauses[0].inquires,
        "inquires_last": clauses[-1].inquires,
        "ends_with_question": clauses[-1].inquires and clauses[-1].marked,
        "asks_whether": any(
            term.key in ("if", "whether")
            for clause in work[:1]
            if "inspect" in clause.roles
            for term in clause.terms[:4]
        ),
        "mostly_routine": 2 * sum(bool(term.roles & _ROUTINE) for term in reading.terms) > len(reading.details) + 1,
        "starts_with_order": clauses[0].verb is reading.terms[0] and clauses[0] in work,
        "starts_explain": "explain" in clauses[0].roles,
        "inquires_only": questions and not orders,
        "question_mark": any(clause.marked for clause in clauses),
        "question_mark_only": any(clause.marked for clause in clauses) and not orders,
        "tells": not orders and not any(clause.asks for clause in clauses),
        "chore": chores,
        "chore_first": clauses[0] in chores,
        "chore_only": chores and not any(clause.details for clause in work),
        "assent_only": all(term.roles & {"yes", "no", "proceed", "option", "number", "glue"} for term in reading.terms),
    }
    yield from (cue for cue, holds in facts.items() if holds)


def _of_context(case: Case) -> Iterator[str]:
    reading, context = case.reading, case.context
    said = context.agent.text.lower()
    unheard = sum(reading.identity(term) not in said for term in reading.details[:8])
    facts = {
        "first": not context.begun,
        "agent_asks": context.agent.proposes,
        "agent_lists": context.agent.lists,
        "after_correction": context.corrections,
        "after_question": context.earlier and context.earlier[-1].kind == "question",
        "after_reply": context.earlier and context.earlier[-1].kind == "reply",
        "after_request": context.earlier and context.earlier[-1].kind in ("task", "followup"),
        "after_edits": context.unchecked,
        "echoes_agent": reading.details and said and not unheard,
        "few_new": said and unheard <= 1,
        "echoes_self": reading.details and context.earlier and not case.news,
        "paste": reading.pasted,
        "error": reading.shows_error,
        "error_after_work": reading.shows_error and said,
        "image": case.prompt.images,
    }
    yield from (cue for cue, holds in facts.items() if holds)


def _all(sets: Iterator[Roles]) -> Roles:
    return roles().union(*sets)
