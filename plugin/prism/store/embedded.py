"""The embedded Postgres: no TCP port, only a socket in Prism's private folder.

Its processes are found by the folder that they work in. The pid file is never trusted, since a crash leaves it
empty, or naming a process that is now someone else's.
"""

import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from prism.errors import DatabaseError
from prism.locks import try_lock
from prism.paths import Paths
from prism.private_files import private_folder
from prism.store.binaries import ENVIRONMENT, NEWEST, Runner, programs, runner

USER = "prism"
PORT = 5432

_START_SECONDS = 60
_STOP_SECONDS = 10
_SOCKET_SECONDS = 2
_LOG_BYTES = 256 * 1024
_OPTIONS = {
    "listen_addresses": "",
    "port": PORT,
    "unix_socket_permissions": "0700",
    # Small and still when idle.
    "shared_buffers": "8MB",
    "max_connections": 30,
    "max_worker_processes": 0,
    "max_wal_senders": 0,
    "wal_level": "minimal",
    "min_wal_size": "2MB",
    "max_wal_size": "32MB",
    # A log file that is kept for reuse would keep forgotten text.
    "wal_recycle": "off",
    "autovacuum_max_workers": 1,
    "autovacuum_naptime": "10min",
    "bgwriter_delay": "10s",
    "jit": "off",
    # A killed server then leaves nothing behind in /dev/shm.
    "dynamic_shared_memory_type": "mmap",
    # An error's text, its details and its statement can all quote a row.
    "log_min_messages": "fatal",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}
_OPTIONS_BY_VERSION = {"18": {"io_method": "sync"}}
# Postgres needs these even when they are empty, and many ways of copying or restoring a home drop empty folders.
_OFTEN_EMPTY = (
    *("pg_commit_ts", "pg_dynshmem", "pg_logical", "pg_logical/mappings", "pg_logical/snapshots", "pg_multixact"),
    *("pg_multixact/members", "pg_multixact/offsets", "pg_notify", "pg_replslot", "pg_serial", "pg_snapshots"),
    *("pg_stat", "pg_stat_tmp", "pg_subtrans", "pg_tblspc", "pg_twophase"),
)
_DISK_FAULT = re.compile("space left|quota|read-only|permission denied|not permitted|too large", re.IGNORECASE)


def data_folder(paths: Paths) -> Path:
    return paths.data / "postgres"


def exists(paths: Paths) -> bool:
    return data_folder(paths).exists()


def running(paths: Paths) -> bool:
    return bool(processes(paths))


def processes(paths: Paths) -> list[psutil.Process]:
    """The server's processes, the postmaster first."""
    folder = os.path.realpath(data_folder(paths))
    found = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name() == "postgres" and process.cwd() == folder:
                found[process] = process.ppid()
    ids = {process.pid for process in found}
    return sorted(found, key=lambda process: found[process] in ids)


def start(paths: Paths, answers: Callable[[], bool]) -> None:
    """Bring the server from any state to one where `answers()` is true."""
    starting = "Another Prism process is stuck starting the embedded database. Run `prism daemon stop`."
    unseen = (
        "The embedded database is running where this process cannot reach it, as in another container or on another "
        "machine with the same home. Run `prism daemon stop` there, or give this one a PRISM_HOME of its own."
    )
    try:
        with _lock(paths.data / "postgres.starting", _START_SECONDS, starting):
            private_folder(paths.run)
            if exists(paths) and _revive(paths, answers):
                return
            stop(paths)
            # The server keeps this lock for life. It stands in for the pid file: two servers would ruin the data.
            with _lock(paths.data / "postgres.running", _SOCKET_SECONDS, unseen) as lock:
                how = runner(paths.data)
                if not exists(paths):
                    _initialise(paths, how)
                _launch(paths, how, lock, answers)
    except OSError as error:
        raise _cannot_start(paths, str(error)) from error


def stop(paths: Paths) -> None:
    # Postgres's fast and immediate shutdowns. Neither loses what was committed, and nor does the last resort.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGKILL):
        if not (found := processes(paths)):
            return
        _signal(found, signal.SIGCONT)
        if _is_postmaster(found[0]) and number != signal.SIGKILL:
            _signal(found[:1], number)
        else:
            _signal(found, signal.SIGKILL)
        _wait(lambda: all(map(_gone, found)), _STOP_SECONDS)


def resume(paths: Paths) -> None:
    """Wake any of the server's processes that has been suspended."""
    _signal(processes(paths), signal.SIGCONT)


@contextmanager
def _lock(file: Path, seconds: float, complaint: str) -> Iterator[int]:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if not _wait(lambda: try_lock(descriptor), seconds):
            raise DatabaseError(complaint)
        yield descriptor
    finally:
        os.close(descriptor)


