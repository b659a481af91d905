"""Imports of a path with a space in it. The client ends a path at a space that no backslash escapes, quotes or not."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from prism.project.instructions.loading import imported_path
from prism.project.instructions.outline import Import, outline
from prism.project.instructions.source import Source, Stale

_QUOTED = re.compile(r"""(?<!\S)@(?:"([^"]{1,300}+)"|'([^']{1,300}+)'|<([^<>]{1,300}+)>)""")
_NEXT_WORD = re.compile(r"(?:\\ |[^\s*\]|<#])++")
_MOST_WORDS = 12
_MOST_QUOTED = 500


def cut_at_a_space(one: Import, source: Source) -> Stale | None:
    """Where the import and the words after it spell a file."""
    text = one.line.text[one.start - one.line.start + 1 :][:500]
    for word in islice(_NEXT_WORD.finditer(text), 1, _MOST_WORDS):
        for written in (text[: word.end()], text[: word.end()].rstrip(".,;:!?)\"'")):
            if _is_file(path := written.replace("\\ ", " "), source):
                return _report(one.start + 1, len(written), path, "the client ends the path at the space")
    return None


def quoted_imports(source: Source) -> Iterator[Stale]:
    lines = (line for line in outline(source.file.text) if "@" in line.text and line.form in ("prose", "heading"))
    quoted = ((line, one) for line in lines for one in _QUOTED.finditer(line.bare))
    for line, found in islice(quoted, _MOST_QUOTED):
        if _is_file(path := found[0][2:-1].replace("\\ ", " "), source):
            yield _report(line.start + found.start() + 1, len(found[0]) - 1, path, "the client reads no quotes here")


def _is_file(target: str, source: Source) -> bool:
    path = imported_path(target, source.file.path)
    return os.path.isfile(path) or source.in_project(path) in source.tree.absent  # noqa: PTH113  Path's may raise


def _report(start: int, length: int, path: str, reason: str) -> Stale:
    escaped = path.replace(" ", "\\ ")
    return Stale(start, start + length, f"{reason}: write {escaped}", escaped, sure=True)
