"""A path that is not in the project, though one very like it is."""

from collections.abc import Iterator

from prism.coach.case import Case
from prism.coach.project import as_path
from prism.coach.reading import quoted
from prism.coach.terms import Term
from prism.coach.verdict import Kind

_MOST_PATHS = 4


def check(case: Case, kind: Kind) -> str | None:
    for written, meant in mistyped_paths(case):
        return f"{quoted(written, 60)} is not in this project. Did you mean {meant}?"
    return None


def mistyped_paths(case: Case) -> Iterator[tuple[str, str]]:
    """Each path as it was written, with the one that was probably meant."""
    reading, project = case.reading, case.project
    if project is None:
        return
    named = [
        (path, clause, term)
        for clause in reading.clauses
        for term in clause.terms
        if "name" in term.roles and (path := as_path(reading.written(term)))
    ]
    known = f"{case.context.agent.text} {' '.join(case.context.touched)}"
    for path, clause, term in named[:_MOST_PATHS]:
        before = [other for other in clause.terms if other.start < term.start or reading.verb_anywhere]
        if reading.language is None or _is_to_be_made(before) or path in known or project.has_path(path):
            continue
        if meant := project.nearest_path(path):
            yield path, meant


def _is_to_be_made(before: list[Term]) -> bool:
    """Whether the words before a path make it a file to come: "create X", "move this to X", not "add a test in X"."""
    if not any("create" in term.roles for term in before):
        return False
    adds = next(term for term in before if "create" in term.roles)
    return not (
        adds.key == "add"
        and before[-1].key in ("to", "in", "for", "of", "from")
        and "new" not in [term.key for term in before[-4:]]
    )
