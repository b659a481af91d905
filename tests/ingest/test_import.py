import contextlib
import json
import os
import pty
import random
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from prism.config import load_settings
from prism.ingest import health, passes, scoring
from prism.store import queue
from prism.text.prices import price_of
from support.database import everything, install, own_rows, session_of, store
from support.transcripts import Transcript

pytestmark = pytest.mark.usefixtures("database")


def column(name, table="prism_scores", order="ended_at"):
    return [row[name] for row in own_rows(f"SELECT {name} FROM prism.{table} ORDER BY {order}")]


def test_importing_twice_changes_nothing(prism):
    install(session_of().sub_agent("Look for other callers"))
    install(session_of())
    install(Transcript().record("summary"))
    first = json.loads(prism("import", "--json").stdout)
    assert (first["transcripts"], first["scored"], first["no_request"]) == (3, 2, 1)
    before = everything()
    second = prism("import")
    assert (second.returncode, second.stdout) == (0, "3 transcripts: 2 unchanged, 1 with no request.\n")
    assert everything() | {"prism.clock": None} == before | {"prism.clock": None}


def test_a_terminal_shows_a_progress_bar():
    install(session_of())
    screen, terminal = pty.openpty()
    command, shown = [sys.executable, "-m", "prism", "import"], b""
    with subprocess.Popen(command, stderr=terminal, env={**os.environ, "TERM": "xterm"}):
        os.close(terminal)
        with contextlib.suppress(OSError):  # as Linux ends a terminal
            while part := os.read(screen, 65536):
                shown += part
    os.close(screen)
    assert b"1/1" in shown


def test_the_stored_score_and_turns_are_those_of_replay(prism):
    path = install(Transcript().user("make it better").edit().bash("pytest", "1 failed", error=True).reply())
    store(path)
    replayed = json.loads(prism("replay", path, "--json").stdout)
    (row,) = own_rows("TABLE prism.prism_scores")
    assert {name: row[name] for name in replayed["metrics"]} == replayed["metrics"]
    assert (row["composite"], row["anti_patterns"]) == (replayed["composite"], replayed["anti_patterns"])
    assert row["coaching_notes"].startswith(replayed["notes"][0]["text"])
    (turn,) = own_rows("TABLE prism.turns")
    assert (turn["text"], turn["tip_text"]) == ("make it better", replayed["prompts"][0]["tip"]["text"])
    assert (turn["edits"], turn["checks"], turn["checks_failed"], turn["output_tokens"]) == (1, 1, 1, 150)
    tokens = (turn[f"{kind}_tokens"] for kind in ("input", "output", "cache_read", "cache_write"))
    assert row["cost_usd"] == pytest.approx(price_of("claude-sonnet-4-5").cost(*tokens))


def test_an_unknown_price_is_unknown_and_not_nothing():
    store(session_of(model="some-other-model"))
    assert column("cost_usd") == [None]


def test_skipped_lines_are_told_until_the_file_is_whole(prism, paths):
    path = install(session_of())
    whole = path.read_text()
    path.write_text(whole.replace("\n", '\n{"type": "us\n', 2))
    store(path)
    done = prism("import")
    assert (done.returncode, done.stdout) == (0, "1 transcript: 1 unchanged.\n")
    assert f"{path}: skipped 2 damaged lines" in done.stderr
    assert health.health(paths, load_settings()).set_aside == ()
    path.write_text(whole)
    assert store(path).warnings == ()


def test_an_import_applies_retention_with_no_daemon(monkeypatch):
    old, new = install(session_of(start=datetime.now(UTC) - timedelta(days=40))), session_of()
    store(old)
    monkeypatch.setenv("PRISM_RETENTION_DAYS", "30")
    assert store(old, new).left_out == 1
    assert column("session_id") == [new.id]


def test_the_cost_can_be_estimated_before_the_model_is_turned_on(prism):
    install(session_of())
    assert "Estimate: sending 1 session" in prism("import", "--llm", "--estimate").stdout


