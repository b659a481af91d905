"""What kind of prompt this is. Where two kinds fit, the one that causes more work wins."""

from prism.coach.context import Case
from prism.coach.lexicon import roles
from prism.coach.reading import Clause
from prism.coach.verdict import REQUESTS, Kind

_ASSENT = roles("yes", "no", "proceed")
_TROUBLE = roles("broken", "dispute")


def kind_of(case: Case) -> Kind:
    reading, context = case.reading, case.context
    if case.prompt.source in ("plan", "command"):
        return "task"
    if is_bare_paste(case):
        return _kind_of_paste(case)
    if reading.language is None:
        return _kind_of_unread(case)
    if _is_chore(case):
        return "chore"
    if _is_correction(case):
        return "correction"
    if _is_question(case):
        return "question"
    if _is_reply(case):
        return "reply"
    if "greeting" in reading.roles and all(
        term.roles & {"greeting", "glue", "pointer", "yes"} for term in reading.terms
    ):
        return "other"
    return "followup" if context.begun and _continues(case) else "task"


def is_bare_paste(case: Case) -> bool:
    """Whether nothing beside the paste asks or tells the agent anything."""
    reading = case.reading
    if not reading.terms:
        return True
    if reading.pasted_lines < 4 or reading.language is None:
        return False
    speaks = reading.roles & {"ask", "broken", "fault", "dispute", "still", "polish", "explain"}
    return not (speaks or reading.orders or any(clause.asks for clause in reading.clauses))


def _kind_of_paste(case: Case) -> Kind:
    if case.reading.shows_error:
        return "correction" if case.context.begun else "task"
    if case.attached and case.context.begun and (case.context.agent.asks or "solicit" in case.context.agent.roles):
        return "reply"
    return "followup" if case.attached and case.context.agent.is_long else "other"


def _kind_of_unread(case: Case) -> Kind:
    reading, context = case.reading, case.context
    if reading.clauses[-1].asks:
        return "question"
    if case.resends and len(reading.terms) > 2:
        return "correction"
    if len(reading.terms) <= (5 if context.agent.asks else 2 if context.begun else 1) and not case.attached:
        return "reply" if context.begun else "other" if not reading.names else "task"
    return "followup" if context.begun else "task"


def _is_chore(case: Case) -> bool:
    reading = case.reading
    chores = [clause for clause in reading.clauses if _is_routine(clause)]
    if not chores or reading.pasted or any(clause.asks and clause.roles & {"wh", "aux"} for clause in reading.clauses):
        return False
    rest = [clause for clause in reading.clauses if clause not in chores]
    return not any(clause.verb and _particulars(clause) for clause in rest) and sum(map(_particulars, rest)) <= 4


def _is_routine(clause: Clause) -> bool:
    if clause.verb and "chore" in clause.verb.roles:
        return _particulars(clause) <= 4
    upkeep = clause.roles & {"routine", "publish", "proposal"} and not clause.roles & {"broken", "polish", "inspect"}
    acts = clause.verb or clause.terms[0].key == "open"
    writes = "check" in clause.roles and not (clause.verb and "mend" in clause.verb.roles)
    return bool(upkeep and acts) and not writes and _particulars(clause) == 0


def _particulars(clause: Clause) -> int:
    return sum(1 for term in clause.details if not term.roles & {"routine", "proposal", "check"})


def _is_correction(case: Case) -> bool:
    reading, context = case.reading, case.context
    if not context.begun:
        return False
    if case.resends and context.corrections and reading.orders:
        return True
    told = roles().union(*(clause.roles for clause in reading.clauses if not clause.asks))
    if reading.roles & {"dispute"} and not (reading.orders and "dispute" not in told):
        return "dispute" in told or reading.clauses[0].roles >= {"dispute"}
    if _is_question(case) and not (told & _TROUBLE and told & {"still"}):
        return False
    if reading.shows_error and not reading.orders:
        return True
    opening = reading.clauses[:2]
    if any(clause.roles & {"broken"} and not clause.verb and len(clause.terms) <= 12 for clause in opening):
        return True
    if any("still" in clause.roles and not clause.verb and _says_still(clause) for clause in opening):
        return bool(context.corrections or told & {"negation", "fault"} or len(case.news) < len(reading.details))
    if context.corrections and not context.agent.asks:
        return bool(reading.roles & {"no", "retry"}) and "yes" not in reading.roles
    refuses = "no" in reading.terms[0].roles and len(reading.details) > 1
    return refuses and not context.agent.asks


def _says_still(clause: Clause) -> bool:
    return not clause.asks and len(clause.terms) <= 12


def _is_question(case: Case) -> bool:
    reading = case.reading
    questions = [clause for clause in reading.clauses if clause.asks]
    if not questions:
        return False
    if any(clause.verb and "inspect" not in clause.verb.roles for clause in reading.orders):
        return False
    inquires = any(clause.roles & {"wh", "aux", "explain"} and "ask" not in clause.roles for clause in questions)
    return inquires or "explain" in reading.roles or not (reading.orders or reading.roles & {"ask", "broken"})


def _is_reply(case: Case) -> bool:
    reading, context = case.reading, case.context
    if case.attached:
        return False
    details = len(reading.details)
    assents = (
        bool(reading.clauses[0].roles & _ASSENT and reading.terms[0].roles & _ASSENT) or "proceed" in reading.roles
    )
    if not context.begun:
        bare = all(term.roles & {*_ASSENT, "option", "number", "glue"} for term in reading.terms)
        return bare and (assents or bool(reading.roles & {"option", "number"}))
    if reading.roles & {"also", "polish", "blank"} and not (assents and context.agent.asks):
        return False
    if "proceed" in reading.roles:
        return details <= 4
    if not reading.orders:
        if context.agent.asks and reading.clauses[0].item:
            return True
        return details <= (3 if assents or context.agent.asks else 2 if len(reading.terms) <= 3 else 1)
    if assents and reading.terms[0].key not in ("ok", "okay"):
        return details <= (3 if context.agent.asks else 1)
    if context.agent.asks or "option" in reading.roles:
        return details <= 1 and len(reading.terms) <= 7
    return details == 0 and len(reading.terms) <= 4


def _continues(case: Case) -> bool:
    """Whether a request carries on the work in hand."""
    reading, context = case.reading, case.context
    if len(reading.details) <= 2 or reading.clauses[0].link or reading.clauses[0].roles & {"pointer", "yes", "no"}:
        return True
    said = frozenset[str]().union(
        *(turn.stems for turn in context.earlier if turn.kind in REQUESTS or turn.kind == "question")
    )
    known = f"{context.agent.text} {' '.join(context.touched)}".lower()
    subjects = [reading.identity(term).strip("@`") for term in reading.details[:12] if "act" not in term.roles]
    return sum(subject in said or (len(subject) > 2 and subject in known) for subject in subjects) > len(subjects) / 5
