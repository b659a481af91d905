import os
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from prism import locks
from prism.config import Settings
from prism.errors import DatabaseError, SetupError
from prism.store import binaries, database, embedded
from prism.store.connection import connect
from prism.store.migrate import OWN
from support.database import own_rows, session_of, store
from support.hook import eventually

CONNECT = "from prism.config import *; from prism.store.connection import connect\n"
CONNECT += "with connect(load_paths(), load_settings()): pass"
as_root = pytest.mark.skipif(os.geteuid() != 0 or sys.platform != "linux", reason="is about root on Linux")


def sessions():
    return own_rows("SELECT count(*) FROM prism.prism_scores")[0]["count"]


def kill(paths):
    for process in embedded.processes(paths):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not embedded.running(paths))


def test_the_server_is_private_and_inherits_nothing(paths, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    reader, writer = os.pipe()
    holding = f"from prism import locks, paths\nlocks.hold(paths.load_paths().worker_lock)\n{CONNECT}"
    subprocess.run([sys.executable, "-c", holding], pass_fds=[writer], capture_output=True, timeout=60, check=True)
    os.close(writer)
    os.set_blocking(reader, False)
    assert os.read(reader, 1) == b""
    os.close(reader)
    assert locks.holder(paths.worker_lock) is None
    postmaster = embedded.processes(paths)[0]
    assert "made-up" not in str(postmaster.environ())
    assert postmaster.net_connections("inet") == []
    assert stat.S_IMODE((paths.run / ".s.PGSQL.5432").stat().st_mode) == 0o700
    embedded.stop(paths)
    assert not embedded.running(paths)


def test_many_processes_start_one_server_over_a_half_made_folder(paths):
    (paths.data / "postgres.new-1" / "base").mkdir(parents=True)
    starters = [subprocess.Popen([sys.executable, "-c", CONNECT]) for _ in range(6)]
    assert [starter.wait() for starter in starters] == [0] * 6
    assert sum("-D" in process.cmdline() for process in embedded.processes(paths)) == 1
    assert [folder.name for folder in paths.data.iterdir() if folder.is_dir()] == ["postgres"]
    assert own_rows("SELECT version FROM prism.migrations ORDER BY 1") == [{"version": step} for step in OWN.steps]


def test_it_recovers_from_each_kind_of_damage_with_its_rows(paths):
    store(session_of())
    pid_file = embedded.data_folder(paths) / "postmaster.pid"

    kill(paths)
    assert sessions() == 1, "killed"

    embedded.processes(paths)[0].kill()
    assert sessions() == 1, "the postmaster alone killed"

    kill(paths)
    pid_file.write_text("")
    assert sessions() == 1, "an empty pid file"

    kill(paths)
    with subprocess.Popen(["sleep", "60"]) as bystander:
        pid_file.write_text(f"{bystander.pid}\n")
        (paths.run / ".s.PGSQL.5432.lock").write_text(f"{bystander.pid}\n")
        assert sessions() == 1, "a pid that is now another process's"
        assert bystander.poll() is None
        bystander.kill()

    shutil.rmtree(paths.run)
    assert sessions() == 1, "the socket's folder deleted"

    for process in embedded.processes(paths):
        process.suspend()
    assert sessions() == 1, "suspended"


def test_a_server_suspended_mid_query_is_given_up_on_and_woken(paths, monkeypatch):
    def query_a_suspended_server():
        with connect(paths, Settings()) as connected:
            monkeypatch.setattr(database, "ANSWER_SECONDS", 0.3)
            os.kill(connected.connection.info.backend_pid, signal.SIGSTOP)
            with connected.writing():
                connected.value("outbox.size")

    with pytest.raises(DatabaseError, match="stopped answering"):
        query_a_suspended_server()
    assert psutil.STATUS_STOPPED not in [process.status() for process in embedded.processes(paths)]


def test_a_second_server_is_never_started_on_data_that_an_unseen_one_has(paths, home, monkeypatch):
    store(session_of())
    with monkeypatch.context() as another_container:
        another_container.setattr(psutil, "process_iter", list)
        with pytest.raises(DatabaseError, match="another container"):
            embedded.start(replace(paths, socket=home / "other" / "daemon.sock"), lambda: False)
    assert (embedded.data_folder(paths) / "postmaster.pid").exists()
    assert sessions() == 1


def test_variables_meant_for_another_database_are_ignored(paths, monkeypatch):
    others = {
        "PGHOSTADDR": "127.0.0.1",
        "PGPORT": "1",
        "PGUSER": "x",
        "PGOPTIONS": "-c nonsense=1",
        "PGSSLMODE": "no-verify",
        "PGSERVICE": "unheard-of",
        "PGSSLNEGOTIATION": "direct",
    }
    for name, value in {**others, "PGDATA": "/nowhere", "PGCLIENTENCODING": "LATIN1", "PGDATESTYLE": "German"}.items():
        monkeypatch.setenv(name, value)
    assert store(session_of("把 cart.py 里的舍入改成两位小数")).scored == 1
    assert os.environ["PGSSLMODE"] == "no-verify", "a team's server still gets them"


def test_a_restore_that_drops_empty_folders_loses_nothing_and_worse_damage_is_named(paths):
    store(session_of())
    embedded.stop(paths)
    subprocess.run(["find", embedded.data_folder(paths), "-type", "d", "-empty", "-delete"], check=True)
    assert sessions() == 1
    own_rows("CHECKPOINT")
    embedded.stop(paths)
    shutil.rmtree(embedded.data_folder(paths) / "pg_wal")
    with pytest.raises(DatabaseError, match="restore it from a backup"):
        sessions()


def test_the_data_folders_version_chooses_the_binaries(paths, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(embedded, "NEWEST", "16")
        store(session_of())
    embedded.stop(paths)
    assert own_rows("SHOW server_version")[0]["server_version"].startswith("16.")
    embedded.stop(paths)
    (embedded.data_folder(paths) / "PG_VERSION").write_text("99\n")
    with pytest.raises(DatabaseError, match="needs Postgres '99'"):
        sessions()
    (embedded.data_folder(paths) / "PG_VERSION").unlink()
    with pytest.raises(DatabaseError, match="no PG_VERSION"):
        sessions()
    assert (embedded.data_folder(paths) / "base").is_dir()


def test_a_socket_folder_that_is_a_link_is_refused(paths, home):
    (home / "link").symlink_to(home)
    with pytest.raises(SetupError, match="is a link"), connect(replace(paths, socket=home / "link" / "s"), Settings()):
        pass


@as_root
def test_root_needs_no_user_namespaces_and_no_folder_is_loosened(paths, home, monkeypatch):
    store(session_of())
    embedded.stop(paths)
    (tools := home / "bin").mkdir()
    (tools / "unshare").symlink_to(shutil.which("false"))
    with monkeypatch.context() as docker:
        docker.setenv("PATH", f"{tools}:{os.environ['PATH']}")
        store(session_of())
        assert embedded.data_folder(paths).owner() == "nobody"
        assert {stat.S_IMODE(folder.stat().st_mode) for folder in (home, paths.data, paths.run)} == {0o700}
        kill(paths)
        assert sessions() == 2
        embedded.stop(paths)
        assert not embedded.running(paths)
    assert sessions() == 2


@as_root
def test_root_with_no_way_to_change_user_is_told_what_to_do(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(DatabaseError, match="normal user, or set `database_url`"):
        binaries.runner(home)
