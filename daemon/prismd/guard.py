"""Credentials in prompts. One is held back where that is possible, and otherwise warned of, however late."""

import re
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from prism.limits import TRANSCRIPT_LINE_BYTES
from prism.paths import Paths
from prism.text.secrets import Secret, search
from prism.transcript.events import Prompt
from prism.transcript.tail import Tail
from prism.views.tip import late_credential_lines
from prismd.owed import Line, Owed
from prismd.wire import Payload

_SEARCH_SECONDS = 0.015
_ANSWER_LEAVES_SECONDS = 0.1
_SHORT = 10_000
# By then `hooks/late.py` has given up, and the prompt is in the transcript.
_NOTE_SECONDS = 35
_NOTE_LAGS_SECONDS = 20
_MOST_REMEMBERED = 1000
# The client gives a paste a new id each time.
_VARIES = re.compile(r'</?pasted_content id="[^"]*">|\[Image #\d+\]|\s+')


class Guard:
    """Thread-safe. Of a prompt or a credential it keeps only a hash, and that in memory."""

    def __init__(self, paths: Paths, owed: Owed) -> None:
        self._notes, self._owed = paths.state / "unchecked", owed
        self._held: dict[str, int] = {}
        self._reported: deque[int] = deque(maxlen=_MOST_REMEMBERED)
        self._late: deque[int] = deque(maxlen=_MOST_REMEMBERED)
        self._lock = threading.Lock()
        self._afterwards = ThreadPoolExecutor(1, "guard")

    def search_in_time(self, payload: Payload, text: str) -> Secret | None:
        """What can be found while the prompt waits. The rest of a long paste is searched afterwards."""
        found, whole = search(text) if len(text) <= _SHORT else search(text, _SEARCH_SECONDS)
        if not (found or whole):
            self.search_afterwards(payload, text)
        return found

    def holds(self, session_id: str, text: str, found: Secret | None) -> bool:
        """False for the very prompt that was held last."""
        before = self._held.pop(session_id, None)
        if found is None or before == (mark := hash(_VARIES.sub("", text))):
            return False
        self._held[session_id] = mark
        return True

    def release(self, session_id: str) -> None:
        self._held.pop(session_id, None)

    def is_first_copy(self, prompt: int) -> bool:
        """A prompt that got no answer in time may come twice: from its hook, and again from `hooks/late.py`."""
        return self._is_new(prompt, self._late)

    def _is_new(self, mark: int, seen: deque[int]) -> bool:
        with self._lock:
            is_new = mark not in seen
            seen.append(mark)
        return is_new

    def search_afterwards(self, payload: Payload, text: str, *, once: bool = False) -> None:
        """For a prompt that is sent. With `once`, a credential that a script sends again and again is reported once."""
        if len(text) <= _SHORT:
            self._search_whole(payload, text, once)
        else:
            self._afterwards.submit(time.sleep, _ANSWER_LEAVES_SECONDS)
            self._afterwards.submit(self._search_whole, payload, text, once)

    def _search_whole(self, payload: Payload, text: str, once: bool) -> None:
        if (found := search(text).found) is None:
            return
        if self._is_new(hash(text[found.start : found.end]), self._reported) or not once:
            self._owed.add(Line(payload.session_id, *late_credential_lines(found.kind, payload.cwd)))

    def tick(self) -> None:
        """Look in the transcripts for the prompts that never reached a daemon."""
        for note in self._notes.glob("*"):
            with suppress(FileNotFoundError):
                if abs(time.time() - (written := note.stat().st_mtime)) > _NOTE_SECONDS:
                    self._afterwards.submit(self._follow, note, written)

    def close(self) -> None:
        self._afterwards.shutdown()

    def _follow(self, note: Path, written: float) -> None:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            payload = msgspec.json.decode(note.read_bytes(), type=Payload)
            since = datetime.fromtimestamp(written - _NOTE_LAGS_SECONDS, UTC)
            for event in Tail(payload.transcript_path or "").read(2 * TRANSCRIPT_LINE_BYTES):
                if isinstance(event, Prompt) and (event.at or since) >= since:
                    self._search_whole(payload, event.text, once=True)
        note.unlink(missing_ok=True)
