"""A path that is not in the project, though one very like it is."""

from collections.abc import Iterator

from prism.coach.case import Case
from prism.coach.project import as_path
from prism.coach.reading import quoted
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
        (path, term) for term in reading.terms if "name" in term.roles and (path := as_path(reading.written(term)))
    ]
    known = f"{case.context.agent.text} {' '.join(case.context.touched)}"
    for path, term in named[:_MOST_PATHS]:
        if reading.may_create(term) or path in known or project.has_path(path):
            continue
        if meant := project.nearest_path(path):
            yield path, meant
