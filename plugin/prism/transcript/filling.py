"""What went into the context between one request and the next, each thing with its size as its length suggests."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from prism.transcript.events import Compaction, Event, Prompt, ToolCall, Usage
from prism.transcript.invocations import invocations
from prism.transcript.prompts import between
from prism.transcript.records import Block, Content, Detail, Message, Record, ToolInput, content_of, text_of

Cause = Literal["start", "files", "commands", "other_tools", "agent", "prompts", "sub_agents", "cache_lost", "other"]
CARRIED: tuple[Cause, ...] = ("files", "commands", "other_tools", "agent", "prompts")
"""What piles up in a context, until a compaction takes it out."""
Restart = Literal["", "auto", "manual"]
Thing = tuple[Cause, str]

OUTPUT: Thing = ("agent", "its replies, thinking and edits")
TYPED: Thing = ("prompts", "what you typed or pasted")
PLANS: Thing = ("prompts", "plans")
UNNAMED_COMMAND: Thing = ("commands", "other commands")
REQUESTS, REPORTS = "requests of {}sub-agents", "reports of {}sub-agents"
UNNAMED_AGENT: Thing = ("sub_agents", REQUESTS.format(""))
_UNNAMED_REPORT: Thing = ("sub_agents", REPORTS.format(""))
REMINDERS: Thing = ("other", "Claude Code's own reminders")
_ATTACHED: dict[str, Thing] = {
    "edited_text_file": ("other", "notices of files that changed on disk"),
    "nested_memory": ("other", "instruction files loaded along the way"),
    "hook_additional_context": ("other", "what hooks told the model"),
    "hook_success": ("other", "what hooks told the model"),
}
MISSES = {
    "tools_changed": "after a change of tools",
    "system_changed": "after a change of system prompt",
    "messages_changed": "after earlier messages were changed",
}
_FOR_THE_USER_ALONE = ("hook_system_message", "hook_non_blocking_error", "hook_cancelled")

_BYTES_A_TOKEN = 2.65
_PROSE_BYTES_A_TOKEN = 3.5
_IMAGE_TOKENS = 1_500
_FRAME_TOKENS = 15
_PRELIMINARY = frozenset({"cd", "pushd", "echo", "printf", "export", "set", "unset", "source", ".", "sleep", "pwd"})
_PROGRAM = re.compile(r"[\w.+-]{1,40}(?: [\w.:-]{1,40})*", re.ASCII)
_AGENT_ID = re.compile(rb'"agentId": ?"(\w{1,64})"')
_MOST_CALLS = 4_096


class Added(Struct, frozen=True, gc=False):
    thing: Thing
    tokens: int
    is_new: bool = True
    """False for the second part of something, such as the body that follows a command."""


class Step(Struct, gc=False):
    added: tuple[Added, ...] = ()
    restart: Restart = ""
    """A compaction came just before, and whether the client began it."""
    written: int = 0
    """The tokens that the message's own text suggests. Older clients record far too few as its output."""
    agent: Thing | None = None
    """The sub-agent whose message it is."""
    miss: str = ""
    """Why the API says that the cache was missed, such as `tools_changed`."""


