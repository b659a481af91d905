"""A transcript file as a session, in one pass and in memory that does not grow with its text."""

from collections import deque
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from enum import Flag
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from prism.errors import InputError
from prism.text.failures import blames_something_else
from prism.transcript import sub_agents
from prism.transcript.clip import clip
from prism.transcript.events import (
    Check,
    Commit,
    Disowned,
    Edit,
    Event,
    Examined,
    Examiner,
    Feature,
    LimitHit,
    Prompt,
    Reply,
    Setup,
    Usage,
)
from prism.transcript.extensions import Extensions
from prism.transcript.filling import Filling
from prism.transcript.records import Record, parse_line, parse_time, read_lines
from prism.transcript.session import Session, Turn
from prism.transcript.thread import Thread

# Characters kept of one prompt, of all prompts and replies together, and of each once those are used up.
_PROMPT_LENGTH = 100_000
_TEXT_BUDGET = 8_000_000
_SHORT_LENGTH = 200
_MOST_FOREIGN_LINES = 1_000
_MOST_SHARED = 4_096
_MOST_REMEMBERED = 75_000


class Wanted(Flag):
    """What a caller needs beside the prompts, calls, edits and usage. Each takes a good part of the time."""

    ACCOUNT = 1
    """What filled the context, and the extensions that were offered and used."""
    CONDUCT = 2
    """The agent's words, its checks and commits, and whether an edit changed any logic."""
    ALL = ACCOUNT | CONDUCT


def read_session(path: Path | str, examine: Examiner | None = None, wanted: Wanted = Wanted.ALL) -> Session | None:
    """None where the file holds no request. Raises `InputError` where it cannot be read as a transcript."""
    path = Path(path)
    try:
        if not path.is_file():
            raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
        return _read(path, examine, wanted)
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}.") from error


def sub_agent_files(path: Path) -> list[Path]:
    return sorted(file for file in (path.parent / path.stem / "subagents").rglob("*.jsonl") if file.is_file())


def _read(path: Path, examine: Examiner | None, wanted: Wanted) -> Session | None:
    folders: dict[str, None] = {}
    delegated_folders: dict[str, None] = {}
    repository = worktree_of = given = None
    filling, extensions = Filling(), Extensions()
    account, new_thread = Wanted.ACCOUNT in wanted, partial(Thread, examine, conduct=Wanted.CONDUCT in wanted)
    timed = _sub_agent_events(path, delegated_folders, new_thread, filling, extensions)
    delegated = deque(sorted(timed, key=lambda each: each[0]))
    thread, turns = new_thread(inline_work=not delegated), _Turns()
    first = last = None
    seen: set[int] = set()
    records = _Records(path)
    for record in records:
        if record.cwd not in folders:
            _note_folder(record, folders)
        repository = repository or record.pr_repository
        worktree_of = worktree_of or (record.worktree_session and record.worktree_session.original_cwd)
        if given is None and record.attachment:
            given = _given(record)
        if record.message is not None and record.uuid:
            # Some clients write their history again on resuming or compacting.
            if (key := hash(record.uuid)) in seen:
                continue
            if len(seen) < _MOST_REMEMBERED:
                seen.add(key)
        while delegated and delegated[0][0] <= (record.timestamp or ""):
            turns.add(delegated.popleft()[1], record)
        for event in (events := thread.feed(record)):
            turns.add(event, record)
        if account:
            filling.feed(record, events)
            extensions.feed(record)
        if record.message is not None and not record.is_sidechain:
            first, last = first or record, record
    if records.skipped and not records.any_known:
        raise InputError(f"{path} is not a Claude Code transcript: no line is one of its JSON records, in UTF-8.")
    for event in [*thread.finish(), *(event for _, event in delegated)]:
        turns.add(event, Record())
    if not (found := turns.finish()):
        return None

    first, last = first or Record(), last or Record()
    times = [parse_time(first.timestamp), parse_time(last.timestamp), *(turn.prompt.at for turn in found)]
    known = [time for time in times if time] or [datetime.fromtimestamp(path.stat().st_mtime, UTC)]
    return Session(
        # A fork may keep its parent's id on the records that it copied.
        id=last.session_id or first.session_id or path.stem,
        cwd=first.cwd or last.cwd or "",
        started=min(known),
        ended=max(known),
        turns=found,
        usage=turns.usage,
        opening=tuple(turns.events[0]),
        features=frozenset(each for each in turns.features if each != "hooks" or thread.hooks.any_sound),
        branch=last.git_branch or "",
        entrypoint=last.entrypoint or "",
        skipped_lines=records.skipped,
        folders=tuple(folders | delegated_folders),
        repository=(repository or "")[:200],
        worktree_of=worktree_of or "",
        client=(last.version or "")[:40],
        given=given,
        steps=filling.steps,
        unrecorded_agents=filling.unrecorded_agents,
        offered=extensions.given,
        used=frozenset(extensions.used),
    )


