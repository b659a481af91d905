"""The fitted figures in tuning.toml: how the tiers are weighed, how sure a tip must be, and the points of evidence."""

from functools import cache
from importlib.resources import files

import msgspec


class Thresholds(msgspec.Struct, frozen=True):
    """The probabilities from which the coach acts."""

    shortcut: float
    correction: float
    task: float
    request: float
    """From this chance of being any kind of request, a prompt is scored as one."""
    asked: dict[str, float]
    """For each fault of wording, the chance of a fair tip from which the advisor names it and the scorer counts it."""
    unasked: dict[str, float]
    """The same for a tip under the prompt. A fault that is not here was never fair often enough."""
    grounds: dict[str, float]
    """What each tier's estimate, and a few facts, add to the log-odds that a tip about wording is fair."""


class Shares(msgspec.Struct, frozen=True):
    """The model's share in each judgement. The first tier has the rest."""

    kind: float
    fault: float
    specificity: float
    decomposition: float


class Tuning(msgspec.Struct, frozen=True):
    gate: float
    """Below this chance of a fault of wording, the first tier rules such a tip out."""
    shares: Shares
    alone: Thresholds
    with_model: Thresholds
    points: dict[str, dict[str, float]]
    """For each metric, what each piece of evidence is worth."""


@cache
def tuning() -> Tuning:
    return msgspec.toml.decode((files(__package__) / "tuning.toml").read_bytes(), type=Tuning)
