"""The prices that no list of Anthropic's confirms, against what the client itself charges."""

import json

import pytest

from prism.text.prices import price_of
from support.client import Sandbox
from support.installing import succeeded
from support.mock_api import OUTPUT_TOKENS, USAGE

pytestmark = pytest.mark.isolated


@pytest.mark.parametrize("model", ["claude-opus-5-6", "claude-sonnet-5-6"])
def test_the_client_charges_the_same(home, model):
    with Sandbox(home) as box:
        result = json.loads(succeeded(box.run("-p", "hello", "--model", model, "--output-format", "json")))
    tokens = (
        USAGE["input_tokens"],
        OUTPUT_TOKENS,
        USAGE["cache_read_input_tokens"],
        USAGE["cache_creation_input_tokens"],
    )
    assert result["total_cost_usd"] == pytest.approx(price_of(model).cost(*tokens))
