"""Notices transcripts that change, to find sessions that go idle or never end."""

import logging
import threading
import time
from pathlib import Path

from watchfiles import watch

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Watcher:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._changed: dict[Path, float] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._keep_watching, daemon=True).start()

    def touch(self, transcript: Path) -> None:
        with self._lock:
            self._changed[transcript] = time.monotonic()

    def take_idle(self, seconds: float) -> list[Path]:
        """The transcripts that changed and have now been still for `seconds`, each given once."""
        with self._lock:
            idle = [path for path, at in self._changed.items() if time.monotonic() - at >= seconds]
            for path in idle:
                del self._changed[path]
        return idle

    def _keep_watching(self) -> None:
        while True:
            try:
                if self._root.is_dir():
                    self._watch()
            except (OSError, RuntimeError):  # the rescan still finds every session
                log.exception("cannot watch transcripts")
                time.sleep(60 * _RETRY_SECONDS)
            time.sleep(_RETRY_SECONDS)

    def _watch(self) -> None:
        """Until the root is replaced, after which watchfiles would stay silent."""
        root = self._root.resolve()
        identity = root.stat().st_ino
        for changes in watch(root, watch_filter=None, step=1000, rust_timeout=30_000, yield_on_timeout=True):
            changed = {Path(name) for _, name in changes}
            for path in changed:
                if path.suffix == ".jsonl" and path.parent.parent == root:
                    self.touch(self._root / path.relative_to(root))
            if not root.is_dir() or root.stat().st_ino != identity or (root in changed):
                return
