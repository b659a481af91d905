"""Fit the coach's point values to a labelled folder, and write plugin/prism/coach/points.toml.

    python tests/bench/fit_points.py FOLDER [--hold-back]

FOLDER holds prompts.jsonl, cases.jsonl, and transcripts/ or transcripts.tar.xz. --hold-back leaves out every third
transcript and written case, for coach.py to measure on. Some cues depend on the kinds of earlier prompts, so run it
twice after a large change.
"""

import argparse
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import prism.coach
from prism.coach.case import Case
from prism.coach.cues import find_cues
from prism.coach.judgement import judge
from prism.coach.kinds import WEIGHED, plain_kind
from prism.coach.reading import read
from prism.coach.signals import find_signals
from prism.coach.tips import WORDING
from prism.transcript.events import Prompt
from support.labelled import converse, is_held_back, labelled_prompts, sessions_of, written_cases, written_in

KIND_SHRINKAGE = 1.5
QUALITY_SHRINKAGE = 15.0
UP, DOWN, NONE = (0.0, 2.0), (-2.0, 0.0), (0.0, 0.0)
# The least and most points that a signal may get, for specificity and for decomposition. They keep each reason's sign
# true to its words, and hold what the rubric says of things that the labelled prompts seldom have.
BOUNDS = {
    **dict.fromkeys(["names", "code", "placed", "line", "number", "concrete", "definite", "states"], (UP, UP)),
    **dict.fromkeys(["limit", "condition", "edit", "edit_first", "correction", "ordered"], (UP, UP)),
    **dict.fromkeys(["abstract", "hedged", "open", "sweep", "blank", "broad", "explore", "large"], (DOWN, DOWN)),
    **dict.fromkeys(["document", "questions", "aside"], (DOWN, DOWN)),
    **dict.fromkeys(["implied", "loose"], (DOWN, NONE)),
    **dict.fromkeys(["orders", "length"], (NONE, DOWN)),
    "detail": ((0.3, 2.0), NONE),
    "thin": ((-2.0, -0.5), NONE),
    "error": ((0.3, 2.0), UP),
    "finish": ((0.3, 2.0), UP),
    "checked": ((0.1, 2.0), UP),
    "real": ((0.3, 2.0), UP),
    "unexplained": ((-2.0, -1.5), (-2.0, -0.8)),
    "unknown": ((-2.0, -1.0), NONE),
    "image": ((0.8, 2.0), NONE),
    "plan": ((1.0, 2.0), (1.0, 2.0)),
    "goals": (NONE, (-2.0, -0.6)),
    "stuffed": ((-4.0, -3.5), (-4.0, -3.0)),
    "vague": ((-4.0, -3.5), (-4.0, -3.0)),
    "no_symptom": ((-4.0, -2.8), (-2.0, -1.5)),
    "no_finish": ((-4.0, -2.8), (-5.0, -4.5)),
    "repeat": ((-4.0, -2.5), (-2.0, -1.0)),
    "bundled": ((-2.0, -1.0), (-4.0, -3.2)),
    "wrong_path": ((-2.0, -0.5), NONE),
}
HEADER = f"""\
# Written by tests/bench/fit_points.py.
# [kind]: each cue's points for {", ".join(WEIGHED)}. The kind with the most wins.
# [quality]: each signal's points for specificity and for decomposition, at a strength of 1.
"""


def fit_kinds(examples, passes=40):
    """Multinomial logistic regression, by stochastic gradient descent."""
    examples, chance = list(examples), random.Random(1)
    table = {cue: [0.0] * len(WEIGHED) for cues, _ in examples for cue in cues}
    uses = {cue: sum(cue in cues for cues, _ in examples) for cue in table}
    for done in range(passes):
        rate = 0.1 * (1 - done / passes)
        chance.shuffle(examples)
        for cues, kind in examples:
            odds = [math.exp(sum(column)) for column in zip(*(table[cue] for cue in cues), strict=True)]
            errors = [odd / sum(odds) - (name == kind) for name, odd in zip(WEIGHED, odds, strict=True)]
            for cue in cues:
                kept = 1 - rate * KIND_SHRINKAGE / uses[cue]
                table[cue] = [value * kept - rate * error for value, error in zip(table[cue], errors, strict=True)]
    return table


def fit_quality(examples, part, passes=300):
    """Ridge regression by coordinate descent, with each signal kept within its bounds."""
    columns = {
        name: [(row, signals[name]) for row, (signals, _) in enumerate(examples) if name in signals]
        for name in ("start", *BOUNDS)
    }
    residuals = [scores[part] for _, scores in examples]
    values = dict.fromkeys(columns, 0.0)
    for _ in range(passes):
        for name, column in columns.items():
            size = sum(strength**2 for _, strength in column)
            pull = sum(residuals[row] * strength for row, strength in column) + values[name] * size
            low, high = BOUNDS[name][part] if name in BOUNDS else (0, 10)
            value = min(high, max(low, pull / (size + (QUALITY_SHRINKAGE if name in BOUNDS else 0))))
            for row, strength in column:
                residuals[row] -= (value - values[name]) * strength
            values[name] = value
    return values


def examples_of(folder, hold_back):
    """Pairs of a case and its label."""
    for each in labelled_prompts(folder, sessions_of(folder)):
        if not (hold_back and is_held_back(int(Path(each.label["file"]).stem))):
            yield Case(each.prompt, read(each.prompt.text), each.context, None), each.label
    theirs = [case for number, case in enumerate(written_in(folder)) if not (hold_back and is_held_back(number))]
    for written in [*theirs, *written_cases()]:
        case, _ = converse(*written.said[:-1]).consider(Prompt(text=written.said[-1]))
        yield case, {"kind": written.kind, "specificity": None}


def kind_example(case, label):
    return ["start", *sorted(find_cues(case))], "task" if label["kind"] == "followup" else label["kind"]


def quality_example(case, label):
    verdict = judge(case).verdict
    strengths = {name: signal.strength for name, signal in find_signals(case, verdict.kind, verdict.faults).items()}
    return {"start": 1, **strengths}, (label["specificity"], label["decomposition"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hold-back", action="store_true")
    options = parser.parse_args()
    examples = list(examples_of(options.folder, options.hold_back))
    kinds = fit_kinds(
        kind_example(*each) for each in examples if not plain_kind(each[0]) and each[1]["kind"] != "other"
    )
    scored = [quality_example(*each) for each in examples if each[1]["specificity"] is not None]
    # A tip that the label disagrees with would pull every other signal toward making up for it.
    scored = [(signals, scores) for signals, scores in scored if scores[0] < 6 or not signals.keys() & WORDING]
    parts = [fit_quality(scored, part) for part in (0, 1)]
    tables = {"kind": kinds, "quality": {name: [part[name] for part in parts] for name in parts[0]}}
    text = HEADER
    for title, table in tables.items():
        text += f"\n[{title}]\n"
        text += "".join(f"{name} = {[round(value, 2) + 0.0 for value in table[name]]}\n" for name in sorted(table))
    (Path(prism.coach.__file__).parent / "points.toml").write_text(text)
    print(f"Fitted to {len(examples)} prompts, {len(scored)} of them scored.")


if __name__ == "__main__":
    main()