def _given(record: Record) -> str | None:
    detail = record.attachment
    if record.is_sidechain or not (detail and detail.type == "instructions" and isinstance(detail.files, list)):
        return None
    return "\n".join(str(file.get("content", "")) for file in detail.files if isinstance(file, dict))[:_PROMPT_LENGTH]


def _note_folder(record: Record, folders: dict[str, None]) -> None:
    if record.cwd and len(folders) < _MOST_SHARED:
        folders[record.cwd] = None


class _Records:
    """A file's records, and a count of the lines that gave none. A half-written last line is not counted."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.any_known = False
        self.skipped = 0

    def __iter__(self) -> Iterator[Record]:
        with self._path.open("rb", buffering=1 << 16) as stream:
            for line in read_lines(stream):
                if (records := parse_line(line)) and records[0].type:
                    self.any_known = True
                    yield from records
                elif line.strip(b"\xef\xbb\xbf\x00 \t\r\n"):
                    self.skipped += line.endswith(b"\n") or not line.startswith(b'{"')
                    if self.skipped > _MOST_FOREIGN_LINES and not self.any_known:
                        return


def _sub_agent_events(
    path: Path, folders: dict[str, None], new_thread: Callable[..., Thread], filling: Filling, extensions: Extensions
) -> Iterator[tuple[str, Event]]:
    """What sub-agents spent and did to the project, each with its time, to be merged into the main thread."""
    for file in sub_agent_files(path):
        thread, kind = new_thread(sub_agent=file.stem), sub_agents.type_of(file)
        for record in _Records(file):
            _note_folder(record, folders)
            extensions.note_uses(record)
            for event in thread.feed(record):
                if isinstance(event, Usage):
                    filling.delegate(event, kind, file.stem)
                if isinstance(event, Usage | Edit | Check | Commit | Examined | LimitHit):
                    yield record.timestamp or "", sub_agents.delegated(event)


class _Turns:
    """Events sorted into turns. Index 0 of each list is for what comes before the first prompt."""

    def __init__(self) -> None:
        self.usage: dict[str, Usage] = {}
        self.features: set[Feature] = set()
        self.events: list[list[Event]] = [[]]
        self._messages: list[list[str]] = [[]]
        self._prompts: list[Prompt] = []
        self._after: dict[str, int] = {}
        self._standing: list[int] = []
        self._replies: list[tuple[int, int]] = []
        # The same few files and commands come up thousands of times, and one copy serves them all.
        self._shared: dict[Event, Event] = {}
        self._room = _TEXT_BUDGET

    def add(self, event: Event, record: Record) -> None:
        if isinstance(event, Usage):
            self._spend(event)
        elif isinstance(event, Prompt):
            self._begin(event, record)
        elif isinstance(event, Reply):
            self._reply(event)
            if event.text and blames_something_else(event.text):
                self.events[-1].append(Disowned())
        elif isinstance(event, Examined):
            self.events[-1].append(event)
        else:
            if len(self._shared) > _MOST_SHARED:
                self._shared.clear()
            self.events[-1].append(self._shared.setdefault(event, event))
            if isinstance(event, Setup):
                self.features.add(event.feature)

    def finish(self) -> tuple[Turn, ...]:
        standing = set(self._standing)
        turns = []
        for number, prompt in enumerate(self._prompts, 1):
            messages = self._messages[0] + self._messages[1] if number == 1 else self._messages[number]
            usage = tuple([self.usage[message] for message in messages])
            turns.append(Turn(number, prompt, tuple(self.events[number]), usage, number not in standing))
        return tuple(turns)

    def _spend(self, usage: Usage) -> None:
        """The records of one message repeat its usage as it grows: the largest is the whole."""
        if not usage.message_id:
            prompt = self._prompts[-1].uuid if self._prompts else ""
            usage = replace(usage, message_id=f"{prompt}-{len(self.usage)}")
        known = self.usage.get(usage.message_id)
        if known is None:
            self._messages[-1].append(usage.message_id)
            if not usage.sub_agent:
                self.events[-1].append(usage)
        if known is None or (usage.output, usage.context) >= (known.output, known.context):
            self.usage[usage.message_id] = usage

    def _reply(self, reply: Reply) -> None:
        events = self.events[-1]
        if len(self._replies) == 2:
            at, length = self._replies.pop()
            del events[at]
            self._room += length
        text = self._fit(reply.text)
        self._replies.append((len(events), len(text)))
        events.append(Reply(text))

    def _begin(self, prompt: Prompt, record: Record) -> None:
        self._prompts.append(replace(prompt, text=self._fit(prompt.text)))
        self.events.append([])
        self._messages.append([])
        self._replies.clear()
        number = len(self._prompts)
        if record.parent_uuid and record.uuid == prompt.uuid:
            # A second prompt after the same record: the developer rewound to there.
            rewound_to = self._after.get(record.parent_uuid, number)
            while self._standing and self._standing[-1] >= rewound_to:
                self._standing.pop()
            self._after[record.parent_uuid] = number
        self._standing.append(number)

    def _fit(self, text: str) -> str:
        text = clip(text, _PROMPT_LENGTH if self._room > 0 else _SHORT_LENGTH)
        self._room -= len(text)
        return text