class Filling:
    """Feed it the main thread's records, each with the events that it gave."""

    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}
        self._added: list[Added] = []
        self._restart: Restart = ""
        self._calls: dict[str, Thing] = {}
        self._awaits_body: Thing | None = None
        self._latest = Step()
        self._kinds: dict[Thing, str] = {}
        self._started = 0
        self._recorded: set[str] = set()

    @property
    def unrecorded_agents(self) -> int:
        """How many sub-agents were started whose own requests are nowhere to be found."""
        return max(0, self._started - len(self._recorded))

    def delegate(self, usage: Usage, kind: str, agent: str) -> None:
        self.steps[usage.message_id] = Step(
            agent=("sub_agents", REQUESTS.format(f"{kind} ")) if kind else UNNAMED_AGENT
        )
        self._recorded.add(agent)

    def feed(self, record: Record, events: Sequence[Event]) -> None:
        for event in events:
            if type(event) is Usage and event.message_id not in self.steps:
                self._begin(event, record)
            elif type(event) is Compaction:
                is_automatic = record.compact_metadata and record.compact_metadata.trigger == "auto"
                self._added, self._restart = [], "auto" if is_automatic else "manual"
        if record.is_sidechain or record.is_compact_summary:
            return
        if record.attachment:
            self._attach(record.attachment, events)
        elif not isinstance(message := record.message, Message):
            return
        elif record.type == "user":
            self._user(record, message.content, events)
        elif record.type == "assistant" and isinstance(message.content, list) and message.model != "<synthetic>":
            self._assistant(message.content, events)

    def _begin(self, usage: Usage, record: Record) -> None:
        if usage.sub_agent:
            kind = self._kinds.get(self._calls.get(record.parent_call or "", REMINDERS), "")
            self.delegate(usage, kind, record.parent_call or record.agent_id or "")
        elif usage.context:
            self._latest = self.steps[usage.message_id] = Step(tuple(self._added), self._restart, miss=_miss(record))
            self._added, self._restart, self._awaits_body = [], "", None

    def _assistant(self, blocks: list[Block], events: Sequence[Event]) -> None:
        self._latest.written += round(sum(map(_written_bytes, blocks)) / _PROSE_BYTES_A_TOKEN)
        calls = [event for event in events if type(event) is ToolCall]
        for block, call in zip([each for each in blocks if calls and each.type == "tool_use"], calls, strict=False):
            thing = self._calls[block.id] = _thing_of(call)
            if call.action == "agent":
                self._kinds[thing] = _kind_of(call)
            while len(self._calls) > _MOST_CALLS:
                del self._calls[next(iter(self._calls))]

    def _user(self, record: Record, content: Content, events: Sequence[Event]) -> None:
        if isinstance(content, list) and (results := [each for each in content if each.type == "tool_result"]):
            for block in results:
                thing = self._calls.get(block.tool_use_id, REMINDERS)
                self._added.append(Added(thing, _result_tokens(block)))
                self._started += thing[0] == "sub_agents" and not block.is_error
                if thing[0] == "sub_agents" and (found := _AGENT_ID.search(record.tool_use_result)):
                    self._calls[found[1].decode()] = thing
                self._awaits_body = thing if thing[0] == "prompts" else self._awaits_body
        elif record.is_meta:
            self._added.append(Added(self._awaits_body or REMINDERS, _tokens(content), is_new=False))
        else:
            self._said(content, events)

    def _said(self, content: Content, events: Sequence[Event]) -> None:
        text = text_of(content)[:1_000].lstrip()
        prompt = next((event for event in reversed(events) if isinstance(event, Prompt)), None)
        thing: Thing
        if prompt and prompt.source == "command":
            thing = self._awaits_body = ("prompts", prompt.text.split()[0])
        elif prompt:
            thing, self._awaits_body = PLANS if prompt.source == "plan" else TYPED, None
        elif text.startswith("<task-notification"):
            sender = _UNNAMED_REPORT if between(text, "summary").startswith("Agent") else REMINDERS
            thing = self._calls.get(between(text, "task-id")) or self._calls.get(between(text, "tool-use-id"), sender)
        else:
            thing = UNNAMED_COMMAND if text.startswith("<bash-") else REMINDERS
        self._added.append(Added(thing, _tokens(content), is_new=prompt is not None))

    def _attach(self, detail: Detail, events: Sequence[Event]) -> None:
        if detail.type == "queued_command":
            return self._said(detail.prompt, events)
        lists = (detail.added_lines, detail.added_blocks)
        size = len(detail.content) + len(detail.snippet) + len(detail.text) + sum(len(str(x)) for x in lists if x)
        if size > len('""') and detail.type not in _FOR_THE_USER_ALONE:
            is_file = detail.type == "file" and isinstance(detail.filename, str)
            thing: Thing = ("files", detail.filename) if is_file else _ATTACHED.get(detail.type, REMINDERS)
            self._added.append(Added(thing, _FRAME_TOKENS + round(size / _PROSE_BYTES_A_TOKEN)))
        return None


def _thing_of(call: ToolCall) -> Thing:
    if call.action == "read" and call.target:
        return "files", call.target
    if call.action == "shell":
        return _program(call.target.partition("\n…\n")[0])
    if call.action == "agent":
        return "sub_agents", REPORTS.format(f"{_kind_of(call)} ")
    if call.action == "skill" and call.target.strip("/ "):
        return "prompts", f"/{call.target.strip('/ ').split()[0]}"
    return PLANS if call.action == "plan" else ("other_tools", call.name)


def _kind_of(call: ToolCall) -> str:
    return call.name if call.name == "Workflow" else call.target.partition(": ")[0]


def _miss(record: Record) -> str:
    diagnostics = record.message.diagnostics if isinstance(record.message, Message) else None
    reason = diagnostics and diagnostics.cache_miss_reason
    return found if isinstance(reason, dict) and (found := str(reason.get("type"))) in MISSES else ""


def _program(command: str) -> Thing:
    """A line of several counts for the first that does any work."""
    title = next((each.title for each in invocations(command) if each.name not in _PRELIMINARY), "")
    return ("commands", title) if _PROGRAM.fullmatch(title) else UNNAMED_COMMAND


def _written_bytes(block: Block) -> int:
    if not isinstance(given := block.input, ToolInput):
        return len(block.text or "") + len(block.thinking)
    texts = (given.command, given.file_path, given.plan, given.description)
    raw = len(given.content) + len(given.old_string) + len(given.new_string) + len(given.prompt)
    return raw + sum(len(each) for each in texts if isinstance(each, str)) + 10 * _FRAME_TOKENS


def _result_tokens(block: Block) -> int:
    # Only a list of blocks can hold an image, whose length says nothing of its tokens.
    if bytes(memoryview(block.content)[:1]) == b"[":
        return _tokens(content_of(block), _BYTES_A_TOKEN)
    return _FRAME_TOKENS + round(len(block.content) / _BYTES_A_TOKEN)


def _tokens(content: Content, bytes_a_token: float = _PROSE_BYTES_A_TOKEN) -> int:
    others = sum(block.type != "text" for block in content) if isinstance(content, list) else 0
    return _FRAME_TOKENS + round(len(text_of(content).encode()) / bytes_a_token) + others * _IMAGE_TOKENS
