"""The whole loop in the real client: a mistake comes back, Prism names it, and the model is given the line."""

import json
import shutil

import pytest

from prism.fixes.failures.calls import Call, Examiner
from prism.transcript.events import HookFailure
from prism.transcript.reader import read_session
from support.client import Sandbox
from support.failing import put
from support.hook import eventually
from support.installing import install, offline, succeeded
from support.isolation import unavailable
from support.mock_api import tool

pytestmark = pytest.mark.isolated

LINE = "`frob` is not on the PATH: use `~/go/bin/frob`."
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
        found = [
            each.cause for call in read_session(transcript, Examiner()).turns[0].all(Call) for each in call.failures
        ]
        # An older client does not say who gave a reason in JSON.
        by_json = "hook_block" if client == "client" else "rule_block"
        assert found == ["hook_block", by_json, by_json, "rule_block", "work"]


@pytest.mark.parametrize("client", ["client", "client-old", "client-2.1.138"])
def test_a_hook_that_fails_is_known_by_its_command(home, client):
    with Sandbox(home, client) as box:
        stop = [{"hooks": [{"type": "command", "command": each} for each in ("./missing.sh", "true")]}]
        (box.config / "settings.json").write_text(json.dumps({"hooks": {"Stop": stop}}))
        succeeded(box.run("-p", "Say hello"))
        (failure,) = read_session(*box.config.glob("projects/*/*.jsonl")).turns[0].all(HookFailure)
        assert (failure.event, failure.command, "not found" in failure.error) == ("Stop", "./missing.sh", True)


def test_a_hook_that_fails_around_a_call_is_known_with_its_tool(home):
    script = [{"match": "Build it", "steps": [[tool("Bash", command="ls")], [tool("Read", file_path="a")], "Done."]}]
    with Sandbox(home, script=script) as box:
        hooks = {
            event: [{"matcher": name, "hooks": [{"type": "command", "command": command}]}]
            for event, name, command in (("PostToolUse", "Bash", "exit 1"), ("PreToolUse", "Read", "python3 gone.py"))
        }
        (box.config / "settings.json").write_text(json.dumps({"hooks": hooks}))
        succeeded(box.run("-p", "Build it", "--allowedTools", "Bash"))
        found = read_session(*box.config.glob("projects/*/*.jsonl")).turns[0].all(HookFailure)
        assert [(each.event, each.tool, each.command) for each in found] == [
            ("PostToolUse", "Bash", "exit 1"),
            ("PreToolUse", "Read", "python3 gone.py"),
        ]


def test_a_cure_reaches_zsh_and_sub_agents_and_not_the_model(home):
    search = tool("Bash", command="grep -r total --include=*.py . ; echo searched")
    delegate = tool("Agent", description="Search", prompt="Build it below", subagent_type="general-purpose")
    script = [{"match": "Build it", "steps": [[search], "Found."]}, {"match": "Delegate", "steps": [[delegate], "Ok."]}]
    zsh = {"SHELL": shutil.which("zsh") or unavailable("needs zsh")}
    with Sandbox(home, script=script, env=offline() | zsh) as box:

        def result_of(prompt):
            first = len(box.requests)
            succeeded(box.run("-p", prompt, "--allowedTools", "Bash,Agent"))
            return json.dumps([each["messages"] for each in box.requests[first:]])

        (box.project / "cart.py").write_text("total = 12\n")
        assert all("no matches found" in result_of("Build it") for _ in range(3))
        install(box, "--no-llm")
        succeeded(box.call(prism := home / ".local/bin/prism", "import"))
        (fix,) = json.loads(succeeded(box.call(prism, "fixes", "--json")))["fixes"]
        succeeded(box.call(prism, "fixes", "apply", fix["id"], "--yes"))
        for seen in (result_of("Build it"), result_of("Delegate")):
            assert ("total = 12" in seen, "no matches found" in seen, "nonomatch" in seen) == (True, False, False)
        succeeded(box.call(prism, "fixes", "undo", fix["id"]))
        assert "no matches found" in result_of("Build it")


def test_from_the_first_session_to_the_line_in_the_next_request(home):
    with Sandbox(home, script=running("frob build", "~/go/bin/frob build"), env=offline()) as box:
        (put(home, {"go/bin/frob": "#!/bin/sh\necho built\n"}) / "go/bin/frob").chmod(0o755)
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
            ("/prism:help", "PQ scores a request"),
            ("/prism:fixes", LINE),
            ("/prism:score", "Worth changing"),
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
