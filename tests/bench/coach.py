"""How right and how fast the coach is.

    python tests/bench/coach.py [FOLDER]

With a labelled FOLDER (see fit_points.py) it prints the figures for the part that `--hold-back` fits to and the part
that it leaves out, and times real prompts. Without one it times the written cases.
"""

import argparse
import os
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach import Conversation, warm_up
from prism.coach.project import Project
from prism.coach.projects import Projects
from prism.coach.tips import WORDING
from prism.transcript.events import Prompt
from support.agreement import share, spearman
from support.labelled import converse, is_held_back, labelled_prompts, sessions_of, written_cases, written_in

FILES = 100_000
PASTE = "why does this fail?\n" + "2026-01-05 09:00:00 INFO worker took job 4417 from queue default in 12 ms\n" * 14_400


def verdict_on(prompt, context, project=None):
    conversation = Conversation(project)
    conversation.context = context
    started = time.thread_time()  # on a busy machine, the clock would time the other processes
    verdict = conversation.coach(prompt)
    return verdict, (time.thread_time() - started) * 1000


def speaks(verdict):
    return verdict.tip is not None and verdict.tip.code in WORDING


def figures(prompts, cases):
    pairs = [(each.label, verdict_on(each.prompt, each.context)[0]) for each in prompts]
    requests = [(label, got) for label, got in pairs if label["specificity"] is not None]
    scored = [(label, got) for label, got in requests if got.pq is not None]
    written = [(case, converse(*case.said).last) for case in cases]

    def rho(among, mine, theirs):
        return f"{spearman((10 if mine(got) is None else mine(got), theirs(label)) for label, got in among):.2f}"

    specificity = (lambda got: got.specificity, lambda label: label["specificity"])
    pq = (lambda got: got.pq, lambda label: label["specificity"] + label["decomposition"])
    return {
        "kind right": share({got.kind, label["kind"]} in ({got.kind}, {"task", "followup"}) for label, got in pairs),
        "false alarms": share(speaks(got) for label, got in pairs if label["verdict"] == "silent"),
        "weak caught": share(speaks(got) for label, got in pairs if label["verdict"] == "speak"),
        "written caught": share(speaks(got) for case, got in written if case.reason),
        "written false alarms": share(speaks(got) for case, got in written if not case.reason),
        "specificity rho": f"{rho(requests, *specificity)} ({rho(scored, *specificity)} where scored)",
        "PQ rho": f"{rho(requests, *pq)} ({rho(scored, *pq)} where scored)",
    }


def times(prompts, projects):
    """Each prompt's best of three in each project, taken in turn so that a busy machine treats them alike."""
    for name, column in zip(projects, zip(*(best_times(each, projects) for each in prompts), strict=True), strict=True):
        cuts = statistics.quantiles(column, n=100)
        print(f"{name:28} median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.2f} ms")


def best_times(each, projects):
    return [min(verdict_on(*each, project)[1] for _ in range(3)) for project in projects.values()]


def make_project(root, count):
    for number in range(count):
        folder = root / f"package{number // 2500}" / f"part_{number // 25}"
        if number % 25 == 0:
            folder.mkdir(parents=True)
        (folder / f"{('user', 'order', 'cart', 'login')[number % 4]}_handler_{number}.py").touch()
    return root


def index_in_background(root):
    """The project, how long its index took, and the longest that this thread waited for the interpreter meanwhile."""
    import watchfiles  # noqa: F401  (its import is a one-off, and not the index's doing)

    projects, started, longest = Projects(), time.perf_counter(), 0.0
    project, built = projects.get(root), None
    while built is None or time.perf_counter() < built + 2:  # the watch begins after the build
        before = time.perf_counter()
        threading.Event().wait(0.001)
        longest = max(longest, time.perf_counter() - before - 0.001)
        built = built or (time.perf_counter() if len(project.index) else None)
    idle = time.process_time()
    time.sleep(5)
    idle, kept = (time.process_time() - idle) / 5, Project(root)
    kept.index = project.index
    projects.close()
    print(f"index of {len(kept.index):,} files: {built - started:.1f} s, {kept.index.size / 1e6:.1f} MB")
    print(f"longest wait meanwhile {longest * 1000:.0f} ms; idle CPU {idle:.2%}")
    return kept


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    folder = parser.parse_args().folder
    warm_up()
    if folder:
        labelled, cases = list(labelled_prompts(folder, sessions_of(folder))), written_in(folder)
        for title, held in (("Tuned on", False), ("Held back", True)):
            part = [each for each in labelled if is_held_back(int(Path(each.label["file"]).stem)) == held]
            found = figures(part, [case for number, case in enumerate(cases) if is_held_back(number) == held])
            print(title, *(f"  {name:22} {value}" for name, value in found.items()), sep="\n")
        prompts = [(each.prompt, each.context) for each in labelled]
    else:
        prompts = [(Prompt(text=case.said[-1]), converse(*case.said[:-1]).context) for case in written_cases()]
    with tempfile.TemporaryDirectory() as name:
        os.environ["HOME"] = f"{name}/home"
        small = Project.scan(make_project(Path(name, "small"), 100))
        large = index_in_background(make_project(Path(name, "large"), FILES))
        times(prompts, {"no project": None, "100 files": small, f"{FILES:,} files": large})
    paste = min(verdict_on(Prompt(text=PASTE), Conversation().context)[1] for _ in range(5))
    print(f"a paste of {len(PASTE) / 1e6:.1f} MB: {paste:.1f} ms")


if __name__ == "__main__":
    main()
