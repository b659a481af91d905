"""`prism install` and its kin, with no client on PATH. tests/client has them with the real one."""

import json
import os
import pty
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from prism.config import load_settings
from prism.locks import holder
from prism.paths import record_paths, recorded_paths
from prism.private_files import write_atomically
from prism.setup.plugin import PLUGIN, copy_plugin, plugin_folder
from support.hook import Chat

KEY = {"ANTHROPIC_API_KEY": "made-up-key", "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}


@pytest.fixture(autouse=True)
def no_client(home, monkeypatch):
    (tools := home / "tools").mkdir()
    for name in ("unshare", "git"):
        if found := shutil.which(name):
            (tools / name).symlink_to(found)
    monkeypatch.setenv("PATH", str(tools))


def problems(prism, **options):
    done = prism("doctor", "--json", **options)
    found = {finding["check"]: finding["found"] for finding in json.loads(done.stdout)["findings"] if finding["remedy"]}
    assert done.returncode == bool(found)
    return found


def test_install_says_what_is_sent_and_how_to_register(paths, prism):
    printed = prism("install").stdout
    assert "No transcript is sent anywhere" in printed
    assert "claude plugin install prism@prism-coach" in printed
    assert holder(paths.daemon_lock)
    assert problems(prism) == {}


def test_an_upgrade_keeps_a_choice_against_the_model(paths, prism):
    prism("install", "--no-llm", env=KEY)
    first = recorded_paths().installed_at
    assert "No transcript is sent anywhere" in prism("install", env=KEY).stdout
    assert (load_settings(paths).llm, recorded_paths().installed_at) == ("off", first)


def test_an_older_install_does_not_replace_a_newer(paths, prism):
    record_paths(replace(paths, version="99.0.0"))
    assert "99.0.0 is installed" in prism("install").stderr
    assert recorded_paths().version == "99.0.0"


def test_after_uninstall_an_open_session_starts_nothing(home, paths, prism):
    prism("install")
    assert prism("uninstall").returncode == 0
    assert Chat(home).say("/prism:score") is None
    assert holder(paths.daemon_lock) is None
    assert "not installed" in problems(prism)["program"]


def test_doctor_names_what_is_wrong(home, paths, prism):
    prism("install", env=KEY)
    prism("daemon", "stop")
    prism("daemon", "start")
    assert "without the recorded API key" in problems(prism)["model"]
    assert "ascii" in problems(prism, env={"PYTHONIOENCODING": "ascii"})["console"]
    assert "database" in problems(prism, env={"PRISM_DATABASE_URL": f"host={home.parent}/prism-no-such-folder"})
    record_paths(replace(paths, python=home / "gone"))
    paths.settings_file.write_text("coaching =")
    found = problems(prism)
    assert "deleted or moved" in found["program"]
    assert "settings.toml" in found["settings"]


def test_a_status_line_of_the_users_own_is_never_replaced_or_removed(paths, prism):
    paths.claude.mkdir()
    own = json.dumps({"statusLine": {"type": "command", "command": "tee log | python -I -m prism statusline"}})
    (file := paths.claude / "settings.json").write_text(own)
    assert "unchanged" in prism("statusline", "--install").stdout
    prism("uninstall")
    assert file.read_text() == own


def test_our_status_line_goes_with_the_file_that_was_made_for_it(paths, prism):
    prism("statusline", "--install")
    assert "prism statusline" in (paths.claude / "settings.json").read_text()
    prism("uninstall")
    assert not (paths.claude / "settings.json").exists()


def test_install_turns_no_model_on_behind_a_gateway_and_doctor_finds_one_that_was(paths, prism):
    write_atomically(paths.claude / "settings.json", b'{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}')
    printed = prism("install", env=KEY).stdout
    assert ("Amazon Bedrock" in printed, load_settings(paths).llm) == (True, "off")
    prism("daemon", "stop")
    assert "Amazon Bedrock" in problems(prism, env={"PRISM_LLM": "api"})["model"]


def test_a_second_configuration_is_added_and_its_history_is_past(home, paths, prism):
    prism("install", env={"CLAUDE_CONFIG_DIR": str(home / "work=1")})
    now = recorded_paths()
    assert now.transcript_folders == (paths.transcripts, home / "work=1/projects")
    assert now.installed_at > paths.installed_at
    lines = (home / ".prism/pointer").read_text().splitlines()
    assert lines[6:9] == [str(now.claude), now.version, str(now.installed_at)], "as the first release reads them"


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [(".claude-plugin/plugin.json", '{"version": "0.1.0"}', "0.1.0"), ("hooks/hooks.json", '{"args": []}', "shell")],
)
def test_doctor_finds_an_old_copy_in_the_clients_cache(home, paths, prism, file, content, said):
    copy_plugin(paths)
    shutil.copytree(plugin_folder(paths), cached := home / "cached")
    record = {"version": 2, "plugins": {PLUGIN: [{"scope": "project", "installPath": str(cached)}]}}
    write_atomically(paths.claude / "plugins/installed_plugins.json", json.dumps(record).encode())
    (cached / file).write_text(content)
    assert said in problems(prism)["plugin"]


def test_stop_says_what_it_did(paths, prism):
    assert list(json.loads(prism("daemon", "start", "--json").stdout)) == [
        *("running", "version", "pid", "conversations", "has_key")
    ]
    assert prism("daemon", "stop").stdout.startswith("Stopped the daemon.")
    assert json.loads(prism("daemon", "stop", "--json").stdout) == {"running": False, "stopped": False}


@pytest.mark.parametrize(("typed", "chosen"), [("y\n", "api"), ("\n", "off")])
def test_in_a_terminal_the_key_is_used_only_on_a_yes_and_asked_about_once(paths, home, typed, chosen):
    def install():
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed.encode())
        command = [sys.executable, "-m", "prism", "install"]
        done = subprocess.run(command, stdin=terminal, env=os.environ | KEY, capture_output=True, text=True, check=True)
        os.close(keyboard), os.close(terminal)
        return done.stderr

    assert "Use the key? [y/N]" in install()
    assert load_settings(paths).llm == chosen
    assert "ANTHROPIC_API_KEY" not in str(Chat(home).event("SessionStart"))
    assert install() == ""


def test_elsewhere_the_key_is_used_and_the_first_session_says_so(paths, home, prism):
    prism("install", env=KEY)
    assert load_settings(paths).llm == "api"
    assert Chat(home, env={"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}).event("SessionStart") is None
    assert "prism config set llm off" in Chat(home).event("SessionStart")["systemMessage"]
    assert Chat(home).event("SessionStart") is None
