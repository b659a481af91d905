"""The billed tokens of each API message in one thread, under a name that no other message has."""

import sys
from datetime import datetime

from msgspec import Struct

from prism.transcript.events import Usage
from prism.transcript.records import Message, Record, TokenCounts, parse_time

_MOST_TOKENS = 100_000_000
_MOST_REMEMBERED = 256
# The API's ids are long and random. A gateway may give a short one, and the same one every time.
_SHORTEST_UNIQUE_ID = 20


class _Seen(Struct, gc=False):
    key: str
    request: str | None
    context: int
    prompts: int
    results: int
    at: datetime | None
    given: list[Usage]
    counts: TokenCounts | None = None


class Meter:
    """One reply spans several records that repeat its usage. They share a `message_id`, and no other reply has it."""

    def __init__(self) -> None:
        self.prompts = 0
        self.results = 0
        """The thread counts both, since a new request can only follow one of them."""
        self._seen: dict[str, _Seen] = {}

    def read(self, record: Record, *, sub_agent: bool) -> list[Usage]:
        """Nothing where the record only repeats what was given."""
        if not isinstance(message := record.message, Message) or (whole := message.usage) is None:
            return []
        numbers = _numbers(whole)
        seen = self._recognise(record, message.id or "", sum(numbers) - numbers[1])
        if whole == seen.counts:
            return []
        seen.counts = whole
        # The whole leaves out what an advisor or a compaction used, and each part may have a model of its own.
        parts = whole.iterations if whole.iterations and len(whole.iterations) > 1 else [whole]
        main = next((part for part in parts if part.type in (None, "message")), parts[0])
        found = []
        for number, part in enumerate(parts):
            numbers, model = _numbers(part), part.model or message.model or ""
            if min(numbers) < 0 or not 0 < max(numbers) < _MOST_TOKENS:
                continue
            hour = (part.cache_creation and part.cache_creation.ephemeral_1h_input_tokens) or 0
            searches = (part is main and whole.server_tool_use and whole.server_tool_use.web_search_requests) or 0
            usage = Usage(
                seen.key if part is main or not seen.key else f"{seen.key}#{number}",
                sys.intern(model),
                *numbers,
                sub_agent=sub_agent or part is not main,
                cache_write_1h=max(0, min(hour, numbers[3])),
                fast=whole.speed == "fast" and model == message.model,
                at=seen.at,
                searches=max(0, min(searches, 10_000)),
                us_only=whole.inference_geo == "us",
            )
            found.append(usage)
        if found == seen.given:
            return []
        seen.given = found
        return found

    def _recognise(self, record: Record, name: str, context: int) -> _Seen:
        known = self._seen.pop(name, None)
        if known is None or self._is_another(known, record, context):
            unique = not name or (known is None and len(name) >= _SHORTEST_UNIQUE_ID)
            key = name if unique else f"{name}@{record.uuid or record.timestamp or self.prompts + self.results}"
            known = _Seen(key, record.request_id, context, self.prompts, self.results, parse_time(record.timestamp), [])
        self._seen[name] = known
        if len(self._seen) > _MOST_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return known

    def _is_another(self, known: _Seen, record: Record, context: int) -> bool:
        if known.request and record.request_id and len(known.request) >= _SHORTEST_UNIQUE_ID:
            return known.request != record.request_id
        if known.context and context and context != known.context:
            return (known.prompts, known.results) != (self.prompts, self.results)
        return known.prompts != self.prompts and "@" in known.key


def _numbers(counts: TokenCounts) -> tuple[int, int, int, int]:
    return (
        counts.input_tokens or 0,
        counts.output_tokens or 0,
        counts.cache_read_input_tokens or 0,
        counts.cache_creation_input_tokens or 0,
    )
