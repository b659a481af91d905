"""The metrics, dimensions, levels and anti-patterns that both scorers share."""

from collections.abc import Mapping
from statistics import fmean
from typing import Literal

from msgspec import Struct

AntiPatternName = Literal[
    "retry_storm",
    "correction_cascade",
    "vague_prompts",
    "bundling",
    "context_dump",
    "no_verification",
    "scope_creep",
    "context_bloat",
]
Metrics = dict[str, float | None]
"""Each of `METRICS` from 0 to 10, or None where the session gave nothing to judge."""


class Dimension(Struct, frozen=True):
    code: str
    name: str
    weight: int
    metrics: tuple[str, str]


DIMENSIONS = (
    Dimension("PQ", "Prompt quality", 25, ("specificity", "decomposition")),
    Dimension("IE", "Iteration efficiency", 20, ("convergence", "recovery")),
    Dimension("VD", "Verification discipline", 20, ("review", "validation")),
    Dimension("TU", "Tool use", 10, ("selection", "context")),
    Dimension("AF", "Advanced features", 10, ("delegation", "configuration")),
)
DIMENSION_OF = {metric: dimension.code for dimension in DIMENSIONS for metric in dimension.metrics}
METRICS = tuple(DIMENSION_OF)

MEANINGS = {
    "specificity": "Whether your requests said where, what you saw, and what should result.",
    "decomposition": "Whether you gave one goal at a time, or ordered steps.",
    "convergence": "How seldom the work had to be corrected or asked for again.",
    "recovery": "Whether you gave the agent something new to go on when its work failed.",
    "review": "Whether the changes were read, questioned or reviewed before they were kept.",
    "validation": "Whether tests, other checks or a trial followed the changes.",
    "selection": "How few of the agent's tool calls failed, were refused or were repeated.",
    "context": "Whether the conversation kept to one subject and a lean context.",
    "delegation": "Whether sub-agents, skills and MCP tools were used where the work was large enough.",
    "configuration": "How much set-up the session shows: project instructions, hooks, commands, skills and plan mode.",
}

_LEVELS = ((9, "Elite"), (7, "Expert"), (5, "Proficient"), (3, "Practitioner"))

ANTI_PATTERNS: dict[AntiPatternName, str] = {
    "retry_storm": "A request that had failed was sent again several times, hardly changed.",
    "correction_cascade": "At least three corrections followed one another.",
    "vague_prompts": "The agent had to guess at two or more requests, or at the only one.",
    "bundling": "One prompt asked for three or more things that have nothing to do with each other.",
    "context_dump": "A long paste came with no word on what to do with it, and the conversation did not say either.",
    "no_verification": "The last change to the code's logic was not seen to be tested, built or tried.",
    "scope_creep": "New goals were started while the first was unfinished.",
    "context_bloat": "New work went on in a context that had grown severalfold, with no /compact or /clear.",
}


def dimension_scores(metrics: Mapping[str, float | None]) -> dict[str, float | None]:
    """By code: the mean of a dimension's metrics, or None where both are empty."""
    scores: dict[str, float | None] = {}
    for dimension in DIMENSIONS:
        present = [value for name in dimension.metrics if (value := metrics.get(name)) is not None]
        scores[dimension.code] = fmean(present) if present else None
    return scores


def composite(metrics: Mapping[str, float | None]) -> float:
    scores = dimension_scores(metrics)
    present = [(score, d.weight) for d in DIMENSIONS if (score := scores[d.code]) is not None]
    return round(fmean([score for score, _ in present], [weight for _, weight in present]), 2) if present else 0.0


def level(score: float) -> str:
    """Of the score as it is shown, to one decimal."""
    return next((name for floor, name in _LEVELS if round(score, 1) >= floor), "Novice")
