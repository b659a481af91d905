"""One cause of failure: how it shows, which repairs may end it, and what is said of it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from prism.transcript.invocations import Invocation, invocations

Keyed = Literal["cause", "pattern", "subject", "task", "task and subject", "task and line"]
Scope = Literal["project", "machine", "both"]
"""Whose fact a line is. `both` holds in one project on this machine: the user's file gets it, naming the project."""

_WORD = re.compile(r"[\w.+-]+")
# A shorter name, such as `go` or `make`, is also a common word.
_TELLING_NAME = 6


@dataclass(frozen=True)
class Ran:
    """A call whose output is being read."""

    tool: str
    typed: str
    output: str
    hidden: bool
    """The exit status said that all went well."""
    cwd: str

    @property
    def is_shell(self) -> bool:
        return self.tool.rpartition("__")[2] in ("Bash", "PowerShell")

    @cached_property
    def steps(self) -> tuple[Invocation, ...]:
        return invocations(self.typed) if self.is_shell else ()

    @cached_property
    def actors(self) -> list[Invocation]:
        return [step for step in self.steps if not step.only_looks]

    def line(self, at: int) -> str:
        start = max(self.output.rfind("\n", 0, at + 1) + 1, at - 200)
        return self.output[start : at + 200].partition("\n")[0].strip()

    def speaker(self, at: int) -> Invocation | None:
        """The step that the line names or else the last that does something, whose status the call's is."""
        words, actors = _WORD.findall(self.line(at).lower()), self.actors or list(self.steps)
        named = (step for step in actors if step.name in (words if len(step.name) >= _TELLING_NAME else words[:3]))
        return next(named, actors[-1] if actors else None)


@dataclass(frozen=True)
class Complaint:
    ran: Ran
    cause: str
    at: int
    """Where it stands in the output."""
    subject: str = ""
    """The program, flag or name that it is about."""
    step: Invocation | None = None

    def laid_to(self, steps: Sequence[Invocation]) -> "Complaint":
        return replace(self, step=steps[0] if steps else self.ran.speaker(self.at))


def whoever_spoke(said: Complaint) -> Complaint:
    return said.laid_to([step for step in said.ran.steps if said.subject and said.subject in step.words])


def whoever_named_it(said: Complaint) -> Complaint | None:
    """For a complaint that is the agent's doing only where the agent typed its subject."""
    steps, subject = said.ran.steps, said.subject
    named = [step for step in steps if subject in step.words] or [step for step in steps if subject in step.text]
    return said.laid_to(named if subject else []) if named or not subject else None


def whole_command(said: Complaint) -> Complaint:
    return replace(said, step=next((step for step in said.ran.steps if said.subject in step.words), None))


class Line(NamedTuple):
    """`{task}` is the command that failed, `{program}` its program and `{subject}` what the complaint was about.
    `{repair}` is the words of what worked, and `{old}` what they stand in for."""

    text: str
    scope: Scope = "project"


class Case(NamedTuple):
    """A turn that, in three sessions, gives a line with these words. With None, the failure is listed with no line."""

    line: str | None
    steps: Sequence[tuple[str, str, bool]]


def case(line: str | None, failed: str, error: str, *then: str | tuple[str, str]) -> Case:
    """A step is a command or `Tool:target`. Those after the failure work, and print `ok` unless told otherwise."""
    later = ((step, "ok") if isinstance(step, str) else step for step in then)
    return Case(line, [(failed, error, True), *((command, output, False) for command, output in later)])


@dataclass(frozen=True)
class Cause:
    name: str
    """It is stored, and a fix's id comes from it."""
    title: str
    patterns: Sequence[str] = ()
    """For RE2, a line at a time and in any case. The group `hit` is the subject."""
    keyed: Keyed = "cause"
    """What two failures must share to be the same."""
    typed: str = ""
    """What the command must hold, where the same words have other causes too."""
    speaker: Literal["client", "shell", "program"] = "program"
    """The client speaks in place of running a call. The shell, and a program that only shows text, are believed after
    any command; another program's words may be a quotation in a log."""
    is_local: bool = False
    """It is this machine's fault even where the command runs another in a container, or over ssh."""
    blame: Callable[[Complaint], Complaint | None] = whoever_spoke
    """Finds the step at fault. It may give another cause, or None where the command could not have had this one."""
    lines: Mapping[str, Line] = field(default_factory=dict)
    """By the sort of repair that must be seen to work: a name in `witnesses.SORTS`."""
    mended: str = ""
    """For the sort `reworded`: what the call that worked must hold, after its tool's name and a space."""
    cure: str = ""
    """Shell code that ends it."""
    chance: str = ""
    """What a call holds when it could fail so. Without it, any run of the program or its stand-in could."""
    disproof: str = ""
    """The words whose later success shows that it is over, with the blanks of a line."""
    works: str = ""
    """The same as a pattern, where no words say it."""
    gone_in: str = ""
    """The client from which on it cannot happen."""
    answers: bool = False
    """A check or a server said no. Whoever hid that answer's status was often only asking."""
    vague: bool = False
    """The words fit many causes, so a repair counts only where nothing else changed."""
    wrong: str = ""
    """What a line of an instruction file would have to order, to be the cause. Most have no such line."""
    gist: str = ""
    """The words that anyone's wording of the line holds, where it quotes no command."""
    examples: Sequence[Case] = ()


ZSH = r"^(?:\(eval\)|zsh|[\w./-]+)(?::\w+)?:(?:\d+:)? "
BASH = r"^(?:\S*/)?-?(?:ba|da)?sh(?:\.exe)?: (?:eval: |-c: )?(?:line \d+: |\d+: )?"
SAYS = r"^\s*(?:[\w./ -]{1,40}: ){0,3}"
Q = r"""['"`‘’]?"""
NAME = r"(?P<hit>[\w@][\w@:./+-]*)"

WORK, UNKNOWN = "work", "unknown"
"""The causes of ordinary work, such as a failing test, and of a failure that no pattern explains."""


def not_found(names: str) -> tuple[str, str]:
    script = rf"(?:{BASH}|^\S+: (?:line )?\d+: )"
    return rf"{ZSH}command not found: (?P<hit>{names})\r?$", rf"{script}(?P<hit>{names}): (?:command )?not found"


STAND_INS = {
    "launcher": Line("Run `{repair}`, not `{old}`, which fails here."),
    "setup": Line("Run `{repair}` before `{task}`, in the same command."),
    "own_setup": Line("Run `{repair}` before `{task}`, in the same command.", "both"),
}
FOLDERS = {
    "root": Line("Run `{task}` from the project's root."),
    "folder": Line("Run `{task}` from the project's `{repair}` folder."),
    "package": Line("Run `{task}` in the package that it is meant for, not from the project's root."),
}
FIRST = {"first": Line("Run `{repair}` before `{task}`.")}
