"""Starting, asking and stopping the daemon from outside."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from prism import __version__
from prism.errors import SetupError
from prism.locks import holder
from prism.paths import Paths, record_paths
from prism.private_files import private_folder

_START_SECONDS = 30
_STOP_SECONDS = 5


def ask(paths: Paths, payload: Mapping[str, object], seconds: float = 2) -> dict[str, Any] | None:
    """The daemon's answer to a payload, or None where it has none or is not there."""
    try:
        if paths.run.lstat().st_uid != os.geteuid() or paths.run.is_symlink():
            return None
        with socket.socket(socket.AF_UNIX) as daemon, daemon.makefile("rb") as stream:
            daemon.settimeout(seconds)
            daemon.connect(os.fspath(paths.socket))
            daemon.sendall(f"{__version__}\n{json.dumps(payload)}".encode())
            daemon.shutdown(socket.SHUT_WR)
            answer: dict[str, Any] = json.loads(stream.read())
            return answer
    except (OSError, ValueError):
        return None


def status(paths: Paths) -> dict[str, Any] | None:
    return ask(paths, {"hook_event_name": "Ping"})


def start(paths: Paths) -> dict[str, Any]:
    """Returns the daemon's status once it answers."""
    private_folder(paths.run)
    if running := status(paths):
        return running
    if not os.access(paths.python, os.X_OK):
        record_paths(paths := replace(paths, python=Path(sys.executable), version=__version__))
    with tempfile.TemporaryFile() as complaint:
        null = subprocess.DEVNULL
        command = [str(paths.python), "-I", "-m", "prismd"]
        process = subprocess.Popen(command, stdin=null, stdout=null, stderr=complaint, start_new_session=True)
        deadline = time.monotonic() + _START_SECONDS
        while (running := status(paths)) is None:
            if process.poll() or time.monotonic() > deadline:
                complaint.seek(0)
                cause = complaint.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise SetupError(f"The daemon did not start. {cause or 'Run `prism doctor`.'}")
            time.sleep(0.02)
    return running


def stop(paths: Paths) -> None:
    """End the daemon, the worker and the embedded database."""
    from prism.store import embedded

    end_holder(paths.daemon_lock)
    end_holder(paths.worker_lock)
    embedded.stop(paths)


def end_holder(lock: Path) -> None:
    if (pid := holder(lock)) is None:
        return
    for signals in ((signal.SIGTERM, signal.SIGCONT), (signal.SIGKILL,)):
        with contextlib.suppress(ProcessLookupError):
            for number in signals:
                os.kill(pid, number)
        if _becomes(lambda: holder(lock) != pid):
            return
    raise SetupError(f"Process {pid} would not end.")


def _becomes(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _STOP_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met
