"""A prompt that is a paste and nothing more, and what it is then taken to mean."""

from prism.coach.case import Case
from prism.coach.clauses import Clause
from prism.coach.lexicon import roles
from prism.coach.verdict import Kind

_FEWEST_PASTED_LINES = 4
_LONG_PROSE = 45
_REMARKS = roles("broken", "fault", "dispute", "still", "finish")


def is_bare_paste(case: Case) -> bool:
    """Whether nothing beside a paste asks or tells the agent anything."""
    reading = case.reading
    if not reading.terms:
        return True
    if reading.language is None and len(reading.terms) > 3:
        separated = reading.text.count(",") > 2 * reading.text.count(" ") + _FEWEST_PASTED_LINES
        figures = 4 * sum("number" in term.roles for term in reading.terms) >= len(reading.terms)
        return separated or (figures and reading.pasted_lines >= _FEWEST_PASTED_LINES)
    if any(clause.marked or ("ask" in clause.roles and (clause.verb or clause.opens)) for clause in reading.clauses):
        return False
    # A request stands before a paste or after it. A verb in the middle is the paste's own.
    ends = [clause for clause in reading.clauses if clause.sentence in (0, reading.clauses[-1].sentence)]
    if reading.pasted_lines >= _FEWEST_PASTED_LINES and len(reading.pasted) * 5 > len(reading.text) * 2:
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
    if "number" in clause.roles and not clause.roles & {"pointer", "ask", "definite"} and not clause.inquires:
        return False  # a tool's summing up: "3 to add, 1 to change"
    worded = bool(clause.roles & {"glue", "pointer", "ask", "generic"}) or all(
        term is clause.verb for term in clause.details
    )
    return clause.inquires or bool(clause.roles & _REMARKS) or (clause.verb is not None and worded)


def kind_of_paste(case: Case) -> Kind:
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
