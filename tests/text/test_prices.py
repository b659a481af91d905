from typing import get_args

import pytest

from prism.text.prices import DEFAULT_MODEL, price_of


def test_the_default_model_is_one_that_the_sdk_names_and_has_a_dated_price():
    from anthropic.types import Model

    assert DEFAULT_MODEL in get_args(get_args(Model)[0])
    assert price_of(DEFAULT_MODEL).checked


@pytest.mark.parametrize(
    "model",
    [
        "claude-sonnet-4-5",
        "claude-sonnet-4-5[1m]",
        "anthropic/claude-sonnet-4-5",
        "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    ],
)
def test_a_model_has_one_price_however_it_is_spelled(model):
    price = price_of(model)
    assert price.source.startswith("genai-prices ")
    assert price.cost(input=1000, output=100, cache_read=10_000, cache_write=2000) == pytest.approx(0.015)


def test_a_long_prompt_pays_the_long_context_rate():
    assert price_of("claude-sonnet-4-5", 200_001).input == 2 * price_of("claude-sonnet-4-5", 200_000).input


@pytest.mark.parametrize("model", ["", "<synthetic>", "claude-sonnet-99", "my-own-model"])
def test_an_unknown_price_is_not_guessed(model):
    assert price_of(model) is None
