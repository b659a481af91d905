"""What a repository's latest commits say of its files."""

import hashlib
import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from prism.project.files import Listing, holders, left_out
from prism.project.git import run_git
from prism.project.terms import terms_of
from prism.text.secrets import redact

_COMMITS = 1000
_MOST_REPOSITORIES = 20
_HALF_LIFE_COMMITS = 100
_SWEEPING = 30
"""A commit of more files than this says nothing of any one of them."""
_DESCRIBED = 10
_LONGEST_SUBJECT = 200


class History(Struct, frozen=True):
    head: str = ""
    """Changes with each repository's last commit, and with what is left out."""
    subjects: dict[str, str] = {}
    """For each path, the terms of the subjects of the small commits that changed it."""
    churn: dict[str, float] = {}
    """For each path, how often and how lately it changed."""
    commits: list[tuple[list[str], list[str]]] = []
    """The terms of each subject, and the paths that the commit changed."""


def read_history(root: Path, known: History, listing: Listing, excluded: Sequence[str] = ()) -> History:
    """Of the project and its inner repositories. `known` itself, where nothing has been committed since."""
    prefixes = ["", *(f"{folder}/" for folder in sorted(listing.repositories)[:_MOST_REPOSITORIES])]
    heads = {one: run_git(root / one, "rev-parse", "HEAD") for one in prefixes if os.path.lexists(root / one / ".git")}
    state = hashlib.sha256(ascii((heads, sorted(listing.closed), list(excluded))).encode()).hexdigest()
    if state == known.head:
        return known
    is_left_out = left_out(root, excluded)
    subjects: dict[str, list[str]] = {}
    churn: dict[str, float] = {}
    commits: list[tuple[list[str], list[str]]] = []
    for age, subject, paths in (commit for prefix, head in heads.items() if head for commit in _log(root, prefix)):
        # The subject may well speak of the part that is left out.
        if any(is_left_out(one.rpartition("/")[0]) or listing.closed.intersection(holders(f"{one}/")) for one in paths):
            continue
        terms = terms_of(redact(subject)[:_LONGEST_SUBJECT])
        commits.append((terms, paths))
        for path in paths:
            subjects.setdefault(path, []).extend(terms if len(paths) <= _DESCRIBED else ())
            churn[path] = churn.get(path, 0) + 0.5 ** (age / _HALF_LIFE_COMMITS) / math.sqrt(len(paths))
    return History(state, {path: " ".join(terms) for path, terms in subjects.items()}, churn, commits)


def _log(root: Path, prefix: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each commit's place from the latest, its subject and its paths."""
    options = (f"-{_COMMITS}", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s")
    log = (run_git(root / prefix, "log", *options) or b"").decode(errors="replace")
    for age, commit in enumerate(log.split("\0")[1:]):
        subject, _, listed = commit.partition("\n")
        if len(paths := listed.strip("\n").split("\n", _SWEEPING)) <= _SWEEPING:
            yield age, subject, [prefix + path for path in paths]
