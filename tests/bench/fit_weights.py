"""Fit the heuristic scorer's weights to labelled sessions, and write plugin/prism/scoring/weights.py.

    python tests/bench/fit_weights.py FOLDER && ruff format plugin/prism/scoring

FOLDER holds conversations.jsonl, and transcripts/ or transcripts.tar.xz. Several signals are the coach's, so run this
after fit_points.py.
"""

import argparse
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism import coach
from prism.scoring import weights
from prism.scoring.metrics import READERS
from prism.scoring.steps import steps_of
from support.labelled import rows, sessions_of

SHRINKAGE = 3
# What the rubric alone suggests. The fit is drawn toward these, and keeps their signs.
FROM_RUBRIC = {
    "specificity": {
        "start": 7,
        "mean": 0.7,
        "guessing": -1.5,
        "plan": 0.5,
        "left": -0.2,
        "described": 0.5,
        "named": 0.5,
    },
    "decomposition": {"start": 9, "mean": 0.6, "bundled": -1.5, "added": -0.4, "drift": -0.4, "sprawl": -0.5},
    "convergence": {
        "start": 10,
        "corrections": -0.8,
        "share": -2.5,
        "run": -0.4,
        "repeats": -1,
        "conceded": -0.5,
        "reworked": -0.3,
        "rounds": -0.5,
    },
    "recovery": {"start": 7, "mean": 0.4, "bare": -3.5, "told": 0.8},
    "review": {
        "start": 3.4,
        "asked": 1.3,
        "delegated": 0.8,
        "ordered": 1.0,
        "doubted": 1,
        "questioned": 0.6,
        "read": 0.5,
        "unseen": -1,
        "responded": 0.8,
    },
    "validation": {
        "start": 3,
        "prose": 0.5,
        "prose_checked": 3,
        "checked": 2.5,
        "tested": 1.2,
        "kinds": 0.2,
        "tried": 2,
        "share": 1,
        "unchecked": -1.5,
        "failing": -1,
        "asked": 0.5,
    },
    "selection": {"start": 9.2, "failed": -12, "edits": -8, "red": -5, "repeated": -6, "stopped": -0.4, "volume": -0.2},
    "context": {
        "start": 9,
        "size": -0.6,
        "topics": -0.5,
        "length": -0.2,
        "heavy": -0.3,
        "bloated": -0.8,
        "dumped": -1.5,
        "withheld": -0.7,
    },
    "delegation": {
        "start": 4.5,
        "alone": -1,
        "used": 2,
        "agents": 0.8,
        "skills": 0.3,
        "mcp": 0.3,
        "asked": 1,
        "kept": -0.6,
    },
    "configuration": {
        "start": 2,
        "any": 1.2,
        "hooks": 1.3,
        "plan_mode": 1.5,
        "custom_command": 1.2,
        "instructions": 0.6,
        "custom_agent": 0.6,
        "output_style": 0.3,
        "commands": 0.5,
        "typed_rules": -0.5,
    },
}
# The least size of weights for faults that the labelled sessions seldom have. Others keep a fifth of the rubric's.
LEAST = {
    ("specificity", "mean"): 0.4,
    ("specificity", "guessing"): 2,
    ("decomposition", "mean"): 0.3,
    ("decomposition", "bundled"): 0.8,
    ("convergence", "corrections"): 0.5,
    ("convergence", "repeats"): 0.6,
    ("validation", "asked"): 0.6,
    ("context", "topics"): 0.2,
    ("context", "bloated"): 0.6,
}


def fit(metric, examples, passes=150):
    """Ridge regression by coordinate descent, over pairs of signal strengths and a label."""
    values = dict(FROM_RUBRIC[metric])
    residuals = [label - sum(values[name] * size for name, size in signals.items()) for signals, label in examples]
    for _ in range(passes):
        for name, prior in FROM_RUBRIC[metric].items():
            column = [signals.get(name, 0) for signals, _ in examples]
            pull = 0.5 if name == "start" else SHRINKAGE / max(1, abs(prior) / 2) ** 2
            slope = sum(size * residual for size, residual in zip(column, residuals, strict=True))
            value = values[name] + (slope + pull * (prior - values[name])) / (sum(size**2 for size in column) + pull)
            sign, least = math.copysign(1, prior), LEAST.get((metric, name), abs(prior) / 5)
            value = sign * max(sign * value, least)
            residuals = [left - (value - values[name]) * size for left, size in zip(residuals, column, strict=True)]
            values[name] = value
    return {name: round(value, 2 if abs(value) < 1 else 1) for name, value in values.items()}


def examples_in(row, session):
    """For each metric that both the label and the heuristic fill in: its signals' strengths, and the label."""
    steps = steps_of(session, coach.replay(session))
    return {
        metric: ({"start": 1, **{signal.name: signal.strength for signal in reading}}, label)
        for metric, read in READERS.items()
        if (label := row["metrics"][metric]) is not None and not isinstance(reading := read(session, steps), str)
    }


def fit_all(examples):
    return {metric: fit(metric, [each[metric] for each in examples if metric in each]) for metric in READERS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sessions = sessions_of(folder)
    fitted = fit_all([examples_in(row, sessions[row["file"]]) for row in rows(folder / "conversations.jsonl")])
    file = Path(weights.__file__)
    file.write_text(f"{file.read_text().partition('= {')[0]}= {fitted!r}\n")


if __name__ == "__main__":
    main()
