"""Whether `exclude_projects` covers a folder, through links, worktrees and letter case."""

import glob
import os
import re
import time
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePath

import bracex

from prism.project import mounts
from prism.project.identity import Place, is_pool, locate


def is_excluded(folder: str | Path, patterns: Sequence[str]) -> bool:
    """Whether the patterns cover one folder, as it is named or by the project that it belongs to."""
    name = str(folder)
    return bool(patterns) and first_covered(patterns, (Place(name, name, sure=True), locate(name))) is not None


def first_covered(patterns: Sequence[str], places: Iterable[Place]) -> Place | None:
    """A pattern covers a folder and all below it. One that does not start at the root may start at any folder.

    Letter case never matters: leaving out too much loses nothing, as the transcripts stay.
    """
    forms, on_disk = _now(patterns)
    # A pattern for one folder of a repository covers that folder in each worktree, and not the rest of the repository.
    named = [each for each in on_disk if each.folder == each.project]
    parts = [
        (each.project, _folded(each.folder.removeprefix(each.project)) + "/")
        for each in on_disk
        if each.folder.startswith(f"{each.project}/")
    ]
    names = {PurePath(each.project).name.casefold() for each in named}
    repositories = {each.repository for each in named} - {""}
    cleared: set[str] = set()
    for place in places:
        chains = (PurePath(_folded(each)) for each in (place.folder, place.project))
        folders = {str(folder) for chain in chains for folder in (chain, *chain.parents)} - cleared
        cleared |= folders
        # A folder's own name may hold brackets, which a glob would read as a set.
        if any(folder in forms or fnmatchcase(folder, form) for folder in folders for form in forms):
            return place
        if any(
            place.project == project and part in _folded(f"{place.folder.removeprefix(project)}/")
            for project, part in parts
        ):
            return place
        pool = PurePath(place.project).name.casefold() if is_pool(place.project) else None
        if not place.sure and (pool in names or place.repository in repositories):
            return place
    return None


def within(patterns: Sequence[str], trees: Iterable[str]) -> str | None:
    """An excluded folder that lies below one of these."""
    tops = [PurePath(_folded(tree)).parts for tree in trees]
    return next((str(PurePath(*form)) for form in _rooted(patterns) for top in tops if _agree(top, form)), None)


def may_be_meant(patterns: Sequence[str], paths: Iterable[str], unknown: str) -> str | None:
    """An excluded folder that a path with wildcards may lie in, or one that starts at an `unknown` place."""
    forms = _rooted(patterns)
    for path in paths:
        parts = PurePath(_folded(path.removeprefix(unknown))).parts
        for form in forms:
            if path.startswith(unknown):
                names = [part for part in form if not glob.has_magic(part)]
                is_meant = names[-1] in parts[1:]
            else:
                # With a wildcard at its very start, it is more likely a comment or a route in code.
                is_meant = len(parts) >= len(form) and not glob.has_magic(parts[1]) and _agree(parts, form)
            if is_meant:
                return str(PurePath(*form))
    return None


def behind_flat_names(patterns: Sequence[str], names: Collection[str]) -> str | None:
    """An excluded folder that Claude Code may mean by one of these, which have a dash for each other character."""
    for form in sorted(_now(patterns)[0]):
        flat = re.sub(r"[^a-z0-9*?]", "-", form)
        if any(fnmatchcase(f"{name.lower()}-", f"{flat}-*") for name in names):
            return form
    return None


def telling_names(patterns: Sequence[str]) -> set[str]:
    """In lower case. A path that is spelled into an excluded folder from outside it holds one of these."""
    fixed = (re.findall(r"[^/*?]+", re.sub(r"\[.*?\]", "*", form)) for form in _now(patterns)[0])
    return {pieces[-1] if pieces else "" for pieces in fixed}


def _rooted(patterns: Sequence[str]) -> list[tuple[str, ...]]:
    return [PurePath(form).parts for form in sorted(_now(patterns)[0]) if form.startswith("/")]


def _agree(one: Sequence[str], other: Sequence[str]) -> bool:
    """As far as the shorter goes. Either may have wildcards."""
    pairs = zip(one, other, strict=False)
    return all(a == b or fnmatchcase(a, b) or fnmatchcase(b, a) for a, b in pairs)


def _now(patterns: Sequence[str]) -> tuple[set[str], list[Place]]:
    return _meaning(tuple(patterns), str(Path.home()), int(time.monotonic() / 10))


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


@lru_cache(maxsize=4)
def _meaning(patterns: tuple[str, ...], _home: str, _moment: int) -> tuple[set[str], list[Place]]:
    """Each way to spell the patterns, and the projects that they name on the disk just now."""
    forms, named = set(), []
    for pattern in (each for written in patterns for each in _spellings(written.strip())):
        given = str(PurePath(os.path.expanduser(pattern)))  # noqa: PTH111 - Path's raises on an unknown user
        forms.add(given if given.startswith("/") else f"*/{given}")
        fixed = re.sub(r"[^/]*[*?\[].*", "", given, flags=re.DOTALL)
        if given.startswith("/") and mounts.answers(fixed):
            forms.add(os.path.realpath(fixed).rstrip("/") + given[len(fixed.rstrip("/")) :] or "/")
            named += [locate(folder) for folder in _matches(given) if not os.path.isfile(folder)]  # noqa: PTH113
    return set(map(_folded, forms | {each.folder for each in named})), named


def _spellings(pattern: str) -> set[str]:
    """As it stands, and as a shell would read it. Where `..` starts from is not known, so it may be anywhere."""
    found = {pattern}
    if "{" in pattern or "$" in pattern:
        with suppress(bracex.ExpansionLimitException):
            found.update(bracex.expand(os.path.expandvars(pattern)))
    return {re.sub(r"^(?:\.\./)+", "", each) for each in found}


def _matches(pattern: str) -> list[str]:
    """A level at a time, since any folder on the way may be a dead mount."""
    found = ["/"]
    for part in PurePath(pattern).parts[1:]:
        names = ((folder, glob.glob(part, root_dir=folder) if glob.has_magic(part) else [part]) for folder in found)  # noqa: PTH207
        found = [str(PurePath(folder, name)) for folder, below in names for name in below][:1000]
        found = sorted(set(found) - mounts.unanswering(found))
    return found
