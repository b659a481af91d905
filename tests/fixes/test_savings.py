"""Changes of setting: what a replay promises, how they are made, and what they are then found to have saved."""

import json
import random

import pytest

from prism.errors import InputError
from prism.fixes.savings.outcome import Rate, shift_of
from prism.project.instructions import settings as client_settings
from prism.setup import daemon
from prism.views.fixes import fix_json, proof_text
from support.billing import Billed, ago, long_session, paused_session
from support.database import everything, store
from support.failing import days, put
from support.hook import Chat


@pytest.fixture
def savings(listed):
    return lambda: [fix for fix in listed() if fix.kind == "saving"]


@pytest.fixture
def settings(paths):
    paths.claude.mkdir(exist_ok=True)
    return paths.claude / "settings.json"


def several(make, count=3, **options):
    return [make(**{"start": ago(days=2, hours=number)} | options) for number in range(count)]


def whole_cost(sessions):
    return sum(each.usd + each.unrecorded_usd for each in sessions)


def long_ones(window=400_000, **options):
    """Of three lengths, since where a session happens to end decides what its last compaction is worth."""
    return [long_session(steps, window=window, **{"start": ago(days=2)} | options) for steps in (340, 560, 800)]


def test_the_range_for_earlier_compaction_holds_what_the_same_work_then_costs(savings):
    store(*(before := long_ones()))
    (fix,) = savings()
    really = whole_cost(before) - whole_cost(long_ones(json.loads(f"{{{fix.line}}}")["autoCompactWindow"]))
    assert 0.02 * fix.saving.of_usd <= fix.saving.low_usd <= really <= fix.saving.high_usd * 1.15
    assert fix.by == "setting"
    assert "more compaction" in fix.saving.explanation
    assert "quality of the work is not known" in fix.saving.explanation


def test_the_baseline_is_todays_setting_and_not_what_an_older_client_did(savings, settings):
    store(*(uncompacted := long_ones(None)))
    (fix,) = savings()
    assert fix.saving.of_usd == pytest.approx(whole_cost(long_ones()), rel=0.1)
    assert fix.saving.high_usd < whole_cost(uncompacted) - whole_cost(long_ones())
    for text in ('{"autoCompactWindow": 200000}', '{"autoCompactEnabled": false}'):
        settings.write_text(text)
        assert savings() == []


@pytest.mark.parametrize(("minutes", "hour", "value"), [(10, False, "1h"), (1, True, "5m")])
def test_the_other_lifetime_is_proposed_where_the_same_work_costs_less_with_it(savings, minutes, hour, value):
    store(*(before := several(paused_session, minutes=minutes, hour=hour)))
    (fix,) = savings()
    really = whole_cost(before) - whole_cost(several(paused_session, minutes=minutes, hour=not hour))
    assert fix.line == f'"promptCacheTtl": "{value}"'
    assert fix.saving.low_usd - 1e-9 <= really <= fix.saving.high_usd + 1e-9


@pytest.mark.parametrize(("minutes", "hour"), [(1, False), (10, True), (90, False)])
def test_a_history_with_nothing_to_save_is_told_so(savings, prism, minutes, hour):
    store(*several(paused_session, minutes=minutes, hour=hour))
    assert savings() == []
    assert all("Nothing to save" in prism(command).stdout for command in ("fixes", "spend"))


def test_what_cannot_be_replayed_promises_nothing_either_way(savings, prism):
    store(*several(paused_session, model="house-model"))
    assert (savings(), "Nothing to save" in prism("fixes").stdout) == ([], False)


def test_apply_changes_one_key_and_undo_restores_every_byte(savings, apply, chooser, settings, home):
    text = b'{\r\n\t"env": {"DEPLOY_TOKEN": "Maple4240#mp"},\r\n\t"x": 1.0\r\n}\r\n'
    (real := home / "dotfiles.json").write_bytes(text)
    real.chmod(0o640)
    settings.symlink_to(real)
    store(*several(paused_session))
    fix = apply(*savings())
    assert json.loads(real.read_bytes()) == json.loads(text) | {"promptCacheTtl": "1h"}
    assert (settings.is_symlink(), real.stat().st_mode & 0o777, [each.state for each in savings()]) == (
        True,
        0o640,
        ["applied"],
    )
    assert "Maple" not in repr(everything())
    chooser.undo(fix.id)
    assert (real.read_bytes(), [each.state for each in savings()]) == (text, ["proposed"])


def test_a_projects_own_value_is_changed_in_its_local_settings(savings, apply, chooser, shop, settings):
    put(shop, {".claude/settings.json": '{"promptCacheTtl": "5m"}'})
    store(*several(paused_session, cwd=shop))
    fix = apply(*savings())
    assert json.loads((local := shop / ".claude/settings.local.json").read_text()) == {"promptCacheTtl": "1h"}
    chooser.undo(fix.id)
    assert (local.exists(), settings.exists()) == (False, False)


