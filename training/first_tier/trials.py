"""Each labelled prompt as both tiers read it. One of a fold is read by weights that were fitted without that fold."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from prism.coach.assessment import Assessment, assess, merits_model
from prism.coach.case import Case
from prism.coach.context import AgentMessage, Context
from prism.coach.evidence import find_facts, weigh
from prism.coach.first_tier.description import describe
from prism.coach.first_tier.estimate import Weights, estimate
from prism.coach.first_tier.features import find_features
from prism.coach.model.opinion import Calibration, Opinion, opinion_of
from prism.coach.tuning import Tuning
from prism.coach.verdict import Metric
from training.coach import readings
from training.coach.calibrate import calibrate
from training.coach.examples import Example
from training.first_tier.weights import fit_weights


class Trial(NamedTuple):
    example: Example
    case: Case
    opinion: Opinion | None = None

    def heard(self, tuned: Tuning) -> Opinion | None:
        return self.opinion if merits_model(self.case, tuned) else None

    def assessed(self, tuned: Tuning) -> Assessment:
        return assess(self.case, self.heard(tuned), tuned)

    def facts(self, tuned: Tuning) -> dict[str, float]:
        found = self.assessed(tuned)
        return find_facts(self.case, found.has, [found.fault] if found.fault else [])

    def score(self, metric: Metric, tuned: Tuning) -> float:
        return weigh(metric, self.case, self.facts(tuned), self.heard(tuned), tuned)[0]


class Trials(NamedTuple):
    weights: dict[str, dict[str, float]]
    calibration: Calibration
    learnt: list[Trial]
    """What the first tier's `weights` were fitted to, as they read it."""
    left_out: list[Trial]
    """The real prompts of every fold."""
    cases: list[Trial]


def try_out(examples: Sequence[Example], name: str, folds: Sequence[str], work: Path) -> Trials:
    """`examples` have the parts that they have in the round `name`, which learnt all these `folds`."""
    read = {key: outputs for each in (*folds, name) for key, outputs in readings.load(work / each).items()}
    learnt = [(e, _described(e)) for e in examples if e.part == "fit"]
    calibration = calibrate([e for e, _ in learnt if e.fold in folds and e.source == "wide"], read)

    def tried(
        pairs: Sequence[tuple[Example, Case]], weights: Weights, outputs: Mapping[str, list[float]]
    ) -> list[Trial]:
        return [
            Trial(e, _estimated(case, weights), opinion_of(outputs[e.id], calibration) if e.id in outputs else None)
            for e, case in pairs
        ]

    def fitted(without: str) -> dict[str, dict[str, float]]:
        kept = [(e, case) for e, case in learnt if e.fold != without]
        return fit_weights([e for e, _ in kept], [case.features for _, case in kept])

    weights = fitted("")
    left_out = [
        trial
        for fold in folds
        for trial in tried([(e, case) for e, case in learnt if e.fold == fold], fitted(fold), read)
    ]
    cases = tried([(e, _described(e)) for e in examples if e.source == "cases"], weights, read)
    return Trials(weights, calibration, tried(learnt, weights, {}), left_out, cases)


def without_model(trials: Sequence[Trial]) -> list[Trial]:
    return [trial._replace(opinion=None) for trial in trials]


def _described(example: Example) -> Case:
    scene = example.scene
    sent = tuple(hash(text.strip()) for text in scene.prompts)
    context = Context(scene, AgentMessage(scene.agent), sent, begun=bool(scene.prompts))
    digest = hash(example.prompt.text[: max(map(len, scene.prompts), default=0) + 1].strip())
    description = describe(example.prompt, scene)
    return Case(description, find_features(description), estimate((), {}), context, None, digest)


def _estimated(case: Case, weights: Weights) -> Case:
    return Case(case.description, case.features, estimate(case.features, weights), case.context, None, case.digest)
