"""The reader against what the real client writes, with Prism's plugin loaded."""

import json

import pytest

from prism.transcript.events import Check, Edit
from prism.transcript.reader import read_session
from support.client import Sandbox
from support.mock_api import OUTPUT_TOKENS, tool


@pytest.mark.isolated
@pytest.mark.parametrize("client", ["client", "client-old"])
def test_a_real_transcript(home, pytestconfig, client):
    cart = home / "project" / "cart.py"
    steps = [
        [tool("Write", file_path=str(cart), content="x = 1\n")],
        [tool("Bash", command="sh run_tests.sh")],
        "Done.",
    ]
    options = ["--plugin-dir", pytestconfig.rootpath, "--allowedTools", "Write,Bash"]
    with Sandbox(home, client, [{"match": "Add a cart", "steps": steps}]) as box:
        (box.project / "run_tests.sh").write_text("exit 1\n")
        box.run("-p", "Add a cart", *options)
        [path] = (box.config / "projects").glob("*/*.jsonl")
        session = read_session(path)
        [turn] = session.turns
        assert (session.id, session.cwd, turn.prompt.text) == (path.stem, str(box.project), "Add a cart")
        assert (turn.all(Edit), turn.all(Check)) == ([Edit(str(cart))], [Check("test", "sh run_tests.sh", False)])
        assert session.tokens.output == 3 * OUTPUT_TOKENS
        assert "$3/launch" in path.read_text()
        assert session.features == set()

        hook = {"hooks": [{"type": "command", "command": "true"}]}
        (box.config / "settings.json").write_text(json.dumps({"hooks": {"Stop": [hook]}}))
        (box.project / "CLAUDE.md").write_text("Use tabs.\n")
        box.run("-p", "Thanks", "--resume", session.id, *options)
        resumed = read_session(path)
        assert len(resumed.turns) == 2
        # The older client records neither under `-p`.
        assert resumed.features == ({"hooks", "instructions"} if client == "client" else set())
