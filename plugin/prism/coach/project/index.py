"""A project's files as three flat byte strings, so that 100,000 of them cost megabytes and a look-up microseconds."""

import re
import zlib
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from prism.coach.lexicon import key, stem
from prism.coach.project.files import list_files, read_start
from prism.coach.project.toolchain import find_languages, find_test_command, language_of

MOST_FILES_PER_KEY = 40

_WORD = re.compile(r"[A-Z]{2,}+(?![a-z])|[^\W\d_][^\W\d_A-Z]*+")
_DEFINITION = re.compile(
    r"\b(?:def|class|func|fn|fun|function|interface|struct|enum|type|trait|const)"
    r"[ \t]++(?:\([^()\n]{1,80}\) )?(\w{4,60})"
)
_SHORT_TITLE = 7
_MOST_FILES_READ = 4000
_MOST_DEFINITIONS_PER_FILE = 50
_MOST_WATCHED = 300


class Index(Struct, frozen=True):
    paths: bytes = b""
    starts: bytes = b"\0\0\0\0"
    """Where each path starts in `paths`, and where the last one ends, in 32 bits each."""
    postings: bytes = b""
    """Sorted 64-bit numbers: a key's checksum, then the number of a file that has that key."""
    languages: tuple[str, ...] = ()
    test_command: str = ""
    watched: tuple[str, ...] = ()
    """The folders most worth watching: the root, and those changed last."""

    def __len__(self) -> int:
        return len(self.starts) // 4 - 1

    @property
    def size(self) -> int:
        return len(self.paths) + len(self.starts) + len(self.postings)

    def find(self, kind: str, value: str) -> list[str]:
        """The shallowest files that have a key. `keys_of` lists the kinds, and "defines" is one more."""
        postings, starts = memoryview(self.postings).cast("Q"), memoryview(self.starts).cast("I")
        low = _checksum(kind, value) << 32
        found = postings[bisect_left(postings, low) : bisect_left(postings, low + (1 << 32))]
        return [self.paths[starts[posting - low] : starts[posting - low + 1]].decode() for posting in found]


def keys_of(path: str) -> Iterator[tuple[str, str]]:
    folder, _, name = path.lower().rpartition("/")
    parent, title = folder.rpartition("/")[2], name.rpartition(".")[0] or name
    yield "path", path
    yield "name", name
    yield "title", squeezed(title)
    yield "within", parent
    # A slip of the hand leaves one end of a long name as it was, or the outer letters of a short one.
    yield "head", title[:3]
    yield "tail", title[-3:]
    if len(title) <= _SHORT_TITLE:
        yield "ends", title[:1] + title[-1:]
    for word in words_of(path.rpartition("/")[2].rsplit(".", 1)[0]):
        yield "word", word


def words_of(name: str) -> list[str]:
    """The stems of the words in a name such as `parseHTTPHeader` or `login_form`."""
    return [stem(key(word)) for word in _WORD.findall(name[:200]) if len(word) > 2]


def squeezed(name: str) -> str:
    """One spelling for `UserService`, `user_service` and `user-service`."""
    return name.lower().replace("_", "").replace("-", "")


def build_index(root: Path) -> Index:
    files = list_files(root)
    encoded = [path.encode() for path in files]
    postings = array("Q")
    taken: Counter[int] = Counter()
    for number, keys in enumerate(_all_keys(root, files)):
        for checksum in {_checksum(kind, value) for kind, value in keys}:
            if taken[checksum] < MOST_FILES_PER_KEY:
                taken[checksum] += 1
                postings.append(checksum << 32 | number)
    languages = find_languages(files)
    folders = _folders(files)
    return Index(
        b"".join(encoded),
        array("I", accumulate(map(len, encoded), initial=0)).tobytes(),
        array("Q", sorted(postings)).tobytes(),
        languages,
        find_test_command(root, set(files), languages),
        ("", *sorted(folders, key=lambda folder: -_changed_at(root / folder))[: _MOST_WATCHED - 1]),
    )


def _all_keys(root: Path, files: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    unread = _MOST_FILES_READ
    for path in files:
        keys = list(keys_of(path))
        if unread and language_of(path):
            unread -= 1
            names = _DEFINITION.findall(read_start(root / path))[:_MOST_DEFINITIONS_PER_FILE]
            keys += [("defines", squeezed(name)) for name in names]
        yield keys


def _folders(files: Sequence[str]) -> set[str]:
    folders: set[str] = set()
    for path in files:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def _changed_at(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except OSError:
        return 0


def _checksum(kind: str, value: str) -> int:
    return zlib.crc32(f"{kind} {value}".encode(errors="replace"))
