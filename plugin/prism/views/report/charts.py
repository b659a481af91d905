"""Where the marks of the two charts go. The templates draw them."""

from collections.abc import Mapping, Sequence
from math import ceil, cos, floor, sin, tau
from typing import NamedTuple

from prism.scoring import DIMENSIONS

RADAR_RADIUS = 100
# The least range of scores that the line's height stands for, so that noise does not look like a change.
_LEAST_RANGE = 3
_TOP, _BOTTOM = 24, 164


class Spot(NamedTuple):
    x: float
    y: float


class Line(NamedTuple):
    """`x` is a percentage and `y` is in pixels, so that the chart stretches and its text does not."""

    spots: list[Spot]
    rules: dict[int, float]
    """The height of each whole score."""


def spoke(index: int, value: float) -> Spot:
    angle, length = tau * index / len(DIMENSIONS), RADAR_RADIUS * value / 10
    return Spot(round(length * sin(angle), 1), round(-length * cos(angle), 1))


def polygon(scores: Mapping[str, float | None]) -> str:
    """A dimension with nothing to judge has no corner: one at the centre would read as a score of 0."""
    spots = (spoke(at, value) for at, each in enumerate(DIMENSIONS) if (value := scores[each.code]) is not None)
    return " ".join(f"{x},{y}" for x, y in spots)


def ring(value: float) -> str:
    return polygon({dimension.code: value for dimension in DIMENSIONS})


def line(values: Sequence[float]) -> Line:
    low, high = floor(min(values)), ceil(max(values))
    low = max(0, min(low - max(0, _LEAST_RANGE - (high - low)) // 2, 10 - _LEAST_RANGE))
    high = max(high, low + _LEAST_RANGE)

    def height(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    spots = [Spot(round(6 + 94 * (at + 0.5) / len(values), 1), height(value)) for at, value in enumerate(values)]
    return Line(spots, {score: height(score) for score in range(low, high + 1)})
