"""Tool use: how much of the agent's effort was wasted, and what its context was filled with."""

from collections.abc import Callable

from prism.scoring.anti_patterns import context_bloat
from prism.scoring.course import is_red_check, repeated_calls, wasted
from prism.scoring.signals import Signal, Signals, counted, doublings, most, seen
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.session import Session

_LEAN_CONTEXT = 50_000
# A few calls say little about a rate, so each rate is taken as if this many more had gone well.
_BENEFIT = 10


def selection(session: Session, steps: Steps) -> Signals:
    if not (calls := sum(len(step.calls) for step in steps)):
        return "No tool was used."

    def rate(name: str, count: Callable[[Step], int], what: str) -> Signal:
        found = most(steps, count)
        total = sum(map(count, found))
        return seen(name, total / (calls + _BENEFIT), found, f"{total} of {plural(calls, 'call')} {what}")

    return [
        rate("failed", lambda step: len(wasted(step)), "failed or were refused"),
        rate("edits", lambda step: sum(each.call.action == "edit" for each in wasted(step)), "tried in vain to edit"),
        rate("red", lambda step: sum(map(is_red_check, step.results)), "ran a check or a commit that failed"),
        rate("repeated", lambda step: repeated_calls(step).total(), "repeated one in the same turn"),
        counted("stopped", [step for step in steps if step.interrupted], "the agent was interrupted"),
        Signal(
            "volume",
            doublings(calls / 10),
            f"the work took {plural(calls, 'call')}",
            most(steps, lambda step: len(step.calls)),
        ),
    ]


def context(session: Session, steps: Steps) -> Signals:
    fullest = most(steps, lambda step: max(step.contexts, default=0))[:1]
    peak = max(fullest[0].contexts) if fullest else 0
    topics = [step for step in steps if step.new_task][1:]
    heavy = most(steps[1:], lambda step: len(step.contexts) if step.contexts[:1] > [2 * _LEAN_CONTEXT] else 0)
    return [
        seen("size", doublings(peak / _LEAN_CONTEXT - 1), fullest, f"the context reached {peak:,} tokens"),
        counted("topics", topics, "new tasks began in the same conversation"),
        Signal(
            "length", doublings(len(steps) - 1), f"the conversation ran to {plural(len(steps), 'prompt')}", steps[1:]
        ),
        counted("heavy", heavy, f"prompts went into a context of over {2 * _LEAN_CONTEXT:,} tokens"),
        counted("bloated", context_bloat(steps), "new work went on in a grown context"),
        counted("dumped", [step for step in steps if "dump" in step.faults], "a paste came with no request"),
        counted("withheld", [step for step in steps if "no_symptom" in step.faults], "a failure came with no error"),
    ]
