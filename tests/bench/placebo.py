"""How often "It helped" appears where nothing was applied.

python tests/bench/placebo.py [FOLDER...] [--histories 1000]

Without a folder, on steady made-up histories. Each folder holds one person's or project's real transcripts: every
failure in it that has a line or a cure is taken as applied, at each of three moments, and the real sessions go on.
"""

import argparse
import os
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.config import load_settings
from prism.fixes.failures.kind import Failures
from prism.fixes.history import History
from prism.paths import settle_paths
from prism.store.connection import connect
from support.database import Server, store
from support.measuring import scratch_home
from support.placebo import MOMENTS, is_fooled, steady


def real_histories(folder, server):
    """With those that have ended by themselves, which are the ones that can fool."""
    os.environ["PRISM_DATABASE_URL"] = server.new_database()
    store(*sorted(folder.rglob("*.jsonl")))
    with connect(paths := settle_paths(), load_settings()) as database:
        history = History(database, paths)
        for found in Failures().find(history):
            struck, chances = set(found.fix.shown_by), found.chances()
            counted = [
                each.id in struck for each in history.sessions(found.fix.projects) if each.id in {*struck, *chances}
            ]
            yield from [(found.fix.title, counted)] if found.fix.line else []


def report(name, histories):
    for moment, choose in MOMENTS.items():
        tried = [(title, is_fooled(each, at)) for title, each in histories if (at := choose(each))]
        fooled = [title for title, is_ in tried if is_]
        print(f"{name:10} {moment:30} {len(fooled):4} of {len(tried):4}", *filter(None, fooled), sep="  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--histories", type=int, default=1000)
    options = parser.parse_args()
    if options.folders:
        with scratch_home(), Server() as server:
            os.environ["PRISM_COACH_MODEL"] = "false"
            report("real", [each for folder in options.folders for each in real_histories(folder.resolve(), server)])
        return
    chance = random.Random(1)
    for rate in (0.05, 0.1, 0.2, 0.3, 0.5, 0.8):
        report(f"rate {rate}", [("", steady(chance, rate, 200)) for _ in range(options.histories)])


if __name__ == "__main__":
    main()
