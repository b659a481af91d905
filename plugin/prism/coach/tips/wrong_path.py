"""A path that is not in the project, though one very like it is."""

import re
from collections.abc import Iterator

from prism.coach.case import Case
from prism.coach.verdict import Kind
from prism.project.lookup import paths_in
from prism.text.language import language_of
from prism.text.quoting import quoted

_MOST_PATHS = 4
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_MAKES = re.compile(
    r"(?i)\b(?:creat\w+|new|generate|scaffold|write|save|extract|output|export|called|named|introduce"
    r"|cr[eé]\w{1,3}|cri[ae]r?|nuev[oa]|nov[oa]|nouve\w+|erstell\w*|neue?[nrs]?|созда\w+|нов\w+)\b"
)
_MAKES_ANYWHERE = re.compile(r"作成|作って|新規|新し|新建|创建|創建|新增|生成|만들|생성|새 |\berstell|\banlegen")
_MOVES = re.compile(
    r"(?i)\b(?:rename|move|copy|split|convert|port|renombr\w+|renom\w+|muev\w+|mov\w+)\b.*\S\s.*\S", re.DOTALL
)
_TO = re.compile(r"(?i)(?:\b(?:to|into|as|and|a|en|para|vers)|->|→|,)[\s`'\"@]*$")
_ADDS = re.compile(r"(?i)\b(?:add|make|start|build|implement|añad\w+|agreg\w+|adicion\w+|ajout\w+)\b")
_INSIDE = re.compile(r"(?i)\b(?:to|in|for|of|from|a|en|de|em|dans|à)[\s`'\"@]+$")
_LANGUAGES_READ = frozenset({"en", "es", "pt", "fr", "de", "ru", "ja", "zh", "ko"})


def check(case: Case, kind: Kind) -> str | None:
    for written, meant in mistyped_paths(case):
        return f"{quoted(written, 60)} is not in this project. Did you mean {meant}?"
    return None


def mistyped_paths(case: Case) -> Iterator[tuple[str, str]]:
    """Each path as it was written, with the one that was probably meant."""
    for path in missing_paths(case):
        if case.project and (meant := case.project.nearest_path(path)):
            yield path, meant


def missing_paths(case: Case) -> Iterator[str]:
    """The paths that the prompt takes to be there, and that are not."""
    project = case.project
    if project is None or not len(project.index):
        return
    text = case.typed
    for path, start in paths_in(text)[:_MOST_PATHS]:
        is_known = project.has_path(path) or path in case.context.agent.text or path in " ".join(case.context.touched)
        if not is_known and not _may_create(text, start):
            yield path


def _may_create(text: str, start: int) -> bool:
    """Whether a name may be of something to come: "create X" and "move this to X", but not "add a test to X"."""
    before, after = _SENTENCE_END.split(text[:start])[-1][-200:], _SENTENCE_END.split(text[start:], 1)[0]
    return bool(
        _MAKES.search(before)
        or _MAKES_ANYWHERE.search(before + after)
        or (_MOVES.search(before) and _TO.search(before))
        or (_ADDS.search(before) and not _INSIDE.search(before))
        or language_of(text) not in _LANGUAGES_READ
    )
