"""The conversations in progress.

Prompts come from the hook, and all else from the transcript's tail. A prompt found there that the hook never brought
(before a restart or a resume, or while the daemon was away) is recalled, so that both roads lead to the same state.
"""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prism.coach.conversation import Conversation
from prism.coach.muting import Muting
from prism.coach.verdict import Verdict
from prism.fixes import known
from prism.fixes.failures.detection import failures_in
from prism.fixes.known import digest
from prism.paths import Paths
from prism.transcript.events import Event, Examined, Finished, Prompt
from prism.transcript.tail import Tail
from prismd.current import CurrentSettings
from prismd.indexes import open_projects
from prismd.wire import Payload

_MOST_CONVERSATIONS = 200
_TAIL_BYTES_FOR_A_PROMPT = 1 << 20
_FIRST_TAIL_BYTES_FOR_A_PROMPT = 1 << 17
_TAIL_BYTES_AT_LEISURE = 8 << 20


class _Failed(Examined, frozen=True):
    signs: tuple[str, ...]


def examine(finished: Finished) -> _Failed | None:
    return _Failed(tuple(digest(each.key) for each in found)) if (found := failures_in(finished)) else None


class Live:
    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.scheduled: frozenset[str] = frozenset()
        """Prompts that the client will submit by itself, looking typed."""
        self.lock = threading.Lock()
        self.opened = time.time()
        self.tail: Tail | None = None
        self.signs: deque[str] = deque(maxlen=200)
        """Of the calls that failed in this turn."""
        self._coached: deque[int] = deque(maxlen=64)

    def answer(self, prompt: Prompt, seconds: float, *, scored: bool) -> Verdict:
        self._coached.append(_mark(prompt))
        return self.conversation.answer(prompt, seconds, scored=scored)

    def catch_up(self, max_bytes: int, seconds: float | None) -> None:
        """With `seconds`, someone is waiting, and the model gets no longer than that."""
        self.conversation.settle(seconds)
        if self.tail is None:
            return
        events = self.tail.read(max_bytes)
        if self.tail.skipped:
            self.conversation.lose_track()
        for event in events:
            if isinstance(event, _Failed):
                self.signs += event.signs
            elif isinstance(event, Prompt) and event.source != "queued":
                self.signs.clear()
        self.conversation.recover([event for event in events if not self._was_coached(event)], seconds)

    def _was_coached(self, event: Event) -> bool:
        if not isinstance(event, Prompt) or (mark := _mark(event)) not in self._coached:
            return False
        self._coached.remove(mark)
        return True


def _mark(prompt: Prompt) -> int:
    return hash("".join(prompt.text[:400].split())[:200])


class Conversations:
    def __init__(self, paths: Paths, settings: CurrentSettings) -> None:
        self._paths, self._settings = paths, settings
        self.muting = Muting(paths.muting_file)
        self.projects = open_projects(paths, settings)
        self._live: OrderedDict[str, Live] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._live)

    @contextmanager
    def open(self, payload: Payload, *, hurry: bool = False) -> Iterator[Live]:
        """The payload's conversation, up to date with its transcript, for this thread alone."""
        live = self._find(payload.session_id)
        settings = self._settings.if_sound()
        with live.lock:
            live.conversation.use_model = bool(settings and settings.coach_model)
            if payload.cwd:
                live.conversation.project = self.projects.get(payload.cwd)
            for_a_prompt = _TAIL_BYTES_FOR_A_PROMPT if live.tail else _FIRST_TAIL_BYTES_FOR_A_PROMPT
            if live.tail is None and (transcript := self.transcript_of(payload)):
                live.tail = Tail(transcript, examine)
            if hurry:
                live.catch_up(for_a_prompt, settings.coach_model_wait_ms / 1000 / 2 if settings else 0)
            else:
                live.conversation.read_rates = found.read_rates if (found := known.read(self._paths)) else {}
                live.catch_up(_TAIL_BYTES_AT_LEISURE, None)
            yield live

    def is_scheduled(self, session_id: str, text: str) -> bool:
        return (live := self._live.get(session_id)) is not None and text in live.scheduled

    def end(self, session_id: str) -> None:
        with self._lock:
            self._live.pop(session_id, None)

    def close(self) -> None:
        self.projects.close()

    def _find(self, session_id: str) -> Live:
        with self._lock:
            if session_id not in self._live:
                self._live[session_id] = Live(Conversation(muting=self.muting))
                if len(self._live) > _MOST_CONVERSATIONS:
                    self._live.popitem(last=False)
            self._live.move_to_end(session_id)
            return self._live[session_id]

    def transcript_of(self, payload: Payload) -> Path | None:
        """The display module knows a session's id, but not its file."""
        if payload.transcript_path:
            return Path(payload.transcript_path)
        if not (session_id := payload.session_id).replace("-", "").isalnum():
            return None
        folders = self._paths.transcript_folders
        return next((file for folder in folders for file in folder.glob(f"*/{session_id}.jsonl")), None)
