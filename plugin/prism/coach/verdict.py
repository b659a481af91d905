"""What the coach makes of one prompt."""

from typing import Literal

from msgspec import Struct

Kind = Literal["task", "followup", "correction", "question", "reply", "chore", "other"]
Metric = Literal["specificity", "decomposition"]

REQUESTS: frozenset[Kind] = frozenset({"task", "followup", "correction"})
"""The kinds that get a PQ."""


class Tip(Struct, frozen=True):
    code: str
    text: str
    """One line. The user's words in it have their secrets masked."""
    shown: bool = True
    """False when the tip is muted, resting, was shown within the last three turns, or is only for the advisor."""


class Evidence(Struct, frozen=True):
    """One reason for a score. A metric's points add up to it, before it is kept within 0 to 10."""

    metric: Metric
    points: float
    reason: str


class Verdict(Struct, frozen=True):
    kind: Kind
    specificity: float | None = None
    decomposition: float | None = None
    pq: float | None = None
    evidence: tuple[Evidence, ...] = ()
    tip: Tip | None = None
    """The best thing that the coach has to say unasked."""
    has_credential: bool = False
    faults: tuple[str, ...] = ()
    """The code of every tip that applies, the best first."""
    has: frozenset[str] = frozenset()
    """What the prompt has, out of `place`, `symptom`, `result`, `check`, `rule` and `accepts`."""
    fault: str | None = None
    """The code of its fault of wording, if it has one."""
    corrects: bool = False
    """It is surely a correction, where `kind` gives only the likeliest reading."""
    by_model: bool = False
    """The trained model had its say, and not the patterns alone."""
