"""For each metric, the prompt that shows it at its weakest, and what to do about it.

A better prompt uses only what the session went on to show, such as the file that was changed or the check that the
project has. What the session does not show is left in <angle brackets>.
"""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from prism.coach import REQUESTS
from prism.scoring.course import NOTHING_NEW, failures_answered, last_change_checked, since_last_change
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.events import Feature

_GO_AHEAD_WORDS = 4
_LONGEST_COMMAND = 80


class Advice(Struct, frozen=True):
    step: Step
    text: str
    before: str = ""
    after: str = ""
    """The better prompt is the user's own, between these two. `after` is not yet redacted."""


def advise(metric: str, steps: Steps, features: frozenset[Feature]) -> Advice:
    advisers: dict[str, Callable[[Steps], Advice]] = {
        "specificity": _specificity,
        "decomposition": _decomposition,
        "convergence": _convergence,
        "recovery": _recovery,
        "review": _review,
        "validation": _validation,
        "selection": _selection,
        "context": _context,
        "delegation": _delegation,
        "configuration": partial(_configuration, features),
    }
    return advisers[metric](steps)


def _requests(steps: Steps) -> Steps:
    return [step for step in steps if step.kind in REQUESTS] or steps


def _request_behind(steps: Steps, step: Step) -> Step:
    """The request that a turn was working on, where its own prompt was only a go-ahead."""
    if len(step.turn.prompt.text.split(maxsplit=_GO_AHEAD_WORDS)) > _GO_AHEAD_WORDS:
        return step
    return next((other for other in reversed(_requests(steps)) if other.number <= step.number), step)


def _check_command(steps: Steps) -> str:
    checks = [check for step in steps for check in step.checks if check.kind != "run"]
    usable = [check for check in checks if len(check.command) <= _LONGEST_COMMAND and " _" not in check.command]
    best = min(usable, key=lambda check: (check.kind != "test", len(check.command)), default=None)
    return f"`{best.command.partition(' 2>')[0]}`" if best else "<the tests or the build>"


def _place(step: Step) -> str:
    return step.edits[0].path.replace("\\", "/").rpartition("/")[2] if step.edits else "<file or function>"


def _specificity(steps: Steps) -> Advice:
    step = min(_requests(steps), key=lambda step: 10 if step.specificity is None else step.specificity)
    after = f"Start in {_place(step)}. Now <what happens>; it should <what you expect>."
    return Advice(step, "Name the place and the result you expect, so that the agent need not guess.", after=after)


def _decomposition(steps: Steps) -> Advice:
    step = min(_requests(steps), key=lambda step: (step.decomposition or 10, -len(step.calls)))
    after = "Do only <the first goal> now, and stop when it is done. The rest gets prompts of its own."
    return Advice(step, "Give one goal at a time, and finish it before opening the next.", after=after)


def _convergence(steps: Steps) -> Advice:
    first = next(iter(failures_answered(steps)), None)
    step = _request_behind(steps, steps[max(0, steps.index(first) - 1)] if first else steps[0])
    text = "Agree on the approach first. After two corrections, rewind and ask again with what you have learnt."
    return Advice(step, text, after="Keep to <your constraints>. Tell me your approach before you change anything.")


def _recovery(steps: Steps) -> Advice:
    answers = failures_answered(steps) or steps
    step = min(answers, key=lambda step: (not step.faults & NOTHING_NEW, step.specificity or 10))
    after = "I ran <command or steps> and got <the exact error>; I expected <result>. Find the cause before editing."
    return Advice(step, "When something fails, give the agent something new to go on.", after=after)


def _review(steps: Steps) -> Advice:
    step = max(steps, key=lambda step: len(step.edits))
    files = plural(len({edit.path for each in steps for edit in each.edits}), "file")
    text = f"{files} changed. Read the changes, or have them reviewed, before they are kept."
    after = "Before committing, show me the diff and point out what is most likely to be wrong."
    return Advice(_request_behind(steps, step), text, after=after)


def _validation(steps: Steps) -> Advice:
    if not (last := since_last_change(steps)):
        step = _request_behind(steps, max(steps, key=lambda step: len(step.edits)))
        return Advice(step, "Have the text checked too.", after="Then try each command and link that it gives.")
    text = "Say which check must pass." if last_change_checked(steps) else "Nothing checked the last change."
    return Advice(_request_behind(steps, last[0]), text, after=f"Then run {_check_command(steps)} and fix what fails.")


def _selection(steps: Steps) -> Advice:
    step = max(steps, key=lambda step: (sum(result.outcome != "ok" for result in step.results), len(step.calls)))
    after = f"Start in {_place(step)}, and check with {_check_command(steps)}."
    text = "Point to the files and the commands that work, to save the agent its trial and error."
    return Advice(_request_behind(steps, step), text, after=after)


def _context(steps: Steps) -> Advice:
    if dump := next((step for step in steps if "dump" in step.faults), None):
        return Advice(dump, "Say what a paste is for.", before="This came from <command>. Find its cause and fix it:")
    later = [step for step in _requests(steps) if step is not steps[0] and step.contexts]
    if not later:
        step = _requests(steps)[0]
        return Advice(step, "Supply the files and errors that matter.", after=f"Start in {_place(step)}.")
    step = max(later, key=lambda step: (step.kind == "task", step.contexts[0]))
    text = f"This prompt went in on top of {step.contexts[0]:,} tokens, which every later message carried too."
    if step.kind == "task":
        return Advice(step, f"{text} Start a new task in a fresh context.", before="/clear, and then:")
    return Advice(step, f"{text} Compact between stages of the work.", before="/compact, and then:")


def _delegation(steps: Steps) -> Advice:
    step = max(steps, key=lambda step: len(step.calls))
    text = f"Turn {step.number} made {plural(len(step.calls), 'tool call')}. Hand separable work to sub-agents."
    after = "Use sub-agents for the searching and for parts that are independent, and have them report back."
    return Advice(_request_behind(steps, step), text, after=after)


def _configuration(features: frozenset[Feature], steps: Steps) -> Advice:
    if rule := next((step for step in steps if "standing_rule" in step.cues), None):
        return Advice(rule, "A standing rule needs typing only once.", after="Add that rule to CLAUDE.md.")
    step = _request_behind(steps, max(steps, key=lambda step: len(step.calls)))
    if "instructions" not in features:
        text = "No CLAUDE.md was found. With one, the agent starts out knowing the project's commands and rules."
        return Advice(step, text, before="/init, and then:")
    if "plan_mode" not in features:
        text = "Start larger work in plan mode (Shift+Tab), where a wrong approach is cheap to mend."
        return Advice(step, text, after="Plan it first, and wait for my go-ahead.")
    text = "A request that you make often can be a command or skill, and a check that must always run can be a hook."
    return Advice(step, text, after="Afterwards, turn the steps that will come up again into a skill.")
