"""The user's latest sessions, and the settings that a session in each of their projects would have today."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prism.fixes.history import History
from prism.project.instructions.settings import ClientSettings
from prism.spend.cache import Sent, main_thread
from prism.store import accounts, fixes
from prism.store.accounts import Recent

_MOST_SESSIONS = 200
_MOST_REQUESTS = 50_000


class Target(NamedTuple):
    """The settings file in which a change would count."""

    file: Path
    project: str
    """Empty for the user's own."""


class Workload:
    def __init__(self, history: History) -> None:
        self.history = history
        self.settings: Callable[[str], ClientSettings] = cache(self._settings)
        """For a project, or with an empty one for the user alone."""

    def latest(self, after: datetime | None = None, project: str = "") -> Iterator[tuple[Recent, list[Sent]]]:
        """The newest first, one at a time."""
        database, paths, room = self.history.database, self.history.paths, _MOST_REQUESTS
        sessions = {each.id: each for each in accounts.latest(database, _MOST_SESSIONS, after, project or None)}
        if len(paths.claude_folders) > 1:  # the others have settings of their own
            others = (fixes.read_from(database, each) for each in paths.transcript_folders if each != paths.transcripts)
            elsewhere = set[str]().union(*others)
            sessions = {id: each for id, each in sessions.items() if id not in elsewhere}
        for id, traced in accounts.traces(database, list(sessions)):
            if room <= 0:
                return
            room -= len(traced.trace.requests)
            if thread := list(main_thread(traced)):
                yield sessions[id], thread

    def target(self, project: str, source: Path | None = None) -> Target:
        """`source` is the file that decides a value now. A project's own is beaten only in its local settings."""
        own = self.history.paths.claude / "settings.json"
        is_users = not project or (source is not None and source in self.settings("").files)
        return Target(own, "") if is_users else Target(Path(project, ".claude/settings.local.json"), project)

    def _settings(self, project: str) -> ClientSettings:
        history = self.history
        return ClientSettings(
            Path(project if history.is_there(project) else "/"), history.paths.claude, history.variables
        )
