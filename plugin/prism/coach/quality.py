"""Specificity, decomposition and their mean, PQ: a starting value, plus points for each signal."""

from collections.abc import Mapping
from typing import get_args

from prism.coach.points import points
from prism.coach.signals import Signal
from prism.coach.verdict import Evidence, Metric

_FINISH_LINES = frozenset({"finish", "checked", "plan", "error"})
_MOST_WITHOUT_FINISH = 8.4


def weigh(metric: Metric, signals: Mapping[str, Signal]) -> tuple[float, list[Evidence]]:
    """The score, and the evidence that adds up to it, the weightiest first."""
    table, part = points()["quality"], get_args(Metric).index(metric)
    found = [
        Evidence(metric, worth, signal.reason)
        for name, signal in signals.items()
        if name in table and (worth := round(table[name][part] * signal.strength, 1))
    ]
    start = Evidence(metric, round(table["start"][part], 1), "to start with")
    evidence = [start, *sorted(found, key=lambda item: -abs(item.points))]
    excess = round(sum(item.points for item in evidence) - _MOST_WITHOUT_FINISH, 1)
    if metric == "specificity" and excess > 0 and _FINISH_LINES.isdisjoint(signals):
        evidence.append(Evidence(metric, -excess, "does not say how to tell that it is done"))
    return round(min(10.0, max(0.0, sum(item.points for item in evidence))), 1), evidence
