"""Specificity, decomposition and their mean, PQ: a starting value, plus points for each signal."""

from collections.abc import Mapping

from prism.coach.points import POINTS
from prism.coach.signals import Signal
from prism.coach.verdict import Evidence, Metric


def weigh(metric: Metric, signals: Mapping[str, Signal]) -> tuple[float, list[Evidence]]:
    """The score, and the evidence that adds up to it, the weightiest first."""
    table = POINTS[metric]
    found = [
        Evidence(metric, points, signal.reason)
        for name, signal in signals.items()
        if (points := round(table.get(name, 0) * signal.strength, 1))
    ]
    evidence = [Evidence(metric, table["start"], "to start with"), *sorted(found, key=lambda item: -abs(item.points))]
    return round(min(10.0, max(0.0, sum(item.points for item in evidence))), 1), evidence
