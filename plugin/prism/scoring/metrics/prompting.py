"""Prompt quality: the coach's scores for each request, over the whole session."""

from collections.abc import Sequence

from prism.coach.verdict import REQUESTS
from prism.scoring.anti_patterns import scope_creep
from prism.scoring.course import GUESSWORK, late_mean
from prism.scoring.signals import Signal, Signals, counted, doublings, most, seen
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.session import Session

NO_REQUEST = "No request was made."
_DESCRIBED_BYTES = 200


def asks_nothing(steps: Steps) -> bool:
    return all(step.kind == "other" and not step.calls for step in steps)


def mean_signal(steps: Steps, scores: Sequence[tuple[Step, float]], usual: float, what: str) -> Signal:
    """How far the coach's scores lie from the usual, with the turns that pulled them that way."""
    mean = late_mean(steps, scores) if scores else usual
    pulls = {step.number: (score - usual) * (mean - usual) for step, score in scores}
    return Signal(
        "mean", mean - usual, f"{what} averaged {mean:.1f}", most(steps, lambda step: pulls.get(step.number, 0))
    )


def _worded(steps: Steps) -> Steps:
    """The requests whose wording can be judged: that of a slash command stands in a file."""
    return [step for step in steps if step.kind in REQUESTS and step.turn.prompt.source != "command"]


def specificity(session: Session, steps: Steps) -> Signals:
    if asks_nothing(steps):
        return NO_REQUEST
    requests = _worded(steps)
    count = max(1, len(requests))
    scores = [(step, step.specificity) for step in requests if step.specificity is not None]
    vague = [step for step in steps if step.faults & GUESSWORK]
    plans = [step for step in steps if step.turn.prompt.source == "plan"]
    unplanned = _unplanned(steps)
    calls = sum(len(step.calls) for step in unplanned)
    described = [step for step in requests if len(step.turn.prompt.text.encode()) >= _DESCRIBED_BYTES]
    named = [step for step in requests if "names_code" in step.cues]
    return [
        mean_signal(steps, scores, 7, plural(len(scores), "request")),
        seen("guessing", min(1, len(vague) / count), vague, "the agent had to guess"),
        seen("plan", len(plans) / count, plans, "a plan was handed over"),
        Signal(
            "left",
            doublings(calls / 25),
            f"the agent found its own way through {plural(calls, 'tool call')}",
            unplanned,
        ),
        seen("described", len(described) / count, described, "details were given"),
        seen("named", len(named) / count, named, "the code was named", "names_code"),
    ]


def decomposition(session: Session, steps: Steps) -> Signals:
    if asks_nothing(steps):
        return NO_REQUEST
    requests = _worded(steps)
    scores = [(step, step.decomposition) for step in requests if step.decomposition is not None]
    busiest = _unplanned(steps)[:1]
    largest = sum(len(step.calls) for step in busiest)
    creep = scope_creep(steps)
    return [
        mean_signal(steps, scores, 8, plural(len(scores), "request")),
        counted("bundled", [step for step in steps if "bundled" in step.faults], "unrelated goals shared a prompt"),
        counted("added", [step for step in steps if "adds_goal" in step.cues], "further goals were added", "adds_goal"),
        seen("creep", bool(creep), creep, "goals were opened before the last was done", "adds_goal"),
        Signal(
            "drift",
            doublings(len(requests) - 1),
            f"the session took on {plural(len(requests), 'request')}",
            requests[1:],
        ),
        seen("sprawl", doublings(largest / 30 - 1), busiest, f"one prompt set off {largest} tool calls"),
    ]


def _unplanned(steps: Steps) -> Steps:
    """The turns that were no hand-over of a plan, the busiest first."""
    return most(steps, lambda step: len(step.calls) * (step.turn.prompt.source != "plan"))
