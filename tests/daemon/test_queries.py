"""A running daemon answers `prism score`, `spend` and `fixes` as they would themselves."""

import os
import signal
import subprocess
import sys

import pytest

from prism.locks import holder
from prism.setup import daemon
from support.billing import ago, long_session
from support.database import store
from support.failing import without_python
from support.hook import eventually

QUERIES = [
    *([name, *flag] for name in ("score", "spend", "fixes") for flag in ([], ["--json"])),
    ["score", "--worst", "--project", "."],
]


def run(*arguments, cwd=None, **variables):
    """Whether it loaded the database's driver, its status and what it printed."""
    command = [sys.executable, "-X", "importtime", "-m", "prism", *arguments]
    done = subprocess.run(command, env=os.environ | variables, cwd=cwd, capture_output=True, text=True, timeout=120)
    complaints = [line for line in done.stderr.splitlines() if not line.startswith("import time:")]
    return "psycopg" in done.stderr, done.returncode, done.stdout, complaints


@pytest.fixture
def shop(paths, home):
    (shop := home / "shop").mkdir()
    # So old that the period is all history, whose start does not move with the clock.
    store(*(kind(cwd=str(shop), start=ago(days=100)) for kind in (long_session, without_python) for _ in range(3)))
    return shop


def test_its_answers_are_the_commands_own(paths, shop):
    alone = [run(*query, cwd=shop) for query in QUERIES]
    daemon.start(paths)
    eventually(lambda: not holder(paths.worker_lock))
    assert all(loaded and status == 0 for loaded, status, *_ in alone)
    assert [run(*query, cwd=shop) for query in QUERIES] == [(False, *rest) for _, *rest in alone]


def test_a_command_answers_by_itself_where_the_daemons_answer_could_differ(paths, shop):
    wrong = run("score", "--days", "0"), run("spend", "--nonsense")
    daemon.start(paths)
    assert (run("score", "--days", "0"), run("spend", "--nonsense")) == wrong
    assert "Usage:" in run("fixes", "--help")[2]
    assert "autoCompactWindow" in run("fixes")[2]
    assert "autoCompactWindow" not in run("fixes", DISABLE_AUTO_COMPACT="1")[2]
    assert all(
        run("spend", **{name: value})[0] for name, value in (("TZ", "Asia/Tokyo"), ("PRISM_RETENTION_DAYS", "9"))
    )
    os.kill(holder(paths.daemon_lock), signal.SIGSTOP)
    assert run("score")[:2] == (True, 0)
