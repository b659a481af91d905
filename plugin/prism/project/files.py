"""Listing a project's files, less those that it ignores."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from itertools import islice
from operator import getitem
from pathlib import Path
from typing import Any

from prism import limits
from prism.project.exclusion import first_covered, is_excluded
from prism.project.git import run_git
from prism.project.identity import Place, is_everything, locate

# Left out even where no rule says so, since a folder that is no repository seldom has rules.
_NEVER = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", "venv", ".tox", ".mypy_cache"})
_GIT_SECONDS = 60
_MOST_FOLDERS = 50_000
_SUBMODULE = "160000"


@dataclass
class Listing:
    """Paths from a project's root."""

    files: list[str] = field(default_factory=list)
    """Those on the disk, in inner repositories too: the shallowest first, and no more than the limit."""
    absent: set[str] = field(default_factory=set)
    """Files that a sparse checkout leaves out."""
    repositories: list[str] = field(default_factory=list)
    """The folders of submodules and other inner repositories, each after the one that holds it."""
    closed: set[str] = field(default_factory=set)
    """Folders that were not looked into: excluded ones, and submodules that are not checked out."""


def list_files(root: Path, excluded: Sequence[str] = ()) -> Listing:
    """`excluded` is the setting `exclude_projects`."""
    listing, waiting = Listing(), deque([] if is_everything(root) else [""])
    is_left_out = left_out(root, excluded)
    while waiting:
        prefix = waiting.popleft()
        known = _ask_git(top) if os.path.lexists((top := root / prefix) / ".git") else None
        names = dict.fromkeys(islice(_walk(top), limits.PROJECT_FILES), False) if known is None else known
        for name, is_absent in names.items():
            path = prefix + name
            folder = path.rpartition("/")[0]
            if not path.isprintable() or not _NEVER.isdisjoint(path.split("/")):
                continue
            if excluded and is_left_out(folder):
                listing.closed.update(islice(filter(is_left_out, holders(path)), 1))
            elif not path.endswith("/"):
                (listing.absent.add if is_absent else listing.files.append)(path)
            elif not _is_checked_out(root, folder) or is_excluded(root / folder, excluded):
                listing.closed.add(folder)
            elif known is None or not _is_another_checkout(root / folder, top):
                listing.repositories.append(folder)
                waiting.append(path)
        if len(listing.files) >= limits.PROJECT_FILES:
            listing.closed.update(path.rstrip("/") for path in waiting)
            break
    listing.repositories = [folder for folder in listing.repositories if folder not in listing.closed]
    listing.files = sorted(listing.files, key=lambda path: (path.count("/"), path))[: limits.PROJECT_FILES]
    return listing


def left_out(root: Path, excluded: Sequence[str]) -> Callable[[str], bool]:
    """Whether `exclude_projects` covers a folder of this project."""
    return cache(
        lambda folder: bool(excluded and first_covered(excluded, [Place(f"{root}/{folder}", str(root), sure=True)]))
    )


def holders(path: str) -> Iterator[str]:
    """The folders above a path, from the top."""
    return (path[:place] for place, letter in enumerate(path) if letter == "/")


def _ask_git(root: Path) -> dict[str, bool] | None:
    """Only git knows all of its rules: nested, global and `info/exclude`.

    Gives each name, and whether a sparse checkout leaves it out. That of an inner repository ends in a slash.
    """
    ask = partial(run_git, root, "ls-files", "-z", seconds=_GIT_SECONDS)
    listed = ask("-t", "--stage", "--others", "--exclude-standard")
    if listed is None:
        return None
    deleted, found = set(os.fsdecode(ask("--deleted") or b"").split("\0")), {}
    for entry in os.fsdecode(listed).split("\0")[:-1]:
        tag, path = entry[0], entry[2:]
        if tag != "?":
            about, _, path = path.partition("\t")
            path += "/" * about.startswith(_SUBMODULE)
        if path not in deleted:
            found[path] = tag == "S" and not os.path.lexists(f"{root}/{path}")
    return found


def _is_checked_out(root: Path, folder: str) -> bool:
    is_linked = any(map(os.path.islink, (root / above for above in holders(f"{folder}/"))))
    return not is_linked and os.path.lexists(root / folder / ".git")


def _is_another_checkout(inner: Path, outer: Path) -> bool:
    """A worktree inside its own repository would give every file twice."""
    return locate(str(inner)).project == locate(str(outer)).project


def _walk(root: Path) -> Iterator[str]:
    from pathspec import GitIgnoreSpec

    waiting: deque[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = deque([("", [])])
    for _ in range(_MOST_FOLDERS):
        if not waiting:
            return
        folder, rules = waiting.popleft()
        try:
            with os.scandir(root / folder) as listing:
                names = [entry.name + "/" * entry.is_dir(follow_symlinks=False) for entry in listing]
        except OSError:
            continue
        if ".gitignore" in names:
            lines = read_start(root / folder / ".gitignore").splitlines()
            with suppress(ValueError):  # git skips a broken pattern, and pathspec refuses the file
                rules = [(folder, GitIgnoreSpec.from_lines(lines)), *rules]
        for name in names:
            path = folder + name
            rulings = (spec.check_file(path[len(base) :]).include for base, spec in rules)
            if name.rstrip("/") in _NEVER or next((ruling for ruling in rulings if ruling is not None), False):
                continue
            if name.endswith("/") and not os.path.lexists(root / path / ".git"):
                waiting.append((path, rules))
            else:
                yield path


def read_start(file: Path, size: int = 100_000) -> str:
    """The start of a text file; empty for one that cannot be read, or is no regular file."""
    try:
        if not file.is_file():
            return ""
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(size)
    except OSError:
        return ""


def read_json(file: Path, *keys: str, size: int = limits.FILE_BYTES) -> Any:
    """What a JSON file holds under these keys. None where it has no such value, or cannot be read."""
    try:
        return reduce(getitem, keys, json.loads(read_start(file, size)))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
