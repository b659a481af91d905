"""The whole loop in the real client: a mistake comes back, Prism names it, and the model is given the line."""

import json

import pytest

from prism.transcript.reader import read_session
from prism.transcript.trouble import Trouble
from support.client import Sandbox
from support.hook import eventually
from support.installing import install, offline, succeeded
from support.mock_api import tool

pytestmark = pytest.mark.isolated

LINE = "`frob` is not installed here: don't call it."
REASON = "This repository is managed with pnpm."
DENIAL = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": REASON}
GUARDS = {
    "yarn": f"echo '{REASON}' >&2; exit 2",
    "npm": f"echo '{json.dumps({'hookSpecificOutput': DENIAL})}'",
    "bun": f"echo '{json.dumps({'decision': 'block', 'reason': REASON})}'",
}


def running(*commands):
    return [{"match": "Build it", "steps": [*([tool("Bash", command=each)] for each in commands), "All done."]}]


@pytest.mark.parametrize("client", ["client", "client-2.1.49"])
def test_each_way_of_blocking_a_call_is_known(home, client):
    with Sandbox(home, client, running("yarn add a", "npm add a", "bun add a", "make deploy", "false")) as box:
        cases = "".join(f'*"{name} add"*) {answer};; ' for name, answer in GUARDS.items())
        (guard := home / "guard.sh").write_text(f'case "$(cat)" in {cases}esac\n')
        hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": f"sh '{guard}'"}]}]}
        permissions = {"allow": ["Bash"], "deny": ["Bash(make deploy)"]}
        (box.config / "settings.json").write_text(json.dumps({"hooks": hooks, "permissions": permissions}))
        succeeded(box.run("-p", "Build it"))
        (transcript,) = box.config.glob("projects/*/*.jsonl")
        found = read_session(transcript).turns[0].all(Trouble)
        assert [each.cause for each in found] == ["hook_block"] * 3 + ["rule_block", "work"]


def test_from_the_first_session_to_the_line_in_the_next_request(home):
    with Sandbox(home, script=running("frob build"), env=offline()) as box:
        for _ in range(3):
            succeeded(box.run("-p", "Build it", "--allowedTools", "Bash"))
        install(box, "--no-llm")
        prism = home / ".local/bin/prism"
        succeeded(box.call(prism, "import"))
        (fix,) = json.loads(succeeded(box.call(prism, "fixes", "--json")))["fixes"]

        terminal = box.terminal("--allowedTools", "Bash")
        terminal.wait_for("Prism is on")
        for turns in (1, 2):
            terminal.submit("Build it with `frob build`, and tell me what it prints")
            assert eventually(lambda turns=turns: terminal.screen().count("All done.") == turns)
            terminal.wait_for(fix["id"])
        assert terminal.screen().count("Prism: ") == 1
        asked = len(box.requests)
        for line, expected in [
            ("/prism:help", "PQ is prompt quality"),
            ("/prism:fixes", LINE),
            ("/prism:score", "Best fix"),
            (f"/prism:fixes apply {fix['id']}", "Nothing is written yet"),
        ]:
            terminal.submit(line)
            terminal.wait_for(expected)
        assert (len(box.requests), list(box.project.iterdir())) == (asked, [])
        assert "Prism is on" not in json.dumps(box.requests)
        terminal.submit(f"/prism:fixes apply {fix['id']} --yes")
        terminal.wait_for("Written to")
        terminal.exit()

        terminal = box.terminal()
        terminal.submit("Say hello")
        assert eventually(lambda: LINE in json.dumps(box.requests[-1]))
        assert "Prism is on" not in terminal.screen()
