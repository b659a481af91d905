"""A session's own requests, run again under another of Claude Code's settings.

Each replay gives what the session would have cost above what it did, and is run twice to give a range.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from prism.project.instructions.settings import UP_TO_4_6
from prism.spend.cache import Sent
from prism.text.prices import LONG_SECONDS, SHORT_SECONDS

DEFAULT_WINDOW = 400_000
MARGIN = 33_000
"""Claude Code compacts this far below its window."""

_SMALL_WINDOW = 200_000
_NEAR = 0.8


class Charges(NamedTuple):
    """What one compaction is taken to cost."""

    summary: int
    restart: int
    """The tokens by which the context then exceeds a new session's."""
    reread: int
    requests: int
    """That it takes to find the thread again."""
    is_cold: bool
    """The summary is made with the cache expired."""


# 93 real ones had summaries of 3,800 tokens, restarted 12,000 to 15,000 higher, and read 6,500 again.
LIGHT, HEAVY = Charges(6_000, 18_000, 8_000, 3, False), Charges(10_000, 25_000, 25_000, 10, True)


class Compacted(NamedTuple):
    usd: float
    compactions: int
    """How many more there would have been."""
    offsets: list[int]
    """How much larger each request's context would have been."""


def compacted(thread: Sequence[Sent], window: int, in_force: int, charges: Charges) -> Compacted:
    """With `autoCompactWindow` at `window`. What the client compacted by itself near `in_force` is first put back."""
    is_large = any(each.context > _SMALL_WINDOW for each in thread)
    small = {model for model in {each.rates.model for each in thread} if UP_TO_4_6.search(model) and not is_large}
    fresh = min((each.context for each in thread[:1]), default=0)
    usd, compactions, offset, before, offsets = 0.0, 0, 0, 0, []
    for sent in thread:
        cap = _SMALL_WINDOW if sent.rates.model in small else inf
        cost, count, size = 0.0, 0, sent.context
        if sent.request.restart == "auto" and before >= _NEAR * (min(in_force, cap) - MARGIN):
            offset += before - size - charges.reread
            # Its summary is in no transcript. What the next request wrote is, and would have been read instead.
            cost = -_summarising(sent, before, size, charges) - charges.reread * sent.fresh_rate
            cost -= sent.request.write * (sent.fresh_rate - sent.rates.read)
            count = -1
        elif sent.request.restart:
            offset = 0
        elif size < before:
            offset = max(offset, min(0, fresh - size))
        restart = fresh + charges.restart + charges.reread
        if size + offset > max(min(window, cap) - MARGIN, restart + MARGIN):
            written = restart if charges.is_cold else restart - fresh
            cost += _summarising(sent, size + offset, restart, charges) + written * sent.fresh_rate
            offset, count = restart - size, count + 1
        if offset:
            # Where the cache was lost, the tokens that are gone, or that come back, are among those written again.
            rewritten = max(offset, -sent.lost) if offset < 0 or 2 * sent.lost > sent.held else 0
            cost += rewritten * sent.fresh_rate + (offset - rewritten) * sent.rates.read
        if sent.is_own:
            usd, compactions = usd + cost, compactions + count
        before = size
        offsets.append(offset)
    return Compacted(usd, compactions, offsets)


def _summarising(sent: Sent, size: int, after: int, charges: Charges) -> float:
    rates = sent.rates
    reading = size * (rates.input if charges.is_cold else rates.read)
    return reading + charges.summary * rates.output + charges.requests * after * rates.read


class Doubt(NamedTuple):
    """How a cache of five minutes is taken to fare beside one of an hour."""

    short_seconds: int
    """A transcript times replies, not requests, so a pause near the limit may fall on either side of it."""
    is_start_shared: bool
    """Another session has kept the start of the context in the cache."""
    long_holds: float
    """Over a pause of under an hour, caches of an hour held 83 to 100% of the tokens in ten histories."""


FOR_SHORT, FOR_LONG = Doubt(SHORT_SECONDS + 30, True, 0.8), Doubt(SHORT_SECONDS - 30, False, 1.0)


def relived(thread: Sequence[Sent], offsets: Sequence[int], lifetime: int, doubt: Doubt) -> float:
    """With the cache kept for `lifetime` seconds, and each context larger by its offset."""
    usd, shared = 0.0, thread[0].request.read if thread else 0
    for sent, offset in zip(thread, offsets, strict=True):
        request, rates = sent.request, sent.rates
        if not sent.is_own or sent.lifetime == lifetime or not request.read + request.write:
            continue
        held, lost = max(0, sent.held + offset), max(0, sent.lost + offset if offset < 0 else sent.lost)
        new, would_lose = request.write - sent.lost, float(lost)
        if lifetime == LONG_SECONDS:
            if sent.is_expired and sent.pause < LONG_SECONDS - SHORT_SECONDS and not sent.is_another_model:
                would_lose = lost * (1 - doubt.long_holds)
        elif sent is thread[0]:
            would_lose = 0 if doubt.is_start_shared else shared
        elif sent.pause > doubt.short_seconds:
            would_lose = max(lost, held - shared * doubt.is_start_shared)
        now, then = (rates.write, rates.write_1h) if lifetime == LONG_SECONDS else (rates.write_1h, rates.write)
        usd += new * (then - now) + would_lose * (then - rates.read) - lost * (now - rates.read)
    return usd


def carrying(thread: Sequence[Sent], *, past_compactions: bool) -> float:
    """What one more token near the start of the context would have cost."""
    usd = 0.0
    for sent in thread:
        if sent.request.restart and not past_compactions:
            break
        is_written = not sent.held or 2 * sent.lost > sent.held
        usd += sent.is_own * (sent.fresh_rate if is_written else sent.rates.read)
    return usd
