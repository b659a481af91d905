"""`prism fixes` beside `prism score`, as whole commands, on one made-up history.

python tests/bench/fixes.py [--sessions 5000] [--projects 10] [--rounds 3]

Each project is a git repository of 300 files whose CLAUDE.md names 40 of them, one of which is gone. Every session
has two of the failures that the causes give as examples.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.fixes.failures.causes import CAUSES
from support import demo
from support.database import Server, own_rows, store
from support.failing import play
from support.measuring import scratch_home, timed

ORIGINALS = 50
COPY = """INSERT INTO prism.{table}
    SELECT (jsonb_populate_record(original, jsonb_build_object('session_id', n || session_id))).*
    FROM prism.{table} original, generate_series(1, %s) n"""


def make_project(folder):
    names = [f"src/part{number % 20}/module{number}.py" for number in range(300)]
    for name in names[1:]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"NAME = {name!r}\n")
    (folder / "CLAUDE.md").write_text("".join(f"- One part of the work is in `{name}`.\n" for name in names[:40]))
    for step in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
        subprocess.run(["git", "-C", folder, *step.split()], check=True)
    return folder


def history(projects):
    cases = [case for cause in CAUSES.values() for case in cause.examples]
    chance = random.Random(1)
    for number, made in enumerate(demo.history(ORIGINALS, days=28)):
        made.cwd = str(projects[number % len(projects)])
        for record in made.records:
            record["cwd"] = made.cwd
        yield play(made, [step for case in chance.sample(cases, 2) for step in case.steps])


def measure(command):
    """In seconds. The processor's time leaves out Postgres, and is the steadier on a busy machine."""
    before = sum(os.times()[2:4])
    return {"elapsed": timed(command)[0] / 1000, "processor": sum(os.times()[2:4]) - before}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=5000)
    parser.add_argument("--projects", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with scratch_home() as home, Server() as server:
        os.environ["PRISM_DATABASE_URL"] = server.new_database()
        store(*history([make_project(home / f"project{number}") for number in range(options.projects)]))
        for table in ("prism_scores", "turns", "costs", "failures", "marks"):
            own_rows(COPY.format(table=table), options.sessions // ORIGINALS - 1)
        own_rows("ANALYZE")
        program = [sys.executable, "-m", "prism"]
        listed = json.loads(timed([*program, "fixes", "--json"])[1])
        rounds = [[measure([*program, name]) for name in ("fixes", "score")] for _ in range(options.rounds)]
    print(f"{listed['sessions']:,} sessions, {options.projects} projects, {len(listed['fixes'])} fixes")
    for clock in ("elapsed", "processor"):
        fixes, score = (median(run[clock] for run in runs) for runs in zip(*rounds, strict=True))
        print(f"{clock:9}  prism fixes {fixes:.2f} s, prism score {score:.2f} s, ratio {fixes / score:.2f}")


if __name__ == "__main__":
    main()
