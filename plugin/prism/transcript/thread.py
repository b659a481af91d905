"""One thread's records as events."""

from msgspec.structs import replace

from prism.text.summaries import passed_tests
from prism.transcript.clip import clip
from prism.transcript.events import (
    Check,
    Compaction,
    Event,
    Examiner,
    Feature,
    Interrupt,
    Prompt,
    Reply,
    Setup,
    Source,
    ToolResult,
)
from prism.transcript.hooks import Hooks
from prism.transcript.limits import limit_hit
from prism.transcript.metering import Meter
from prism.transcript.prompts import INTERRUPT, between, typed_prompt
from prism.transcript.queue import Queue
from prism.transcript.records import Content, Detail, Message, Origin, Record, parse_time, text_of
from prism.transcript.setup import (
    feature_of_call,
    feature_of_command,
    feature_of_detail,
)
from prism.transcript.sub_agents import InlineWork
from prism.transcript.tools import OpenCall, close_call, open_call, ran_by_user

_REPLY_LENGTH = 4_000
_MOST_OPEN_CALLS = 256
_PEOPLE = ("", "human")
# The client's own commands whose argument is a request.
_REQUEST_COMMANDS = ("/plan", "/goal")


class Thread:
    """Feed it records in order. It remembers only what is still open, so it can follow a transcript for ever."""

    def __init__(
        self, examine: Examiner | None = None, *, sub_agent: str = "", inline_work: bool = True, conduct: bool = True
    ) -> None:
        """Without `inline_work`, what sub-agents did is left to be read from their own files."""
        self._inline = InlineWork(examine, conduct) if inline_work else None
        self._examine, self._sub_agent, self._conduct = examine, sub_agent, conduct
        self.hooks = Hooks()
        self._calls: dict[str, OpenCall] = {}
        self._queue = Queue()
        self._features: set[Feature] = set()
        self._meter = Meter()
        self._shell_input = ""
        self._left_plan_dialog = False
        self._events: list[Event] = []

    def feed(self, record: Record) -> list[Event]:
        events = self._events = []
        kind, message = record.type, record.message
        if record.is_sidechain and not self._sub_agent:
            self._usage(record, sub_agent=True)
            events += self._inline.feed(record, record.cwd or "", record.agent_id) if self._inline else []
        elif kind == "assistant" and isinstance(message, Message):
            self._assistant(record, message)
        elif kind == "user" and isinstance(message, Message):
            self._user(record, message.content)
        elif detail := record.attachment or record.data:
            self._detail(record, detail)
        elif kind == "queue-operation":
            self._queue.operate(record)
        elif record.subtype == "compact_boundary":
            events.append(Compaction())
        elif record.hook_infos or record.hook_errors:
            self._hook(record)
        return events

    def finish(self) -> list[Event]:
        self._events = []
        self._release_queued()
        return self._events

    def _assistant(self, record: Record, message: Message) -> None:
        if message.model == "<synthetic>":  # the client's own notice, such as an API error
            self._events += limit_hit(record, text_of(message.content), parse_time(record.timestamp))
            return
        if self._queue.removed:
            self._release_queued(record.timestamp or "")
        self._left_plan_dialog = False
        if isinstance(message.content, str):
            self._events.append(self._reply(message.content))
        else:
            for block in message.content or ():
                if block.type == "tool_use":
                    opened = self._calls[block.id] = open_call(block, record.cwd or "", self._conduct)
                    if len(self._calls) > _MOST_OPEN_CALLS:
                        del self._calls[next(iter(self._calls))]
                    self._events.append(opened.call)
                    self._uses(feature_of_call(opened.call))
                elif block.text and not block.text.isspace():
                    self._events.append(self._reply(block.text))
        self._usage(record, sub_agent=bool(self._sub_agent))

    def _reply(self, text: str) -> Reply:
        return Reply(clip(text, _REPLY_LENGTH) if self._conduct and not self._sub_agent else "")

    def _usage(self, record: Record, *, sub_agent: bool) -> None:
        self._events += self._meter.read(record, sub_agent=sub_agent)

    def _user(self, record: Record, content: Content) -> None:
        if isinstance(content, list) and (results := [block for block in content if block.type == "tool_result"]):
            self._meter.results += 1
            for block in results:
                if opened := self._calls.pop(block.tool_use_id, None):
                    events = close_call(opened, block, record, record.cwd or "", self._examine, self._sub_agent)
                    self._events += events
                    self._left_plan_dialog = opened.call.action == "plan" and events[0] != ToolResult(opened.call)
            return
        self._meter.prompts += 1
        if self._sub_agent or record.is_meta or record.is_compact_summary:
            return
        text = text_of(content).lstrip()
        if text.startswith(INTERRUPT):
            if not self._left_plan_dialog:
                self._events.append(Interrupt())
        elif text.startswith(("<command-name>", "<command-message>")):
            self._command(record, text)
        elif text.startswith("<bash-input>"):
            self._shell_input = between(text, "bash-input")
        elif text.startswith(("<bash-stdout>", "<bash-stderr>")):
            self._events += ran_by_user(self._shell_input, text, record.cwd or "")
            self._shell_input = ""
        elif _by_person(record.origin):
            self._queue.recorded(text)
            self._release_queued()
            self._prompt(record, content, "plan" if record.plan_content else None)

    def _command(self, record: Record, text: str) -> None:
        name, arguments = "/" + between(text, "command-name").lstrip("/"), between(text, "command-args")
        # The client puts the message first for a command that goes to the model, and the name first for its own.
        for_model = text.startswith("<command-message>")
        if name == "/clear":
            self._events.append(Compaction(cleared=True))
        elif not name.startswith("/prism:") and (for_model or (name in _REQUEST_COMMANDS and arguments)):
            self._prompt(record, f"{name} {arguments}", "command")
        if not name.startswith("/prism:"):
            self._uses(feature_of_command(name, for_model=for_model))

    def _detail(self, record: Record, detail: Detail) -> None:
        if detail.type == "queued_command":
            if self._queue.was_released(text_of(detail.prompt)):
                return
            self._queue.recorded(text_of(detail.prompt))
            if detail.command_mode in (None, "prompt") and _by_person(detail.origin) and not detail.is_meta:
                self._prompt(record, detail.prompt, "queued")
        elif isinstance(detail.message, Record):
            self._usage(detail.message, sub_agent=True)
            self._events += self._inline.feed(detail.message, record.cwd or "", detail.agent_id) if self._inline else []
        else:
            self._uses(feature_of_detail(detail))
            self._hook(record)

    def _hook(self, record: Record) -> None:
        events = self.hooks.feed(record)
        self._uses("hooks" if self.hooks.any_ran else None)
        self._events += events

    def _release_queued(self, until: str | None = None) -> None:
        for row in self._queue.release(until):
            if not text_of(row.content).startswith("/"):
                self._prompt(row, row.content, "queued")

    def _prompt(self, record: Record, content: Content, source: Source | None) -> None:
        text = text_of(content)
        images = sum(block.type == "image" for block in content) if isinstance(content, list) else 0
        prompt = typed_prompt(text) if text or not images else Prompt(text="[Image #1]")
        if prompt is None or self._sub_agent or prompt.text.startswith("/prism:"):
            return
        source = source or prompt.source
        at, images = parse_time(record.timestamp), max(images, prompt.images)
        self._events.append(replace(prompt, uuid=record.uuid or "", at=at, source=source, images=images))
        if self._conduct and source in ("typed", "queued") and passed_tests(prompt.text):
            self._events.append(Check("test", "the tests in the pasted log", True, by_user=True))
        self._uses("plan_mode" if source == "plan" or record.permission_mode == "plan" else None)

    def _uses(self, feature: Feature | None) -> None:
        if feature and feature not in self._features:
            self._features.add(feature)
            self._events.append(Setup(feature))


def _by_person(origin: Origin | str | None) -> bool:
    return (origin.kind if isinstance(origin, Origin) else origin or "") in _PEOPLE
