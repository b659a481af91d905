"""One pass over a project, which brings both of its indexes up to date."""

import contextlib
import math
import os
import time
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from msgspec import Struct, structs

from prism.project.contents import Contents, Ledger
from prism.project.files import list_files
from prism.project.freshness import watch
from prism.project.history import History, read_history
from prism.project.index import Index, path_checksum, with_files
from prism.project.precedents import precedents_of
from prism.project.sorts import Sort, extension_of, sort_of
from prism.project.toolchain import find_languages, find_test_command

_LEAST_CHURN = 0.05


class Notes(Struct):
    """What one pass leaves for the next, so that it reads only what has changed."""

    ledger: Ledger = {}
    history: History = History()
    exclusions: int = 0
    """A checksum of `exclude_projects`, as it was."""


def survey(
    root: Path, index: Index, contents: Contents, notes: Notes, seconds: float = math.inf, excluded: Sequence[str] = ()
) -> Index:
    """Updates `contents` and `notes` in place, reading files for no more than `seconds`. Returns the new names."""
    listed_at, files = time.time_ns(), {}
    listing = list_files(root, excluded)
    for path in listing.files:
        with contextlib.suppress(OSError):
            files[path] = os.lstat(f"{root}/{path}")
    watched, inner = watch(root, files, listed_at), tuple(f"{folder}/" for folder in listing.repositories)
    # A large submodule in another language must not choose the project's test command.
    languages = find_languages([path for path in files if not path.startswith(inner)]) or find_languages(list(files))
    notes.history = read_history(root, notes.history, listing, excluded)
    code = {path for path in files if sort_of(path) is Sort.CODE} if notes.history.commits else set()
    commits = [(terms, list(map(path_checksum, code.intersection(paths)))) for terms, paths in notes.history.commits]
    return structs.replace(
        with_files(index, list(files)),
        churn=memoryview(array("f", (notes.history.churn.get(path, 0) for path in files)).tobytes()),
        languages=languages,
        test_command=find_test_command(root, files, languages),
        unread=contents.update(root, files, notes.history, notes.ledger, time.monotonic() + seconds),
        watch=watched,
        precedents=precedents_of(commits),
        activity=_activity(code, notes.history.churn),
    )


def _activity(code: Iterable[str], churn: Mapping[str, float]) -> dict[str, float]:
    """Migrations and scripts share their words with the program, but are seldom changed once they are written."""
    alike = defaultdict(list)
    for path in code:
        alike[extension_of(path)].append(churn.get(path, 0) + _LEAST_CHURN)
    usual = fmean([one for each in alike.values() for one in each] or [1])
    return {extension: math.log(fmean(each) / usual) for extension, each in alike.items()}
