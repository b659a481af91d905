"""What a prompt costs to send, as data and in words."""

from typing import Any

from prism.text.prices import price_of

_CALLS = 1000


def cost_data(tokens: int, model: str) -> dict[str, Any]:
    """Every value but the model is None where its price is unknown."""
    price = price_of(model, tokens)
    return {
        "model": model,
        "usd": price and round(price.cost(input=tokens), 9),
        "usd_per_million": price and price.input,
        "source": price and price.source,
        "checked": price and price.checked,
    }


def cost_line(model: str, *counts: int) -> str:
    """The cost of one count, or of a count before and a count after."""
    prices = [price for count in counts if (price := price_of(model, count))]
    if not prices:
        return f"unknown: there is no price for {model}"
    amounts = (f"${_CALLS * price.cost(input=count):,.3f}" for price, count in zip(prices, counts, strict=True))
    dated = f"checked {prices[0].checked}" if prices[0].checked else "undated"
    return f"{' -> '.join(amounts)} for {_CALLS:,} calls to {model} ({prices[0].source}, {dated})"
