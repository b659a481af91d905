"""How a session went, in the terms that metrics, anti-patterns, adjustments and notes share."""

from collections.abc import Iterable

from prism.scoring.steps import Step, Steps

GUESSWORK = frozenset({"vague", "no_symptom", "no_finish"})
NOTHING_NEW = frozenset({"no_symptom", "repeat", "vague"})


def is_answer(step: Step) -> bool:
    """Whether the prompt answers something that went wrong."""
    reports = step.after_edit and "fails" in step.cues
    return step.corrects or step.conceded or step.resent or reports or bool(step.refusals)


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


def tried_by_hand(step: Step) -> bool:
    return step.after_edit and bool(step.cues & {"tried", "fails"})


def last_change_checked(steps: Steps) -> bool:
    rest = since_last_change(steps)
    return any(step.checks_since_edit for step in rest) or any(map(tried_by_hand, rest[1:]))


def ends_failing(steps: Steps) -> bool:
    """The last run of some kind of check failed."""
    last = {check.kind: check.passed for step in steps for check in step.checks if check.kind != "run"}
    return False in last.values()


def asked_to_verify(steps: Steps) -> bool:
    return any(
        step.cues & {"asks_check", "asks_review"} or any(check.by_user for check in step.checks) for step in steps
    )
