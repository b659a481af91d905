"""The daemon's projects, each kept fresh in the background.

An index is built in a child process: in a thread, a large one would hold the interpreter from prompts for seconds.
"""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from prism.paths import load_paths
from prism.project.exclusion import is_excluded
from prism.project.identity import find_root, is_everything
from prism.project.index import Index
from prism.project.index_cache import IndexCache
from prism.project.lookup import Project

_MOST_PROJECTS = 32
_ROOT_SECONDS = 60
_LOAD_SECONDS = 0.02
_FIRST_READ = 4
_LONGEST_READ = 100
_BUILD_SECONDS = 300
_RETRY_SECONDS = 60
_REST_PER_BUILD_SECOND = 5
_LONGEST_REST = 60
_SHORTEST_PAUSE = 0.5
_LONGEST_PAUSE = 30
_PAUSE_PER_IDLE_SECOND = 0.02
_PAUSE_PER_LOOK_SECOND = 300

_builders = threading.Semaphore(2)
_log = logging.getLogger(__name__)


class Projects:
    """Thread-safe. Those used least lately are closed, and are opened from disk again when next asked for."""

    def __init__(self, index_cache: IndexCache | None = None, excluded: Callable[[], tuple[str, ...]] = tuple) -> None:
        """`excluded` gives the patterns of `exclude_projects` as they are now."""
        self._index_cache, self._excluded = index_cache or IndexCache.of(load_paths()), excluded
        self._lock = threading.Lock()
        self._keepers: dict[Path, _Keeper] = {}
        self._dropped: list[_Keeper] = []

    def get(self, cwd: Path | str, seconds: float = 0) -> Project:
        """The project that holds `cwd`. Ask again for each prompt, since one not asked for may be closed.

        It waits for no more than `seconds` for a project's first index.
        """
        root, may_index = _locate(cwd, int(time.monotonic() / _ROOT_SECONDS))
        if not may_index:
            return Project(root)
        with self._lock:
            known = self._keepers.pop(root, None)
            keeper = self._keepers[root] = known or _Keeper(root, self._index_cache, self._excluded)
            if len(self._keepers) > _MOST_PROJECTS:
                oldest = self._keepers.pop(next(iter(self._keepers)))
                oldest.stop()
                self._dropped = [*(dropped for dropped in self._dropped if dropped.is_alive()), oldest]
        keeper.used()
        if seconds:
            keeper.settled.wait(seconds)
        elif known is None:
            keeper.opened.wait(_LOAD_SECONDS)
        return keeper.project

    def close(self) -> None:
        with self._lock:
            keepers = [*self._keepers.values(), *self._dropped]
            self._keepers, self._dropped = {}, []
        for keeper in keepers:
            keeper.stop()
        for keeper in keepers:
            keeper.join(1)  # one that is looking at a dead mount never ends


@lru_cache(maxsize=64)
def _locate(cwd: Path | str, period: int) -> tuple[Path, bool]:
    """Looking costs a sixth of a prompt's time, so it is done once in each period: `git init` can move the root."""
    root = find_root(Path(cwd))
    return root, root.is_absolute() and not is_everything(root)


@lru_cache(maxsize=_MOST_PROJECTS)
def _is_excluded(root: Path, patterns: tuple[str, ...], period: int) -> bool:
    return is_excluded(root, patterns)


class _Keeper(threading.Thread):
    """Opens one project's index, looks for changes more seldom the longer it goes unused, and has it refreshed."""

    def __init__(self, root: Path, index_cache: IndexCache, excluded: Callable[[], tuple[str, ...]]) -> None:
        super().__init__(name="project", daemon=True)
        self.project = Project(root)
        self.project.state = "indexing"
        self.opened = threading.Event()
        """Set once the index on disk, if there is one, is in use."""
        self.settled = threading.Event()
        """Set while no first index is on its way."""
        self._index_cache, self._excluded = index_cache, excluded
        self._stopped, self._wake = threading.Event(), threading.Event()
        self._child: subprocess.Popen[bytes] | None = None
        self._used_at = time.time()
        self._forgotten = False
        self._seconds = _FIRST_READ
        self.start()

    def used(self) -> None:
        idle, self._used_at = time.time() - self._used_at, time.time()
        if self._forgotten:
            self._forgotten = False
            self.settled.clear()
            self._wake.set()
        elif idle * _PAUSE_PER_IDLE_SECOND > _SHORTEST_PAUSE:
            self._wake.set()

    def stop(self) -> None:
        self._stopped.set()
        self._wake.set()
        if child := self._child:
            child.kill()

    def run(self) -> None:
        self._load()
        while not self._stopped.is_set():
            try:
                rest = self._tend()
            except Exception:
                _log.exception("a project was not looked at")
                rest = _RETRY_SECONDS
            self.settled.set()
            self._stopped.wait(rest)
            if rest and self._wake.wait(min((time.time() - self._used_at) * _PAUSE_PER_IDLE_SECOND, _LONGEST_PAUSE)):
                self._wake.clear()
                self._stopped.wait(0 if self.project.state == "indexing" else _LOAD_SECONDS)  # the prompt goes first

    def _tend(self) -> float:
        """Do what is due, and say for how many seconds to rest."""
        project, started, worked = self.project, time.monotonic(), time.thread_time()
        if _is_excluded(project.root, self._excluded(), int(started / _ROOT_SECONDS)):
            self._index_cache.remove(project.root)
            project.index, project.contents, project.state = Index(), None, "excluded"
            return _SHORTEST_PAUSE
        if project.contents is not None and not self._index_cache.has(project.root):
            project.index, project.contents, project.state, self._forgotten = Index(), None, "indexing", True
        if self._forgotten or not project.index.is_due(project.root, self._used_at):
            return max(_SHORTEST_PAUSE, (time.thread_time() - worked) * _PAUSE_PER_LOOK_SECOND)
        if not (self._build() and self._load()):
            project.state = "failed" if project.contents is None else project.state
            return _RETRY_SECONDS
        return 0 if project.index.unread else min(_LONGEST_REST, (time.monotonic() - started) * _REST_PER_BUILD_SECOND)

    def _load(self) -> bool:
        if loaded := self._index_cache.load(self.project.root):
            self.project.use(*loaded)
            self.settled.set()
        self.opened.set()
        return loaded is not None

    def _build(self) -> bool:
        # A first pass is short, so that the names of a large project's files are soon known. Each further one is
        # longer, since it must list them all again, which on a busy machine would take most of the time.
        seconds = self._seconds = min(self._seconds * 3, _LONGEST_READ) if self.project.index.unread else _FIRST_READ
        # -P keeps the working folder's modules off the path.
        command = [sys.executable, "-P", "-m", "prism.project", str(self._index_cache.folder), str(self.project.root)]
        command += [str(seconds), *self._excluded()]
        quiet = subprocess.DEVNULL
        with _builders:
            child = self._child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
            timer = threading.Timer(0 if self._stopped.is_set() else _BUILD_SECONDS, child.kill)
            timer.daemon = True
            timer.start()
            status = child.wait()
            timer.cancel()
        if status and not self._stopped.is_set():
            _log.info("a project was not indexed: exit status %d", status)
        return status == 0
