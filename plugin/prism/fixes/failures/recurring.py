"""The failures that come back in session after session, and that a line would prevent."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from prism.fixes.failures.lines import Worded, commonest, word
from prism.fixes.failures.wordings import WORDINGS
from prism.fixes.fix import fix_id
from prism.store.fixes import Sighting

SESSIONS = 3

_PROJECTS_FOR_A_PROJECTS_LINE = 3
_SHARE_FOR_ANSWERS = 0.2
_UNSHAPED = re.compile(r"\S*[/\\]\S*|\d+")


@dataclass(frozen=True)
class Recurring:
    id: str
    project: str
    """Empty for several."""
    worded: Worded
    sightings: Sequence[Sighting]
    """The newest first."""

    @property
    def typical(self) -> Sighting:
        """The newest of those in which the tool said what it most often says."""
        shapes = [" ".join(_UNSHAPED.sub("", each.telling).split()[:2]) for each in self.sightings]
        return self.sightings[shapes.index(commonest(shapes))]


def find_recurring(sightings: Iterable[Sighting], sessions: dict[str, int], chosen: Container[str]) -> list[Recurring]:
    """`sessions` is each project's number of them. A fix whose id is among the `chosen` keeps its projects."""
    by_key: dict[str, dict[str, list[Sighting]]] = defaultdict(lambda: defaultdict(list))
    for sighting in sorted(
        _with_rare_modules_joined(sightings), key=lambda each: (each.started_at, each.session_id), reverse=True
    ):
        if sighting.cause in WORDINGS:
            by_key[sighting.key][sighting.project].append(sighting)
    return [found for key, by_project in by_key.items() for found in _of_one_key(key, by_project, sessions, chosen)]


def _with_rare_modules_joined(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Another module missing each time is one failure too, where the project's environment has them all."""
    sightings = list(sightings)
    counts = Counter(each.key for each in sightings)
    rare = {each.session_id: each for each in sightings if each.cause == "no_module" and counts[each.key] < SESSIONS}
    return sightings + [replace(each, cause="wrong_python", key="wrong_python") for each in rare.values()]


def _of_one_key(
    key: str, by_project: dict[str, list[Sighting]], sessions: dict[str, int], chosen: Container[str]
) -> Iterator[Recurring]:
    def recurring(project: str, seen: Sequence[Sighting]) -> Recurring | None:
        worded = _worded(seen, sum(sessions.get(each, 0) for each in {sighting.project for sighting in seen}))
        return Recurring(fix_id("failure", project, key), project, worded, seen) if worded else None

    own = {project: recurring(project, seen) for project, seen in by_project.items()}
    free = [project for project in by_project if fix_id("failure", project, key) not in chosen or not project]
    pooled = sorted((each for project in free for each in by_project[project]), key=lambda each: each.started_at)[::-1]
    if shared := recurring("", pooled):
        # A project that needs another line than the rest keeps its own.
        free = [each for each in free if not (its := own[each]) or its.worded.line == shared.worded.line]
        pooled = [each for each in pooled if each.project in free]
        fewest = 2 if _holds_anywhere(pooled, shared.worded) else _PROJECTS_FOR_A_PROJECTS_LINE
        if (len(free) >= fewest or shared.id in chosen) and (shared := recurring("", pooled)):
            yield shared
            own = {project: found for project, found in own.items() if project not in free}
    yield from filter(None, own.values())


def _holds_anywhere(seen: Sequence[Sighting], worded: Worded) -> bool:
    """A missing program is the machine's matter, but the launcher or environment that has it is the project's."""
    if not seen or not WORDINGS[seen[0].cause].everywhere:
        return False
    return seen[0].cause != "no_program" or not any(" " in mark or "/" in mark for mark in worded.marks)


def _worded(seen: Sequence[Sighting], sessions: int) -> Worded | None:
    if len(seen) < SESSIONS:
        return None
    if sum(not _may_be_an_answer(each) for each in seen) < SESSIONS and len(seen) < _SHARE_FOR_ANSWERS * sessions:
        return None
    return word(seen)


def _may_be_an_answer(sighting: Sighting) -> bool:
    """Whoever hid the status was often only asking: whether a check passes, or whether any such file exists."""
    is_search = sighting.cause == "unquoted_glob" and not sighting.subject
    return sighting.hidden and (WORDINGS[sighting.cause].gate or is_search)
