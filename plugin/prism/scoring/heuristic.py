"""Scoring a session with no model."""

from collections.abc import Sequence

from prism.coach import Verdict
from prism.scoring.adjustments import adjust
from prism.scoring.anti_patterns import find_anti_patterns
from prism.scoring.metrics import READERS
from prism.scoring.notes import write_notes
from prism.scoring.result import Score
from prism.scoring.rubric import Metrics, composite
from prism.scoring.signals import Reading
from prism.scoring.steps import steps_of
from prism.scoring.weights import WEIGHTS
from prism.transcript import Session

SCORER_VERSION = 1
"""Raise it with any change that moves a score: stored heuristic scores are then made again."""


def score_session(session: Session, verdicts: Sequence[Verdict], has_claude_md: bool = False) -> Score:
    """`verdicts` are the coach's, one for each turn."""
    steps = steps_of(session, verdicts)
    raw: Metrics = {}
    evidence = {}
    for name, read in READERS.items():
        raw[name], evidence[name] = _add_up(read(session, steps), WEIGHTS[name])
    metrics, adjustments = adjust(raw, steps, has_claude_md)
    anti_patterns = find_anti_patterns(session, steps)
    notes = write_notes(session, steps, metrics, anti_patterns, has_claude_md)
    return Score("heuristic", raw, metrics, adjustments, composite(metrics), evidence, anti_patterns, notes)


def _add_up(reading: Reading, weights: dict[str, float]) -> tuple[float | None, tuple[str, ...]]:
    if isinstance(reading, str):
        return None, (reading,)
    value = float(weights["start"])
    evidence = [f"{value:.1f} to start"]
    for signal in reading:
        if points := round(weights[signal.name] * signal.strength, 1):
            value += points
            evidence.append(f"{points:+.1f} {signal.evidence}")
    return round(min(10.0, max(0.0, value)), 1), tuple(evidence)
