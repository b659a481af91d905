"""The launcher and the client, against daemons that misbehave."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from prism.paths import record_paths
from prism.private_files import private_folder
from support.hook import ROOT, Chat, hook_command, hook_lines, run_hook

PROMPT = {"hook_event_name": "UserPromptSubmit", "prompt": "make it better"}
REAL_DEADLINE = {"PRISM_HOOK_WAIT_MS": ""}


@pytest.fixture
def listener(paths):
    private_folder(paths.run)
    with socket.socket(socket.AF_UNIX) as listening:
        listening.bind(str(paths.socket))
        listening.listen()
        yield listening


def answer_once(listener, answer):
    received = []

    def serve():
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as stream:
            received.append(stream.read())
            connection.sendall(answer)

    threading.Thread(target=serve, daemon=True).start()
    return received


def was_contacted(listener):
    listener.setblocking(False)
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_bytes_are_relayed_unparsed_after_a_header(listener):
    received = answer_once(listener, b'{"systemMessage":"hello"}\n')
    assert run_hook("UserPromptSubmit", b"\xff not json") == {"systemMessage": "hello"}
    header, body = received[0].split(b"\n", 1)
    assert (header.split(b"\t")[1], body) == (b"cli", b"\xff not json")


@pytest.mark.parametrize("answer", [b'{"systemMessage":"cut o', b'{"a":{"b":1}', b"\x06", b""])
def test_half_an_answer_is_not_printed_since_the_model_would_get_it(listener, answer):
    answer_once(listener, answer)
    assert run_hook("UserPromptSubmit", PROMPT) is None


def test_a_daemon_that_never_answers_is_left_and_not_replaced(listener, paths):
    assert run_hook("UserPromptSubmit", PROMPT, env=REAL_DEADLINE) is None
    assert not paths.wake_stamp.exists()


def test_input_that_never_ends_is_not_waited_for(listener):
    with subprocess.Popen(hook_command("UserPromptSubmit"), stdin=subprocess.PIPE) as hook:
        assert hook.wait(timeout=30) == 0


def test_nothing_is_sent_to_a_folder_that_is_a_link(listener, paths):
    paths.run.rename(elsewhere := paths.run.with_name("elsewhere"))
    paths.run.symlink_to(elsewhere)
    assert run_hook("UserPromptSubmit", PROMPT) is None
    assert not was_contacted(listener)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder to another user")
def test_nothing_is_sent_to_a_folder_of_another_user(listener, paths):
    os.chown(paths.run, 12345, 12345)
    assert run_hook("UserPromptSubmit", PROMPT) is None
    assert not was_contacted(listener)


def test_before_install_only_the_first_start_speaks(home):
    chat = Chat(home)
    assert chat.say("make it better") is None
    line = chat.event("SessionStart")["systemMessage"]
    assert line.endswith(f"sh '{ROOT}/install.sh'")
    assert "\n" not in line


def test_a_quote_in_the_plugins_path_cannot_break_the_message(home):
    shutil.copytree(ROOT / "hooks", root := home / 'a "b" \\c' / "hooks")
    (root.parent / "install.sh").touch()
    assert "install.sh" in Chat(home, root=root.parent).event("SessionStart")["systemMessage"]


@pytest.mark.parametrize("event", ["SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"])
def test_a_plugin_folder_that_has_moved_blocks_nothing(paths, home, event):
    assert run_hook(event, PROMPT, root=home / "gone") is None


@pytest.mark.parametrize("script", [None, "#!/bin/sh\necho broken >&2; exit 2\n"])
def test_a_deleted_or_broken_interpreter_blocks_nothing(paths, home, script):
    record_paths(replace(paths, python=(python := home / "python")))
    if script:
        python.write_text(script)
        python.chmod(0o755)
    assert run_hook("UserPromptSubmit", PROMPT) is None


def test_a_daemon_that_cannot_start_is_not_tried_at_every_prompt(paths):
    paths.state.mkdir(parents=True)
    paths.wake_stamp.touch()
    os.utime(paths.wake_stamp, (stamped := paths.wake_stamp.stat().st_mtime + 4, stamped))
    assert run_hook("UserPromptSubmit", PROMPT) is None
    assert paths.wake_stamp.stat().st_mtime == pytest.approx(stamped, abs=0.001)


def test_a_warm_prompt_imports_only_the_socket_module(listener, paths):
    def imports(*arguments):
        done = subprocess.run(
            [sys.executable, "-I", "-S", "-Ximporttime", *arguments],
            input=b"{}",
            capture_output=True,
            env={"PRISM_HOOK_WAIT_MS": "20000"},
        )
        return {line.split(b"|")[-1].strip() for line in done.stderr.splitlines()}

    answer_once(listener, b"\n")
    client = imports(ROOT / "hooks/client.py", "Stop", paths.socket, paths.state, "1")
    assert client - imports("-c", "pass") == {b"_socket"}


def test_git_bash_on_windows_says_once_that_prism_cannot_run(home):
    chat = Chat(home, env={"OS": "Windows_NT"})
    assert "native Windows" in chat.event("SessionStart")["systemMessage"]
    assert [chat.event("SessionStart"), chat.say("make it better")] == [None, None]


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
def test_powershell_says_once_that_prism_cannot_run():
    def run(event):
        command = ["pwsh", "-NoProfile", "-NonInteractive", "-Command", hook_lines()[event]]
        quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off", "TERM": "dumb"}
        done = subprocess.run(command, input="{}", env={**os.environ, **quiet}, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert run("SessionStart").startswith('{"systemMessage":"Prism does not run on native Windows')
    assert [run("SessionStart"), run("UserPromptSubmit")] == ["", ""]


@pytest.mark.parametrize("shell", ["bash", "dash"])
def test_any_shell_that_a_client_may_start_reaches_the_daemon(listener, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    answer_once(listener, answer := b'{"systemMessage":"hello"}\n')
    command = [shell, *hook_command("UserPromptSubmit")[1:]]
    assert subprocess.check_output(command, input=b"{}", env={**os.environ, "PRISM_HOOK_WAIT_MS": "20000"}) == answer
