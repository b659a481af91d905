"""What each API message of a session cost, by its own model, day, cache lifetime and speed."""

import hashlib
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import lru_cache

from prism.store.accounts import Rates
from prism.store.rows import MessageRow
from prism.text.prices import (
    LONG_SECONDS,
    SEARCH_USD,
    SHORT_SECONDS,
    Price,
    billed_price,
    plain_model,
    regional_surcharge,
    surcharge,
)
from prism.transcript.events import Usage
from prism.transcript.session import Session

# Prices change only at round context sizes, and each look-up that misses the cache is slow.
_PRICE_STEP = 4_000
_SHORT_CACHE, _LONG_CACHE = timedelta(seconds=SHORT_SECONDS), timedelta(seconds=LONG_SECONDS)


def priced_messages(session: Session, own_prices: Mapping[str, Price]) -> Iterator[MessageRow]:
    last, lifetime = None, _SHORT_CACHE
    for turn in session.turns:
        for usage in turn.usage:
            expired = False
            if not usage.sub_agent:
                paused = bool(last and usage.at and usage.at - last > lifetime)
                expired = paused and usage.cache_write > usage.cache_read
                last = usage.at
                if usage.cache_write:
                    lifetime = _LONG_CACHE if usage.cache_write_1h else _SHORT_CACHE
            yield _row(turn.number, usage, own_prices, expired)


def stored_id(usage: Usage) -> int:
    return int.from_bytes(hashlib.sha256(usage.message_id.encode()).digest()[:8], signed=True)


def rates_of(usage: Usage, own_prices: Mapping[str, Price]) -> Rates:
    model, price, factor = _pricing(usage, own_prices)
    if price is None:
        return Rates(model)
    listed = (price.input, price.output, price.cache_read, price.cache_write, 2 * price.input)
    fresh, output, read, write, write_1h = (factor * rate / 1_000_000 for rate in listed)
    return Rates(model, fresh, output, read, write, write_1h, price.estimated)


def _pricing(usage: Usage, own_prices: Mapping[str, Price]) -> tuple[str, Price | None, float]:
    """The model's plain name, its price, and the factor on that."""
    size, day = -(-usage.context // _PRICE_STEP) * _PRICE_STEP, usage.at.date() if usage.at else None
    return _priced(usage.model, size, day, usage.fast, usage.us_only, own_prices.get(plain_model(usage.model)))


@lru_cache(maxsize=256)
def _priced(
    name: str, size: int, day: date | None, fast: bool, us_only: bool, own: Price | None
) -> tuple[str, Price | None, float]:
    factor = surcharge(model := plain_model(name), fast=fast, us_only=us_only)
    return (
        model[:200],
        own or billed_price(name, size, day),
        factor * (1 if own or us_only else regional_surcharge(name)),
    )


def _row(turn: int, usage: Usage, own_prices: Mapping[str, Price], expired: bool) -> MessageRow:
    model, price, factor = _pricing(usage, own_prices)
    tokens = (usage.input, usage.output, usage.cache_read, usage.cache_write)
    cost, rewritten = None, 0.0
    if price:
        cost = factor * price.cost(*tokens, usage.cache_write_1h) + usage.searches * SEARCH_USD
        rewritten = factor * price.cost(0, 0, 0, usage.cache_write, usage.cache_write_1h) if expired else 0.0
    return MessageRow(
        turn,
        stored_id(usage),
        *tokens,
        cost,
        model=model,
        at=usage.at,
        cache_write_1h_tokens=usage.cache_write_1h,
        fast=usage.fast,
        estimated=bool(price and price.estimated),
        rewritten_usd=rewritten,
    )
