"""/prism:analyze and /prism:advisor in real clients, on a project of their own."""

import sys

import pytest

from prism.paths import settle_paths
from prism.setup.plugin import copy_plugin, plugin_folder
from support.client import Sandbox
from support.installing import succeeded
from support.repositories import write

pytestmark = pytest.mark.isolated


@pytest.mark.parametrize("client", ["client", "client-old"])
def test_both_know_the_project_and_spend_no_tokens(home, client):
    with Sandbox(home, client) as box:
        files = {"CLAUDE.md": "See `src/till.py`.\n", "src/paper.py": "def print_receipt(shipping_fee):\n    pass\n"}
        write(box.project, files)
        copy_plugin(paths := settle_paths())
        succeeded(box.call(sys.executable, "-m", "prism", "daemon", "start"))
        terminal = box.terminal("--plugin-dir", plugin_folder(paths))
        terminal.submit("/prism:analyze")
        terminal.wait_for("Instruction files and descriptions add")
        terminal.wait_for("Names a path that is not there: src/till.py")
        terminal.submit("/prism:advisor show the shipping fee in print_receipt")
        terminal.wait_for("Start in src/paper.py.")
        assert not box.requests
