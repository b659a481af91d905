"""A session's ten metrics, anti-patterns, adjustments and notes."""

from prism.scoring.adjustments import has_claude_md
from prism.scoring.heuristic import SCORER_VERSION, score_session
from prism.scoring.result import Adjustment, AntiPattern, Method, Note, Score
from prism.scoring.rubric import ANTI_PATTERNS, DIMENSIONS, METRICS, composite, dimension_scores, level

__all__ = [
    "ANTI_PATTERNS",
    "DIMENSIONS",
    "METRICS",
    "SCORER_VERSION",
    "Adjustment",
    "AntiPattern",
    "Method",
    "Note",
    "Score",
    "composite",
    "dimension_scores",
    "has_claude_md",
    "level",
    "score_session",
]
