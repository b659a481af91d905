"""A credential is held back or else warned of, through the real hook, socket and daemon."""

import json
import os
import shlex
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from prism.limits import PROMPT_BYTES
from prism.locks import holder
from prism.setup import daemon
from prism.setup.settings import save_settings
from support.hook import Chat, eventually, hook_command
from support.transcripts import Transcript

TOKEN = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d"
PROMPT = f"Push the release with {TOKEN}"
LATE = "Prism: A prompt of this conversation held a credential (GitHub token), and it has been sent."
IMPATIENT = {"PRISM_HOOK_WAIT_MS": "1"}
PANEL = {"CLAUDE_CODE_ENTRYPOINT": "claude-vscode"}
HEADLESS = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}


def next_warning(chat):
    return eventually(lambda: chat.event("Stop"))["systemMessage"]


def unanswered(paths, send):
    """Sends while the daemon is suspended."""
    os.kill(pid := holder(paths.daemon_lock), signal.SIGSTOP)
    try:
        return send()
    finally:
        os.kill(pid, signal.SIGCONT)


def test_a_prompt_is_held_by_default_and_goes_when_sent_again(chat):
    held = chat.say(PROMPT)
    assert (held["decision"], "send the same prompt again" in held["reason"]) == ("block", True)
    sent = chat.tip(PROMPT)
    assert "it has been sent. Rotate it" in sent
    assert TOKEN[4:] not in json.dumps(held) + sent
    assert chat.event("Stop") is None


def test_only_the_same_prompt_goes_though_its_paste_has_a_new_id(chat, home):
    pasted = '<pasted_content id="{0}">' + PROMPT + '</pasted_content id="{0}">'
    assert chat.command(PROMPT)
    assert chat.command(pasted.format("a1") + " today")
    assert Chat(home, "other").command(pasted.format("a1") + " today")
    assert "Rotate" in chat.tip(pasted.format("b2") + " today")


def test_someone_who_turned_holding_off_is_only_warned_and_can_mute_that(chat, paths):
    save_settings(paths, {"hold_credentials": False})
    assert "Rotate" in chat.tip(PROMPT)
    chat.command("/prism:mute risky")
    assert chat.say(PROMPT) is None


def test_silencing_the_coach_does_not_drop_the_guard(chat, paths):
    save_settings(paths, {"coaching": "off"})
    chat.command("/prism:mute risky")
    assert "held this prompt back" in chat.command(PROMPT)
    paths.settings_file.write_text("coaching = ")
    assert "Rotate" in chat.tip(PROMPT)
    assert "held this prompt back" in chat.command(PROMPT)


def test_the_prompt_that_starts_the_daemon_is_warned_of_once(home, paths):
    chat = Chat(home)
    assert chat.say(PROMPT) is None
    assert next_warning(chat).startswith(LATE)
    assert chat.event("Stop") is None
    files = [file for file in paths.state.rglob("*") if file.is_file()]
    assert [file for file in files if TOKEN[4:].encode() in file.read_bytes()] == []


def test_every_prompt_that_a_busy_daemon_missed_is_warned_of_in_its_own_session(chat, home, paths):
    with ThreadPoolExecutor(20) as pool:
        answers = unanswered(
            paths, lambda: list(pool.map(lambda n: Chat(home, str(n), env=IMPATIENT).say(PROMPT), range(20)))
        )
    assert answers == [None] * 20
    assert [next_warning(Chat(home, str(n)))[: len(LATE)] for n in range(20)] == [LATE] * 20


def test_a_warning_that_came_too_late_to_be_shown_is_given_again(home, paths):
    chat = Chat(home)
    chat.say(PROMPT)
    eventually((paths.state / "owed.json").exists)
    assert unanswered(paths, lambda: Chat(home, env=IMPATIENT).event("Stop")) is None
    assert next_warning(chat).startswith(LATE)


def among_look_alikes(lines):
    noise = "password = os.environ['DB_PASSWORD']\n" * lines
    return f"{noise}password = 'Vq7trombone91x'\n{noise}"


def send_late(paths, payload):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(paths.socket))
        connection.sendall(b"0\tcli\t\t\t1\tlate\n" + json.dumps(payload).encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1) == b"\n"