@pytest.mark.parametrize("command", [("import",), ("forget", "--project")])
def test_the_home_of_an_unknown_user_is_a_folder_that_does_not_exist(prism, command):
    done = prism(*command, "~no-such-user/shop")
    assert (done.returncode, "~no-such-user/shop" in done.stdout + done.stderr) == (1, True)


def test_bad_files_are_named_and_hold_up_nothing(prism, paths, home):
    good, broken = install(session_of()), home / "notes.jsonl"
    broken.write_text("this is not a transcript\n")
    done = prism("import", broken, home / "missing.jsonl", good)
    assert (done.returncode, done.stdout) == (1, "3 transcripts: 1 scored, 2 set aside. See `prism score`.\n")
    assert "notes.jsonl is not a Claude Code transcript" in done.stderr
    assert "missing.jsonl cannot be read" in done.stderr
    (problem,) = health.health(paths, load_settings()).set_aside
    assert "notes.jsonl is not" in problem
    broken.write_text(session_of().text())
    assert store(broken).scored == 1
    assert health.health(paths, load_settings()) == health.Health(sessions=2)


def test_a_folder_with_no_transcripts_is_an_error(prism, home):
    (home / "empty").mkdir()
    done = prism("import", home / "empty")
    assert (done.returncode, "no transcripts" in done.stderr) == (2, True)


def test_a_transcript_that_turns_bad_keeps_its_score():
    store(path := install(session_of()))
    path.write_bytes(b"\xff" * 100)
    assert len(store(path).problems) == 1
    assert column("turns") == [1]


def test_values_that_the_database_refuses_set_one_transcript_aside(home):
    too_long_for_an_index = random.Random(0).randbytes(10_000).hex()
    (odd := home / "odd.jsonl").write_text(session_of(session_id=too_long_for_an_index).text())
    done = store(odd, session_of())
    assert (done.scored, len(done.problems)) == (1, 1)


def test_a_fault_in_the_scorer_sets_the_transcript_aside_and_import_tries_again(monkeypatch):
    path = install(session_of())
    with monkeypatch.context() as broken:
        broken.setattr(scoring, "score_session", lambda *arguments: 1 / 0)
        assert "ZeroDivisionError" in store(path).problems[0]
    assert store(path).scored == 1


def test_a_transcript_that_keeps_killing_the_worker_is_set_aside(database):
    path = install(session_of())
    queue.offer(database, [queue.OnDisk(path, 1, 1, False)], "1")
    for _ in range(queue.MOST_CLAIMS):
        queue.claim(database, "read", 0)
    assert passes.take_next(database, load_settings(), "read")
    assert "cut short" in queue.set_aside(database)[0].problem


def test_hostile_text_is_stored_as_text():
    store(session_of("'); DROP TABLE prism.turns; -- %s %(x)s \x00 \ud800 " + "word " * 2000 + "the end"))
    (text,) = column("text", "turns", "number")
    assert text.startswith("'); DROP TABLE prism.turns; -- %s %(x)s  \ufffd word")
    assert (len(text), text[-7:]) == (2000, "the end")


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_files_with_one_session_id_the_fuller_stands(home, order):
    transcript = session_of()
    backup = transcript.write(home / "backup")
    current = transcript.user("Now do the same in invoice.py").reply().write(home / "current")
    for path in [backup, current][::order]:
        store(path)
    assert column("turns") == [2]
    shutil.rmtree(home / "backup")
    assert store(current).unchanged == 1


@pytest.mark.parametrize("order", [1, -1])
def test_usage_counts_once_across_forks(prism, order):
    parent = session_of().sub_agent("Look for other callers")
    fork = parent.fork().user("Now do the same in invoice.py").reply(output=7)
    for transcript in [parent, fork][::order]:
        store(transcript)
    assert column("output_tokens") == [250, 7]
    assert own_rows("SELECT session_id, number FROM prism.turns WHERE inherited") == [
        {"session_id": fork.id, "number": 1}
    ]
    prism("forget", parent.id)
    assert column("output_tokens") == [207]
