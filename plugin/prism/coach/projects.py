"""The daemon's projects, each kept fresh in the background.

An index is built in a child process: in a thread, a large one would hold the interpreter from prompts for seconds.
"""

import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from functools import lru_cache
from pathlib import Path

import msgspec

from prism.coach.project import Project
from prism.coach.project.files import find_root, is_everything
from prism.coach.project.index import Index
from prism.coach.project.toolchain import MANIFESTS

_MOST_PROJECTS = 8
_MOST_BYTES = 24 * 1024 * 1024
_BUILD_SECONDS = 120
_STALE_SECONDS = 300
_ROOT_SECONDS = 60
_REST_PER_BUILD_SECOND = 10
_LONGEST_REST = 60
_STEP_MILLISECONDS = 400

_log = logging.getLogger(__name__)


class Projects:
    """Thread-safe. Those used least lately are dropped to keep within a number and a size."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._keepers: dict[Path, _Keeper] = {}
        self._dropped: list[_Keeper] = []

    def get(self, cwd: Path | str) -> Project:
        """The project that holds `cwd`, at once. Ask again for each prompt, since one not asked for may be dropped."""
        root, may_index = _locate(cwd, int(time.monotonic() / _ROOT_SECONDS))
        if not may_index:
            return Project(root)
        with self._lock:
            keeper = self._keepers.pop(root, None) or _Keeper(root)
            self._keepers[root] = keeper
            while len(self._keepers) > 1 and self._is_full():
                oldest = self._keepers.pop(next(iter(self._keepers)))
                oldest.stop()
                self._dropped = [*(dropped for dropped in self._dropped if dropped.is_alive()), oldest]
        keeper.used()
        return keeper.project

    def close(self) -> None:
        with self._lock:
            keepers = [*self._keepers.values(), *self._dropped]
            self._keepers, self._dropped = {}, []
        for keeper in keepers:
            keeper.stop()
        for keeper in keepers:
            keeper.join()

    def _is_full(self) -> bool:
        size = sum(keeper.project.index.size for keeper in self._keepers.values())
        return len(self._keepers) > _MOST_PROJECTS or size > _MOST_BYTES


@lru_cache(maxsize=64)
def _locate(cwd: Path | str, period: int) -> tuple[Path, bool]:
    """Looking costs a sixth of a prompt's time, so it is done once in each period: `git init` can move the root."""
    root = find_root(Path(cwd))
    return root, root.is_absolute() and not is_everything(root)


class _Keeper(threading.Thread):
    """Builds one project's index, waits for it to go stale, and builds it again."""

    def __init__(self, root: Path) -> None:
        super().__init__(name="project", daemon=True)
        self.project = Project(root)
        self._stopped = threading.Event()
        self._wake = threading.Event()
        self._child: subprocess.Popen[bytes] | None = None
        self._built_at = time.time()
        self.start()

    def used(self) -> None:
        # No watcher sees everything: some folders are not watched, and an edit can define a new name.
        if time.time() - self._built_at > _STALE_SECONDS:
            self._wake.set()

    def stop(self) -> None:
        self._stopped.set()
        self._wake.set()
        if child := self._child:
            child.kill()

    def run(self) -> None:
        while not self._stopped.is_set():
            self._built_at = time.time()
            self._build()
            took = time.time() - self._built_at
            try:
                self._wait_for_change()
            except (OSError, RuntimeError) as error:  # the folder is gone, or the system has no watches left
                _log.info("a project is not watched: %s", type(error).__name__)
                self._wake.wait()
            self._stopped.wait(min(_LONGEST_REST, self._built_at + took * _REST_PER_BUILD_SECOND - time.time()))
            self._wake.clear()
        self.project.index = Index()

    def _build(self) -> None:
        # -P keeps the working folder's modules off the path.
        command = [sys.executable, "-P", "-m", "prism.coach.project", str(self.project.root)]
        quiet = subprocess.DEVNULL
        try:
            with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as child:
                self._child = child
                try:
                    output = child.communicate(timeout=0 if self._stopped.is_set() else _BUILD_SECONDS)[0]
                finally:
                    child.kill()
            self.project.index = msgspec.msgpack.decode(output, type=Index)
        except (OSError, ValueError, subprocess.SubprocessError, msgspec.DecodeError) as error:
            _log.info("a project was not indexed: %s", type(error).__name__)

    def _wait_for_change(self) -> None:
        import watchfiles

        # A recursive watch would go through node_modules, and hold the interpreter while it did.
        folders = [self.project.root / folder for folder in self.project.index.watched or ("",)]
        folders = [folder for folder in folders if folder.is_dir()]
        if not folders:
            raise FileNotFoundError
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_STEP_MILLISECONDS,
            stop_event=self._wake,
            rust_timeout=1000,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with contextlib.closing(batches):
            # The watch has begun by the time that it first yields. What changed before then shows on the folders.
            first = next(batches, set())
            if any(self._matters(path) for _, path in first) or any(
                _changed(folder, self._built_at) for folder in folders
            ):
                return
            for changes in batches:
                if any(self._matters(path) for _, path in changes):
                    return

    def _matters(self, path: str) -> bool:
        """Whether a change can alter the index. Saving a file that it has does not, nor a scratch file that is gone."""
        name = path.rpartition("/")[2]
        if name in MANIFESTS or name == ".gitignore":
            return True
        index, relative = self.project.index, self.project.relative(path)
        known = bool(index.find("path", relative)) or relative in index.watched
        if known or path == str(self.project.root):
            return not os.path.lexists(path)
        # One that the last build saw and left out is ignored, such as a log.
        return name != ".git" and os.path.lexists(path) and _changed(Path(path).parent, self._built_at)


def _changed(folder: Path, since: float) -> bool:
    try:
        return folder.stat().st_mtime >= since
    except OSError:
        return True
