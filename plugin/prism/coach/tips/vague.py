"""A request with no object, or with one that neither the prompt nor the conversation can resolve."""

from prism.coach.context import Case
from prism.coach.reading import Clause
from prism.coach.verdict import Kind


def check(case: Case, kind: Kind) -> str | None:
    reading = case.reading
    if kind not in ("task", "followup") or reading.language is None or case.attached or reading.names:
        return None
    if not (reading.orders or "ask" in reading.roles) or case.context.plan:
        return None
    if not (_is_unresolved(case) if case.context.begun else _names_nothing(case)):
        return None
    clause = reading.having(frozenset({"blank", "offstage"})) or (reading.orders or reading.clauses)[0]
    files = case.project.likely_files(reading.subjects, 2) if case.project else ()
    place = f"the file ({' or '.join(files)}?)" if files else "the file or feature"
    return f"{reading.quote(clause)} leaves the agent guessing. Name {place} and what should be different."


def _names_nothing(case: Case) -> bool:
    reading = case.reading
    details = len(reading.details)
    if case.prompt.open_file and "pointer" in reading.roles:
        return False
    if all(clause.verb and clause.verb.roles & {"inspect", "chore"} for clause in reading.orders) and reading.orders:
        return False
    if reading.roles & {"check", "routine"} - {"generic"} and not reading.roles & {"blank", "offstage"}:
        return any("generic" in term.roles for term in reading.terms) and details == 0
    if reading.roles & {"blank", "offstage"}:
        return details <= 2
    if details == 0:
        return True
    # "move it over" names a change but not its object.
    return details == 1 and any(clause.roles & {"pointer"} and not _nouns(clause) for clause in reading.orders)


def _nouns(clause: Clause) -> bool:
    return any("act" not in term.roles for term in clause.details)


def _is_unresolved(case: Case) -> bool:
    reading, agent = case.reading, case.context.agent
    if not agent.text or len(reading.details) > 2:
        return False
    if "offstage" in reading.roles and not agent.is_long and not reading.stems & agent.stems:
        return True
    if agent.is_long or agent.leaves_open or reading.stems & agent.stems:
        return False
    if "blank" in reading.roles:
        return True
    # After an answer or a chore there is no work in hand for "it" to mean.
    idle = all(turn.kind in ("question", "chore", "other") for turn in case.context.earlier)
    return idle and not reading.details and "generic" in reading.roles
