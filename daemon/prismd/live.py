"""The conversations in progress.

Prompts come from the hook, and all else from the transcript's tail. A prompt found there that the hook never brought
(before a restart or a resume, or while the daemon was away) is recalled, so that both roads lead to the same state.
"""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prism.coach import Conversation, Verdict
from prism.coach.manners import Manners
from prism.coach.projects import Projects
from prism.paths import Paths
from prism.transcript.events import Prompt
from prism.transcript.tail import Tail
from prismd.wire import Payload

_MOST_CONVERSATIONS = 200
_TAIL_BYTES_FOR_A_PROMPT = 1 << 20
_TAIL_BYTES_AT_LEISURE = 8 << 20


class Live:
    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self.scheduled: frozenset[str] = frozenset()
        """Prompts that the client will submit by itself, looking typed."""
        self.held: int | None = None
        """The hash of the prompt that was last held back for a credential."""
        self.lock = threading.Lock()
        self.tail: Tail | None = None
        self._coached: deque[int] = deque(maxlen=64)

    def coach(self, prompt: Prompt) -> Verdict:
        self._coached.append(_mark(prompt))
        return self.conversation.coach(prompt)

    def catch_up(self, max_bytes: int) -> None:
        for event in self.tail.read(max_bytes) if self.tail else ():
            if not isinstance(event, Prompt):
                self.conversation.observe(event)
            elif (mark := _mark(event)) in self._coached:
                self._coached.remove(mark)
            else:
                self.conversation.recall(event)


def _mark(prompt: Prompt) -> int:
    return hash("".join(prompt.text[:400].split())[:200])


class Conversations:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self.manners = Manners(paths.manners_file)
        self._projects = Projects()
        self._live: OrderedDict[str, Live] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._live)

    @contextmanager
    def open(self, payload: Payload, *, hurry: bool = False) -> Iterator[Live]:
        """The payload's conversation, up to date with its transcript, for this thread alone."""
        live = self._find(payload.session_id)
        with live.lock:
            if payload.cwd:
                live.conversation.project = self._projects.get(payload.cwd)
            if live.tail is None and (transcript := payload.transcript_path or self._look_for(payload.session_id)):
                live.tail = Tail(transcript)
            live.catch_up(_TAIL_BYTES_FOR_A_PROMPT if hurry else _TAIL_BYTES_AT_LEISURE)
            yield live

    def end(self, session_id: str) -> None:
        with self._lock:
            self._live.pop(session_id, None)

    def close(self) -> None:
        self._projects.close()

    def _find(self, session_id: str) -> Live:
        with self._lock:
            if session_id not in self._live:
                self._live[session_id] = Live(Conversation(manners=self.manners))
                if len(self._live) > _MOST_CONVERSATIONS:
                    self._live.popitem(last=False)
            self._live.move_to_end(session_id)
            return self._live[session_id]

    def _look_for(self, session_id: str) -> Path | None:
        """The display module knows a session's id, but not its file."""
        if not session_id.replace("-", "").isalnum():
            return None
        return next(self._paths.transcripts.glob(f"*/{session_id}.jsonl"), None)
