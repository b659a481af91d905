"""What Prism says unasked: that it is on, that a usage limit was hit, and that a known failure has struck again."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath

import msgspec

from prism.coach.muting import Muting
from prism.fixes import known as known_fixes
from prism.fixes.known import MUTE_CODE, KnownFix, KnownLimit
from prism.paths import Paths
from prism.private_files import write_atomically
from prism.project.identity import locate
from prism.text.clean import printable
from prism.text.days import local_minute
from prism.text.plural import plural
from prism.transcript.events import LimitHit
from prism.transcript.tail import Tail
from prism.views.limits import limit_name

_WEEK_SECONDS = 7 * 86400
_WINDOW_SECONDS = 5 * 3600
_TAIL_BYTES = 1 << 16


class _Said(msgspec.Struct):
    greeted: bool = False
    limit: float = 0
    """When the last limit that was named had been hit."""
    noticed: dict[str, float] = {}
    """When each fix was last named, in seconds since the epoch."""


class Notices:
    """Thread-safe. It reads only the worker's small file, its own, and the end of a transcript."""

    def __init__(self, paths: Paths, muting: Muting, clock: Callable[[], float] = time.time) -> None:
        self._paths, self._muting, self._clock = paths, muting, clock
        self._file = paths.state / "notices.json"
        self._lock = threading.Lock()
        self._said = _Said()
        self._heard: KnownLimit | None = None
        with suppress(OSError, UnicodeError, msgspec.DecodeError):
            self._said = msgspec.json.decode(self._file.read_bytes(), type=_Said)

    def greeting(self) -> str | None:
        """For the start of the first session and, if the past ones were still being read then, of one more."""
        with self._lock:
            found, is_first = known_fixes.take_opening(self._paths), not self._said.greeted
            if is_first:
                self._said.greeted = True
                self._save()
        if found:
            return printable(f"{'Prism is on.' if is_first else 'Prism:'} {found} See /prism:score.")
        if found is None and is_first:
            return "Prism is on, and is reading your past sessions. /prism:score shows what it finds; see /prism:help."
        return "Prism is on, and speaks only when it has something to say. See /prism:help." if is_first else None

    def session_ended(self, transcript: Path) -> None:
        """The next session may start before the worker has read this one."""
        hits = [event for event in Tail(transcript).read(_TAIL_BYTES) if isinstance(event, LimitHit)]
        # Only the worker can tell a retry from a new limit.
        if hits and hits[-1].at.timestamp() > self._said.limit + _WINDOW_SECONDS:
            self._heard = KnownLimit(hits[-1].at, hits[-1].kind)

    def limit(self, started: float) -> str | None:
        """Once for a usage limit of the last week, in a session that `started` after it."""
        known = known_fixes.read(self._paths)
        limits = [each for each in (known and known.limit, self._heard) if each]
        if not limits or self._muting.is_muted("limit"):
            return None
        limit = max(limits, key=lambda each: each.at)
        with self._lock:
            if not max(self._said.limit, self._clock() - _WEEK_SECONDS) < (at := limit.at.timestamp()) <= started:
                return None
            self._said.limit = at
            self._save()
        return (
            f"Prism: You hit {limit_name(limit.kind)} on {local_minute(limit.at).replace(' ', ' at ')}."
            " /prism:spend shows what was spent before it, and on what. [limit]"
        )

    def after_turn(self, signs: set[str], cwd: str) -> str | None:
        """The costliest open fix among a turn's failures that has not been named for a week."""
        if not signs or self._muting.is_muted(MUTE_CODE) or (known := known_fixes.read(self._paths)) is None:
            return None
        struck = [fix for fix in known.fixes if signs.intersection(fix.signs) and self._is_due(fix)]
        fix = next((fix for fix in struck if self._covers(fix, cwd)), None)
        with self._lock:
            if fix is None or not self._is_due(fix):
                return None
            now = self._clock()
            recent = {id: at for id, at in self._said.noticed.items() if abs(now - at) < _WEEK_SECONDS}
            self._said.noticed = recent | {fix.id: now}
            self._save()
        return printable(
            f"Prism: again, {fix.title} (in {fix.sessions} of {plural(fix.of, 'session')} so far)."
            f" {'A shell option would end it' if fix.is_cure else 'One line should prevent it'}:"
            f" /prism:fixes apply {fix.id} [{MUTE_CODE}]"
        )

    def _is_due(self, fix: KnownFix) -> bool:
        # A time far in the future is a clock that was wrong.
        return abs(self._clock() - self._said.noticed.get(fix.id, float("-inf"))) >= _WEEK_SECONDS

    def _covers(self, fix: KnownFix, cwd: str) -> bool:
        if not fix.project or PurePath(cwd) == PurePath(fix.project):
            return True
        place = locate(cwd)
        return place.project == fix.project or (not place.sure and PurePath(cwd).is_relative_to(fix.project))

    def _save(self) -> None:
        with suppress(OSError):  # on a full disk it is remembered until the daemon stops
            write_atomically(self._file, msgspec.json.encode(self._said))
