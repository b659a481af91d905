"""What a model's tokens cost, with where each figure comes from. Works offline."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Any

DEFAULT_MODEL = "claude-sonnet-5-5"
"""The newest Sonnet whose every rate is known. Without a price, no budget could be kept."""

SEARCH_USD = 0.01
SHORT_SECONDS, LONG_SECONDS = 300, 3600
"""The two lifetimes of the prompt cache."""


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    """For five minutes. Writing for an hour costs twice `input`."""
    source: str
    checked: str | None
    """The day on which the source was read, if that is known."""
    estimated: bool = False
    """Some rate is taken from a related model."""

    def cost(
        self, input: int = 0, output: int = 0, cache_read: int = 0, cache_write: int = 0, of_which_1h: int = 0
    ) -> float:
        """Dollars. `input` leaves out cached tokens, as the Anthropic API does."""
        fresh = input * self.input + output * self.output
        written = (cache_write - of_which_1h) * self.cache_write + of_which_1h * 2 * self.input
        return (fresh + cache_read * self.cache_read + written) / 1_000_000


# Models that genai-prices lacks, and the default, which thus costs no half-second import.
_ANTHROPIC = "platform.claude.com/docs/en/about-claude/pricing"
_MODELS = "platform.claude.com/docs/en/models"
_TABLE = {
    "claude-sonnet-5-5": Price(2, 10, 0.10, 2.50, "genai-prices 0.4.0", "2026-12-25"),
    "claude-sonnet-5-6": Price(2, 10, 0.10, 2.50, f"{_MODELS}; cache rates as Sonnet 5.5", "2026-12-26", True),
    "claude-opus-5-6": Price(
        4, 20, 0.20, 5, f"{_MODELS}; cache rates as Claude Code 2.1.358 charges them", "2026-12-31"
    ),
    "claude-mythos-5": Price(10, 50, 1, 12.50, _ANTHROPIC, "2026-12-25"),
    "claude-mythos-5-1": Price(10, 50, 0.25, 12.50, _ANTHROPIC, "2026-12-25"),
}
# A model that came out after this table is estimated at the price of the newest of its family.
_NEWEST = {
    "opus": "claude-opus-5-6",
    "sonnet": "claude-sonnet-5-6",
    "haiku": "claude-haiku-5-5",
    "fable": "claude-fable-5-2",
    "mythos": "claude-mythos-5-2",
}
_FAST = {"claude-opus-4-6": 6, "claude-opus-4-7": 6}
_FAST_OTHERWISE = 2
_HELD_TO_A_REGION = 1.1
_REGIONAL = re.compile(r"(?<!global\.)\banthropic\.claude")
_BEFORE_REGIONAL_RATES = re.compile(r"claude-(?:(?:[23]|v2|instant)\b.*|(?:sonnet|opus)-4(?:-[01])?(?:-\d{8})?)")
# genai-prices carries no dates. This is a day on which each release was the newest.
_RELEASE_CHECKED = {"0.4.0": "2026-12-25"}

_DECORATION = re.compile(r"^.*/|(?:[a-z-]{2,8}\.)?anthropic\.|(?:-v\d(?::\d)?|@\d{8})?(?:\[1m\])?$")
_DATE = re.compile(r"-\d{8}$")


@lru_cache(maxsize=256)
def plain_model(model: str) -> str:
    """A model's id without what gateways, Bedrock and Claude Code add to it."""
    plain = _DECORATION.sub("", model.strip().lower()[:300])
    return plain.replace(".", "-") if plain.startswith("claude-") else plain


def undated(model: str) -> str:
    return _DATE.sub("", model)


@lru_cache(maxsize=4096)
def price_of(model: str, prompt_tokens: int = 0, day: date | None = None) -> Price | None:
    """The price on that day or today, or None. `prompt_tokens`, of one request, chooses the long-context rate."""
    model = plain_model(model)
    return _TABLE.get(undated(model)) or _listed_price(model, prompt_tokens, day)


@lru_cache(maxsize=4096)
def billed_price(model: str, prompt_tokens: int, day: date | None) -> Price | None:
    """As `price_of`, with a marked estimate for a Claude model that has no listed price."""
    if price := price_of(model, prompt_tokens, day):
        # AWS sets GovCloud's prices itself.
        return replace(price, estimated=True) if "us-gov." in model else price
    family = next((newest for name, newest in _NEWEST.items() if name in model.lower()), None)
    price = price_of(family, prompt_tokens) if family else None
    return replace(price, source=f"as {family}", estimated=True) if price else None


@lru_cache(maxsize=256)
def regional_surcharge(model: str) -> float:
    """The factor for a Bedrock id that is held to a region, as all but a `global.` profile are."""
    is_regional = _REGIONAL.search(model.lower()) and not _BEFORE_REGIONAL_RATES.fullmatch(plain_model(model))
    return _HELD_TO_A_REGION if is_regional else 1


def surcharge(model: str, *, fast: bool, us_only: bool) -> float:
    """The factor on every token's price."""
    return (_FAST.get(undated(model), _FAST_OTHERWISE) if fast else 1) * (_HELD_TO_A_REGION if us_only else 1)


def own_prices(entries: Iterable[str]) -> dict[str, Price]:
    """The `prices` setting, by model. Cache rates that it leaves out stand to the input's as they do at Anthropic."""
    prices = {}
    for entry in entries:
        model, _, listed = entry.rpartition("=")
        fresh, output, *cache = map(float, listed.split("/"))
        read, write = cache or (fresh / 10, fresh * 1.25)
        prices[plain_model(model)] = Price(fresh, output, read, write, "your `prices` setting", None)
    return prices


def _listed_price(model: str, prompt_tokens: int, day: date | None) -> Price | None:
    from genai_prices import __version__

    if (listing := _listing(model)) is None:
        return None
    rates = vars(listing.get_prices(datetime.combine(day, time(12), UTC) if day else datetime.now(UTC)))
    if rates.get("input_mtok") is None:
        return None
    fresh = rates["input_mtok"]
    listed = (fresh, rates.get("output_mtok") or 0, rates.get("cache_read_mtok"), rates.get("cache_write_mtok"))
    input, output, read, write = (_rate(fresh if rate is None else rate, prompt_tokens) for rate in listed)
    return Price(input, output, read, write, f"genai-prices {__version__}", _RELEASE_CHECKED.get(__version__))


@lru_cache(maxsize=256)
def _listing(model: str) -> Any:
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(model, None, None, None)[1]
    except LookupError:
        return None


def _rate(rate: Any, prompt_tokens: int) -> float:
    reached = [tier.price for tier in getattr(rate, "tiers", ()) if prompt_tokens > tier.start]
    return float(reached[-1] if reached else getattr(rate, "base", rate))
