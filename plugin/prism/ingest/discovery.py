"""Finding transcripts, and telling new sessions from past ones."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prism.config import Settings
from prism.paths import Paths
from prism.project import mounts
from prism.store.queue import OnDisk
from prism.transcript.reader import sub_agent_files


def transcripts_in(folder: Path) -> list[Path]:
    """Through links too, each folder once, and past any dead mount. A sub-agent's is read with its session's."""
    found, seen, level, depth = list[Path](), set[str](), [folder], 0
    while level:
        dead, below = mounts.unanswering(level), list[Path]()
        for each in level:
            if str(each) in dead or (real := os.path.realpath(each)) in seen:
                continue
            seen.add(real)
            with suppress(OSError), os.scandir(each) as entries:
                for entry in entries:
                    if entry.name.endswith(".jsonl"):
                        found.append(Path(entry.path))
                    elif (entry.is_symlink() or entry.is_dir()) and not (depth and entry.name == "subagents"):
                        below.append(Path(entry.path))
        level, depth = below, depth + 1
    links = [file for file in found if os.path.islink(file)]  # noqa: PTH114 - Path's raises where the way is barred
    return sorted(set(found) - set(map(Path, mounts.unanswering(links))))


def own_transcripts(paths: Paths) -> list[Path]:
    """Those of every Claude Code configuration that Prism was installed for."""
    return [file for folder in paths.transcript_folders for file in transcripts_in(folder)]


def sight(files: Iterable[Path], paths: Paths, settings: Settings, *, live: bool = False) -> list[OnDisk]:
    """Files that cannot be seen are passed over. `live` says that they are this user's, wherever they lie."""
    roots = [*paths.transcript_folders, *(Path(os.path.realpath(each)) for each in paths.transcript_folders)]
    on_disk, files = [], list(files)
    dead = mounts.unanswering({file.parent for file in files})
    for file in (file for file in files if str(file.parent) not in dead):
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(file))
            found = [each.stat() for each in (path, *sub_agent_files(path))]
            size, mtime_ns = sum(each.st_size for each in found), max(each.st_mtime_ns for each in found)
            is_new = (
                live or any(each.is_relative_to(root) for each in (file, path) for root in roots)
            ) and mtime_ns > paths.installed_at * 1e9
            on_disk.append(OnDisk(path, size, mtime_ns, is_new and settings.llm != "off"))
    return on_disk


def rescan(paths: Paths, settings: Settings) -> list[OnDisk]:
    """Past sessions, and those that have been still for long enough."""
    on_disk = sight(own_transcripts(paths), paths, settings, live=True)
    return [
        each
        for each in on_disk
        if still_seconds(each.mtime_ns) >= settings.session_idle_seconds or _is_past(each, paths)
    ]


def still_seconds(mtime_ns: int) -> float:
    """A time in the future comes from a wrong clock, and must not keep the session waiting."""
    return abs(time.time() - mtime_ns / 1e9)


def _is_past(seen: OnDisk, paths: Paths) -> bool:
    return seen.mtime_ns <= paths.installed_at * 1e9
