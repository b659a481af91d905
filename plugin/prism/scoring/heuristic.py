"""Scoring a session with no model."""

from collections.abc import Sequence

from prism.coach.verdict import Verdict
from prism.scoring.adjustments import adjust, due
from prism.scoring.anti_patterns import find_anti_patterns
from prism.scoring.metrics import READERS
from prism.scoring.metrics.features import missing_instructions
from prism.scoring.notes import write_notes
from prism.scoring.notes.kind import Costs
from prism.scoring.reasons import Reasons, line_of, reason_of, with_adjustments, with_notes
from prism.scoring.result import Reason, Score
from prism.scoring.rubric import Metrics, composite
from prism.scoring.signals import Signals
from prism.scoring.steps import Steps, steps_of
from prism.scoring.weights import WEIGHTS
from prism.transcript.session import Session

SCORER_VERSION = 6
"""Raise it with any change that moves a score: stored heuristic scores are then made again."""


def score_session(
    session: Session,
    verdicts: Sequence[Verdict],
    has_claude_md: bool | None = False,
    costs: Costs = Costs(),
) -> Score:
    """`verdicts` are the coach's, one for each turn. `has_claude_md` is None where that cannot be known."""
    steps = steps_of(session, verdicts)
    reasons = _weigh(session, steps, has_claude_md)
    raw: Metrics = {name: _total(found) for name, found in reasons.items()}
    evidence = {name: tuple(line_of(each) for each in found if each.points != 0) for name, found in reasons.items()}
    dues = due(session, steps, has_claude_md)
    metrics, adjustments = adjust(raw, dues)
    notes = write_notes(steps, costs)
    reasons = with_notes(with_adjustments(reasons, dues, raw), notes)
    anti_patterns = find_anti_patterns(session, steps)
    return Score("heuristic", raw, metrics, adjustments, composite(metrics), evidence, anti_patterns, notes, reasons)


def _weigh(session: Session, steps: Steps, has_claude_md: bool | None) -> Reasons:
    """Each metric's reasons, before the adjustments."""
    reasons = {name: _weighed(name, read(session, steps)) for name, read in READERS.items()}
    if missing := missing_instructions(session, steps, has_claude_md):
        reasons["configuration"] += (reason_of(missing, 0.0),)
    return reasons


def _weighed(metric: str, signals: Signals) -> tuple[Reason, ...]:
    if isinstance(signals, str):
        return (Reason("empty", signals),)
    weights = WEIGHTS[metric]
    reasons = [Reason("start", "to start", round(weights["start"], 1))]
    for signal in signals:
        if points := round(weights[signal.name] * signal.strength, 1):
            reasons.append(reason_of(signal, points))
    return tuple(reasons)


def _total(reasons: Sequence[Reason]) -> float | None:
    points = [reason.points for reason in reasons if reason.points is not None]
    return round(min(10.0, max(0.0, sum(points))), 1) if points else None
