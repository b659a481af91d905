"""What the benchmarks share."""

import contextlib
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from prism import __version__
from prism.paths import settle_paths
from prism.setup import daemon

INHERITED = ("ANTHROPIC_", "CLAUDE", "PRISM_", "XDG_", "PG", "TIKTOKEN_")


@contextlib.contextmanager
def scratch_home():
    """Makes a scratch folder this process's home, and ends whatever Prism started in it."""
    with tempfile.TemporaryDirectory(prefix="prism-bench-", dir="/tmp") as name:
        for variable in [variable for variable in os.environ if variable.startswith(INHERITED)]:
            del os.environ[variable]
        os.environ.update(HOME=name, CLAUDE_CONFIG_DIR=f"{name}/.claude", PRISM_DOWNLOAD_VOCABULARY="false")
        paths = settle_paths()
        try:
            yield Path(name)
        finally:
            daemon.stop(paths)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def timed(command, stdin=b"", **options):
    """Milliseconds from start to exit, and what was printed."""
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, check=True, **options)
    return 1000 * (time.perf_counter() - start), done.stdout


def round_trip(paths, payload):
    """Milliseconds from connecting to the daemon until it has answered."""
    request = f"{__version__}\tcli\t\n{json.dumps(payload)}".encode()
    with socket.socket(socket.AF_UNIX) as connection:
        start = time.perf_counter()
        connection.connect(str(paths.socket))
        connection.sendall(request)
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(65536):
            pass
        return 1000 * (time.perf_counter() - start)


def resident(paths):
    """Prism's processes: the daemon, the embedded server, and the children of both."""
    pids = [daemon.status(paths)["pid"]]
    pids += [int(file.read_text().split()[0]) for file in paths.data.rglob("postmaster.pid")]
    return [process for pid in pids for process in (psutil.Process(pid), *psutil.Process(pid).children(True))]
