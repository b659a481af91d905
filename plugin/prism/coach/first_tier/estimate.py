"""What the first tier makes of a prompt: the sums of its features' weights, as probabilities."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from prism.coach.model.opinion import FAULTS, FLAGS, KINDS, sigmoid
from prism.coach.verdict import Kind

Weights = Mapping[str, Mapping[str, float]]
"""For each feature, what it adds to the log-odds of each kind, fault and flag."""


class Estimate(NamedTuple):
    kinds: dict[Kind, float]
    faults: dict[str, float]
    """Each by itself, so they do not add up to 1."""
    flags: dict[str, float]
    shortcut: float

    @property
    def weak(self) -> float:
        """The probability of any fault of wording."""
        return 1 - math.prod(1 - chance for chance in self.faults.values())


def estimate(features: Iterable[str], weights: Weights | None = None) -> Estimate:
    weights = _fitted() if weights is None else weights
    sums: dict[str, float] = defaultdict(float)
    for feature in sorted(features):  # sums of floats depend on their order
        for output, weight in weights.get(feature, {}).items():
            sums[output] += weight
    total = sum(sigmoid(sums[kind]) for kind in KINDS)
    return Estimate(
        {kind: sigmoid(sums[kind]) / total for kind in KINDS},
        {fault: sigmoid(sums[fault]) for fault in FAULTS},
        {flag: sigmoid(sums[f"has_{flag}"]) for flag in FLAGS},
        sigmoid(sums["shortcut"]),
    )


@cache
def _fitted() -> Weights:
    return tomllib.loads((files(__package__) / "weights.toml").read_text(encoding="utf-8"))
