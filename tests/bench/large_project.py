"""The index, the hook, the advisor and the daemon's memory in a large project.

    python tests/bench/large_project.py [--files 100000]

The project is made up: source files of about 1 KB, whose words are as unevenly common as real ones.
The hook gets the sound prompts of the coach's written cases, there and in a project with no files.
"""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.paths import load_paths
from prism.project.index_cache import IndexCache
from prism.setup import daemon
from support.hook import Chat, eventually, hook_command
from support.labelled import written_cases
from support.measuring import resident, scratch_home, timed

ASKED = "the invoice total is wrong on the cart page after a login retry"
ROUNDS = 30


def make_project(root, count):
    chance = random.Random(1)
    words = ASKED.split() + ["".join(chance.choices("abcdefghiklmnoprstuv", k=7)) for _ in range(20_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in range(count):
        folder = root / f"package{number // 2500}" / f"part_{number // 25}"
        if number % 25 == 0:
            folder.mkdir(parents=True)
        drawn = chance.choices(words, cum_weights=weights, k=92)
        text = "def {}_{}({}, {}):\n    return {}.{}({}_{}, {})\n\n" * 10
        (folder / f"{drawn[-1]}_{drawn[-2]}_{number}.py").write_text(text.format(*drawn))
    subprocess.run(["git", "init", "-q", root], check=True)


def seconds_until(condition):
    started = time.perf_counter()
    eventually(lambda: condition() or time.sleep(0.5), 3600)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    count = parser.parse_args().files
    with scratch_home() as home:
        paths, chat = load_paths(), Chat(home)
        make_project(chat.cwd, count)
        daemon.start(paths)

        def advice(prompt):
            payload = {"hook_event_name": "AdviseAsJson", "cwd": str(chat.cwd), "prompt": prompt}
            return daemon.ask(paths, payload, 60)["result"]

        took = seconds_until(lambda: advice(ASKED)["index"] == "ready")
        size = sum(file.stat().st_size for file in IndexCache.of(paths).folder.rglob("*"))
        print(f"index of {count:,} files: {took:.0f} s, {size / 1e6:.0f} MB on disk")

        def hook(prompt, where=chat):
            payload = where.payload("UserPromptSubmit", prompt=prompt)
            return hook_command("UserPromptSubmit"), json.dumps(payload).encode()

        def runs(prompt):
            return {
                "python -I -S -c pass": ([sys.executable, "-I", "-S", "-c", "pass"], b""),
                "the hook, no files": hook(prompt, empty),
                "the hook": hook(prompt),
                "/prism:advisor": hook(f"/prism:advisor {ASKED}"),
                "prism advisor": ([sys.executable, "-m", "prism", "advisor", ASKED], b""),
            }

        (home / "empty").mkdir()
        empty = Chat(home / "empty", "second")
        prompts = random.Random(1).sample([case.said[-1] for case in written_cases() if not case.reason], ROUNDS)
        rounds = [[timed(*run, cwd=chat.cwd)[0] for run in runs(prompt).values()] for prompt in prompts]
        medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
        for name, median in zip(runs(""), medians, strict=True):
            print(f"{name:22} {median:6.1f} ms, {median / medians[0]:5.2f} times the bare interpreter")
        print(f"resident (PSS): {sum(each.memory_full_info().pss for each in resident(paths)) / 1e6:.0f} MB")
        (chat.cwd / "zebra.py").write_text("def count_stripes():\n    pass\n")
        took = seconds_until(lambda: "zebra.py" in advice("count the stripes")["files"])
        print(f"a new file is found after {took:.1f} s")


if __name__ == "__main__":
    main()
