"""python -m training.first_tier CORPUS

Writes the first tier's weights.toml and the coach's tuning.toml, and prints the figures on the authors that they were
tuned on. Run it after any change to a cue, a feature, a tip's premise or the model. It never reads the `check` part.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

import prism.coach
from prism.coach.assessment import may_be_weak, merits_model
from prism.coach.case import Case
from prism.coach.context import AgentMessage, Context
from prism.coach.first_tier.description import describe
from prism.coach.first_tier.estimate import estimate
from prism.coach.first_tier.features import find_features
from prism.coach.model.runtime import Model, load
from prism.coach.tuning import Tuning
from training.coach.examples import Example, real_examples
from training.coach.written import written_examples
from training.first_tier.tuning import METRICS, Trial, fit_tuning, kinds_right, rank_agreement, without_model
from training.first_tier.weights import fit_weights

_COACH = Path(prism.coach.__file__).parent
_HEADER = "# Written by `python -m training.first_tier`.\n"


def fit(examples: Sequence[Example], reader: Model | None) -> None:
    descriptions = [describe(example.prompt, example.scene) for example in examples]
    features = [find_features(description) for description in descriptions]
    rows = [row for row, example in enumerate(examples) if example.part == "fit"]
    weights = fit_weights([examples[row] for row in rows], [features[row] for row in rows])
    cells = {name: ", ".join(f"{key} = {value}" for key, value in row.items()) for name, row in weights.items()}
    lines = (f"{name} = {{ {row} }}" for name, row in cells.items())
    about = "# For each feature, what it adds to the log-odds of a kind, of a fault, or of what a prompt has.\n"
    (_COACH / "first_tier" / "weights.toml").write_text(_HEADER + about + "\n".join(lines) + "\n", encoding="utf-8")

    trials = []
    for example, description, found in zip(examples, descriptions, features, strict=True):
        scene = example.scene
        sent = tuple(hash(text.strip()) for text in scene.prompts)
        context = Context(scene, AgentMessage(scene.agent), sent, begun=bool(scene.prompts))
        digest = hash(example.prompt.text[: max(map(len, scene.prompts), default=0) + 1].strip())
        opinion = reader.read(description.prompt, scene) if reader and example.part == "dev" else None
        trials.append(
            Trial(example, Case(description, found, estimate(found, weights), context, None, digest), opinion)
        )
    dev = [trial for trial in trials if trial.example.part == "dev" and trial.example.source != "cases"]
    cases = [trial for trial in trials if trial.example.source == "cases"]
    tuned = fit_tuning([trials[row] for row in rows], dev, cases)
    (_COACH / "tuning.toml").write_text(_HEADER + _as_toml(msgspec.to_builtins(tuned)), encoding="utf-8")
    print("first tier alone:", _figures(without_model(dev), without_model(cases), tuned))
    print("with the model:  ", _figures(dev, cases, tuned))


def _as_toml(table: dict[str, object], prefix: str = "") -> str:
    own = "".join(f"{key} = {value}\n" for key, value in table.items() if not isinstance(value, dict))
    inner = (_as_toml(value, f"{prefix}{key}.") for key, value in table.items() if isinstance(value, dict))
    return (f"\n[{prefix[:-1]}]\n" if prefix and own else "") + own + "".join(inner)


def _figures(dev: Sequence[Trial], cases: Sequence[Trial], tuned: Tuning) -> str:
    def spoken(trials: Sequence[Trial], verdict: str) -> list[bool]:
        return [bool(trial.assessed(tuned).fault) for trial in trials if trial.example.label.verdict == verdict]

    fair = sum(spoken(dev, "speak") + spoken(dev, "either"))
    figures = {
        "kind_right": kinds_right([trial.assessed(tuned) for trial in dev], dev),
        "specificity_rho": rank_agreement(dev, METRICS[:1], tuned),
        "pq_rho": rank_agreement(dev, METRICS, tuned),
        "weak_caught": np.mean(spoken(dev, "speak")),
        "false_alarms": np.mean(spoken(dev, "silent")),
        "tips_fair": fair / max(1, fair + sum(spoken(dev, "silent"))),
        "written_caught": np.mean(spoken(cases, "speak")),
        "written_false_alarms": np.mean(spoken(cases, "silent")),
        "through_gate": np.mean([may_be_weak(trial.case, tuned) for trial in dev]),
        "weak_through_gate": np.mean(
            [may_be_weak(t.case, tuned) for t in (*dev, *cases) if t.example.label.verdict == "speak"]
        ),
        "read_by_model": np.mean([merits_model(trial.case, tuned) for trial in dev]),
    }
    return ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    real = real_examples(corpus)
    fit([example for example in (*real, *written_examples(corpus, real)) if example.part != "check"], load())


if __name__ == "__main__":
    main()
