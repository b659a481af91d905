"""The questions that the coach asks of a project. None costs more in a larger one."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from prism.nearest import is_one_edit_apart
from prism.project.index import MOST_FILES_PER_KEY, Index, squeezed
from prism.project.ranking import score_files
from prism.project.sorts import PROSE, SETTINGS, Sort, sort_of
from prism.project.toolchain import LANGUAGES

if TYPE_CHECKING:
    from prism.project.contents import Contents

State = Literal["ready", "indexing", "excluded", "failed", "none"]

_PATH = re.compile(r"`?@?(?:\./)?((?:[\w.-]{1,80}/){0,12}[\w.-]{1,80}\.(\w{1,6}))(?::\d+)*`?")
_OTHER_EXTENSIONS = PROSE | SETTINGS
_PRODUCT = re.compile(r"(?i)(?:node|next|nuxt|vue|react|express|three|chart|d3|nest|angular|ember|p5|solid)\.js")
_WRITTEN = re.compile(r"(?<![A-Za-z0-9_./:~@\\-])@?[A-Za-z0-9_.][A-Za-z0-9_./-]{0,300}+(?![@(])")
# A word counts as a name of code only where it is written as one: in backticks, called, or of joined words.
_CODE_NAME = re.compile(
    r"`(?:\w++\.)*(\w{4,60}+)(?:\(\))?`|(?<![\w/-])(\w{4,60}+)(?=\()"
    r"|(?<![\w/-])(?=\w{0,60}?(?:[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]))(\w{4,60}+)(?![\w/])"
)
_CLAUSE_END = re.compile(r"[.,;!?]\s|\n| but ")
# A name that the work must keep clear of, or that is only its model, does not say where the work is.
_RULES_OUT = re.compile(
    r"(?i)\b(?:leave|except|without|like|instead of|stop using|(?:is|it['’]s|but) not|isn['’]t)\b|^not\b"
    r"|\b(?:not|never|don['’]t) (?:touch|change|modify|edit|use|call)\b"
)
_SEARCHED = 4000
_MOST_NAMES = 8
_MOST_FILES = 5


def as_path(written: str) -> str | None:
    """The relative path of a file that a name in a prompt spells, if it spells one."""
    found = _PATH.fullmatch(written)
    if not found or found[1].startswith("../") or _PRODUCT.fullmatch(found[1]):
        return None
    return found[1] if found[2].lower() in LANGUAGES or found[2].lower() in _OTHER_EXTENSIONS else None


def paths_in(text: str) -> list[tuple[str, int]]:
    """Each relative path of a file that a text names, and where it starts."""
    named = ((as_path(found[0].rstrip(".-")), found.start()) for found in _WRITTEN.finditer(text) if "." in found[0])
    return [(path, text.index(path, start)) for path, start in named if path]


class Project:
    """It knows nothing until it is given an index, which another thread may replace at any time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.index = Index()
        self.contents: Contents | None = None
        self.state: State = "none"

    def use(self, index: Index, contents: "Contents") -> None:
        self.index, self.contents, self.state = index, contents, "indexing" if index.unread else "ready"

    @property
    def languages(self) -> tuple[str, ...]:
        return self.index.languages

    @property
    def test_command(self) -> str:
        return self.index.test_command

    def locate(self, path: str) -> str | None:
        """The file that a path is the whole or the end of, in any letter case."""
        return next(iter(self.locate_all(path)), None)

    def locate_all(self, path: str) -> list[str]:
        """As `locate`, for every such file. Where some have the path's own letter case, only those."""
        if path in self.index.find("path", path):
            return [path]
        named = self.index.find("name", path.rpartition("/")[2].lower())
        alike = [found for found in named if f"/{found}".lower().endswith(f"/{path}".lower())]
        return [found for found in alike if found.endswith(path)] or alike

    def has_path(self, path: str) -> bool:
        """Letter case counts, but not in a bare name that is typed in lower case, nor in one such as README.md."""
        if found := self.locate(path):
            is_loose = "/" not in path and (path.islower() or found.rpartition("/")[2].partition(".")[0].isupper())
            if is_loose or found.endswith(path):
                return True
        # The disk also has what is ignored, and what is newer than the index.
        return os.path.lexists(self.root / path)

    def has_name(self, name: str) -> bool:
        """Whether a file or a folder is so named, or the code defines the name."""
        if path := as_path(name):
            return self.has_path(path)
        last = re.split(r"[./:]", name.rstrip("/"))[-1]
        keys, contents = (("title", squeezed(last)), ("within", last.lower())), self.contents
        return bool(last) and (any(self.index.find(*key) for key in keys) or bool(contents and contents.defines(last)))

    def nearest_path(self, path: str) -> str | None:
        """The one file that a path which is not in the project was probably meant to be."""
        if in_another_case := self.locate(path):
            return in_another_case
        folder, _, name = path.lower().rpartition("/")
        title = name.rpartition(".")[0]
        same = self.index.find("name", name)
        if len(same) >= MOST_FILES_PER_KEY:  # too many to have been listed, so it may well be one of them
            return None
        keys = (
            ("within", folder.rpartition("/")[2]),
            ("title", squeezed(title)),
            ("head", title[:3]),
            ("tail", title[-3:]),
            ("ends", title[:1] + title[-1:]),
        )
        alike = [
            found
            for found in dict.fromkeys(found for key in keys for found in self.index.find(*key))
            if _is_slip(name, found.rpartition("/")[2].lower())
        ]
        in_place = [found for found in [*same, *alike] if _is_near(folder, found.lower().rpartition("/")[0])]
        choices = in_place or (same if len(same) == 1 else [])
        return next((found for found in choices if os.path.lexists(self.root / found)), None)

    def rank(self, request: str, limit: int = _MOST_FILES) -> tuple[str, ...]:
        """The files that a request most likely means, by their paths, their text and their commits. The best first."""
        index, contents = self.index, self.contents
        paths = (each.path for each in score_files(request, index, contents)) if contents else ()
        return tuple(islice((path for path in paths if os.path.lexists(self.root / path)), limit))

    def sure_file(self, request: str) -> str | None:
        """The one file that the request's names of code point to: it is so called, or alone defines them."""
        clauses = (clause for clause in _CLAUSE_END.split(request[:_SEARCHED]) if not _RULES_OUT.search(clause))
        names = dict.fromkeys(
            found[found.lastindex or 0] for clause in clauses for found in _CODE_NAME.finditer(clause)
        )
        files = set(filter(None, map(self._home_of, islice(names, _MOST_NAMES)))) if self.state == "ready" else set()
        return files.pop() if len(files) == 1 else None

    def _home_of(self, name: str) -> str | None:
        index, contents = self.index, self.contents
        if contents is None:
            return None
        from prism.project.contents import is_defined_in  # loaded by now, but slow for a process with no index

        defining = [path for checksum in contents.definers(name) for path, _ in index.with_checksum(checksum)]
        if defining:
            is_sure = len(defining) == 1 and is_defined_in(self.root / defining[0], name)
            return defining[0] if is_sure and sort_of(defining[0]) is not Sort.OTHER else None
        called = [path for path in index.find("title", squeezed(name)) if sort_of(path) is Sort.CODE]
        is_sure = len(called) == 1 and Path(called[0]).stem == name and os.path.lexists(self.root / called[0])
        return called[0] if is_sure else None

    def relative(self, path: str) -> str:
        """A path as the user would type it here."""
        return path.removeprefix(f"{self.root}/")


def _is_near(typed: str, real: str) -> bool:
    """Whether a folder as typed is the end of a real one, or a slip away from that."""
    return (
        not typed
        or f"/{real}".endswith(f"/{typed}")
        or is_one_edit_apart(typed, "/".join(real.split("/")[-typed.count("/") - 1 :]))
    )


def _is_slip(typed: str, real: str) -> bool:
    (title, _, extension), (real_title, _, real_extension) = typed.rpartition("."), real.rpartition(".")
    if squeezed(title) == squeezed(real_title):
        return (
            extension == real_extension
            or extension[:1] == real_extension[:1]
            or {extension[1:2], real_extension[1:2]} == {"s"}
        )
    # step2.py beside step1.py is another file, and so is app.py beside api.py.
    numbered = re.sub(r"\d", "", title) == re.sub(r"\d", "", real_title)
    long_enough = len(real_title) > 4 or len(title) != len(real_title) or sorted(title) == sorted(real_title)
    return extension == real_extension and not numbered and long_enough and is_one_edit_apart(title, real_title)
