"""The hook, the daemon, the commands and the memory, in one run.

    python tests/bench/speed.py FOLDER_OF_TRANSCRIPTS [--rivals]

--rivals fetches ctxray and claudia-mentor. The measuring itself runs with a scratch home and no network (Linux).
"""

import argparse
import atexit
import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach.warm import warm_up
from prism.locks import holder
from prism.paths import load_paths
from prism.setup import daemon
from prism.transcript.reader import read_session
from prismd.current import CurrentSettings
from prismd.events import Events
from prismd.live import Conversations
from prismd.supervisor import Supervisor
from prismd.wire import decode_request, encode_answer
from support import isolation
from support.hook import ROOT, Chat, eventually, hook_command
from support.measuring import percentile, resident, round_trip, scratch_home, timed

ROUNDS = 300
BARE = [sys.executable, "-I", "-S", "-c", "pass"]
HOOK = hook_command("UserPromptSubmit")
PROMPTS = (
    "make it better",
    "yes",
    "In src/module7/part70.py, make load() return an empty list when the file is missing, and add a test for it",
    "the checkout page is broken",
    "commit this",
)


def fetch_rivals(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", "ctxray==3.0.0"], check=True)
    npm = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, "claudia-mentor@0.9.2"]
    subprocess.run(npm, check=True)


def request(chat, prompt):
    return json.dumps(chat.payload("UserPromptSubmit", prompt=prompt)).encode()


def large_project(home):
    chat = Chat(home, "large")
    chat.cwd = home / "large"
    for number in range(100_000):
        if number % 100 == 0:
            (folder := chat.cwd / f"src/module{number // 100}").mkdir(parents=True)
        (folder / f"part{number}.py").touch()
    (chat.cwd / "src/checkout.py").touch()
    subprocess.run(["git", "init", "--quiet", chat.cwd], check=True)
    chat.event("SessionStart")
    eventually(lambda: "src/checkout.py" in chat.command("/prism:advisor the checkout page is broken"))
    return chat


def hooks(home, rivals):
    small, large = Chat(home), large_project(home)
    runs = {
        "bare interpreter": lambda prompt: timed(BARE),
        "hook": lambda prompt: timed(HOOK, request(small, prompt)),
        "hook, project of 100,000 files": lambda prompt: timed(HOOK, request(large, prompt)),
    }
    if rivals:
        script = rivals / "node_modules/claudia-mentor/hooks/scripts/claudia-prompt-coach.py"
        runs["claudia-mentor's prompt hook"] = lambda prompt: timed([sys.executable, script], request(small, prompt))
        runs["ctxray score"] = lambda prompt: timed([rivals / "venv/bin/ctxray", "score", prompt])
    times = {name: [] for name in runs}
    for number in range(ROUNDS):
        for name, run in runs.items():
            if name != "ctxray score" or number % 11 == 0:
                times[name].append(run(PROMPTS[number % len(PROMPTS)])[0])
    bare = median(times["bare interpreter"])
    for name, values in times.items():
        print(f"{name:36} median {median(values):7.2f} ms  {median(values) / bare:5.2f} x bare")

    log = "".join(f"12:00:{n % 60:02} INFO GET /orders/{n} took {n % 97} ms\n" for n in range(30_000))[:1_000_000]
    pastes = [timed(HOOK, request(Chat(home, f"paste{n}"), log)) for n in range(30)]
    spent, answered = [ms for ms, _ in pastes], sum(bool(answer) for _, answer in pastes)
    print(f"{'hook, 1 MB paste':36} median {median(spent):7.2f} ms  worst {max(spent):.1f} ms, {answered}/30 answered")
    return median(times["hook"])


def in_process(paths):
    """Handles a payload as the daemon does, from its bytes to the answer's, with no socket."""
    events = Events(
        paths, settings := CurrentSettings(paths), Supervisor(paths), conversations := Conversations(paths, settings)
    )
    atexit.register(conversations.close)
    warm_up()
    gc.freeze()

    def send(payload):
        data = f"0\tcli\t\n{json.dumps(payload)}".encode()
        start = time.perf_counter()
        encode_answer(events.handle(decode_request(data), lambda: None) or {})
        return 1000 * (time.perf_counter() - start)

    return send


def daemon_time(name, home, send, transcripts):
    """Each transcript is written out as the client would write it, with Stop before each prompt."""
    times = []
    for source in transcripts:
        session = read_session(source)
        prompts = {turn.prompt.uuid.encode(): turn.prompt.text for turn in session.turns} if session else {}
        chat = Chat(home, source.stem, home / "growing" / source.name)
        chat.cwd = ROOT
        chat.transcript.parent.mkdir(exist_ok=True)
        with chat.transcript.open("wb", buffering=0) as growing:
            for line in source.read_bytes().splitlines(keepends=True):
                if uuid := next((uuid for uuid in prompts if uuid and uuid in line), None):
                    send(chat.payload("Stop"))
                    times.append(send(chat.payload("UserPromptSubmit", prompt=prompts.pop(uuid))))
                growing.write(line)
        send({**chat.payload("SessionEnd"), "transcript_path": None})
    shown = f"median {median(times):7.2f} ms  99th percentile {percentile(times, 0.99):.2f} ms"
    print(f"{name:36} {shown}, {len(times)} prompts")


def under_load(home, paths, transcripts, idle):
    daemon.stop(paths)
    (folder := paths.transcripts / "past").mkdir(parents=True)
    for source in transcripts:
        os.utime(shutil.copy(source, folder), (1e9, 1e9))
    daemon.start(paths)
    eventually(lambda: holder(paths.worker_lock))
    chat, times = Chat(home), []
    while holder(paths.worker_lock):
        times.append(timed(HOOK, request(chat, PROMPTS[len(times) % len(PROMPTS)]))[0])
    worst = percentile(times, 0.99)
    print(f"{'hook while the worker imports':36} 99th percentile {worst:.2f} ms  {worst / idle:.2f} x its idle median")


def commands(home):
    for line in (f"/prism:advisor {PROMPTS[2]}", "/prism:advisor", "/prism:score", "/prism:report"):
        times = [timed(HOOK, request(Chat(home), line))[0] for _ in range(7)]
        print(f"{line[:20]:36} median {median(times):7.2f} ms  first {times[0]:.0f} ms")


def at_rest(paths):
    time.sleep(10)
    processes = resident(paths)
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(30)
    used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
    sizes = [process.memory_full_info().pss / 2**20 for process in processes]
    print(
        f"{'at rest, after all of the above':36} {sum(sizes):.0f} MB PSS (daemon {sizes[0]:.0f}), {used / 0.3:.2f}% CPU"
    )


def measure(folder, rivals):
    transcripts = sorted(folder.rglob("*.jsonl"))
    with scratch_home() as home:
        daemon.start(paths := load_paths())
        idle = hooks(home, rivals)
        under_load(home, paths, transcripts, idle)
        daemon_time("daemon, with the socket", home, partial(round_trip, paths), transcripts)
        commands(home)
        at_rest(paths)
    with scratch_home() as home:
        daemon_time("daemon's own time", home, in_process(load_paths()), transcripts)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rivals", action="store_true")
    parser.add_argument("--fetched", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.fetched:
        measure(options.folder, options.fetched if options.rivals else None)
        return
    with tempfile.TemporaryDirectory() as fetched:
        if options.rivals:
            fetch_rivals(Path(fetched))
        sys.exit(subprocess.call(isolation.isolated_command(sys.executable, *sys.argv, "--fetched", fetched)))


if __name__ == "__main__":
    main()
