"""What turns the network's outputs into probabilities, fitted to its readings of prompts that it had not learnt."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from prism.coach.model.opinion import KINDS, OUTPUTS, Calibration
from training.coach.examples import Example
from training.coach.readings import Readings


def calibrate(examples: Sequence[Example], readings: Readings) -> Calibration:
    outputs, labels = np.array([readings[e.id] for e in examples]), [e.label for e in examples]
    kinds, rows = outputs[:, OUTPUTS["kind"]], range(len(labels))
    truth = [list(KINDS).index(label.kind) for label in labels]  # type: ignore[arg-type]
    kind_slope = minimize_scalar(lambda k: -log_softmax(k * kinds, 1)[rows, truth].mean(), bounds=(0.1, 3)).x
    weak, sign = outputs[:, OUTPUTS["weak"]].mean(1), np.array([1 if e.verdict == "silent" else -1 for e in labels])
    weak_slope, weak_shift = minimize(lambda p: np.logaddexp(0, sign * (p[0] * weak + p[1])).mean(), [1, 0]).x
    return Calibration(*(round(float(x), 4) for x in (kind_slope, weak_slope, weak_shift)))