def test_a_window_that_was_saved_for_one_model_is_changed_there(savings, apply, settings):
    settings.write_text('{"modelSettings": {"claude-opus-5-6": {"autoCompactWindow": 900000}}}')
    store(*long_ones(None))
    apply(fix := savings()[0])
    assert fix.title.endswith("not 867,000")
    assert json.loads(settings.read_text())["modelSettings"]["claude-opus-5-6"]["autoCompactWindow"] <= 300_000


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"a": 1,}', "does not parse"),
        ('// mine\n{"a": 1}', "does not parse"),
        ("[]", "does not parse"),
        ('{"a": 1}'.encode("utf-16"), "not UTF-8"),
        ('{"env": {"FORCE_PROMPT_CACHING_5M": 1}}', "FORCE_PROMPT_CACHING_5M overrides"),
    ],
)
def test_a_file_that_does_not_parse_or_sets_a_variable_is_refused(savings, apply, settings, text, why):
    settings.write_bytes(content := text if isinstance(text, bytes) else text.encode())
    store(*several(paused_session))
    with pytest.raises(InputError, match=why):
        apply(*savings())
    assert settings.read_bytes() == content


def test_managed_settings_are_not_overruled(savings, apply, home, monkeypatch):
    managed = put(home / "managed", {"managed-settings.d/10-cache.json": '{"promptCacheTtl": "5m"}'})
    for module in (client_settings.__name__, "prism.fixes.savings.lever"):
        monkeypatch.setattr(f"{module}.MANAGED", managed)
    store(*several(paused_session))
    with pytest.raises(InputError, match="managed settings"):
        apply(*savings())


def test_a_variable_of_the_clients_is_known_to_the_slash_command_too(savings, paths, home, prism, settings):
    store(*several(paused_session))
    (fix,), variables = savings(), {"CLAUDE_CODE_PROMPT_CACHE_TTL": "5m"}
    assert "overrides" in prism("fixes", "apply", fix.id, "--yes", env=variables).stderr
    daemon.start(paths)
    assert "overrides" in Chat(home, env=variables).command(f"/prism:fixes apply {fix.id} --yes")
    assert not settings.exists()
    assert "Written to" in Chat(home).command(f"/prism:fixes apply {fix.id} --yes")


def test_what_earlier_compaction_really_saved_comes_from_a_replay_of_the_old_window(savings, apply):
    store(*long_ones())
    window = json.loads(f"{{{apply(*savings()).line}}}")["autoCompactWindow"]
    store(*(since := [*long_ones(window, start=days(1)), *long_ones(window, start=days(2))]))
    (fix,) = savings()
    saved, really = fix_json(fix)["saving"], 2 * whole_cost(long_ones()) - whole_cost(since)
    assert (fix.effect.verdict, saved["sessions"]) == ("helped", 6)
    assert saved["low_usd"] <= really <= saved["high_usd"] * 1.15


@pytest.mark.parametrize(
    ("options", "verdict", "words"),
    [
        ({"hour": True}, "helped", "it saved $"),
        ({"hour": True, "minutes": 1}, "did_not_help", "it lost money. To take it back: prism fixes undo"),
        ({"hour": False}, "too_few", "6 sessions since did not run with it"),
    ],
)
def test_the_verdict_goes_by_the_usage_since(savings, apply, options, verdict, words):
    store(*several(paused_session))
    apply(*savings())
    assert "No session that began since" in proof_text(*savings())
    store(*several(paused_session, 6, start=days(1), **options))
    (fix,) = savings()
    assert (fix.effect.verdict, words in proof_text(fix)) == (verdict, True)


def test_a_saving_that_came_with_more_failed_calls_did_not_help(savings, apply):
    store(*several(paused_session, 6))
    apply(*savings())
    since = several(paused_session, 6, start=days(1), hour=True)
    for made in since * 4:
        made.runs("make", 50, error=True)
    store(*since)
    said = proof_text(*savings())
    assert "Failed calls: 0.0% of 42 calls before, 36.4% of 66 since" in said
    assert all(words in said for words in ("it saved $", "failed calls rose clearly", "undo"))


def test_a_rate_that_has_not_changed_is_seldom_said_to_have_risen():
    chance, alarms = random.Random(1), 0
    for _ in range(200):
        sizes = (chance.choice([2, 5, 10, 40]) for _ in range(70))
        rates = [Rate(round(size * chance.betavariate(1, 3)), size) for size in sizes]
        alarms += any(shift_of(rates[:30], rates[30:end]).has_risen for end in range(31, 71))
    assert alarms <= 10


def test_the_report_and_the_score_lead_with_it(savings, prism, home, apply):
    store(*several(paused_session))
    assert "1. Keep the prompt cache for an hour" in prism("score").stdout.partition("PRISM")[0]
    for words in ("Replaying your last 3 sessions", "No session that began since"):
        assert prism("report", "--output", home / "page.html").returncode == 0
        assert words in (home / "page.html").read_text()
        if savings()[0].is_open:
            apply(*savings())


def test_short_sessions_of_a_small_model_gain_nothing_from_a_window(savings):
    store(*(Billed(start=ago(days=each)).user("Hello").replies(3) for each in (1, 2, 3)))
    store(*long_ones(200_000, model="claude-opus-4-6"))
    assert savings() == []
