"""Whether a session reached an excluded folder, by any route. Where that is unclear, it did."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from prism.config import Settings
from prism.errors import InputError
from prism.ingest.places import whereabouts
from prism.paths import Paths
from prism.project import exclusion, mounts
from prism.project.identity import Place, by_path, locate, recall
from prism.transcript.paths_named import UNKNOWN, paths_named
from prism.transcript.session import Session

# A project's transcripts and memory.
_KEPT_BY_THE_CLIENT = re.compile(r"/projects/(-[^/]+)")
_FIRST_WILDCARD = re.compile(r"(/[^*?\[\0]+/)([^/\0]*[*?\[][^/\0]*)")


def excluded_folder(session: Session, transcript: Path, paths: Paths, settings: Settings) -> str | None:
    """The first such folder. Raises `InputError` where the transcript cannot be read."""
    if not (patterns := settings.exclude_projects):
        return None
    if place := exclusion.first_covered(patterns, whereabouts(session, paths).worked):
        return place.folder
    try:
        named = paths_named(transcript, str(Path.home()), exclusion.telling_names(patterns))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from error
    known = {path for path in named.paths if not path.startswith(UNKNOWN)}
    if place := exclusion.first_covered(patterns, _places(known | _links_meant(known), named.words, paths)):
        return place.folder
    trees = named.trees | set(map(os.path.realpath, _answering(named.trees)))
    unclear = {path for path in named.paths if path not in known or glob.has_magic(path)}
    kept_for = {found[1] for path in known if (found := _KEPT_BY_THE_CLIENT.search(path))} - {transcript.parent.name}
    return (
        exclusion.within(patterns, trees)
        or exclusion.may_be_meant(patterns, unclear, UNKNOWN)
        or exclusion.behind_flat_names(patterns, kept_for)
    )


def _places(known: set[str], words: set[str], paths: Paths) -> Iterator[Place]:
    """As they are spelled, as the disk has them, and as a worktree that is gone was noted. A word must be there."""
    yield from map(by_path, known)
    folders, gone = set[str](), set[str]()
    for path in _answering(known | words):
        if (is_there := os.path.lexists(path)) or path in known:
            real = PurePath(os.path.realpath(path))
            folders.add(next(str(each) for each in (real, *real.parents) if os.path.isdir(each)))  # noqa: PTH112
            gone.update(() if is_there else [str(PurePath(path).parent)])
    yield from map(locate, folders)
    yield from filter(None, (recall(folder, paths) for folder in gone))


def _links_meant(known: set[str]) -> set[str]:
    """The links that the first wildcard of a path takes in."""
    wild = {found.groups() for path in known if (found := _FIRST_WILDCARD.match(path))}
    folders = _answering({folder for folder, _ in wild})
    meant = (folder + name for folder, part in wild if folder in folders for name in glob.glob(part, root_dir=folder))  # noqa: PTH207
    return set(filter(os.path.islink, meant))


def _answering(named: set[str]) -> set[str]:
    named = {path for path in named if path.isprintable()}
    return named - mounts.unanswering(named)
