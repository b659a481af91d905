"""A session's score. Notes and evidence may hold the user's text, redacted; nothing else does."""

from typing import Literal

from msgspec import Struct

from prism.scoring.rubric import AntiPatternName, Metrics
from prism.transcript import Tokens

Method = Literal["heuristic", "llm"]


class Adjustment(Struct, frozen=True):
    name: str
    metrics: tuple[str, ...]
    amount: float
    reason: str


class AntiPattern(Struct, frozen=True):
    name: AntiPatternName
    turns: tuple[int, ...]
    """The numbers of the turns that show it."""
    tokens: Tokens
    """What those turns used, sub-agents included."""


class Note(Struct, frozen=True):
    """One piece of advice on the weakest dimension."""

    dimension: str
    text: str
    turn: int | None = None
    quote: str = ""
    """That turn's prompt, shortened."""
    better: str = ""
    """A prompt to send in its place. Anything in <angle brackets> is for the user to fill in."""


class Score(Struct, frozen=True):
    method: Method
    raw_metrics: Metrics
    metrics: Metrics
    """After the adjustments."""
    adjustments: tuple[Adjustment, ...]
    composite: float
    evidence: dict[str, tuple[str, ...]]
    """For each metric, what it rests on or why it is empty. With the `llm` method these are the model's words."""
    anti_patterns: tuple[AntiPattern, ...]
    notes: tuple[Note, ...]
