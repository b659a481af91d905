"""Dollars, as they are stored and as `prism score` adds them up."""

import json
from datetime import UTC, datetime

import pytest

from prism.actions.options import Scoring
from prism.actions.score import look_up
from prism.config import Settings, load_settings
from prism.ingest.costs import priced_messages
from prism.text.prices import own_prices
from prism.transcript.reader import read_session
from prism.views.document import as_text
from support.database import own_rows, session_of, store
from support.transcripts import Transcript

HOUR = {"cache_creation_input_tokens": 100_000, "cache_creation": {"ephemeral_1h_input_tokens": 100_000}}
MIXED = HOUR | {"cache_creation": {"ephemeral_1h_input_tokens": 40_000, "ephemeral_5m_input_tokens": 60_000}}
PLAIN = {"input_tokens": 10_000, "output_tokens": 1_000}
PART = {"type": "message", "input_tokens": 1_000, "output_tokens": 100}
ADVISOR = {"type": "advisor_message", "model": "claude-opus-4-7", "input_tokens": 50_000, "output_tokens": 2_000}
COMPACTION = {"type": "compaction", "input_tokens": 180_000, "output_tokens": 3_000}


def answer(made, usage, model="claude-sonnet-4-6", name=None, **fields):
    name = name or f"msg_{made.id}_{len(made.records)}"
    message = {"id": name, "role": "assistant", "model": model, "usage": usage, "content": "Done."}
    return made.record("assistant", message=message, **fields)


def asked(**options):
    return Transcript(**options).user("Rename total() to subtotal() in src/cart.py")


def priced(made, home, prices=()):
    return list(priced_messages(read_session(made.write(home)), own_prices(prices)))


@pytest.mark.parametrize(
    ("model", "usage", "dollars", "estimated"),
    [
        ("claude-sonnet-4-6", HOUR, 0.60, False),
        ("claude-sonnet-4-6", MIXED, 0.465, False),
        ("claude-opus-4-8", PLAIN | {"speed": "fast"}, 0.15, False),
        ("claude-opus-4-6", PLAIN | {"speed": "fast"}, 0.45, False),
        ("claude-opus-4-8", PLAIN | {"inference_geo": "us"}, 0.0825, False),
        ("claude-opus-4-8", PLAIN | {"server_tool_use": {"web_search_requests": 3}}, 0.105, False),
        ("claude-sonnet-4-6", {"input_tokens": 2_000, "iterations": [PART, ADVISOR, PART]}, 0.309, False),
        ("claude-sonnet-4-6", {"input_tokens": 1_000, "iterations": [COMPACTION, PART]}, 0.5895, False),
        ("claude-opus-5-6[1m]", PLAIN, 0.06, False),
        ("claude-sonnet-5-6", PLAIN, 0.03, True),
        ("claude-opus-4-5@20251101", PLAIN, 0.075, False),
        ("anthropic/claude-opus-4.8", PLAIN, 0.075, False),
        ("arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-4-6-v1", PLAIN, 0.075, False),
        ("us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0", PLAIN, 0.0495, True),
        ("claude-opus-9", PLAIN, 0.06, True),
    ],
)
def test_a_message_is_priced_by_all_that_it_is_billed_by(home, model, usage, dollars, estimated):
    rows = priced(answer(asked(), usage, model), home)
    assert sum(row.cost_usd for row in rows) == pytest.approx(dollars)
    assert {row.estimated for row in rows} == {estimated}


def test_a_message_has_the_price_of_its_own_day(home):
    long = {"input_tokens": 300_000}
    then, now = (answer(asked(start=datetime(2026, month, 1, tzinfo=UTC)), long) for month in (3, 4))
    assert [priced(made, home)[0].cost_usd for made in (then, now)] == pytest.approx([1.8, 0.9])


def test_an_unknown_model_has_no_price_until_the_user_gives_one(home):
    made = answer(asked(), PLAIN | {"cache_read_input_tokens": 100_000}, "house-model")
    assert priced(made, home)[0].cost_usd is None
    assert priced(made, home, ["house-model=1/10"])[0].cost_usd == pytest.approx(0.03)
    assert priced(made, home, ["House-Model = 1 / 10 / 0.5 / 2"])[0].cost_usd == pytest.approx(0.07)
    with pytest.raises(ValueError, match="MODEL=INPUT/OUTPUT"):
        Settings(prices=("house-model=cheap",))


def test_a_reply_that_grows_over_records_counts_once_with_its_advisor(home):
    made = answer(asked(), {"input_tokens": 1_000, "output_tokens": 1}, name="short")
    answer(made, {"input_tokens": 2_000, "output_tokens": 200, "iterations": [PART, ADVISOR, PART]}, name="short")
    tokens = read_session(made.write(home)).tokens
    assert (tokens.input, tokens.output) == (52_000, 2_200)


