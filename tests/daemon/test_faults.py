"""Each fault is made for real. The prompt goes through, and Prism recovers by itself."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from prism.errors import SetupError
from prism.limits import PROMPT_BYTES
from prism.locks import holder
from prism.paths import pointer_file, record_paths, settle_paths
from prism.private_files import private_folder
from prism.setup import daemon
from prism.setup.settings import save_settings
from prism.store import embedded
from support.hook import Chat, eventually
from support.transcripts import Transcript

WEAK = "make it better"
REAL_DEADLINE = {"PRISM_HOOK_WAIT_MS": ""}
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


def daemons(home):
    found = []
    for process in psutil.process_iter(["cmdline", "environ"]):
        if "prismd" in (process.info["cmdline"] or ()) and (process.info["environ"] or {}).get("HOME") == str(home):
            found.append(process.pid)
    return found


def recovers(home):
    """Prompts alone bring the coach back."""
    numbers = iter(range(10**6))
    return eventually(lambda: Chat(home, f"again-{next(numbers)}").tip(WEAK))


def scored(prism):
    return [row["session_id"] for row in json.loads(prism("score", "--json").stdout or "{}").get("sessions", [])]


def test_twenty_clients_at_once_make_one_daemon(home, paths):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda n: Chat(home, str(n)).command(f"/prism:advisor {WEAK}"), range(20)))
    assert all("PQ" in answer for answer in answers)
    assert eventually(lambda: daemons(home) == [holder(paths.daemon_lock)])


def test_fifty_conversations_see_only_their_own_state(chat, home):
    def converse(number):
        own = Chat(home, f"session-{number}")
        return (
            own.tip("fix it"),
            own.say(f"Rename load() in shop/part{number}x.py to read()"),
            own.command("/prism:advisor"),
        )

    with ThreadPoolExecutor(50) as pool:
        for number, (tip, _, advice) in enumerate(pool.map(converse, range(50))):
            assert tip, "another conversation's cool-down silenced it"
            assert [other for other in range(50) if f"part{other}x.py" in advice] == [number]


def test_a_killed_daemon_leaves_a_socket_and_a_lock_that_stop_nothing(chat, home, paths):
    os.kill(pid := holder(paths.daemon_lock), signal.SIGSTOP)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(chat.say, WEAK)
        os.kill(pid, signal.SIGKILL)
        assert waiting.result() is None
    assert paths.socket.exists()
    assert recovers(home)


def test_a_stopped_daemon_holds_up_no_prompt_and_is_not_doubled(chat, home, paths, prism):
    os.kill(pid := holder(paths.daemon_lock), signal.SIGSTOP)
    assert Chat(home, env=REAL_DEADLINE).say(WEAK) is None
    assert daemons(home) == [pid]
    assert "prism daemon stop" in prism("doctor").stdout
    os.kill(pid, signal.SIGCONT)
    assert recovers(home)


def test_a_lock_file_naming_a_living_stranger_is_not_believed(home, paths):
    private_folder(paths.run)
    paths.socket.write_text("not a socket")
    with subprocess.Popen(["sleep", "60"]) as stranger:
        for lock in (paths.daemon_lock, paths.worker_lock):
            lock.write_text(f"{stranger.pid}\n")
        daemon.stop(paths)
        assert recovers(home)
        assert stranger.poll() is None
        stranger.kill()


@pytest.mark.parametrize("folder", ["run", "state"])
def test_a_deleted_folder_ends_the_daemon_and_the_next_one_serves(chat, home, paths, folder):
    old = holder(paths.daemon_lock)
    shutil.rmtree(getattr(paths, folder), ignore_errors=True)
    assert recovers(home)
    assert eventually(lambda: old not in daemons(home))


def test_a_folder_opened_to_others_is_closed_again(chat, home, paths):
    paths.run.chmod(0o777)
    assert recovers(home)
    assert paths.run.stat().st_mode & 0o777 == 0o700


def test_clients_that_send_nothing_or_half_hold_up_no_one_and_are_dropped(chat, paths):
    idle = [socket.socket(socket.AF_UNIX) for _ in range(20)]
    for number, connection in enumerate(idle):
        connection.connect(str(paths.socket))
        connection.sendall(b'0.1.0\tcli\n{"hook_event_name": "User'[: number * 2])
    assert chat.tip(WEAK)
    for connection in idle:
        with connection:
            connection.settimeout(30)
            assert connection.recv(1) == b""


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_a_worker_that_is_killed_or_stopped_is_run_again(home, paths, prism, how):
    transcripts = [Transcript().user("Add a test for total()").edit().reply().install(paths.claude) for _ in range(20)]
    for transcript in transcripts:
        os.utime(transcript, (1e9, 1e9))
    daemon.start(paths)
    os.kill(eventually(lambda: holder(paths.worker_lock)), how)
    assert eventually(lambda: sorted(scored(prism)) == sorted(transcript.stem for transcript in transcripts), 120)


def test_a_session_noted_just_before_a_kill_is_scored_by_the_next_daemon(chat, home, paths, prism):
    transcript = Transcript().user("Add a test for total()").reply().write(home)
    Chat(home, transcript.stem, transcript).event("SessionEnd")
    os.kill(holder(paths.daemon_lock), signal.SIGKILL)
    assert recovers(home)
    assert eventually(lambda: scored(prism) == [transcript.stem])


def test_a_start_that_was_under_way_at_an_uninstall_comes_to_nothing(home):
    subprocess.run([sys.executable, "-m", "prismd", "--from-hook"], check=True, timeout=60)
    assert not pointer_file().exists()


def test_when_long_idle_everything_ends(home, paths, prism):
    assert prism("import", Transcript().user("Add a test for total()").reply().write(home)).returncode == 0
    save_settings(paths, {"daemon_idle_seconds": 1})
    daemon.start(paths)
    assert eventually(lambda: not daemons(home))
    assert not embedded.running(paths)
    assert not paths.socket.exists()


def test_a_newer_install_retires_the_daemon_and_an_older_one_does_not(chat, home, paths):
    (other := home / "python").symlink_to(sys.executable)
    pid = holder(paths.daemon_lock)
    record_paths(replace(paths, python=other, version="0.0.1"))
    with pytest.raises(psutil.TimeoutExpired):
        psutil.Process(pid).wait(2.5)
    record_paths(replace(paths, python=other, version="99.0.0"))
    assert eventually(lambda: holder(paths.daemon_lock) is None)


def test_the_daemon_keeps_none_of_the_clients_secrets(home, paths):
    secrets = {"CLAUDE_CODE_OAUTH_TOKEN": "secret", "ANTHROPIC_API_KEY": "secret", "AWS_SECRET_ACCESS_KEY": "secret"}
    Chat(home, env=secrets).command("/prism:advisor")
    assert "secret" not in psutil.Process(holder(paths.daemon_lock)).environ().values()


def test_a_long_home_gets_a_short_socket(home, monkeypatch):
    monkeypatch.setenv("PRISM_HOME", str(home / ("long" * 40)))
    paths = settle_paths()
    try:
        assert "PQ" in Chat(home).command(f"/prism:advisor {WEAK}")
    finally:
        daemon.stop(paths)
        shutil.rmtree(paths.run)


@as_root
def test_a_socket_folder_prepared_by_another_user_is_refused(paths, prism):
    os.chown(private_folder(paths.run), 12345, 12345)
    with pytest.raises(SetupError, match="another user"):
        daemon.start(paths)
    assert subprocess.run([sys.executable, "-m", "prismd"], capture_output=True).returncode == 1
    assert not paths.socket.exists()
    assert "another user" in prism("doctor").stdout


@as_root
def test_another_user_who_reaches_the_socket_gets_no_answer(chat, paths):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.link(paths.socket, reachable := Path(folder, "socket"))
        reachable.chmod(0o777)
        Path(folder).chmod(0o755)
        with socket.socket(socket.AF_UNIX) as connection:
            os.seteuid(12345)
            try:
                connection.connect(str(reachable))
            finally:
                os.seteuid(0)
            assert connection.recv(1) == b""
    assert "another user" in (paths.logs / "daemon.log").read_text()


@pytest.mark.isolated
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_disk_that_takes_nothing_loses_no_score(home, monkeypatch, prism, fault):
    def mount(options):
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)

    (disk := home / "disk").mkdir()
    mount("size=200m")
    monkeypatch.setenv("PRISM_HOME", str(disk))
    save_settings(paths := settle_paths(), {"rescan_seconds": 2, "session_idle_seconds": 1})
    if fault == "full":
        subprocess.run(["cp", "/dev/zero", disk / "filler"], capture_output=True)
    else:
        mount("remount,ro")
    transcript = Transcript().user("Add a test for total()").reply().install(paths.claude)
    chat = Chat(home, transcript.stem, transcript)
    assert "decision" not in (chat.say(WEAK) or {})
    assert chat.event("SessionEnd") is None
    assert fault in prism("doctor").stdout.lower()

    if fault == "full":
        (disk / "filler").unlink()
    else:
        mount("remount,rw")
    assert recovers(home)
    assert eventually(lambda: scored(prism) == [transcript.stem])


HOSTILE = {
    "spaces": " " * 1_000_000,
    "one word": "a" * 1_000_000,
    "fences": "fix it ```\n" * 50_001,
    "tags": "<pasted_content id=" * 50_000,
    "nul": "make it\x00 better",
    "surrogate": "make it better \ud83d",
    "escapes": "make it \x1b[2J\x1b]0;title\x07\x9b31m\u202ebetter",
}


def test_hostile_prompts_are_answered_in_plain_text(chat, home, paths):
    for name, prompt in HOSTILE.items():
        shown = (Chat(home, name).tip(prompt) or "") + Chat(home, name).command(f"/prism:advisor {prompt}")
        assert not set(shown) & set("\x00\x07\x1b\x9b\u202e\ud83d"), name
        assert len(shown) < 10_000, name
    assert "failed" not in (paths.logs / "daemon.log").read_text()


def test_a_prompt_past_the_limit_passes_and_the_advisor_says_why(chat):
    assert chat.say(f"{WEAK} {'x' * PROMPT_BYTES}") is None
    assert chat.say("x" * 5 * PROMPT_BYTES) is None
    assert "MB" in chat.command(f"/prism:advisor {'x' * (PROMPT_BYTES + 1)}")


def test_a_console_that_is_not_utf8_gets_no_traceback(prism):
    done = prism("advisor", "改进一下 “it”", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.isascii()
