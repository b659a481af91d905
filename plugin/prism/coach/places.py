"""Where in the project a prompt's work lies."""

from typing import NamedTuple

from prism.coach.case import Case
from prism.coach.tips.wrong_path import missing_paths
from prism.coach.verdict import Kind
from prism.project.lookup import paths_in

_MOST_FILES = 5
_MOST_IN_HAND = 2
_SEARCHED = 8000


class Places(NamedTuple):
    files: tuple[str, ...] = ()
    """The ranking: those that the prompt names, then the likeliest."""
    named: tuple[str, ...] = ()
    sure: str | None = None
    """For a prompt with no path: the file that it calls by name, or that alone defines what it names."""
    missing: tuple[str, ...] = ()
    """Paths in the prompt that are like none in the project."""


def find_places(case: Case, kind: Kind, request: str) -> Places:
    """`request` is what was typed, or the part of that which is to be sent."""
    project = case.project
    if project is None:
        return Places()
    nearest = {path: project.nearest_path(path) for path in missing_paths(case)}
    written = [nearest.get(path) or path for path, _ in paths_in(request.replace(f"{project.root}/", ""))]
    pasted = [path for path, _ in paths_in(case.prompt.text[:_SEARCHED].replace(f"{project.root}/", ""))]
    pasted = [path for path in pasted if path not in case.typed]
    named, traced = (
        [found[0] for path in paths[:20] if len(found := project.locate_all(path)) == 1] for paths in (written, pasted)
    )
    in_hand = [case.prompt.open_file, *(case.context.touched if kind in ("followup", "correction") else ())]
    in_hand = [own for path in in_hand if path and project.index.find("path", own := project.relative(path))]
    ranked, sure = project.rank(request, _MOST_FILES), project.sure_file(request)
    # A name does not outweigh a path, a traceback or the work in hand.
    if written or (traced and sure not in traced) or (in_hand and sure not in in_hand):
        sure = None
    ahead = [sure] if sure else [*named, *traced[:_MOST_IN_HAND], *(path for path in ranked if path in in_hand)]
    files = tuple(dict.fromkeys([*ahead, *ranked[:1], *in_hand[:_MOST_IN_HAND], *ranked]))[:_MOST_FILES]
    return Places(files, tuple(dict.fromkeys(named)), sure, tuple(path for path in nearest if not nearest[path]))
