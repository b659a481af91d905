"""How closely the heuristic agrees with labelled sessions, and how much of that carries over to another project.

    python tests/bench/scorer.py FOLDER

FOLDER is as for fit_weights.py. The second set of figures scores each project with weights fitted to all the others.
"""

import argparse
import statistics
import sys
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench.fit_weights import examples_in, fit_all
from prism import coach
from prism.scoring.heuristic import score_session
from prism.scoring.rubric import METRICS, composite
from prism.scoring.weights import WEIGHTS
from support.agreement import share, spearman
from support.labelled import rows, sessions_of


def figures(pairs):
    cells = {name: [(score.raw_metrics[name], row["metrics"][name]) for row, score in pairs] for name in METRICS}
    every = [cell for column in cells.values() for cell in column]
    rhos = {name: spearman(cell for cell in column if None not in cell) for name, column in cells.items()}
    wanted = {(row["file"], name) for row, _ in pairs for name in row["anti_patterns"]}
    raised = {(row["file"], found.name) for row, score in pairs for found in score.anti_patterns}
    return {
        "within 1.5": share(got is not None and abs(got - label) < 1.5 for got, label in every if label is not None),
        "empty agrees": share((got is None) == (label is None) for got, label in every),
        "anti-pattern F1": f"{2 * len(wanted & raised) / (len(wanted) + len(raised)):.3f}",
        "composite rho": f"{spearman((score.composite, composite(row['metrics'])) for row, score in pairs):.3f}",
        "mean metric rho": f"{statistics.fmean(rhos.values()):.3f}",
        **{f"  {name}": f"{rho:.2f}" for name, rho in rhos.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sessions, labels = sessions_of(folder), rows(folder / "conversations.jsonl")
    examples = {row["file"]: examples_in(row, sessions[row["file"]]) for row in labels}
    project_of = {file: Path(sessions[file].cwd).name for file in examples}

    def scored(row):
        return row, score_session(sessions[row["file"]], coach.replay(sessions[row["file"]]))

    left_out, projects = [], sorted(set(project_of.values()))
    for project in projects:
        with mock.patch.dict(WEIGHTS, fit_all([examples[file] for file in examples if project_of[file] != project])):
            left_out += [scored(row) for row in labels if project_of[row["file"]] == project]
    for title, pairs in (
        ("As shipped", [*map(scored, labels)]),
        (f"Each of {len(projects)} projects left out", left_out),
    ):
        print(title, *(f"  {name:18} {value}" for name, value in figures(pairs).items()), sep="\n")


if __name__ == "__main__":
    main()
