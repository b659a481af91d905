"""Which sessions had a fix. A project's line reaches a checkout only when git brings it there."""

from bisect import bisect_right
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from prism.fixes.history import History
from prism.fixes.known import mark
from prism.fixes.written import Standing, bare
from prism.project.git import run_git
from prism.project.identity import by_path, find_root
from prism.project.instructions.loading import real
from prism.store import fixes
from prism.store.fixes import Choice, Past

_MOST_MOVES = 500
_GIT_SECONDS = 2

_Timeline = list[tuple[float, bool]]
"""From each time on, whether the line was there."""


class Exposure:
    def __init__(self, standing: Standing, choice: Choice | None, history: History) -> None:
        self._history, self._file, self._words = history, real(standing.file), standing.text.strip()
        self._timeline = cache(self._timeline_in)
        self._root = find_root(self._file.parent)
        is_cure = choice is not None and choice.by == "shell"
        self._is_users = is_cure or standing.file.is_relative_to(history.paths.claude)
        self._is_in_git = not self._is_users and (self._root / ".git").exists()
        is_dated = choice and choice.file == str(standing.file) and (choice.written or not self._is_in_git)
        self._chosen_at = choice.at.timestamp() if choice and is_dated else None
        first = self._chosen_at or next((at for at, _ in self._timeline(self._root)), None)
        self.since = datetime.fromtimestamp(first, UTC) if first else datetime.now(UTC)
        # Newer clients record what they loaded. A cure is no such line.
        self._recorded = set() if is_cure else fixes.marked(history.database, [mark("given", "")])
        self._given = fixes.marked(history.database, [mark("given", bare(self._words))]) if self._recorded else set()
        others = [each for each in history.paths.claude_folders if each != history.paths.claude and not is_cure]
        self._elsewhere = {id for folder in others for id in fixes.read_from(history.database, folder)}

    def had(self, session: Past) -> bool:
        if session.id in self._recorded:
            return session.id in self._given
        if self._is_users:
            is_here = session.id in self._history.own and session.id not in self._elsewhere
            return is_here and session.started_at > self.since
        if self._history.is_there(session.cwd):
            checkout = find_root(real(Path(session.cwd))) if self._is_in_git else self._root
        elif by_path(session.cwd).project == session.cwd and Path(session.cwd).is_relative_to(session.project):
            checkout = self._root
        else:
            return False  # a worktree that is gone
        timeline = self._timeline(checkout)
        passed = bisect_right(timeline, session.started_at.timestamp(), key=lambda each: each[0])
        return bool(passed) and timeline[passed - 1][1]

    def _timeline_in(self, checkout: Path) -> _Timeline:
        name = self._file.relative_to(self._root)
        commits = _in_commits(checkout, str(name), self._words)
        written_at = self._chosen_at if checkout == self._root else None
        is_committed = bool(commits) and commits[-1][1]
        if not (written_at or is_committed) and self._history.instructions.in_file(checkout / name, self._words):
            with suppress(OSError):
                written_at = (checkout / name).stat().st_mtime
        # A change that is not committed goes along from branch to branch.
        later = [each for each in commits if each[0] >= (written_at or 0)]
        first = next((number for number, (_, has) in enumerate(later) if has), len(later))
        return [*([(written_at, True)] if written_at else []), *later[first:]]


def _in_commits(checkout: Path, name: str, words: str) -> _Timeline:
    """Git's reflog says when each commit was checked out here, which may be long after it was made."""

    def git(*arguments: str) -> list[str]:
        return (run_git(checkout, *arguments, seconds=_GIT_SECONDS) or b"").decode(errors="replace").splitlines()

    moves = [line.split() for line in git("log", "-g", f"-{_MOST_MOVES}", "--date=unix", "--format=%H %gd", "HEAD")]
    commits, path = sorted({commit for commit, _ in moves}) or ["HEAD"], f":(literal){name}"
    having = {line.partition(":")[0] for line in git("grep", "-lF", "-e", words, *commits, "--", path)}
    timeline = [(float(at.removeprefix("HEAD@{").rstrip("}")), commit in having) for commit, at in reversed(moves)]
    if (oldest := moves[-1][0] if moves else "HEAD") in having:
        merged = git("log", "-1", "--first-parent", "--format=%ct", "-s", f"-S{words}", oldest, "--", path)
        timeline += [(float(at), True) for at in merged]
    return sorted(timeline, key=lambda each: each[0])
