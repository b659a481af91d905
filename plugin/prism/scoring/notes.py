"""Advice on the weakest dimension: the user's own prompt, and one that would have served better.

A better prompt uses only what the session went on to show, such as the file that was changed or the check that the
project has. What the session does not show is left in <angle brackets>.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from prism.coach import REQUESTS
from prism.scoring.metrics.iteration import NOTHING_NEW, failures_answered
from prism.scoring.result import AntiPattern, Note
from prism.scoring.rubric import DIMENSION_OF, AntiPatternName, Metrics, weakest_dimension
from prism.scoring.steps import Step, Steps, last_change_checked, since_last_change
from prism.text.clean import printable
from prism.text.secrets import redact
from prism.transcript.clip import clip

_QUOTE_LENGTH = 160
MOST_NOTES = 3
_NEEDS_ADVICE = 6

_REMEDIES: dict[AntiPatternName, str] = {
    "retry_storm": "recovery",
    "correction_cascade": "convergence",
    "vague_prompts": "specificity",
    "bundling": "decomposition",
    "context_dump": "context",
    "no_verification": "validation",
    "scope_creep": "decomposition",
    "context_bloat": "context",
}


class _Advice(Struct, frozen=True):
    step: Step
    text: str
    before: str = ""
    after: str = ""
    """The better prompt is the user's own, between these two."""


