"""Tool use: how much of the agent's effort was wasted, and what its context was filled with."""

from collections import Counter

from prism.scoring.anti_patterns import context_bloat
from prism.scoring.signals import Reading, Signal, counted, doublings
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript import Session
from prism.transcript.shell import effects

_LEAN_CONTEXT = 50_000
# A few calls say little about a rate, so each rate is taken as if this many more had gone well.
_BENEFIT = 10


def selection(session: Session, steps: Steps) -> Reading:
    if not (calls := sum(len(step.calls) for step in steps)):
        return "No tool was used."
    bad = [result for step in steps for result in step.results if result.outcome != "ok"]
    # A failing test is the check doing its job.
    red = sum(r.outcome == "failed" and r.call.action == "shell" and bool(effects(r.call.target)) for r in bad)
    wasted = len(bad) - red
    edits = sum(result.call.action == "edit" for result in bad)
    repeated = sum(map(_repeated_calls, steps))
    return [
        Signal("failed", wasted / (calls + _BENEFIT), f"{wasted} of {plural(calls, 'call')} failed or were refused"),
        Signal("edits", edits / (calls + _BENEFIT), f"{edits} of them tried to edit a file"),
        Signal("red", red / (calls + _BENEFIT), f"{plural(red, 'check')} had to be run again"),
        Signal("repeated", repeated / (calls + _BENEFIT), f"{plural(repeated, 'call')} repeated one in the same turn"),
        counted("stopped", [step for step in steps if step.interrupted], "the agent was interrupted"),
        Signal("volume", doublings(calls / 10), f"the work took {plural(calls, 'call')}"),
    ]


def context(session: Session, steps: Steps) -> Reading:
    peak = max((size for step in steps for size in step.contexts), default=0)
    topics = [step for step in steps if step.kind == "task"][1:]
    heavy = [step for step in steps[1:] if step.contexts and step.contexts[0] > 2 * _LEAN_CONTEXT]
    return [
        Signal("size", doublings(peak / _LEAN_CONTEXT - 1), f"the context reached {peak:,} tokens"),
        counted("topics", topics, "new tasks began in the same conversation"),
        Signal("length", doublings(len(steps) - 1), f"the conversation ran to {plural(len(steps), 'prompt')}"),
        counted("heavy", heavy, f"prompts went into a context of over {2 * _LEAN_CONTEXT:,} tokens"),
        counted("bloated", context_bloat(steps), "new work went on in a grown context"),
        counted("dumped", [step for step in steps if "dump" in step.faults], "a paste came with no request"),
        counted("withheld", [step for step in steps if "no_symptom" in step.faults], "a failure came with no error"),
    ]


def _repeated_calls(step: Step) -> int:
    """Reading, searching or running the same thing a third time."""
    counts = Counter(call for call in step.calls if call.action in ("read", "search", "shell", "web"))
    return sum(count - 2 for count in counts.values() if count > 2)
