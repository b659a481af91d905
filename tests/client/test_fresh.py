"""/prism:fresh and /prism:spend in the real client."""

import json

import pytest

from support.client import Sandbox
from support.evidence import COMMANDS
from support.hook import eventually
from support.installing import install, offline
from support.mock_api import tool

pytestmark = pytest.mark.isolated

REQUEST = "In cart.py, make `total()` round half up, so that 2.675 gives 2.68"


@pytest.mark.parametrize("client", ["client", "client-old"])
def test_only_the_conversation_after_clear_gets_the_brief(home, client):
    script = [{"match": "round half up", "steps": [[tool("Bash", command="ls")], "Shall I use Decimal?"]}]
    with Sandbox(home, client, script, offline()) as box:

        def briefs_in_next_request(terminal, prompt):
            terminal.submit(prompt)
            assert eventually(lambda: prompt in json.dumps(box.requests[-1]))
            return json.dumps(box.requests[-1]).count("Shall I use Decimal?")

        def shows_the_account(terminal):
            terminal.submit("/prism:spend")
            return "the starting context" in terminal.screen()

        install(box, "--no-llm")
        terminal, other = box.terminal("--allowedTools", "Bash"), box.terminal()
        terminal.submit(REQUEST)
        terminal.wait_for("Shall I use Decimal?")
        asked = len(box.requests)
        assert eventually(lambda: shows_the_account(terminal), 180)  # it waits only so long for the first database
        terminal.submit("/prism:fresh")
        terminal.wait_for("Send /clear within")
        assert len(box.requests) == asked
        other.submit("/clear")
        assert briefs_in_next_request(other, "Say hello") == 0
        terminal.submit("/clear")
        assert briefs_in_next_request(terminal, "Yes, go ahead") == 1
        assert all(each in json.dumps(box.requests[-1]) for each in (REQUEST, "not orders"))
        terminal.submit("/clear")
        assert briefs_in_next_request(terminal, "Say goodbye") == 0


def test_each_better_prompt_that_starts_with_a_slash_is_a_command(home):
    with Sandbox(home, "client", [{"match": "round half up", "steps": ["Shall I use Decimal?"]}], offline()) as box:
        install(box, "--no-llm")
        terminal = box.terminal()
        signs = {"/prism:fresh": "Send /clear within", "/compact": "Compacted", "/clear": ""}
        assert set(signs) == set(COMMANDS)
        for number, (command, sign) in enumerate(signs.items()):
            terminal.submit(f"{REQUEST}, as in ticket {number}")
            assert eventually(lambda number=number: f"ticket {number}" in json.dumps(box.requests[-1:]))
            terminal.submit(command)
            terminal.wait_for(sign)
            terminal.submit(hello := f"Say hello {number}")
            assert eventually(lambda hello=hello: hello in json.dumps(box.requests[-1]))
            assert (f"ticket {number}" in json.dumps(box.requests[-1])) is (command == "/prism:fresh")
