"""The questions that the coach asks of a project. None costs more in a larger one."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from prism.coach.project.files import find_root
from prism.coach.project.index import MOST_FILES_PER_KEY, Index, build_index, squeezed, words_of
from prism.coach.project.toolchain import LANGUAGES, language_of

_PATH = re.compile(r"`?@?(?:\./)?((?:[\w.-]{1,80}/){0,12}[\w.-]{1,80}\.(\w{1,6}))(?::\d+)*`?")
_OTHER_EXTENSIONS = frozenset({"md", "json", "yaml", "yml", "toml", "ini", "cfg", "txt", "xml", "rst"})
_PRODUCT = re.compile(r"(?i)(?:node|next|nuxt|vue|react|express|three|chart|d3|nest|angular|ember|p5|solid)\.js")
_TEST_FILE = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?)(?:[/_.-]|$)")
_MOST_SUBJECTS = 8


def as_path(written: str) -> str | None:
    """The relative path of a file that a name in a prompt spells, if it spells one."""
    found = _PATH.fullmatch(written)
    if not found or found[1].startswith("../") or _PRODUCT.fullmatch(found[1]):
        return None
    return found[1] if found[2].lower() in LANGUAGES or found[2].lower() in _OTHER_EXTENSIONS else None


class Project:
    """It knows nothing until it is given an index, which another thread may replace at any time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.index = Index()

    @classmethod
    def scan(cls, cwd: Path) -> "Project":
        """The project that holds `cwd`, indexed now and never again."""
        project = cls(find_root(cwd))
        project.index = build_index(project.root)
        return project

    @property
    def languages(self) -> tuple[str, ...]:
        return self.index.languages

    @property
    def test_command(self) -> str:
        return self.index.test_command

    def locate(self, path: str) -> str | None:
        """The file that a path is the whole or the end of."""
        named = self.index.find("path", path) or self.index.find("name", path.rpartition("/")[2].lower())
        return next((found for found in named if f"/{found}".lower().endswith(f"/{path}".lower())), None)

    def has_path(self, path: str) -> bool:
        # The disk also has what is ignored, and what is newer than the index.
        return self.locate(path) is not None or os.path.lexists(self.root / path)

    def has_name(self, name: str) -> bool:
        """Whether a file or a folder is so named, or the code defines the name."""
        if path := as_path(name):
            return self.has_path(path)
        last = re.split(r"[./:]", name.rstrip("/"))[-1]
        keys = (("defines", squeezed(last)), ("title", squeezed(last)), ("within", last.lower()))
        return bool(last) and any(self.index.find(*key) for key in keys)

    def nearest_path(self, path: str) -> str | None:
        """The one file that a path which is not in the project was probably meant to be."""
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

    def likely_files(self, subjects: Sequence[str], limit: int) -> tuple[str, ...]:
        """The files whose names best match some words, code before tests and documents."""
        points: dict[str, float] = defaultdict(float)
        for subject in subjects[:_MOST_SUBJECTS]:
            words = words_of(subject)
            keys = [("title", squeezed(subject), 1.0), ("defines", squeezed(subject), 0.5 if len(words) < 2 else 2.0)]
            keys += [("within", subject.lower(), 0.6), *(("word", word, 1.0) for word in words)]
            for kind, value, weight in keys:
                found = self.index.find(kind, value)
                # A word that is in dozens of names points at none of them.
                for path in found if len(found) < MOST_FILES_PER_KEY else ():
                    points[path] += weight / len(found) ** 0.25
        ranked = sorted(points, key=lambda path: (-points[path] * _weight(path), path.count("/"), path))
        return tuple(path for path in ranked[:limit] if os.path.lexists(self.root / path))

    def relative(self, path: str) -> str:
        """A path as the user would type it here."""
        return path.removeprefix(f"{self.root}/")


def _weight(path: str) -> float:
    return 0.3 if _TEST_FILE.search(path) else 1.0 if language_of(path) else 0.4


def _is_near(typed: str, real: str) -> bool:
    """Whether a folder as typed is the end of a real one, or a slip away from that."""
    return (
        not typed
        or f"/{real}".endswith(f"/{typed}")
        or _one_edit_apart(typed, "/".join(real.split("/")[-typed.count("/") - 1 :]))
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
    return extension == real_extension and not numbered and long_enough and _one_edit_apart(title, real_title)


def _one_edit_apart(first: str, second: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    if abs(len(first) - len(second)) > 1:
        return False
    shared = next((at for at, (a, b) in enumerate(zip_longest(first, second)) if a != b), len(first))
    a, b = first[shared:], second[shared:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
