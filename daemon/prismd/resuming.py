"""The line for a large conversation that is resumed with its cache gone."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from prism.project.instructions.settings import ClientSettings
from prism.transcript.events import Compaction, Usage
from prism.transcript.tail import Tail
from prism.views.fresh import resume_line
from prismd.wire import Payload

_LARGE = 100_000
_FIVE_MINUTES, _HOUR = 300, 3600
_TAIL_BYTES = 1 << 19


class _Left(NamedTuple):
    tokens: int
    idle_seconds: float
    is_expired: bool


def line_on_resuming(payload: Payload, claude: Path) -> str | None:
    if payload.source != "resume" or not (left := _as_told(payload) or _as_recorded(payload.transcript_path)):
        return None
    if not left.is_expired or left.tokens < _LARGE:
        return None
    # A client that knows the cache's state is new enough to ask by itself.
    if _as_told(payload) and left.idle_seconds > _HOUR and ClientSettings(Path("/"), claude).asks_before_resuming:
        return None
    return resume_line(left.tokens, payload.estimated_cache_write_usd)


def _as_told(payload: Payload) -> _Left | None:
    if payload.prompt_cache_likely_expired is None:
        return None
    return _Left(
        payload.context_tokens or 0, payload.seconds_since_last_response or 0, payload.prompt_cache_likely_expired
    )


def _as_recorded(transcript: str | None) -> _Left | None:
    last, lifetime = None, _HOUR
    for event in Tail(transcript).read(_TAIL_BYTES) if transcript else ():
        if isinstance(event, Compaction):
            last = None
        elif isinstance(event, Usage) and not event.sub_agent:
            last, lifetime = event, _FIVE_MINUTES if event.cache_write and not event.cache_write_1h else lifetime
            lifetime = _HOUR if event.cache_write_1h else lifetime
    if not (last and last.at and last.cache_read + last.cache_write):
        return None
    idle = (datetime.now(UTC) - last.at).total_seconds()
    return _Left(last.context, idle, idle > lifetime)
