"""Turning the model on where Claude Code goes through a gateway or a cloud."""

import json

import pytest

from prism.config import load_settings
from prism.errors import SettingsError
from prism.paths import recorded_paths
from prism.private_files import write_atomically
from prism.setup.settings import choose_model, privacy_notice, save_settings
from prismd.environment import chosen_environment

GATEWAY = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def key(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up-key")
    monkeypatch.chdir(home)


def client_has(paths, start=b"", **variables):
    write_atomically(paths.claude / "settings.json", start + json.dumps({"env": variables}).encode())


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"ANTHROPIC_BASE_URL": GATEWAY}, "a gateway"),
        ({"CLAUDE_CODE_USE_BEDROCK": "1"}, "Bedrock"),
        ({"CLAUDE_CODE_USE_VERTEX": True}, "Vertex"),
        ({"CLAUDE_CODE_USE_FOUNDRY": 1}, "Foundry"),
    ],
)
def test_anthropics_api_is_never_chosen_for_one_who_goes_elsewhere(paths, variables, named):
    client_has(paths, b"\xef\xbb\xbf", **variables)
    with pytest.raises(SettingsError, match=rf"{named}.*settings\.json"):
        choose_model(paths, "api")
    assert load_settings(paths).llm == "off"


@pytest.mark.parametrize(
    "variables", [{"CLAUDE_CODE_USE_BEDROCK": "0"}, {"ANTHROPIC_BASE_URL": "https://api.anthropic.com/"}, {}]
)
def test_what_only_looks_like_another_way_stops_nothing(paths, variables):
    client_has(paths, **variables)
    choose_model(paths, "api")
    assert "\n" not in privacy_notice(load_settings(paths))


def test_a_server_named_in_the_shell_is_taken_and_the_difference_is_said(paths, monkeypatch):
    client_has(paths, CLAUDE_CODE_USE_BEDROCK="1", ANTHROPIC_CUSTOM_HEADERS="X-Team: made-up")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", GATEWAY)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-token")
    choose_model(paths, "api")
    sent, differs, dropped = privacy_notice(load_settings(paths)).splitlines()
    assert f"{GATEWAY} with your API key and ANTHROPIC_AUTH_TOKEN" in sent
    assert ("Bedrock" in differs, "ANTHROPIC_CUSTOM_HEADERS" in dropped) == (True, True)


@pytest.mark.parametrize("spelled", ["", "~/.claude/"])
def test_the_subscription_is_that_of_the_shell_that_chose_it(paths, monkeypatch, spelled):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", spelled)
    choose_model(paths, "claude")
    assert recorded_paths().login == spelled


def test_the_daemon_keeps_credentials_only_for_the_servers_in_the_settings(paths, monkeypatch):
    gateway, postgres = {"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS"}, {"PGSSLMODE", "PGPASSWORD", "PGSSLCERT"}
    for name in (everything := {*gateway, *postgres, "PGADMIN_PASSWORD"}):
        monkeypatch.setenv(name, "made-up")

    def kept():
        return everything & set(chosen_environment(paths, from_hook=True))

    monkeypatch.setenv("ANTHROPIC_BASE_URL", GATEWAY)
    assert kept() == set()
    choose_model(paths, "api")
    assert kept() == gateway
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{GATEWAY}/another")
    save_settings(paths, {"team_url": "postgresql://127.0.0.1:9/team"})
    assert kept() == postgres
