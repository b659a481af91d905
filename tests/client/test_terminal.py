"""Prism as a new user meets it: installed by install.sh, in the real client's terminal interface."""

import json
import shutil

import pytest

from prism.coach.model.runtime import WEIGHTS
from prism.transcript.reader import read_session
from support.client import FAKE_KEY, Sandbox
from support.hook import eventually
from support.installing import install, offline, succeeded

pytestmark = pytest.mark.isolated


def under_the_box(terminal):
    return terminal.screen().rsplit("─" * 20, 1)[1]


@pytest.mark.parametrize("client", ["client", "client-old"])
def test_from_install_to_score(home, client):
    with Sandbox(home, client, env=offline()) as box:
        assert "PQ" in install(box, "--no-llm")
        (weights,) = home.glob(".prism/programs/*/lib/*/site-packages/prism/coach/model/weights")
        assert {file.name for file in weights.iterdir()} == {file.name for file in WEIGHTS.iterdir()}
        succeeded(box.call(home / ".local/bin/prism", "daemon", "stop"))  # as on the next morning
        terminal = box.terminal()
        assert eventually(lambda: box.call(home / ".local/bin/prism", "daemon", "status").returncode == 0)

        terminal.submit("make it better")
        terminal.wait_for("Mock reply.")
        assert terminal.screen().count("Prism:") == 1
        assert eventually(lambda: ("PQ" in under_the_box(terminal)) == (client == "client"))
        terminal.submit("yes")
        assert eventually(lambda: "PQ" not in under_the_box(terminal))
        assert eventually(lambda: terminal.screen().count("Mock reply.") == 2)
        assert terminal.screen().count("Prism:") == 1

        for line, expected in [
            ("/prism:advisor fix the 'login' bug $(touch marker)", "specificity"),
            ("/prism:score", "prism import"),
            ("/prism:mute bundled", "Muted"),
        ]:
            terminal.submit(line)
            terminal.wait_for(expected)
        assert not (box.project / "marker").exists()
        assert ("blocked by hook" in terminal.screen()) == (client == "client-old")

        terminal.submit("thanks")
        assert eventually(lambda: len(box.requests) == 3)
        assert "make it better" in json.dumps(box.requests[0])
        assert not any(word in json.dumps(box.requests) for word in ("Prism:", "specificity", "prism import"))
        terminal.exit()
        (transcript,) = box.config.glob("projects/*/*.jsonl")
        assert "hooks" not in read_session(transcript).features, "Prism took its own hook for the user's set-up"

        assert eventually(lambda: "1 session" in box.run("-p", "/prism:score").stdout)
        terminal = box.terminal()
        terminal.submit("/prism:score")
        terminal.wait_for("1 session")
        assert len(box.requests) == 3


def test_an_upgrade_or_a_deleted_environment_never_stops_an_open_session(home):
    with Sandbox(home, env=offline()) as box:
        install(box, "--no-llm")
        terminal = box.terminal()
        install(box)
        assert len(list((home / ".prism/programs").iterdir())) == 1
        terminal.submit("make it better")
        terminal.wait_for("Prism:")

        shutil.rmtree(home / ".prism/programs")
        terminal.submit("go on")
        shutil.rmtree(home / ".prism")
        terminal.submit("and again")
        assert eventually(lambda: len(box.requests) == 3)
        assert "hook" not in terminal.screen().lower()

        install(box)
        terminal.submit("/prism:advisor fix it")
        terminal.wait_for("specificity")
        succeeded(box.call(home / ".local/bin/prism", "uninstall"))
        terminal.submit("carry on")
        assert eventually(lambda: len(box.requests) == 4)
        assert "hook" not in terminal.screen().lower()


def test_the_key_found_at_install_is_announced_used_and_never_stored(home):
    with Sandbox(home, env=offline()) as box:
        printed = install(box)
        assert box.api.url in printed
        assert "prism config set llm off" in printed
        terminal = box.terminal()
        terminal.wait_for("Prism found ANTHROPIC_API_KEY")
        terminal.submit("Add a test for total() in cart.py")
        terminal.wait_for("Mock reply.")
        terminal.exit()
        assert eventually(lambda: any("anti_patterns" in json.dumps(request) for request in box.requests))
        for folder in (".prism/pointer", ".config", ".local/share", ".local/state"):
            assert box.call("grep", "-rF", "-D", "skip", FAKE_KEY, home / folder).returncode == 1
