"""Finding transcripts, and telling new sessions from past ones."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prism.config import Settings
from prism.paths import Paths
from prism.store.queue import Sighting
from prism.transcript import sub_agent_files


def transcripts_in(folder: Path) -> list[Path]:
    """A sub-agent's transcript is read with its session's."""
    return sorted(file for file in folder.rglob("*.jsonl") if "subagents" not in file.relative_to(folder).parts[1:])


def sight(files: Iterable[Path], paths: Paths, settings: Settings, *, live: bool = False) -> list[Sighting]:
    """Files that cannot be seen are passed over. `live` says that they are this user's, wherever they lie."""
    root = os.path.realpath(paths.transcripts)
    sightings = []
    for file in files:
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(file))
            found = [each.stat() for each in (path, *sub_agent_files(path))]
            size, mtime_ns = sum(each.st_size for each in found), max(each.st_mtime_ns for each in found)
            is_new = (live or path.is_relative_to(root)) and mtime_ns > paths.installed_at * 1e9
            sightings.append(Sighting(path, size, mtime_ns, is_new and settings.llm != "off"))
    return sightings


def rescan(paths: Paths, settings: Settings) -> list[Sighting]:
    """Past sessions, and those that have been still for long enough."""
    sightings = sight(transcripts_in(paths.transcripts), paths, settings, live=True)
    return [
        each
        for each in sightings
        if still_seconds(each.mtime_ns) >= settings.session_idle_seconds or _is_past(each, paths)
    ]


def still_seconds(mtime_ns: int) -> float:
    """A time in the future comes from a wrong clock, and must not keep the session waiting."""
    return abs(time.time() - mtime_ns / 1e9)


def _is_past(sighting: Sighting, paths: Paths) -> bool:
    return sighting.mtime_ns <= paths.installed_at * 1e9