@pytest.mark.parametrize("event", ["Stop", "UserPromptSubmit"])
def test_a_late_event_brings_back_no_warning_that_another_has_shown(chat, paths, event):
    send_late(paths, chat.payload("UserPromptSubmit") | {"prompt": PROMPT})
    assert next_warning(chat).startswith(LATE)
    send_late(paths, chat.payload(event) | {"prompt": PROMPT})
    assert chat.event("Stop") is None


def test_a_credential_among_hundreds_of_look_alikes_is_held(chat):
    assert "credential (password)" in chat.command(among_look_alikes(120))


def test_a_credential_in_a_paste_too_long_to_search_in_time_is_warned_of(chat):
    answer = json.dumps(chat.say(among_look_alikes(40_000)))
    assert "credential (password)" in answer or "credential (password)" in next_warning(chat)


def test_a_prompt_past_the_limit_is_warned_of(chat):
    assert chat.say("word " * (PROMPT_BYTES // 5) + PROMPT) is None
    assert next_warning(chat).startswith(LATE)


def test_a_prompt_that_no_daemon_ever_got_is_found_in_its_transcript(home, paths):
    transcript = Transcript(start=None).wait(hours=2).user(PROMPT).reply()
    chat = Chat(home, transcript.id, transcript.write(home))
    (paths.state / "waking").mkdir(parents=True)
    os.utime(paths.state / "waking", (0, 0))  # no hook can start a daemon now
    assert chat.say(PROMPT) is None
    (note,) = eventually(lambda: [each for each in paths.state.glob("unchecked/*") if each.stat().st_size])
    eventually(
        lambda: not psutil.pid_exists(pid := int(note.name.split("-")[1])) or psutil.Process(pid).status() == "zombie"
    )
    assert TOKEN[4:] not in note.read_text()
    os.utime(note, (note.stat().st_mtime - 60,) * 2)
    (paths.state / "waking").rmdir()
    daemon.start(paths)
    assert next_warning(chat).startswith(LATE)


def test_a_warning_outlasts_its_session_and_the_daemon(home, paths):
    chat = Chat(home)
    chat.say(PROMPT)
    eventually((paths.state / "owed.json").exists)
    assert Chat(home, "other").event("Stop") is None
    chat.event("SessionEnd")
    daemon.stop(paths)
    daemon.start(paths)
    assert "A prompt of another session, in project on" in Chat(home, "next").event("SessionStart")["systemMessage"]


def test_a_scripts_prompt_is_never_held_and_its_credential_is_reported_once(chat, home):
    for expected in (True, False):
        assert Chat(home, "script", env=HEADLESS).say(PROMPT) is None
        assert ("another session" in json.dumps(chat.event("Stop"))) is expected


def test_a_panel_holds_nothing_and_is_warned_by_way_of_the_model(home, paths):
    panel = Chat(home, env=PANEL)
    assert panel.say(PROMPT) is None
    assert "this conversation held" in eventually(lambda: panel.say("yes"))["hookSpecificOutput"]["additionalContext"]
    for prompt in (PROMPT, f"/prism:advisor {PROMPT}"):
        answer = panel.say(prompt)
        assert list(answer) == ["hookSpecificOutput"]
        assert "Rotate it" in answer["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize("restarted", [False, True])
def test_the_daemon_stays_while_a_client_lives_and_goes_once_it_is_killed(chat, paths, restarted):
    hook = shlex.join(hook_command("SessionStart"))
    script = f"echo {shlex.quote(json.dumps(chat.payload('SessionStart')))} | {hook}; exec sleep 600"
    client = subprocess.Popen(["sh", "-c", script], stdout=subprocess.DEVNULL)
    try:
        eventually((paths.state / "clients.json").exists)
        if restarted:
            daemon.stop(paths)
            daemon.start(paths)
        save_settings(paths, {"daemon_idle_seconds": 0.1})
        with pytest.raises(psutil.TimeoutExpired):
            psutil.Process(holder(paths.daemon_lock)).wait(6)
    finally:
        client.kill()
    assert eventually(lambda: holder(paths.daemon_lock) is None)
    client.wait()
