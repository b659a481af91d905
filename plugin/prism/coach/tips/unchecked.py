"""About to commit or open a pull request, with code edited since the last check ran."""

from pathlib import PurePath

from prism.coach.case import Case
from prism.coach.clauses import Clause
from prism.coach.verdict import Kind

_LONGEST = 30


def check(case: Case, kind: Kind) -> str | None:
    reading, context = case.reading, case.context
    if not context.unchecked or kind == "question" or "check" in reading.roles:
        return None
    # In a long prompt a commit is the last of many steps, and the checks are still to come.
    if len(reading.terms) > _LONGEST or not any(_publishes(clause) for clause in reading.clauses):
        return None
    others = len(context.unchecked) - 1
    files = PurePath(context.unchecked[0]).name + (f" and {others} more" if others else "")
    since = "since the last check" if context.check else "and no check has run"
    command = case.test_command
    return f"{files} changed {since}. Ask for {f'`{command}`' if command else 'the tests'} before it is committed."


def _publishes(clause: Clause) -> bool:
    if "negation" in clause.roles or clause.asks:
        return False
    if clause.verb and "publish" in clause.verb.roles:
        return True
    return "proposal" in clause.roles and any(term.key == "open" or "create" in term.roles for term in clause.terms)