def _revive(paths: Paths, answers: Callable[[], bool]) -> bool:
    """Whether a server that was suspended, starting or recovering has come to answer."""
    if not (found := processes(paths)):
        return False
    _signal(found, signal.SIGCONT)
    if not _wait(_socket(paths).exists, _SOCKET_SECONDS):
        return False
    # Children that outlive a killed postmaster answer nobody.
    postmaster = found[0]
    return _is_postmaster(postmaster) and _wait(lambda: answers() or _gone(postmaster), _START_SECONDS) and answers()


def _initialise(paths: Paths, how: Runner) -> None:
    """The data folder gets its name only once it is whole."""
    for abandoned in paths.data.glob("postgres.new-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = paths.data / f"postgres.new-{os.getpid()}"
    draft.mkdir(mode=0o700)
    _hand_over(draft, how)
    options = ("--username", USER, "--auth=trust", "--encoding=UTF8", "--locale=C", "--wal-segsize=1")
    command = (*how.prefix, str(programs(NEWEST) / "initdb"), "--pgdata", str(draft), *options)
    done = subprocess.run(command, env=ENVIRONMENT, cwd="/", stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        shutil.rmtree(draft, ignore_errors=True)
        raise _cannot_start(paths, _cause(done.stderr))
    draft.rename(data_folder(paths))


def _launch(paths: Paths, how: Runner, lock: int, answers: Callable[[], bool]) -> None:
    folder = data_folder(paths)
    version = _version(folder)
    options = {**_OPTIONS, **_OPTIONS_BY_VERSION.get(version, {}), "unix_socket_directories": f'"{paths.run}"'}
    command = [*how.prefix, str(programs(version) / "postgres"), "-D", str(folder)]
    command += [f"--{name}={value}" for name, value in options.items()]
    for stale in (folder / "postmaster.pid", _socket(paths), Path(f"{_socket(paths)}.lock")):
        stale.unlink(missing_ok=True)
    for lost in (folder / name for name in _OFTEN_EMPTY if not (folder / name).exists()):
        lost.mkdir(mode=0o700)
        _hand_over(lost, how)
    _hand_over(folder, how)
    folder.chmod(0o700)
    log = private_folder(paths.logs) / "postgres.log"
    with log.open("wb" if log.exists() and log.stat().st_size > _LOG_BYTES else "ab") as stream:
        before = stream.tell()
        # The shell exits at once, so that the server is nobody's child. It holds only its log and its own lock.
        detach = ("/bin/sh", "-c", '"$@" </dev/null >&2 & echo $!', "sh", *command)
        pid = int(
            subprocess.check_output(
                detach, env=ENVIRONMENT, cwd=folder, stderr=stream, pass_fds=[lock], start_new_session=True
            )
        )
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        if _wait(lambda: answers() or _gone(server), _START_SECONDS) and answers():
            return
    raise _cannot_start(paths, f"{_cause(log.read_bytes()[before:])} (see {log})")


def _version(folder: Path) -> str:
    with suppress(FileNotFoundError):
        if version := (folder / "PG_VERSION").read_text(errors="replace").strip():
            return version
    raise DatabaseError(f"{folder} is damaged: it has no PG_VERSION. Move it away and run `prism import`.")


def _hand_over(folder: Path, how: Runner) -> None:
    """Root may have user namespaces one day and none the next. The top folder goes last, as the sign of being done."""
    user, group = how.owner or (os.geteuid(), os.getegid())
    if os.geteuid() == 0 and folder.stat().st_uid != user:
        for path in (*folder.rglob("*"), folder):
            os.chown(path, user, group, follow_symlinks=False)


def _cause(output: bytes) -> str:
    text = output.decode(errors="replace").strip()
    error = re.search(r"(?:FATAL|PANIC|error): +(.+)", text)
    return error[1] if error else text.rpartition("\n")[2] or "it gave no reason"


def _cannot_start(paths: Paths, cause: str) -> DatabaseError:
    remedy = f"Check that {paths.data} is writable and its disk has room."
    if exists(paths) and not _DISK_FAULT.search(cause):
        remedy = (
            f"If {data_folder(paths)} is damaged, restore it from a backup, or move it away and run `prism import` "
            "to score again the transcripts that remain."
        )
    return DatabaseError(f"The embedded database cannot start: {cause}. {remedy}")


def _socket(paths: Paths) -> Path:
    return paths.run / f".s.PGSQL.{PORT}"


def _is_postmaster(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "-D" in process.cmdline()  # its children rewrite their command lines
    return False


def _gone(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def _signal(found: list[psutil.Process], number: signal.Signals) -> None:
    for process in found:
        with suppress(psutil.Error):
            process.send_signal(number)


def _wait(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
