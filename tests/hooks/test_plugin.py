import json
import re

import pytest

from prism import __version__
from prism.fixes.savings import compaction, lifetime
from prism.setup.plugin import copy_plugin, plugin_folder
from prismd.commands import is_command
from support.client import Sandbox
from support.hook import ROOT


def test_every_part_has_the_same_version():
    assert json.loads((ROOT / ".claude-plugin/plugin.json").read_text())["version"] == __version__
    assert f'VERSION = b"{__version__}"' in (ROOT / "hooks/client.py").read_text()


def test_the_hook_passes_on_every_variable_that_overrides_a_saving():
    passed = re.search(r'OVERRIDING = b"""(.*?)"""', (ROOT / "hooks/client.py").read_text(), re.DOTALL)[1].split()
    assert set(passed) == {*compaction._VARIABLES, *compaction._SWITCHES, *lifetime._VARIABLES}


def test_only_events_that_old_clients_know_are_hooked_and_none_is_async():
    hooks = json.loads((ROOT / "hooks/hooks.json").read_text())["hooks"]
    assert set(hooks) == {"SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"}
    for event, [group] in hooks.items():
        (hook,) = group["hooks"]
        assert hook["command"].startswith(f"set {event} ")
        assert "args" not in hook, "clients before 2.1.139 drop them, and would run the bare command on the prompt"
        assert "async" not in hook


@pytest.mark.parametrize("file", sorted((ROOT / "commands").iterdir()), ids=lambda file: file.name)
def test_a_command_file_is_inert_and_the_daemon_answers_it(file):
    text = file.read_text()
    assert is_command(f"/prism:{file.stem}")
    assert "disable-model-invocation: true" in text
    assert text.splitlines()[-1].startswith("<!-- $9999 ")
    assert not re.search(r"!`|```!|\$(?!9999\b)|allowed-tools", text)


@pytest.mark.isolated
def test_the_client_finds_the_plugin_valid(home, paths):
    copy_plugin(paths)
    with Sandbox(home) as box:
        for manifest in ("plugin.json", "marketplace.json"):
            done = box.run("plugin", "validate", "--strict", plugin_folder(paths) / ".claude-plugin" / manifest)
            assert done.returncode == 0, done.stdout + done.stderr
