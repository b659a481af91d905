"""How a session went, in the terms that metrics, anti-patterns, adjustments and notes share."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from prism.scoring.checks import Standing, standings
from prism.scoring.steps import Step, Steps
from prism.text.failures import tells_of_failure
from prism.transcript.events import Check, Commit, Edit, Event, ToolCall, ToolResult
from prism.transcript.shell import effects

GUESSWORK = frozenset({"vague", "no_symptom", "no_finish"})
NOTHING_NEW = frozenset({"no_symptom", "repeat", "vague"})

_ONLY_READ = ("Explore: ", "Plan: ", "claude-code-guide: ")
_TRIES_THINGS = ("browser", "playwright", "puppeteer", "chrome", "preview", "simulator", "exec", "eval", "run")
_LOOKS = ("grep ", "rg ", "find ", "ls ", "head ", "sed -n ", "git grep ", "git log", "git show ")


def is_answer(step: Step) -> bool:
    """Whether the prompt answers something that went wrong."""
    reports = step.after_edit and "fails" in step.cues
    return step.corrects or step.conceded or step.resent or reports or bool(step.refusals)


def rejects(step: Step) -> bool:
    """Whether it plainly turns the last result down. An error that was not seen before is progress."""
    is_progress = step.accepts or (not step.resent and "\n" in step.text and tells_of_failure(step.text))
    return (step.surely_corrects or step.resent) and not is_progress


def failures_answered(steps: Steps) -> list[Step]:
    return [step for step in steps if is_answer(step)]


def late_mean(steps: Steps, values: Iterable[tuple[Step, float]]) -> float:
    """A mean in which the session's last turn counts half as much again as its first. 0 where there are no values."""
    span = max(1, steps[-1].number - 1)
    weighted = [(value, 1 + 0.5 * (step.number - 1) / span) for step, value in values]
    return sum(value * weight for value, weight in weighted) / sum(w for _, w in weighted) if weighted else 0.0


def since_last_change(steps: Steps) -> Steps:
    """From the turn that last changed code to the end. Empty where none did."""
    last = next((at for at in reversed(range(len(steps))) if steps[at].changed_code), len(steps))
    return steps[last:]


def asked_in(step: Step, steps: Steps) -> Step:
    """The turn whose request the agent was at work on: the turn itself, unless it is an aside."""
    return next((each for each in reversed(steps) if each.number <= step.number and not each.is_aside), step)


def by_files_changed(steps: Steps) -> list[Step]:
    """The requests that changed files, the one that changed most first."""
    changing = sorted((step for step in steps if step.edits), key=lambda step: -len(step.files))
    return list({asked.number: asked for asked in (asked_in(step, steps) for step in changing)}.values())


class Unchecked(NamedTuple):
    step: Step
    """The turn that changed it last."""
    files: list[str]
    """Whose logic changed after the last check, the latest first."""
    committed_in: Step | None


def unchecked_logic(steps: Steps) -> Unchecked | None:
    """What no check followed, in this transcript or out of its sight, and the developer did not say they had tried."""
    changed: list[tuple[Step, str]] = []
    committed_in = None
    for step in steps:
        if tried_by_hand(step):
            changed = []
        for event in step.events:
            if type(event) is Edit and event.is_logic:
                changed.append((step, event.path))
                committed_in = None
            elif type(event) is Check or _hides_work(step, event):
                changed = []
            elif type(event) is Commit:
                committed_in = committed_in or step
    files = list(dict.fromkeys(path for _, path in reversed(changed)))
    return Unchecked(changed[-1][0], files, committed_in) if changed else None


def tried_by_hand(step: Step) -> bool:
    return step.after_edit and bool(step.cues & {"tried", "fails"})


def last_change_checked(steps: Steps) -> bool:
    rest = since_last_change(steps)
    return any(step.checks_since_edit for step in rest) or any(map(tried_by_hand, rest[1:]))


def out_of_sight(steps: Steps) -> Steps:
    """The turns after the last change that may have checked it unseen: by an MCP tool, or a sub-agent not on record."""
    return [step for step in since_last_change(steps) if any(_hides_work(step, event) for event in step.since_edit)]


def _hides_work(step: Step, event: Event) -> bool:
    if not isinstance(event, ToolResult) or event.outcome != "ok":
        return False
    if event.call.action == "agent":
        recorded = any(usage.sub_agent for usage in step.turn.usage)
        return not recorded and not event.call.target.startswith(_ONLY_READ)
    return event.call.action == "mcp" and any(word in event.call.name.lower() for word in _TRIES_THINGS)


def left_failing(steps: Steps) -> list[tuple[Step, Standing]]:
    """Each kind of check whose last failure was not seen to be put right, with the turn that it failed in."""
    last = standings(event for step in steps for event in step.events)
    return [
        (next(step for step in reversed(steps) if standing.check in step.checks), standing)
        for kind, standing in last.items()
        if kind != "run" and standing.state in ("failed", "partly")
    ]


def ends_failing(steps: Steps) -> bool:
    return any(standing.state == "failed" for _, standing in left_failing(steps))


def asked_to_verify(steps: Steps) -> bool:
    return any(
        step.cues & {"asks_check", "asks_review"} or any(check.by_user for check in step.checks) for step in steps
    )


def wasted(step: Step) -> list[ToolResult]:
    """Calls that failed or were refused. A failing test is the check doing its job, and leaving a plan is a choice."""
    return [
        result
        for result in step.results
        if result.outcome != "ok" and result.call.action != "plan" and not is_red_check(result)
    ]


def is_red_check(result: ToolResult) -> bool:
    return result.outcome == "failed" and result.call.action == "shell" and bool(effects(result.call.target))


def repeated_calls(step: Step) -> Counter[ToolCall]:
    """How often each thing was read, searched for or run after its second time."""
    counts = Counter(call for call in step.calls if call.action in ("read", "search", "shell", "web"))
    return Counter({call: count - 2 for call, count in counts.items() if count > 2})


def lookups(step: Step) -> int:
    """Reads and searches, through the tools or the shell."""
    return sum(
        call.action in ("read", "search", "web") or (call.action == "shell" and call.target.startswith(_LOOKS))
        for call in step.calls
    )
