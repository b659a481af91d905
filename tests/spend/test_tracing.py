"""One session's dollars, traced to their causes."""

import json
import random

import pytest

from prism.ingest.account import account_of
from prism.ingest.costs import priced_messages
from prism.project.identity import by_path
from prism.spend.tracing import items_of
from prism.transcript.reader import read_session
from support.billing import OUTPUT, READ, START, WRITE, WRITE_1H, Billed, text_of
from support.transcripts import Transcript


@pytest.fixture
def traced(home):
    def trace(made):
        session = read_session(made.write(home))
        rows = items_of(
            "", account_of(session, priced := list(priced_messages(session, {})), by_path(made.cwd), {}).traced
        )
        assert sum(row.usd for row in rows) == pytest.approx(sum(each.cost_usd or 0 for each in priced))
        return {(row.cause, row.name): row for row in rows}

    return trace


def begun(**options):
    return Billed(**options).user("Fix the rounding")


def cause(items, name):
    return sum(row.usd for row in items.values() if row.cause == name)


def test_a_thing_costs_its_first_write_and_then_each_request_that_carries_it(traced):
    items = traced(begun().reads("cart.py", 10_000).replies(11))
    assert items["files", "cart.py"].usd == pytest.approx(10_000 * (WRITE + 10 * READ), rel=0.01)
    assert cause(items, "start") == pytest.approx(START * (WRITE + 11 * READ), rel=0.01)
    assert cause(items, "agent") == pytest.approx(50 * (12 * OUTPUT + 11 * WRITE + 55 * READ), rel=0.01)
    assert cause(items, "other") == cause(items, "cache_lost") == 0


def test_a_compaction_ends_the_carrying(traced):
    items = traced(begun().reads("cart.py", 10_000).replies(3).compact().replies(30))
    assert items["files", "cart.py"].usd == pytest.approx(10_000 * (WRITE + 2 * READ), rel=0.01)
    assert items["start", "what compactions kept"].usd == pytest.approx(25_000 * (WRITE + 29 * READ), rel=0.01)
    assert cause(items, "cache_lost") == 0


def test_results_that_come_together_share_the_growth_by_length(traced):
    made = begun()
    calls = {"a": ("Read", {"file_path": "/work/shop/a.py"}, 3_000), "b": ("Grep", {"pattern": "x"}, 1_000)}
    made.assistant(
        *({"type": "tool_use", "id": id, "name": name, "input": given} for id, (name, given, _) in calls.items())
    )
    made.user(
        [{"type": "tool_result", "tool_use_id": id, "content": text_of(size)} for id, (*_, size) in calls.items()]
    )
    made.context += 4_800
    items = traced(made.reply())
    assert items["files", "a.py"].tokens == pytest.approx(3_600, rel=0.03)
    assert items["other_tools", "Grep"].tokens == pytest.approx(1_200, rel=0.03)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda made: made.wait(minutes=6), "after a pause"),
        (lambda made: vars(made).update(model="claude-opus-5-6-20261101", cached=0), "after a change of model"),
        (lambda made: vars(made).update(cached=0), "for no known reason"),
    ],
)
def test_a_lost_cache_is_charged_apart_and_the_rest_as_if_it_had_held(traced, change, why):
    held = traced(begun().reads("cart.py", 10_000).replies(2))
    change(made := begun().reads("cart.py", 10_000).reply())
    items = traced(made.reply())
    assert items.pop(("cache_lost", why)).usd == pytest.approx(30_050 * (WRITE - READ))
    assert {key: row.usd for key, row in items.items()} == pytest.approx({key: row.usd for key, row in held.items()})


def test_the_apis_own_reason_for_a_loss_is_passed_on(traced):
    (made := begun().reply()).cached = 0
    made.reply().records[-1]["message"]["diagnostics"] = {"cache_miss_reason": {"type": "tools_changed"}}
    assert ("cache_lost", "after a change of tools") in traced(made)


def test_loading_a_tool_is_a_change_of_tools(traced):
    (made := begun().takes("ToolSearch", {}, 300)).cached = 0
    assert ("cache_lost", "after a change of tools") in traced(made.reply())


def test_a_loss_that_comes_with_a_smaller_context_says_so(traced):
    (made := begun().reads("cart.py", 10_000).reply()).cached = START
    assert ("cache_lost", "after the context shrank") in traced(made.reply(context=29_000))


def test_an_hours_cache_is_lost_only_after_an_hour_and_costs_more(traced):
    items = traced(begun(hour=True).reply().wait(minutes=50).reply().wait(minutes=70).reply())
    lost = items["cache_lost", "after a pause"]
    assert (lost.times, lost.usd) == (1, pytest.approx((START + 50) * (WRITE_1H - READ)))


