"""What a model's tokens cost, with where each figure comes from. Works offline."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

DEFAULT_MODEL = "claude-sonnet-5-5"
"""The newest Sonnet with a known price. Without a price, no budget could be kept."""


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    source: str
    checked: str | None
    """The day on which the source was read, if that is known."""

    def cost(self, input: int = 0, output: int = 0, cache_read: int = 0, cache_write: int = 0) -> float:
        """Dollars. `input` leaves out cached tokens, as the Anthropic API does."""
        fresh = input * self.input + output * self.output
        return (fresh + cache_read * self.cache_read + cache_write * self.cache_write) / 1_000_000


# Models that genai-prices lacks, and the default, which thus costs no half-second import.
_ANTHROPIC = "platform.claude.com/docs/en/about-claude/pricing"
_TABLE = {
    "claude-sonnet-5-5": Price(2, 10, 0.10, 2.50, "genai-prices 0.4.0", "2026-12-25"),
    "claude-mythos-5": Price(10, 50, 1, 12.50, _ANTHROPIC, "2026-12-25"),
    "claude-mythos-5-1": Price(10, 50, 0.25, 12.50, _ANTHROPIC, "2026-12-25"),
}
# genai-prices carries no dates. This is a day on which each release was the newest.
_RELEASE_CHECKED = {"0.4.0": "2026-12-25"}

_DECORATION = re.compile(r"^[\w.-]{1,40}/|^(?:[a-z]{2,6}\.)?anthropic\.|-v\d:\d$|\[1m\]$")


def plain_model(model: str) -> str:
    """A model's id without what gateways, Bedrock and Claude Code add to it."""
    return _DECORATION.sub("", model.strip().lower())


@lru_cache(maxsize=256)
def price_of(model: str, prompt_tokens: int = 0) -> Price | None:
    """Today's price, or None: it is never guessed. `prompt_tokens`, of one request, chooses the long-context rate."""
    model = plain_model(model)
    return _TABLE.get(re.sub(r"-\d{8}$", "", model)) or _listed_price(model, prompt_tokens)


def _listed_price(model: str, prompt_tokens: int) -> Price | None:
    from genai_prices import __version__
    from genai_prices.data_snapshot import get_snapshot

    try:
        rates = vars(get_snapshot().find_provider_model(model, None, None, None)[1].get_prices(datetime.now(UTC)))
    except LookupError:
        return None
    if rates.get("input_mtok") is None:
        return None
    fresh = rates["input_mtok"]
    listed = (fresh, rates.get("output_mtok") or 0, rates.get("cache_read_mtok"), rates.get("cache_write_mtok"))
    input, output, read, write = (_rate(fresh if rate is None else rate, prompt_tokens) for rate in listed)
    return Price(input, output, read, write, f"genai-prices {__version__}", _RELEASE_CHECKED.get(__version__))


def _rate(rate: Any, prompt_tokens: int) -> float:
    reached = [tier.price for tier in getattr(rate, "tiers", ()) if prompt_tokens > tier.start]
    return float(reached[-1] if reached else getattr(rate, "base", rate))
