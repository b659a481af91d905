"""The line for a large conversation that is resumed with its cache gone."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from prism.project.instructions.settings import ClientSettings
from prism.text.prices import LONG_SECONDS, SHORT_SECONDS
from prism.transcript.events import Compaction, Usage
from prism.transcript.tail import Tail
from prism.views.fresh import resume_line
from prismd.wire import Payload

_LARGE = 100_000
_TAIL_BYTES = 1 << 19


class _Left(NamedTuple):
    tokens: int
    idle_seconds: float
    is_expired: bool


def line_on_resuming(payload: Payload, claude: Path) -> str | None:
    told = _as_told(payload)
    if payload.source != "resume" or not (left := told or _as_recorded(payload.transcript_path)):
        return None
    if not left.is_expired or left.tokens < _LARGE:
        return None
    # A client that knows the cache's state is new enough to ask by itself.
    if told and left.idle_seconds > LONG_SECONDS and ClientSettings(Path("/"), claude).asks_before_resuming:
        return None
    return resume_line(left.tokens, payload.estimated_cache_write_usd)


def _as_told(payload: Payload) -> _Left | None:
    if payload.prompt_cache_likely_expired is None:
        return None
    return _Left(
        payload.context_tokens or 0, payload.seconds_since_last_response or 0, payload.prompt_cache_likely_expired
    )


def _as_recorded(transcript: str | None) -> _Left | None:
    last, lifetime = None, LONG_SECONDS
    for event in Tail(transcript).read(_TAIL_BYTES) if transcript else ():
        if isinstance(event, Compaction):
            last = None
        elif isinstance(event, Usage) and not event.sub_agent:
            last = event
            if event.cache_write:
                lifetime = LONG_SECONDS if event.cache_write_1h else SHORT_SECONDS
    if not (last and last.at and last.cache_read + last.cache_write):
        return None
    idle = (datetime.now(UTC) - last.at).total_seconds()
    return _Left(last.context, idle, idle > lifetime)
