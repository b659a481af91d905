"""A new user's first minute: the import and the commands, beside ccusage and agentsview on the same files.

    npm install --prefix /tmp/peers ccusage@20.0.24 node@22
    python -m venv /tmp/av && /tmp/av/bin/pip install agentsview==0.46.1
    PATH=/tmp/peers/node_modules/.bin:/tmp/av/bin:$PATH python tests/bench/first_minute.py PROJECTS

PROJECTS is laid out as `~/.claude/projects` is, and is only read. It all runs on two cores, with a scratch home and no
network (Linux).
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.fixes import known
from prism.locks import holder
from prism.paths import load_paths
from prism.setup import daemon
from support import isolation
from support.measuring import scratch_home, timed

PRISM = str(Path(sys.executable).with_name("prism"))
CCUSAGE = ["ccusage", "claude", "session", "--offline", "--json", "--mode", "calculate"]
RUNS = 5


@contextmanager
def history(files):
    """A scratch home whose past sessions are these."""
    with scratch_home():
        for file in files:
            (folder := load_paths().transcripts / file.parent.name).mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, folder)
        yield load_paths()


def watch(paths, is_running, pid=None):
    """Seconds until the first pass has left word of its fixes and until the end, and the largest process in MB."""
    start, read, largest = time.perf_counter(), None, 0
    while is_running():
        if read is None and known.read(paths):
            read = time.perf_counter() - start
        with suppress(psutil.Error):
            for each in (psutil.Process(pid), *psutil.Process(pid).children()) if pid else ():
                largest = max(largest, each.memory_info().rss / 2**20)
        time.sleep(0.1)
    return read, time.perf_counter() - start, largest


def by_import(paths):
    with subprocess.Popen([PRISM, "import"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        return watch(paths, lambda: running.poll() is None, running.pid)


def by_daemon(paths):
    daemon.start(paths)
    return watch(paths, lambda: not known.read(paths) or holder(paths.worker_lock))


def seconds(command, runs=RUNS, **options):
    return median(timed(command, **options)[0] for _ in range(runs)) / 1000


def main(folder):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    files = sorted(Path(folder).glob("*/*.jsonl"), key=lambda file: file.stat().st_size)
    with history(files) as paths:
        unit = seconds(CCUSAGE)
        figures = {"ccusage": unit}
        figures["agentsview sync"] = seconds(["agentsview", "sync"], 1, env={**os.environ, "AGENTSVIEW_NO_DAEMON": "1"})
        figures["prism import: spend and fixes"], figures["prism import: all"], memory = by_import(paths)
        figures |= {f"prism {name}, no daemon": seconds([PRISM, name]) for name in ("score", "fixes", "spend")}
        daemon.start(paths)
        time.sleep(2)
        watch(paths, lambda: holder(paths.worker_lock))
        figures["prism score, the daemon's first"] = seconds([PRISM, "score"], 1)
        figures |= {f"prism {name}": seconds([PRISM, name]) for name in ("score", "fixes", "spend")}
    with history(files) as paths:
        figures["the daemon's worker: spend and fixes"], figures["the daemon's worker: all"], _ = by_daemon(paths)
    print(f"{len(files)} transcripts, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB")
    for name, value in figures.items():
        print(f"{name:40} {value:6.2f} s  {value / unit:5.1f} x ccusage")
    with history(tenth := files[4::10]) as paths:
        _, time_of_tenth, memory_of_tenth = by_import(paths)
    size = sum(file.stat().st_size for file in files) / sum(file.stat().st_size for file in tenth)
    print(f"{size:.1f} times the history: {figures['prism import: all'] / time_of_tenth:.1f} times as long")
    print(f"the largest process: {memory:.0f} MB, against {memory_of_tenth:.0f} MB")


if __name__ == "__main__":
    if isolation.inside():
        main(*sys.argv[1:])
    else:
        sys.exit(subprocess.call(isolation.isolated_command(sys.executable, *sys.argv)))
