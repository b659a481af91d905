"""What the model makes of one prompt."""

import math
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from prism.coach.verdict import Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
FLAGS = ("place", "symptom", "result", "check", "rule", "accepts")
FAULTS = ("vague", "no_symptom", "no_finish", "bundled", "repeat", "dump")

OUTPUTS = {
    "kind": slice(0, 7),
    "scores": slice(7, 9),
    "flags": slice(9, 15),
    "faults": slice(15, 21),
    "weak": slice(21, 23),
    "shortcut": slice(23, 24),
}
"""Where each answer lies in the network's output. `weak` is "a tip is fair", then "a tip is needed"."""

MIDDLE, SPREAD = 6.5, 2.0
"""The network gives a score as its distance from `MIDDLE`, in units of `SPREAD`."""


class Opinion(Struct, frozen=True):
    specificity: float
    decomposition: float
    """Both run from 0 to 10. They are given for every prompt, and mean something only for a request."""
    weak: float
    """The probability that a tip about wording would be fair."""
    kinds: dict[Kind, float]
    flags: dict[str, float]
    faults: dict[str, float]
    """The probability of each fault if there is one, and of `shortcut` outright."""


class Calibration(Struct, frozen=True):
    """What turns the network's outputs into probabilities. Fitted on authors left out of training."""

    kind_slope: float = 1
    weak_slope: float = 1
    weak_shift: float = 0


def opinion_of(outputs: Sequence[float], calibration: Calibration) -> Opinion:
    out = {name: outputs[where] for name, where in OUTPUTS.items()}
    specificity, decomposition = (min(10.0, max(0.0, MIDDLE + SPREAD * x)) for x in out["scores"])
    return Opinion(
        specificity,
        decomposition,
        weak=sigmoid(calibration.weak_slope * sum(out["weak"]) / 2 + calibration.weak_shift),
        kinds=dict(zip(KINDS, _softmax([calibration.kind_slope * x for x in out["kind"]]), strict=True)),
        flags=dict(zip(FLAGS, map(sigmoid, out["flags"]), strict=True)),
        faults={**dict(zip(FAULTS, _softmax(out["faults"]), strict=True)), "shortcut": sigmoid(out["shortcut"][0])},
    )


def _softmax(logits: Sequence[float]) -> list[float]:
    weights = [math.exp(x - max(logits)) for x in logits]
    return [weight / sum(weights) for weight in weights]


def sigmoid(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2