def test_without_any_cache_nothing_is_lost(traced):
    made = begun().reads("cart.py", 10_000).replies(3)
    for record in made.records:
        if usage := record["message"].get("usage"):
            sent = usage["cache_read_input_tokens"] + usage["cache_creation_input_tokens"]
            record["message"]["usage"] = {"input_tokens": sent, "output_tokens": 50}
    items = traced(made)
    assert (cause(items, "cache_lost"), cause(items, "files")) == (0, pytest.approx(3 * 10_000 * 4e-6, rel=0.01))


def test_a_jump_that_nothing_shows_is_not_laid_on_a_small_result(traced):
    made = begun().runs("ls", 100)
    items = traced(made.reply(context=made.context + 50_000))
    assert items["commands", "ls"].tokens < 600
    assert items["other", "not known: growth that the transcript does not show"].tokens > 49_000


def test_what_is_left_of_a_shrunken_context_is_not_known(traced):
    items = traced(begun().reads("cart.py", 80_000).reply().reply(context=50_000).replies(9))
    assert items["files", "cart.py"].usd == pytest.approx(80_000 * WRITE, rel=0.01)
    left = items["other", "not known: what was left after the context shrank"]
    assert left.usd == pytest.approx(10 * 30_000 * READ, rel=0.02)


def test_an_image_is_not_measured_by_its_bytes(traced):
    image = [{"type": "image", "source": {"type": "base64", "data": "A" * 900_000}}]
    made = begun()
    made.assistant(
        *({"type": "tool_use", "id": id, "name": "Read", "input": {"file_path": id}} for id in ("png", "py"))
    )
    results = {"png": image, "py": text_of(9_000)}
    made.user([{"type": "tool_result", "tool_use_id": id, "content": each} for id, each in results.items()])
    items = traced(made.reply(context=made.context + 10_600))
    assert items["files", "py"].tokens == pytest.approx(9_000, rel=0.05)


def test_a_command_and_a_skill_count_once_each_with_their_bodies(traced):
    made = begun().reply().command("commit")
    made.reply(context=made.context + 60).tool("Skill", {"skill": "commit"}, "Launching skill: commit")
    made.user("word " * 1_400, isMeta=True)
    item = traced(made.reply(context=made.context + 2_050))["prompts", "/commit"]
    assert (item.times, item.tokens) == (2, pytest.approx(2_100, rel=0.05))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("cd web && npm run build 2>&1 | tail -20", "npm run build"),
        ("PGPASSWORD=hunter2hunter2 /usr/bin/psql -c 'select 1'", "psql"),
        ("sudo -u bob pytest", "pytest"),
        ("echo start; uv run pytest -q", "pytest"),
        ("'$(odd thing)' x", "other commands"),
    ],
)
def test_a_command_is_named_by_its_program(traced, command, name):
    assert ("commands", name) in traced(begun().runs(command, 500).reply())


@pytest.mark.parametrize(
    ("cwd", "file"),
    [
        ("/work/shop/.claude/worktrees/x", "docs/cart.md"),
        ("/work/shop/.worktrees/feat/rounding", "docs/cart.md"),
        ("/home/dev/.warp/worktrees/shop/issue-52", "docs/cart.md"),
        ("/work/shop", ".claude/worktrees/x/docs/cart.md"),
    ],
)
def test_a_file_is_the_same_in_a_worktree(traced, cwd, file):
    assert ("files", "docs/cart.md") in traced(begun(cwd=cwd).reads(file, 500).reply())


def test_a_sub_agents_requests_and_its_report_go_by_its_type(traced, home):
    made = begun().sub_agent("Find the rounding")
    (meta := home / made.id / "subagents/agent-0.meta.json").parent.mkdir(parents=True)
    meta.write_text(json.dumps({"agentType": "general-purpose"}))
    items = traced(made.reply(context=made.context + 200))
    assert items["sub_agents", "requests of general-purpose sub-agents"].usd == pytest.approx(
        20_190 * READ + 50 * OUTPUT, rel=0.01
    )
    assert items["sub_agents", "reports of general-purpose sub-agents"].usd == pytest.approx(200 * WRITE, rel=0.05)


@pytest.mark.parametrize("seed", range(25))
def test_the_causes_add_up_whatever_the_usage_says(traced, seed):
    chance, made = random.Random(seed), Transcript(model="claude-opus-5-6").user("Go")
    for _ in range(40):
        steps = (made.reply, made.compact, made.edit, lambda: made.bash("ls", "x" * 9_000), lambda: made.user("More"))
        chance.choice(steps)().wait(minutes=chance.choice([0, 0, 7, 90]))
    usages = {id(usage): usage for each in made.records if (usage := each.get("message", {}).get("usage"))}
    for usage in usages.values():
        for key in (*usage, "cache_creation_input_tokens"):
            usage[key] = chance.choice([0, 0, 5, 3_000, 40_000, 300_000])
    assert all(row.usd > 0 and row.tokens >= 0 for row in traced(made).values())
