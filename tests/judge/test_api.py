import json

import pytest

from prism.config import Settings
from prism.judge import estimate
from prism.judge.exchange import JudgeError
from prism.scoring.rubric import ANTI_PATTERNS, METRICS, composite
from prism.text.prices import DEFAULT_MODEL, price_of
from prism.transcript.reader import read_session
from support.judge_api import KEY, JudgeAPI, answer, cut, error, message, refusal, scores, silence
from support.transcripts import Transcript

COST = price_of(DEFAULT_MODEL).cost(3_000, 700)


@pytest.fixture
def api():
    with JudgeAPI() as mock:
        yield mock


@pytest.fixture
def settings(api, monkeypatch):
    return api.turn_on(monkeypatch)


def test_the_models_marks_get_the_same_adjustments_and_composite(api, settings, ask):
    api.replies = [scores(review=3, recovery=None, configuration=10)]
    judgement = ask(settings, has_claude_md=True)
    score, spend = judgement.score, judgement.spend
    assert score.method == "llm"
    assert (score.raw_metrics["review"], score.metrics["review"]) == (3, 2.5)
    assert (score.metrics["recovery"], score.metrics["configuration"]) == (None, 10)
    assert [adjustment.name for adjustment in score.adjustments] == ["no_check_asked", "claude_md"]
    assert score.composite == composite(score.metrics)
    assert score.evidence["review"] == ("Turn 1 shows the review.",)
    assert (spend.model, spend.input_tokens, spend.output_tokens, spend.cost) == (DEFAULT_MODEL, 3_000, 700, COST)


def test_the_request_has_the_rubric_as_system_prompt_and_a_schema(api, settings, ask):
    ask(settings)
    [body] = api.requests
    assert all(name in body["system"] for name in [*METRICS, *ANTI_PATTERNS])
    assert "Round totals" in body["messages"][0]["content"]
    assert "Round totals" not in body["system"]
    schema = body["output_config"]["format"]["schema"]
    assert schema["$defs"]["Marks"]["required"] == list(METRICS)
    # The API rejects each of these.
    assert '"maximum"' not in json.dumps(schema)
    assert not {"temperature", "thinking", "tool_choice"} & set(body)


@pytest.mark.parametrize(("model", "effort"), [("", "low"), ("claude-sonnet-4-5-20250929", None)])
def test_effort_is_set_only_for_models_that_think_by_default(api, monkeypatch, ask, model, effort):
    ask(api.turn_on(monkeypatch, llm_model=model))
    assert api.requests[0]["output_config"].get("effort") == effort


def test_what_cites_a_missing_turn_is_dropped(api, settings, ask):
    notes = [{"metric": "review", "turn": turn, "advice": "Look.", "better_prompt": "Show it."} for turn in (0, 2, 3)]
    seen = [{"name": "no_verification", "turns": [1, 9, 1]}, {"name": "bundling", "turns": [-1]}]
    api.replies = [scores(notes=notes, anti_patterns=seen)]
    score = ask(settings).score
    assert [(note.dimension, note.turn, note.quote) for note in score.notes] == [("VD", 2, "commit it")]
    assert [(found.name, found.turns, found.tokens.output) for found in score.anti_patterns] == [
        ("no_verification", (1,), 100)
    ]


