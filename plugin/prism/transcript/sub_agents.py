"""What sub-agents did to the project. Older clients record that inside the main transcript."""

import json
from pathlib import Path

from msgspec.structs import replace

from prism.limits import FILE_BYTES
from prism.project.files import read_start
from prism.transcript.events import Check, Commit, Edit, Event, Examined, Examiner
from prism.transcript.records import Message, Record
from prism.transcript.tools import OpenCall, close_call, open_call

_MOST_OPEN_CALLS = 256


def type_of(transcript: Path) -> str:
    """Such as `Explore`. Empty where the client left no word of it beside the sub-agent's transcript."""
    try:
        return str(json.loads(read_start(transcript.with_suffix(".meta.json"), FILE_BYTES))["agentType"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def delegated(event: Event) -> Event:
    """A sub-agent's event, as the main thread has it."""
    return replace(event, via="sub_agent") if isinstance(event, Check) and not event.via else event


class InlineWork:
    """Feed it the sub-agents' records that a main transcript holds, in a side chain or a report of progress."""

    def __init__(self, examine: Examiner | None, conduct: bool) -> None:
        self._examine, self._conduct = examine, conduct
        self._calls: dict[str, OpenCall] = {}

    def feed(self, record: Record, cwd: str, agent: str | None) -> list[Event]:
        if not isinstance(record.message, Message) or not isinstance(record.message.content, list):
            return []
        events: list[Event] = []
        for block in record.message.content:
            if block.type == "tool_use":
                self._calls[block.id] = open_call(block, record.cwd or cwd, self._conduct)
                if len(self._calls) > _MOST_OPEN_CALLS:
                    del self._calls[next(iter(self._calls))]
            elif block.type == "tool_result" and (opened := self._calls.pop(block.tool_use_id, None)):
                events += close_call(opened, block, record, cwd, self._examine, agent or "inline")
        return [delegated(event) for event in events if isinstance(event, Edit | Check | Commit | Examined)]
