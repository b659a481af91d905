"""Skills, plugins and MCP servers that every session is told of and none uses."""

import json
import time

import pytest

from prism.setup.settings import save_settings
from support.billing import ago
from support.database import store
from support.extensions import WORDS, plugin, skill, told, weeks_of
from support.failing import days, put


@pytest.fixture
def offered(listed):
    return lambda: {
        key: value for fix in listed() if fix.saving for key, value in json.loads(f"{{{fix.line}}}").items()
    }


def test_each_sort_is_offered_under_its_own_key_with_its_tokens(paths, offered, listed):
    put(paths.claude, skill("yak") | {".claude.json": '{"mcpServers": {"zebra": {"env": {"KEY": "x"}}}}'})
    plugin(paths.claude, "zoo")
    store(*weeks_of(["yak", "zoo:feed"], ["zebra", "not-configured-here"]))
    assert offered() == {
        "skillOverrides": {"yak": "user-invocable-only"},
        "enabledPlugins": {"zoo@market": False},
        "deniedMcpServers": [{"serverName": "zebra"}],
    }
    assert any("yak (410)" in fix.saving.explanation for fix in listed())


@pytest.mark.parametrize(
    "use",
    [
        lambda made: made.tool("Skill", {"skill": "yak"}).tool("mcp__zebra__look").tool("Skill", {"skill": "feed"}),
        lambda made: made.command("yak").command("mcp__zebra__ask").command("zoo:feed"),
        lambda made: made.sub_agent(
            "Look",
            lambda agent: (
                agent.read("/home/dev/.claude/skills/yak/SKILL.md")
                .tool("ReadMcpResourceTool", {"server": "zebra"})
                .tool("mcp__plugin_zoo_inner__look")
            ),
        ),
    ],
)
def test_one_use_in_any_project_is_enough(paths, offered, use):
    put(paths.claude, skill("yak") | {".claude.json": '{"mcpServers": {"zebra": {}}}'})
    plugin(paths.claude, "zoo")
    given = ["yak", "zoo:feed"], ["zebra"]
    store(*weeks_of(*given), use(told(*given, cwd="/work/mail", start=ago(days=25))).reply())
    assert offered() == {}


@pytest.mark.parametrize(
    ("files", "manifest"),
    [
        ({"hooks/hooks.json": "{}"}, {}),
        ({".lsp.json": "{}"}, {}),
        ({}, {"lspServers": {}}),
        ({}, {"hooks": "./elsewhere.json"}),
        ({}, {"somethingNew": True}),
    ],
)
def test_a_plugin_that_works_without_being_called_is_not_unused(paths, offered, files, manifest):
    plugin(paths.claude, "zoo", files, **manifest)
    store(*weeks_of(["zoo:feed"]))
    assert offered() == {}


def test_nor_is_one_whose_marketplace_gives_it_a_language_server(paths, offered, home):
    plugin(paths.claude, "zoo")
    put(home, {"market/.claude-plugin/marketplace.json": '{"plugins": [{"name": "zoo", "lspServers": {}}]}'})
    put(
        paths.claude, {"plugins/known_marketplaces.json": json.dumps({"market": {"installLocation": f"{home}/market"}})}
    )
    store(*weeks_of(["zoo:feed"]))
    assert offered() == {}


def test_what_a_projects_hook_calls_and_what_only_the_model_may_call_are_left(paths, offered, shop):
    put(
        paths.claude,
        {"skills/yak/SKILL.md": "---\nuser-invocable: false\n---\n", ".claude.json": '{"mcpServers": {"zebra": {}}}'},
    )
    plugin(paths.claude, "zoo")
    hooks = [{"type": "mcp_tool", "server": server, "tool": "look"} for server in ("zebra", "plugin:zoo:inner")]
    put(shop, {".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": hooks}]}})})
    store(*weeks_of(["yak", "zoo:feed"], ["zebra"], cwd=shop))
    assert offered() == {}


def test_a_new_skill_and_one_that_the_client_saw_used_are_left(paths, offered):
    state = {"skillUsage": {"gnu": {"usageCount": 1, "lastUsedAt": time.time() * 1000}}}
    put(paths.claude, skill("yak") | skill("gnu") | {".claude.json": json.dumps(state)})
    store(*weeks_of(["gnu"]), *(told(["gnu", "yak"], start=ago(hours=number)) for number in range(1, 12)))
    assert offered() == {}


def test_nothing_is_promised_where_other_descriptions_would_take_the_room(paths, offered):
    put(paths.claude, skill("yak"))
    store(*(each.attach("skill_listing", content=f"- yak: {WORDS}\n- cut") for each in weeks_of(["yak"])))
    assert offered() == {}


@pytest.mark.parametrize("is_the_projects", [True, False])
def test_a_projects_skill_or_an_excluded_project_keeps_the_change_local(paths, listed, shop, is_the_projects):
    put(shop / ".claude" if is_the_projects else paths.claude, skill("yak"))
    save_settings(paths, {"exclude_projects": [] if is_the_projects else ["/work/client"]})
    store(*weeks_of(["yak"], cwd=shop))
    assert [fix.file for fix in listed()] == [f"{shop}/.claude/settings.local.json"]


def test_it_saves_only_in_the_sessions_that_are_no_longer_told(paths, listed, apply):
    put(paths.claude, skill("yak"))
    store(*weeks_of(["yak"]))
    promised = (fix := listed()[0]).saving
    apply(fix)
    store(told(["yak"], start=days(1)), *(told(start=days(2)) for _ in range(11)))
    (outcome,) = (fix.effect for fix in listed())
    assert (outcome.verdict, outcome.unchanged, outcome.saved.low_usd) == ("helped", 1, pytest.approx(promised.low_usd))
