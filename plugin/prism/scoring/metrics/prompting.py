"""Prompt quality: the coach's scores for each request, over the whole session."""

from prism.coach import REQUESTS
from prism.scoring.course import GUESSWORK, late_mean
from prism.scoring.signals import Reading, Signal, counted, doublings, name_turns
from prism.scoring.steps import Steps
from prism.text.plural import plural
from prism.transcript import Session

NO_REQUEST = "No request was made."
_DESCRIBED_BYTES = 200


def asks_nothing(steps: Steps) -> bool:
    return all(step.kind == "other" and not step.calls for step in steps)


def _worded(steps: Steps) -> Steps:
    """The requests whose wording can be judged: that of a slash command stands in a file."""
    return [step for step in steps if step.kind in REQUESTS and step.turn.prompt.source != "command"]


def specificity(session: Session, steps: Steps) -> Reading:
    if asks_nothing(steps):
        return NO_REQUEST
    requests = _worded(steps)
    scores = [(step, step.specificity) for step in requests if step.specificity is not None]
    mean = late_mean(steps, scores)
    vague = [step for step in requests if step.faults & GUESSWORK]
    plans = [step for step in steps if step.turn.prompt.source == "plan"]
    calls = sum(len(step.calls) for step in steps if step.turn.prompt.source != "plan")
    described = [step for step in requests if len(step.turn.prompt.text.encode()) >= _DESCRIBED_BYTES]
    named = [step for step in requests if "names_code" in step.cues]
    return [
        Signal("mean", mean - 7 if scores else 0, f"{plural(len(scores), 'request')} averaged {mean:.1f}"),
        Signal("guessing", len(vague) / max(1, len(requests)), f"the agent had to guess ({name_turns(vague)})"),
        Signal("plan", len(plans) / max(1, len(requests)), f"a plan was handed over ({name_turns(plans)})"),
        Signal("left", doublings(calls / 25), f"the agent found its own way through {plural(calls, 'tool call')}"),
        Signal("described", len(described) / max(1, len(requests)), f"details were given ({name_turns(described)})"),
        Signal("named", len(named) / max(1, len(requests)), f"the code was named ({name_turns(named)})"),
    ]


def decomposition(session: Session, steps: Steps) -> Reading:
    if asks_nothing(steps):
        return NO_REQUEST
    requests = _worded(steps)
    scores = [(step, step.decomposition) for step in requests if step.decomposition is not None]
    mean = late_mean(steps, scores)
    typed = [step for step in steps if step.turn.prompt.source != "plan"]
    largest = max((len(step.calls) for step in typed), default=0)
    return [
        Signal("mean", mean - 8 if scores else 0, f"{plural(len(scores), 'request')} averaged {mean:.1f}"),
        counted("bundled", [step for step in steps if "bundled" in step.faults], "unrelated goals shared a prompt"),
        counted("added", [step for step in steps if "adds_goal" in step.cues], "further goals were added"),
        Signal("drift", doublings(len(requests) - 1), f"the session took on {plural(len(requests), 'request')}"),
        Signal("sprawl", doublings(largest / 30 - 1), f"one prompt, with no plan, set off {largest} tool calls"),
    ]
