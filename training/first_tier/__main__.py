"""python -m training.first_tier CORPUS [--round first_sight]

Puts a round's model into the package, with its calibration, the first tier's weights.toml and the coach's tuning.toml.
All thresholds come from what other rounds made of the authors that they left out. Run it after any change to a cue, a
feature, a tip's premise or the model. The round `first_sight` never reads the `check` part.
"""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

import prism.coach
from prism.coach.assessment import may_be_weak, merits_model
from prism.coach.model.runtime import CALIBRATION, WEIGHTS
from prism.coach.tuning import Tuning
from training.coach import readings
from training.coach.examples import EVERYONE, FIRST_SIGHT, FOLDS, as_in, real_examples
from training.coach.written import written_examples
from training.first_tier.trials import Trial, Trials, try_out, without_model
from training.first_tier.tuning import METRICS, fit_tuning, kinds_right, rank_agreement

_COACH = Path(prism.coach.__file__).parent
_HEADER = "# Written by `python -m training.first_tier`.\n"


def _write(trials: Trials, tuned: Tuning, model: Path) -> None:
    cells = {name: ", ".join(f"{key} = {value}" for key, value in row.items()) for name, row in trials.weights.items()}
    lines = (f"{name} = {{ {row} }}" for name, row in cells.items())
    about = "# For each feature, what it adds to the log-odds of a kind, of a fault, or of what a prompt has.\n"
    (_COACH / "first_tier" / "weights.toml").write_text(_HEADER + about + "\n".join(lines) + "\n", encoding="utf-8")
    (_COACH / "tuning.toml").write_text(_HEADER + _as_toml(msgspec.to_builtins(tuned)), encoding="utf-8")
    shutil.copytree(model, WEIGHTS, dirs_exist_ok=True)
    (WEIGHTS / CALIBRATION).write_bytes(msgspec.json.format(msgspec.json.encode(trials.calibration)) + b"\n")


def _as_toml(table: dict[str, object], prefix: str = "") -> str:
    own = "".join(f"{key} = {value}\n" for key, value in table.items() if not isinstance(value, dict))
    inner = (_as_toml(value, f"{prefix}{key}.") for key, value in table.items() if isinstance(value, dict))
    return (f"\n[{prefix[:-1]}]\n" if prefix and (own or not table) else "") + own + "".join(inner)


def _figures(trials: Sequence[Trial], tuned: Tuning) -> str:
    found = [trial.assessed(tuned) for trial in trials]
    figures = {
        "kind_right": kinds_right(found, trials),
        "pq_rho": rank_agreement(trials, METRICS, tuned),
        "through_gate": np.mean([may_be_weak(trial.case, tuned) for trial in trials]),
        "read_by_model": np.mean([merits_model(trial.case, tuned) for trial in trials]),
    }
    tips = defaultdict[str, list[bool]](list)
    for one, trial in zip(found, trials, strict=True):
        for who in ("asked", "unasked")[: bool(one.fault) * (1 + one.is_worth_interrupting)]:
            tips[f"{one.fault}, {who}"].append(trial.example.label.verdict != "silent")
    lines = (f"  {name}: {sum(fair)} fair of {len(fair)}" for name, fair in sorted(tips.items()))
    return "\n".join([", ".join(f"{name} {figure:.3f}" for name, figure in figures.items()), *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--work", type=Path, default=readings.WORK, help="where `training.coach` left its rounds")
    parser.add_argument("--round", choices=(FIRST_SIGHT, EVERYONE), default=EVERYONE)
    options = parser.parse_args()
    real = as_in(options.round, real_examples(options.corpus))
    folds = FOLDS if options.round == FIRST_SIGHT else (*FOLDS, FIRST_SIGHT)
    trials = try_out([*real, *written_examples(options.corpus, real)], options.round, folds, options.work)
    tuned = fit_tuning(trials.learnt, trials.left_out, trials.cases)
    _write(trials, tuned, options.work / options.round / "weights")
    print("On authors left out, by the first tier alone:", _figures(without_model(trials.left_out), tuned))
    print("With the model:", _figures(trials.left_out, tuned))


if __name__ == "__main__":
    main()
