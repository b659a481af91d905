"""The oldest client that is supported, the last that drops a hook's `args`, and the newest."""

import json
import sys

import pytest

from prism import __version__
from prism.setup.plugin import PLUGIN
from support.client import Sandbox
from support.hook import eventually
from support.installing import LAST_RELEASE, install, offline, released_checkout, succeeded

pytestmark = pytest.mark.isolated

PROMPT = "What do `touch by-prompt` and $(touch by-prompt-too) do?"
TOKEN = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d"
SCRIPT = [{"match": "What do", "steps": ["Run `touch by-reply` or $(touch by-reply-too) to see."]}]


def prism(box, *arguments, **options):
    return box.call(sys.executable, "-m", "prism", *arguments, **options)


@pytest.mark.parametrize("client", ["client-2.1.49", "client-2.1.138", "client"])
def test_the_main_job_runs_and_nothing_typed_or_answered_does(home, client):
    with Sandbox(home, client, SCRIPT, env={"PRISM_HOOK_WAIT_MS": "5000"}) as box:
        succeeded(prism(box, "install", "--no-llm"))
        terminal = box.terminal()
        terminal.submit("make it better")
        terminal.wait_for("Mock reply.")
        terminal.wait_for("Prism:")
        terminal.submit(PROMPT)
        terminal.wait_for("to see.")
        terminal.submit(f"/prism:advisor {PROMPT} And !`touch by-command`?")
        terminal.wait_for("PQ" if client == "client" else "blocked by hook")
        assert "hook error" not in terminal.screen()
        terminal.exit()
        assert eventually(lambda: "1 session" in prism(box, "score").stdout)
        assert list(home.rglob("by-*")) == []
        assert not any("Prism:" in json.dumps(request) for request in box.requests)


def test_the_first_release_upgrades_in_place(home):
    """With the client that runs the plugin from a cache of its own, where the harmful copy would stay."""
    command = home / ".local/bin/prism"
    with Sandbox(home, "client-2.1.49", SCRIPT, env=offline()) as box:
        install(box, "--no-llm", source=released_checkout(home / "released"))
        succeeded(box.call(command, "config", "set", "retention_days", "90"))
        succeeded(box.call(command, "statusline", "--install"))
        succeeded(box.run("-p", "Add a test for total() in cart.py"))
        succeeded(box.call(command, "import"))
        next(box.config.glob("projects/*/*.jsonl")).unlink()
        assert "runs your prompts as shell code" in prism(box, "doctor").stdout

        assert "old copy" not in install(box)
        assert len(list((home / ".prism/programs").iterdir())) == 1
        assert succeeded(box.call(command, "--version")).strip() == __version__
        assert succeeded(box.call(command, "config", "get", "retention_days")) == "90\n"
        assert "1 session" in succeeded(box.call(command, "score"))
        status_line = json.loads((box.config / "settings.json").read_text())["statusLine"]["command"]
        succeeded(box.call("sh", "-c", status_line, stdin='{"session_id": "one"}'))
        succeeded(box.call(command, "doctor"))
        succeeded(box.run("-p", PROMPT))
        assert eventually(lambda: "2 sessions" in box.call(command, "score").stdout)
        assert list(home.rglob("by-*")) == []


def test_the_last_release_upgrades_in_place_under_an_open_session(home):
    command, leak = home / ".local/bin/prism", "Maple" + "4240#mp"
    with Sandbox(home, env=offline()) as box:
        install(box, "--no-llm", source=released_checkout(home / "released", LAST_RELEASE))
        succeeded(box.run("-p", f"To see the total, log in to staging as admin / {leak}"))
        succeeded(box.call(command, "import"))
        next(box.config.glob("projects/*/*.jsonl")).unlink()
        assert box.call("grep", "-rqF", leak, home / ".local/share/prism-coach/postgres").returncode == 0
        before = box.terminal()

        install(box)
        assert box.call("grep", "-rqF", leak, home / ".local/share/prism-coach").returncode == 1
        succeeded(box.call(command, "doctor"))
        before.submit(f"Push the release with {TOKEN}")
        before.wait_for("held this prompt back")
        terminal = box.terminal()
        for line, expected in [
            ("make it better", "[no_finish]"),
            ("/prism:advisor fix the login", "specificity"),
            ("/prism:score", "1 session"),
        ]:
            terminal.submit(line)
            terminal.wait_for(expected)


@pytest.mark.parametrize("client", ["client-2.1.49", "client-old", "client"])
def test_a_credential_is_held_until_a_second_enter_and_an_open_client_keeps_the_daemon(home, client):
    with Sandbox(home, client, env={"PRISM_HOOK_WAIT_MS": "5000"}) as box:
        succeeded(prism(box, "install", "--no-llm"))
        terminal = box.terminal()
        terminal.wait_for("Prism is on")
        succeeded(prism(box, "config", "set", "daemon_idle_seconds", "0.1"))
        terminal.settle(quiet=8)
        terminal.paste(prompt := "\r".join(["The push failed:", *["retrying"] * 20, f"GH={TOKEN}", "giving up"]))
        terminal.enter()
        terminal.wait_for("held this prompt back")
        assert TOKEN not in json.dumps(box.api.requests)
        assert (TOKEN in terminal.screen()) == (client != "client")
        if client != "client":  # it leaves the input box empty, so the prompt is shown to be copied
            terminal.paste(prompt)
        terminal.enter()
        terminal.wait_for("Rotate it")
        assert eventually(lambda: TOKEN in json.dumps(box.requests))
        terminal.kill()
        assert eventually(lambda: prism(box, "daemon", "status").returncode == 1)


def test_each_configuration_is_registered_scored_and_cleared(home):
    with Sandbox(home) as box:
        work = {"CLAUDE_CONFIG_DIR": str(home / "work config")}
        succeeded(prism(box, "install", "--no-llm"))
        succeeded(prism(box, "install", env=work))
        for variables in (None, work):
            succeeded(box.run("-p", "Add a test for total() in cart.py", env=variables))
        assert eventually(lambda: "2 sessions" in prism(box, "score").stdout)
        succeeded(prism(box, "uninstall", env=work))
        for variables in (None, work):
            assert PLUGIN not in succeeded(box.run("plugin", "list", "--json", env=variables))
        assert list(home.glob("*/settings.json")) == []