def test_the_models_text_is_cleaned_and_redacted(api, settings, ask):
    token = "ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    note = {"metric": "review", "turn": 1, "advice": "Lo\x00ok\x1b[2J.", "better_prompt": f"Use {token}"}
    api.replies = [scores(notes=[note])]
    [kept] = ask(settings).score.notes
    assert kept.text == "Look."
    assert token not in kept.better


def test_no_secret_is_sent(api, settings, ask):
    token = "ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    made = Transcript().user(f"Use {token} or {KEY}").bash(f"login {token}", f"bad {token}", error=True)
    ask(settings, made.edit(f"/work/shop/{token}").refuse("Bash", reason=f"try {token}").reply(f"It is {token}"))
    sent = json.dumps(api.requests)
    assert sent.count("[redacted") >= 6
    assert token[4:14] not in sent
    assert KEY not in sent


FAULTS = {
    "400": (error(400), "HTTP 400", False, None),
    "401": (error(401), "did not accept the key", False, None),
    "404": (error(404), "llm_model", False, None),
    "429": (error(429), "rate limit", True, None),
    "500": (error(500), "HTTP 500", True, None),
    "529": (error(529), "overloaded", True, None),
    "redirect": ({"status": 307, "body": "", "headers": {"location": "/elsewhere"}}, "HTTP 307", False, None),
    "a web page": ({"status": 200, "body": "<html>", "headers": {"content-type": "text/html"}}, "not one", True, None),
    "broken JSON": ({"status": 200, "body": "{"}, "not one", True, None),
    "other JSON": ({"status": 200, "body": "{}"}, "not one", True, None),
    "refusal": (refusal(), "refused", False, COST),
    "cut": (cut(), "cut off", False, COST),
    "no match": (message("", "schema_enforcement_failed"), "never matched", True, COST),
    "too high": (scores(review=11), "out of range", False, COST),
    "too low": (scores(context=-1), "out of range", False, COST),
    "empty where it never is": (scores(context=None), "form", False, COST),
    "a metric missing": (message(json.dumps(answer() | {"metrics": {}})), "form", False, COST),
    "prose": (message("Ten out of ten."), "form", False, COST),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_has_its_reason_and_its_bill(api, settings, ask, fault):
    reply, reason, passing, cost = FAULTS[fault]
    api.replies = [reply]
    with pytest.raises(JudgeError, match=reason) as raised:
        ask(settings)
    assert raised.value.passing is passing
    assert (raised.value.spend and raised.value.spend.cost) == cost
    assert len(api.requests) == 1


def test_a_time_out_passes_but_may_have_been_billed(api, monkeypatch, ask):
    api.replies = [silence()]
    with pytest.raises(JudgeError, match="timed out") as raised:
        ask(api.turn_on(monkeypatch, llm_timeout_seconds=0.2))
    assert raised.value.passing
    assert raised.value.unconfirmed


def test_a_server_that_is_away_is_a_passing_fault(monkeypatch, ask):
    with JudgeAPI() as api:
        settings = api.turn_on(monkeypatch)
    with pytest.raises(JudgeError, match="could not be reached") as raised:
        ask(settings)
    assert raised.value.passing


@pytest.mark.parametrize(
    ("variable", "value", "reason"),
    [
        ("ANTHROPIC_API_KEY", "", "not in the environment"),
        ("ANTHROPIC_API_KEY", "another-made-up-key", "not in the environment"),
        ("PRISM_LLM", "off", "turned off"),
        ("PRISM_LLM_MODEL", "unheard-of", "price of unheard-of is not known"),
    ],
)
def test_nothing_is_sent_without_key_consent_and_price(api, settings, monkeypatch, ask, variable, value, reason):
    monkeypatch.setenv(variable, value)
    with pytest.raises(JudgeError, match=reason):
        ask(Settings())
    assert api.requests == []


def test_an_address_or_token_in_the_environment_is_not_used(api, settings, monkeypatch, ask):
    with JudgeAPI() as other:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
        monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-token")
        ask(settings)
    assert (len(api.requests), other.requests) == (1, [])
    assert "made-up-token" not in json.dumps(api.headers)


def test_the_estimate_sends_nothing_and_covers_the_longest_answer(api, settings, ask, tmp_path):
    made = Transcript().user("Round totals half up").reply()
    guess = estimate(read_session(made.write(tmp_path)), settings)
    assert api.requests == []
    ask(settings, made)
    [body] = api.requests
    assert guess.likely_cost < price_of(DEFAULT_MODEL).cost(len(json.dumps(body)) // 3, body["max_tokens"])
    assert guess.max_cost > price_of(DEFAULT_MODEL).cost(len(json.dumps(body)) // 3, body["max_tokens"])


def test_an_enum_in_another_letter_case_does_not_void_a_paid_answer(api, settings, ask):
    note = {"metric": "Review", "turn": 1, "advice": "Look.", "better_prompt": "Show it."}
    api.replies = [scores(notes=[note], anti_patterns=[{"name": "No_Verification", "turns": [1]}])]
    score = ask(settings).score
    assert (score.notes[0].text, score.anti_patterns[0].name) == ("Look.", "no_verification")


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), ("Fri, 01 Jan 2100 00:00:00 GMT", 86_400), ("-5", 0), ("nan", 0), ("soon", 0), ("1e999", 86_400)],
)
def test_retry_after_is_read_and_bounded(api, settings, ask, header, seconds):
    api.replies = [error(429) | {"headers": {"retry-after": header}}]
    with pytest.raises(JudgeError) as raised:
        ask(settings)
    assert raised.value.retry_after == seconds


def test_a_gateways_token_and_headers_go_to_that_gateway_alone(api, settings, monkeypatch, ask):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-token")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Team: shop")
    for url in (api.url, f"{api.url}/another"):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", url)
        ask(settings)
    sent = [(headers.get("authorization") == "Bearer made-up-token", headers.get("x-team")) for headers in api.headers]
    assert sent == [(True, "shop"), (False, None)]
