"""The indexes on disk: a private folder for each project, within a total size."""

import contextlib
import fcntl
import hashlib
import mmap
import os
import shutil
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from prism.paths import Paths
from prism.private_files import private_folder, write_atomically
from prism.project.exclusion import is_excluded
from prism.project.index import Index

if TYPE_CHECKING:
    from prism.project.contents import Contents

MOST_BYTES = 1 << 30
_UNUSED_SECONDS = 30 * 86400
_FORMAT = 2
"""Raise it with any change to the terms, the schema or `Index`. The older folders then fall out of use."""
_DAMAGED = (OSError, ValueError, msgspec.DecodeError)


class IndexCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of(cls, paths: Paths) -> "IndexCache":
        return cls(paths.cache / "projects")

    def has(self, root: Path) -> bool:
        return (self._place(root) / "names").exists()

    def load(self, root: Path) -> "tuple[Index, Contents] | None":
        """None where the project has no sound index."""
        from prism.project.contents import Contents

        place = self._place(root)
        try:
            with (place / "names").open("rb") as stream:
                mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            return msgspec.msgpack.decode(mapped, type=Index), Contents(place / "contents")
        except BaseException as error:
            # A segment that was cut short makes tantivy panic, with a class that cannot be imported.
            if isinstance(error, _DAMAGED) or type(error).__name__ == "PanicException":
                return None
            raise

    def refresh(self, root: Path, seconds: float, excluded: Sequence[str] = ()) -> None:
        """Index what has changed, reading for no more than `seconds`. The next call goes on from there."""
        from prism.project.contents import Contents
        from prism.project.survey import Notes, survey

        private_folder(self.folder)
        place = private_folder(self._place(root))
        with (place / "root").open("wb", buffering=0) as lock:
            lock.write(os.fsencode(root))
            fcntl.flock(lock, fcntl.LOCK_EX)
            index, contents = self.load(root) or (Index(), None)
            try:
                notes = msgspec.msgpack.decode((place / "notes").read_bytes(), type=Notes)
            except _DAMAGED:
                notes, contents = Notes(), None
            # What tantivy deletes stays in its files, so a new exclusion starts the index afresh.
            exclusions = zlib.crc32(b"\0".join(map(os.fsencode, excluded)))
            if contents is None or len(contents) != len(notes.ledger) or notes.exclusions != exclusions:
                shutil.rmtree(place / "contents", ignore_errors=True)
                notes, contents = Notes(exclusions=exclusions), Contents(private_folder(place / "contents"))
            index = survey(root, index, contents, notes, seconds, excluded)
            write_atomically(place / "notes", msgspec.msgpack.encode(notes))
            write_atomically(place / "names", msgspec.msgpack.encode(index))
        self._trim(place)

    def remove(self, root: Path) -> None:
        shutil.rmtree(self._place(root), ignore_errors=True)

    def forget(self, folders: Sequence[str] | None = None) -> None:
        """Delete the indexes of the projects in or below some folders, of their worktrees, and of the projects that
        hold them. With None, all."""
        for file in list(self.folder.glob("*/root")):
            root = os.fsdecode(file.read_bytes())
            if folders is None or is_excluded(root, folders) or _holds(root, folders):
                shutil.rmtree(file.parent)

    def _place(self, root: Path) -> Path:
        return self.folder / f"{hashlib.sha256(os.fsencode(root)).hexdigest()[:24]}-{_FORMAT}"

    def _trim(self, kept: Path) -> None:
        """Those refreshed least lately go first."""
        total = 0
        with contextlib.suppress(FileNotFoundError):  # another process is at work here, and will trim when it is done
            for place in sorted(self.folder.iterdir(), key=lambda place: (place != kept, -place.stat().st_mtime)):
                total += sum(file.stat().st_size for file in place.rglob("*"))
                if place != kept and (total > MOST_BYTES or time.time() - place.stat().st_mtime > _UNUSED_SECONDS):
                    shutil.rmtree(place, ignore_errors=True)


def _holds(root: str, folders: Sequence[str]) -> bool:
    return bool(root) and any(Path(folder).is_relative_to(root) for folder in folders)
