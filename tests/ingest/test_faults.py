"""Real workers and real servers, killed, suspended or starved. Every session must end with exactly one row."""

import os
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from prism.ingest import inbox
from prism.paths import record_paths
from prism.store import embedded, spending
from prismd.worker import TRY_AGAIN
from support import judge_api
from support.database import Server, install, own_rows, session_of
from support.hook import eventually
from support.judge_api import JudgeAPI, silence

WORKER = [sys.executable, "-m", "prismd.worker"]


def work():
    return subprocess.run(WORKER, timeout=120).returncode


def end(paths, count=1):
    transcripts = [session_of() for _ in range(count)]
    for transcript in transcripts:
        inbox.note(paths, install(transcript))
    return sorted(transcript.id for transcript in transcripts)


def whole_sessions():
    query = "SELECT session_id FROM prism.prism_scores JOIN prism.turns t USING (session_id) WHERE composite > 0"
    return sorted(row["session_id"] for row in own_rows(f"{query} AND t.output_tokens = 150"))


def only(column):
    (row,) = own_rows("TABLE prism.prism_scores")
    return row[column]


class Held(dict):
    """A reply that the mock keeps back until `release` is set."""

    def __init__(self, reply):
        super().__init__(reply)
        self.release = threading.Event()

    def __getitem__(self, key):
        self.release.wait(60)
        return super().__getitem__(key)


def test_killing_the_worker_or_postgres_at_any_point_loses_nothing(paths):
    expected, chance = end(paths, 80), random.Random(0)
    for victim in ["worker", "postmaster", "children", "worker"]:
        before = len(whole_sessions())
        with subprocess.Popen(WORKER) as worker:
            eventually(lambda: len(whole_sessions()) > before or worker.poll() is not None)  # noqa: B023
            time.sleep(chance.random() / 100)
            postmaster, *children = embedded.processes(paths)
            for process in {"worker": [worker], "postmaster": [postmaster], "children": children}[victim]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        assert worker.returncode in (0, -9, TRY_AGAIN)
    assert work() == 0
    assert whole_sessions() == expected


def test_import_carries_on_when_postgres_is_killed_under_it(paths):
    expected = end(paths, 40)
    with subprocess.Popen([sys.executable, "-m", "prism", "import"], stdout=subprocess.PIPE, text=True) as importer:
        eventually(whole_sessions)
        embedded.processes(paths)[0].kill()
        assert importer.stdout.read().startswith("40 transcripts: 40 scored.")
    assert whole_sessions() == expected


def test_a_stale_lock_file_stops_nothing_and_a_held_one_stops_a_second_worker(database, paths, monkeypatch):
    expected = end(paths)
    paths.worker_lock.write_text(f"{os.getpid()}\n")
    with JudgeAPI(reply := Held(judge_api.scores())) as api:
        api.turn_on(monkeypatch)
        with subprocess.Popen(WORKER) as first:
            eventually(lambda: api.requests)
            assert whole_sessions() == expected, "the heuristic score comes before the model's"
            assert work() == TRY_AGAIN
            reply.release.set()
        assert (first.returncode, len(api.requests), only("method")) == (0, 1, "llm")


def test_a_request_that_a_kill_cut_short_stays_charged_and_is_made_again_later(database, paths, monkeypatch):
    end(paths)
    with JudgeAPI(silence(), judge_api.scores()) as api:
        api.turn_on(monkeypatch)
        with subprocess.Popen(WORKER) as worker:
            eventually(lambda: api.requests)
            worker.kill()
        reserved = spending.spent_today(database)
        assert (work(), len(api.requests), only("method")) == (TRY_AGAIN, 1, "heuristic")
        own_rows("UPDATE prism.spending SET open_until = now(); UPDATE prism.work SET due_at = now()")
        assert (work(), len(api.requests), only("method")) == (0, 2, "llm")
    assert spending.spent_today(database) == pytest.approx(reserved + only("llm_cost_usd"))
    assert reserved > only("llm_cost_usd")


def test_an_answer_outlasts_the_databases_absence_and_is_not_bought_again(paths, monkeypatch):
    with Server() as server, JudgeAPI(reply := Held(judge_api.scores())) as api:
        monkeypatch.setenv("PRISM_DATABASE_URL", server.new_database())
        api.turn_on(monkeypatch)
        end(paths)
        with subprocess.Popen(WORKER) as worker:
            eventually(lambda: api.requests)
            server.stop()
            reply.release.set()
        end(paths)
        assert (worker.returncode, work()) == (TRY_AGAIN, TRY_AGAIN)
        server.start()
        assert work() == 0
        assert own_rows("SELECT method FROM prism.prism_scores") == [{"method": "llm"}] * 2
        assert len(api.requests) == 2
    assert "The database cannot be reached" in (paths.logs / "worker.log").read_text()


@pytest.mark.isolated
def test_a_full_disk_and_a_read_only_one_lose_nothing(paths, home, prism):
    (disk := home / "disk").mkdir()

    def mount(options):
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)

    mount("size=4m")
    paths = replace(paths, data=disk / "data", state=disk / "state", socket=disk / "run" / "daemon.sock")
    record_paths(paths)
    expected = end(paths)
    refused = prism("import")
    assert (refused.returncode, "its disk has room" in refused.stderr) == (2, True)

    mount("remount,size=100m")
    assert work() == 0
    expected += end(paths, 40)
    subprocess.run(["sh", "-c", 'cat /dev/zero > "$0"', disk / "filler"], capture_output=True)
    assert work() == TRY_AGAIN
    (disk / "filler").unlink()
    assert work() == 0
    assert whole_sessions() == sorted(expected)

    expected += end(paths)
    embedded.stop(paths)
    mount("remount,ro")
    refused = prism("score")
    assert (work(), refused.returncode, "is writable" in refused.stderr) == (TRY_AGAIN, 2, True)
    mount("remount,rw")
    assert work() == 0
    assert whole_sessions() == sorted(expected)
    embedded.stop(paths)


def test_a_planted_credential_is_in_no_file_export_or_request(paths, home, prism, monkeypatch):
    typed, printed = "ghp" + "_" + "Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8Lm1Nb3", "AKIA" + "Q3ZXW7RT5YUP2KLM"
    transcript = session_of(f"it is broken, fix it with {typed}").bash(
        f"deploy --key {printed}", f"bad key {printed}", error=True
    )
    transcript.user("x " * 490 + typed + " y" * 2000).bash(
        f"TOKEN={typed} pytest", f"1 failed: {printed}", error=True
    ).reply(printed)
    with JudgeAPI(judge_api.error(529), judge_api.scores(notes=[])) as api:
        api.turn_on(monkeypatch)
        inbox.note(paths, path := install(transcript))
        assert work() == TRY_AGAIN
        commands = [
            ("export",),
            ("export", "--format", "csv", "--turns"),
            ("score",),
            ("score", "--session", transcript.id),
        ]
        shown = "".join(prism(*command).stdout for command in commands)
        shown += prism("import", "--llm").stdout + prism("export").stdout
        assert only("method") == "llm"
    assert "fix it with [redacted GitHub token]" in shown
    embedded.stop(paths)
    written = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file() and file != path)
    assert b"it is broken, fix it with" in written
    for secret in (typed[:16], typed[-16:], printed, judge_api.KEY):
        assert secret not in shown + str(api.requests)
        assert secret.encode() not in written
