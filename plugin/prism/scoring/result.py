"""A session's score. Notes and evidence may hold the user's text, redacted; nothing else does."""

from typing import Literal

from msgspec import Struct

from prism.scoring.rubric import AntiPatternName, Metrics
from prism.transcript.session import Tokens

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


class Example(Struct, frozen=True):
    """A turn that shows a reason."""

    turn: int
    quote: str
    """Words of that turn's prompt, on one line and exactly as `quotes.kept_text` has them."""
    fact: str = ""
    """What happened in the turn, as a clause."""


class Reason(Struct, frozen=True):
    """One entry of a metric's evidence."""

    signal: str
    """`start`, a signal or an adjustment by its name, `empty`, or `model` for what the model said."""
    text: str
    points: float | None = None
    """A metric's points add up to it, before it is kept within 0 to 10. None for a remark that has none."""
    turns: tuple[int, ...] = ()
    examples: tuple[Example, ...] = ()
    """The plainest first."""
    advice: str = ""
    """What to do about it. Given only where it led to a note, whose turn is then the example."""


class Note(Struct, frozen=True):
    """Something that had a consequence in the session, and what to do about it."""

    dimension: str
    text: str
    turn: int | None = None
    quote: str = ""
    """Words of that turn's prompt."""
    better: str = ""
    """A prompt that can be sent as it stands."""
    metric: str = ""
    signal: str = ""
    """These two name its reason. They are empty in scores that were stored without reasons."""
    kind: str = ""
    """One of `notes.KINDS`. Empty in a model's note, and in one that an earlier release wrote."""
    fact: str = ""
    usd: float | None = None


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
    reasons: dict[str, tuple[Reason, ...]] = {}
    """For each metric, the turns that earned or lost its points. `evidence` is made from these."""