def excerpt(text: str, length: int = _QUOTE_LENGTH) -> str:
    """The start of a text on one line, redacted."""
    line = " ".join(redact(printable(clip(text, 8 * length))).split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def write_notes(metrics: Metrics, steps: Steps, anti_patterns: Sequence[AntiPattern]) -> tuple[Note, ...]:
    """The weakest dimension first, then the remedies for anti-patterns."""
    weakest = weakest_dimension(metrics)
    scored = sorted((value, name) for name in weakest.metrics if (value := metrics[name]) is not None)
    names = [scored[0][1], *(_REMEDIES[found.name] for found in anti_patterns)]
    names += [name for value, name in scored[1:] if value < _NEEDS_ADVICE]
    chosen = [name for name in dict.fromkeys(names) if metrics[name] is not None][:MOST_NOTES]
    return tuple(_note(name, _ADVISERS[name](steps)) for name in chosen)


def _note(metric: str, advice: _Advice) -> Note:
    prompt = advice.step.turn.prompt
    quote = excerpt(prompt.text)
    own = "Implement the plan." if prompt.source == "plan" else quote
    own += "." if own[-1:].isalnum() and advice.after else ""
    better = " ".join(filter(None, [advice.before, own, advice.after]))
    return Note(DIMENSION_OF[metric], advice.text, advice.step.number, quote, better)


def _requests(steps: Steps) -> Steps:
    return [step for step in steps if step.kind in REQUESTS] or steps


def _request_behind(steps: Steps, step: Step) -> Step:
    """The request that a turn was working on, where its own prompt was only a go-ahead."""
    return next((other for other in reversed(_requests(steps)) if other.number <= step.number), step)


def _check_command(steps: Steps) -> str:
    checks = [check for step in steps for check in step.checks if check.kind != "run"]
    usable = [check for check in checks if len(check.command) <= 80 and " _" not in check.command]
    best = min(usable, key=lambda check: (check.kind != "test", len(check.command)), default=None)
    return f"`{excerpt(best.command.partition(' 2>')[0])}`" if best else "<the tests or the build>"


def _place(step: Step) -> str:
    return excerpt(step.edits[0].path.replace("\\", "/").rpartition("/")[2]) if step.edits else "<file or function>"


def _specificity(steps: Steps) -> _Advice:
    step = min(_requests(steps), key=lambda step: 10 if step.specificity is None else step.specificity)
    after = f"Start in {_place(step)}. Now <what happens>; it should <what you expect>."
    return _Advice(step, "Name the place and the result you expect, so that the agent need not guess.", after=after)


def _decomposition(steps: Steps) -> _Advice:
    step = min(_requests(steps), key=lambda step: (step.decomposition or 10, -len(step.calls)))
    after = "Do only <the first goal> now, and stop when it is done. The rest gets prompts of its own."
    return _Advice(step, "Give one goal at a time, and finish it before opening the next.", after=after)


def _convergence(steps: Steps) -> _Advice:
    first = next(iter(failures_answered(steps)), None)
    step = _request_behind(steps, steps[max(0, steps.index(first) - 1)] if first else steps[0])
    text = "Agree on the approach first. After two corrections, rewind and ask again with what you have learnt."
    return _Advice(step, text, after="Keep to <your constraints>. Tell me your approach before you change anything.")


def _recovery(steps: Steps) -> _Advice:
    answers = failures_answered(steps) or steps
    step = min(answers, key=lambda step: (not step.faults & NOTHING_NEW, step.specificity or 10))
    after = "I ran <command or steps> and got <the exact error>; I expected <result>. Find the cause before editing."
    return _Advice(step, "When something fails, give the agent something new to go on.", after=after)


def _review(steps: Steps) -> _Advice:
    step = _request_behind(steps, max(steps, key=lambda step: len(step.edits)))
    after = "Before committing, show me the diff and point out what is most likely to be wrong."
    return _Advice(step, "Read the changes, or have them reviewed, before they are kept.", after=after)


def _validation(steps: Steps) -> _Advice:
    if not (last := since_last_change(steps)):
        step = _request_behind(steps, max(steps, key=lambda step: len(step.edits)))
        return _Advice(step, "Have the text checked too.", after="Then try each command and link that it gives.")
    text = "Say which check must pass." if last_change_checked(steps) else "Nothing checked the last change."
    return _Advice(_request_behind(steps, last[0]), text, after=f"Then run {_check_command(steps)} and fix what fails.")


def _selection(steps: Steps) -> _Advice:
    step = max(steps, key=lambda step: (sum(result.outcome != "ok" for result in step.results), len(step.calls)))
    after = f"Start in {_place(step)}, and check with {_check_command(steps)}."
    text = "Point to the files and the commands that work, to save the agent its trial and error."
    return _Advice(_request_behind(steps, step), text, after=after)


def _context(steps: Steps) -> _Advice:
    if dump := next((step for step in steps if "dump" in step.faults), None):
        return _Advice(dump, "Say what a paste is for.", before="This came from <command>. Find its cause and fix it:")
    if len(tasks := [step for step in steps if step.kind == "task"]) > 1:
        step = max(tasks[1:], key=lambda step: step.contexts[:1])
        text = "Start a new task in a fresh context: every message pays for all that came before it."
        return _Advice(step, text, before="/clear, and then:")
    step = max(_requests(steps), key=lambda step: len(step.calls))
    return _Advice(step, "Supply the files and errors that matter.", after=f"Only {_place(step)} is involved.")


def _delegation(steps: Steps) -> _Advice:
    step = _request_behind(steps, max(steps, key=lambda step: len(step.calls)))
    after = "Use sub-agents for the searching and for parts that are independent, and have them report back."
    return _Advice(step, "Hand separable work to sub-agents, which keeps the main context small.", after=after)


def _configuration(steps: Steps) -> _Advice:
    if rule := next((step for step in steps if "standing_rule" in step.cues), None):
        return _Advice(rule, "A standing rule needs typing only once.", after="Add that rule to CLAUDE.md.")
    step = max(_requests(steps), key=lambda step: len(step.calls))
    text = "Keep the project's commands and rules in CLAUDE.md, and start larger work in plan mode (Shift+Tab)."
    return _Advice(step, text, after="Plan it first. Afterwards, note in CLAUDE.md what you had to find out.")


_ADVISERS: dict[str, Callable[[Steps], _Advice]] = {
    "specificity": _specificity,
    "decomposition": _decomposition,
    "convergence": _convergence,
    "recovery": _recovery,
    "review": _review,
    "validation": _validation,
    "selection": _selection,
    "context": _context,
    "delegation": _delegation,
    "configuration": _configuration,
}
