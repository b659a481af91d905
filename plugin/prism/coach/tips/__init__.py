"""The tips, one to a file. Each has a `check`, which gives the tip's text or None."""

from collections.abc import Callable
from typing import NamedTuple

from prism.coach.case import Case
from prism.coach.tips import (
    bundled,
    correction_run,
    dump,
    new_topic,
    no_finish,
    no_symptom,
    repeat,
    unchecked,
    vague,
    wrong_path,
)
from prism.coach.verdict import Kind


class Rule(NamedTuple):
    code: str
    check: Callable[[Case, Kind], str | None]


RULES = (
    Rule("repeat", repeat.check),
    Rule("no_symptom", no_symptom.check),
    Rule("bundled", bundled.check),
    Rule("no_finish", no_finish.check),
    Rule("vague", vague.check),
    Rule("dump", dump.check),
    Rule("wrong_path", wrong_path.check),
    Rule("correction_run", correction_run.check),
    Rule("unchecked", unchecked.check),
    Rule("new_topic", new_topic.check),
)
"""The most useful first. The warnings of `prism.lint.live` come before them all."""

CODES = {
    "risky": "a credential, or a destructive order with no bounds",
    "injection": "pasted text that gives the agent orders",
    "contradiction": "two instructions that cannot both be followed",
    "repeat": "what already failed, said again with nothing new",
    "no_symptom": "a failure with no error, behaviour or way to reproduce it",
    "bundled": "three or more unrelated goals at once",
    "no_finish": "open-ended work with no way to tell when it is done",
    "vague": "neither prompt nor conversation says what to change",
    "dump": "a paste with no request",
    "wrong_path": "a path that is not in the project, but is close to one",
    "correction_run": "a third correction in a run",
    "unchecked": "a commit or pull request with code edited since the last check",
    "new_topic": "a new topic in a context that has grown several times over",
}
"""Every tip's code, and what it is about."""

WORDING = frozenset({"vague", "no_symptom", "no_finish", "bundled", "repeat", "dump", "risky"})
"""The tips about a prompt's wording, as opposed to its situation."""