@pytest.mark.parametrize("name", ["relay", "msg_the_same_long_id_every_time"])
def test_a_gateway_that_reuses_an_id_loses_no_message_and_a_fork_adds_none(database, name):
    def relayed(*sizes):
        made = Transcript()
        for size in sizes:
            answer(made.user(f"Add a test for a cart of {size} items"), {"input_tokens": size}, name=name)
        return made

    first = relayed(1_000, 2_000, 3_000)
    store(first, relayed(1_500, 2_000, 2_000), answer(first.fork().user("And one more"), {"input_tokens": 7}))
    assert own_rows("SELECT sum(input_tokens) AS used FROM prism.prism_scores") == [{"used": 11_507}]
    assert own_rows("SELECT sum(tokens) AS used FROM prism.costs") == [{"used": 11_507}]


def test_the_spend_by_week_model_project_and_cause(database, paths):
    sunday = datetime(2026, 11, 1, 23, 30, tzinfo=UTC)
    shop = answer(asked(session_id="shop", start=sunday), HOUR)
    answer(shop.wait(minutes=20).user("Go on"), {"cache_read_input_tokens": 200_000})
    answer(shop.wait(hours=2).user("Go on"), HOUR)
    blog = answer(asked(session_id="blog", cwd="/work/blog", start=sunday), PLAIN, "claude-opus-9")
    store(shop, answer(blog, PLAIN, "house-model"))
    found = look_up(paths, load_settings())
    assert json.loads(json.dumps(found.json()["spend"]), parse_float=lambda text: round(float(text), 3)) == {
        "total_usd": 1.32,
        "estimated_usd": 0.06,
        "unpriced_tokens": 11_000,
        "long_context_usd": 0.06,
        "long_context_share": 0.045,
        "cache_rewrite_usd": 0.6,
        "cache_rewrite_share": 0.455,
        "by_week": [{"week": "2026-10-26", "usd": 0.72}, {"week": "2026-11-02", "usd": 0.6}],
        "by_model": [{"model": "claude-sonnet-4-6", "usd": 1.26}, {"model": "claude-opus-9", "usd": 0.06}],
        "by_project": [{"project": "/work/shop", "usd": 1.26}, {"project": "/work/blog", "usd": 0.06}],
        "costliest": [{"session_id": "shop", "usd": 1.26}, {"session_id": "blog", "usd": 0.06}],
    }
    assert (text := as_text(found.view())).startswith("$1.32 at list prices")
    assert "$0.06 of the total is an estimate" in text
    assert look_up(paths, load_settings(), Scoring(project="/work/blog")).spend.total_usd == pytest.approx(0.06)


def test_a_programs_sessions_are_shown_apart_and_count_toward_the_spend(database, paths):
    bot, app = session_of(session_id="bot"), session_of(cwd="/Users/dev/conductor/workspaces/shop/oslo")
    for record in (*bot.records, *app.records):
        record["entrypoint"] = "sdk-ts"
    store(bot, app)
    found = look_up(paths, load_settings())
    assert [[each.session_id for each in side] for side in (found.sessions, found.automated)] == [[app.id], ["bot"]]
    assert set(found.spend.costliest) == {app.id, "bot"}
    assert "Run by programs" in as_text(found.view())


@pytest.mark.parametrize(
    ("model", "dollars"),
    [
        ("eu.anthropic.claude-sonnet-4-6", 0.396),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", 0.132),
        ("arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-6-v1", 0.66),
        ("global.anthropic.claude-sonnet-4-6", 0.36),
        ("us.anthropic.claude-sonnet-4-20250514-v1:0", 0.36),
        ("anthropic/claude-sonnet-4.6", 0.36),
    ],
)
def test_a_regional_bedrock_profile_costs_a_tenth_more_from_the_4_5_models_on(home, model, dollars):
    (row,) = priced(answer(asked(), {"input_tokens": 80_000, "output_tokens": 8_000}, model), home)
    assert row.cost_usd == pytest.approx(dollars)


@pytest.mark.parametrize(
    ("zone", "day", "week"),
    [
        ("Asia/Kolkata", "2026-12-13", "2026-12-07"),
        ("UTC", "2026-12-13", "2026-12-07"),
        ("Asia/Kathmandu", "2026-12-14", "2026-12-14"),
    ],
)
def test_spend_falls_on_the_users_own_day_wherever_it_was_imported(database, prism, zone, day, week):
    store(answer(asked(start=datetime(2026, 12, 13, 18, 20, tzinfo=UTC)), PLAIN))
    spend = json.loads(prism("score", "--json", env={"TZ": zone}).stdout)["spend"]
    assert [each["week"] for each in spend["by_week"]] == [week]
    assert day in prism("score", env={"TZ": zone}).stdout
