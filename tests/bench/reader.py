"""Reading and scoring transcripts, against a bare `json.loads` of the same lines; and the memory that 500 MB takes.

    python tests/bench/reader.py [FOLDER] [--megabytes 500]

FOLDER holds real transcripts. Without it they are made up, with about the same share of prompts and tool calls.
"""

import argparse
import itertools
import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach.conversation import replay
from prism.scoring.heuristic import score_session
from prism.transcript.reader import read_session
from support.transcripts import Transcript

ROUNDS = 5
CODE = "    total = sum(line.price * line.count for line in cart.lines)\n"
IDS = re.compile(rb'("(?:uuid|parentUuid|id|tool_use_id)": ?")')


def made_up(folder):
    chance = random.Random(1)
    for _ in range(100):
        made = Transcript()
        for turn in range(chance.randint(1, 8)):
            made.user(f"In step{turn}.py, make `total()` round half up, so that 2.675 gives 2.68, then run the tests")
            for _ in range(chance.randint(1, 6)):
                path = f"/work/shop/step{chance.randrange(30)}.py"
                made.read(path, CODE * chance.randint(5, 120)).edit(path).hook()
                made.bash(f"grep -rn total {path}", CODE * 10).bash("pytest -q | tail", "9 passed").reply(CODE * 3)
        made.write(folder)


def speed(files):
    times = {"json.loads": [], "reader": [], "scorer": [], "coach": []}

    def timed(name, work):
        start = time.process_time()
        result = work()
        times[name][-1] += time.process_time() - start
        return result

    def load(file):
        with file.open("rb") as lines:
            for line in lines:
                json.loads(line)

    def score(file):
        timed("json.loads", lambda: load(file))
        if session := timed("reader", lambda: read_session(file)):
            verdicts = timed("coach", lambda: replay(session))
            timed("scorer", lambda: score_session(session, verdicts))

    for _ in range(ROUNDS):
        for rounds in times.values():
            rounds.append(0)
        for file in files:
            score(file)
    bare, reader, scorer, coaching = map(statistics.median, times.values())
    print(f"{len(files)} transcripts, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB, median CPU time")
    for name, seconds in {
        "json.loads": bare,
        "reader": reader,
        "reader and scorer": reader + scorer,
        "reader, coach and scorer": reader + scorer + coaching,
    }.items():
        print(f"  {name:26}{seconds:6.2f} s  {seconds / bare:5.2f}x")


def memory(name, pieces, megabytes, scratch):
    """The peak of `prism replay` over one transcript made of `pieces`, repeated with fresh ids."""
    large = scratch / "large.jsonl"
    with large.open("wb") as stream:
        for number, piece in enumerate(itertools.cycle(pieces)):
            stream.write(IDS.sub(rb"\g<1>%d-" % number, piece()))
            if stream.tell() >= megabytes * 1e6:
                break
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    command = [sys.executable, "-m", "prism", "replay", "--json", str(large)]
    start = time.monotonic()
    _, status, used = os.wait4(os.posix_spawn(sys.executable, command, {"HOME": str(scratch)}, file_actions=quiet), 0)
    assert status == 0
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"one {megabytes} MB transcript of {name}: {peak / 1e6:.0f} MB at the peak, {time.monotonic() - start:.0f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--megabytes", type=int, default=500, help="0 leaves out the memory runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["HOME"] = name
        folder = options.folder or Path(name, "made-up")
        if not options.folder:
            made_up(folder)
        files = sorted(folder.glob("*.jsonl"))
        if options.megabytes:
            paste = Transcript().user("Why does this fail?\n" + CODE * 16_000).reply().text().encode()
            memory("these sessions", [file.read_bytes for file in files], options.megabytes, Path(name))
            memory("1 MB pastes", [lambda: paste], options.megabytes, Path(name))
        speed(files)


if __name__ == "__main__":
    main()
