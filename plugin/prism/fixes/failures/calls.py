"""What is kept of a session's calls while it is read: those that failed, those just after, and marks of the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from prism.fixes.failures import commands
from prism.fixes.failures.cause import WORK, Ran
from prism.fixes.failures.causes import CAUSES
from prism.fixes.failures.detection import Failure, failures_in, is_ordinary_work, ran_of
from prism.text.patterns import Patterns
from prism.transcript.events import Examined, Finished
from prism.transcript.invocations import Invocation
from prism.transcript.shell import edits_by
from prism.transcript.shell_words import Simple, split

CALLS_TO_REPAIR = 10

_MOST_KEPT = 4_000
_MOST_MARKS = 2_000
_LONGEST = 8_000
_SAID_LENGTH = 2_000
_PASSED_OVER = ("read", "search", "web", "ask", "plan", "agent")
_TRIED = Patterns({f"chance {each.name}": each.chance for each in CAUSES.values() if each.chance})
_WORKED = Patterns({f"ok {each.name}": each.works for each in CAUSES.values() if each.works})
_NOTHING = re.compile(
    r"\(Bash completed with no output\)|\(no (?:content|output)\)|Shell cwd was reset .*|Exit code \d+"
)
# What a package manager says when it fetches a program by its name, which may then be anybody's.
_FETCHED = re.compile(
    r"(?i)package was not found and will be installed|Need to install the following|Resolving dependencies"
)
# A pipe hides the status of a program that could not start.
_BROKEN = re.compile(r"(?i)\s*[\w./-]+: (?:error|fatal|cannot|can't|could not|failed|invalid|unknown)\b")
_REMOTE = r"(?m)^(?:origin\s+|To )?[\w@.-]+:\S{0,200}?([\w.-]{1,99}/[\w.-]{1,99}?)(?:\.git)?(?: \(fetch\))?\s*$"
_TRUNK = r"(?:HEAD -> origin/|HEAD branch: )(\S+)"
# By the command that was asked.
_STATED = {
    r"git (?:remote|config|push)\b": _REMOTE,
    r"git (?:remote|branch)\b": _TRUNK,
    r"gh repo view(?: -|$)": r'(?m)(?:^name:\s+|"nameWithOwner": ?"|^)([\w.-]+/[\w.-]+)(?:"|$)',
}
_STATUS = re.compile(r"\$\?|\d+")
_FLAG = re.compile(r"-\w|--[\w-]+")
_CHANGES_THE_PATH = re.compile(r"(?:source|\.|nvm|fnm|conda|eval) |(?:export )?PATH=")


class Call(Examined, frozen=True, gc=False):
    """Nothing here is masked but the failures' own text."""

    tool: str
    typed: str
    cwd: str
    agent: str
    ok: bool
    background: bool
    edits: bool
    steps: tuple[Invocation, ...]
    heard: tuple[Invocation, ...]
    """The steps that are sure to have run, and whose failure would have shown."""
    spoke: bool
    """A program of the project's or the machine's own printed something."""
    failures: tuple[Failure, ...]
    said: str
    """The end of a failure's output."""

    @property
    def text(self) -> str:
        return _text(self.tool, self.typed, self.background)


class Examiner:
    """For one session's reader."""

    def __init__(self) -> None:
        self.deeds: set[str] = set()
        """What was run, and what of it worked, in words that are stored only as marks."""
        self.stated: set[str] = set()
        """The remote's `owner/name` and its default branch, where git or gh printed them."""
        self._awaited = Counter[str]()
        self._room = _MOST_KEPT

    def __call__(self, finished: Finished) -> Call | None:
        action, ok = finished.call.action, finished.outcome == "ok"
        if len(self.deeds) < _MOST_MARKS:
            self.deeds.add(f"used {finished.call.name}")
        if ok and action in _PASSED_OVER:
            return None
        ran = ran_of(finished)
        failures, heard = tuple(failures_in(finished, ran)), _heard(ran) if not finished.background else ()
        if len(self.deeds) < _MOST_MARKS and finished.outcome != "refused":
            self._note(finished, ran, heard if ok and not failures else (), _got_through(finished, ran, failures))
        self._awaited[finished.agent] = CALLS_TO_REPAIR + 1 if failures else self._awaited[finished.agent] - 1
        # Ordinary work gives way first, where a session has too much to keep.
        floor = 0 if any(each.cause != WORK for each in failures) else _MOST_KEPT // 4
        if self._awaited[finished.agent] <= 0 or self._room <= floor:
            return None
        self._room -= 1
        typed = finished.typed if len(finished.typed) <= _LONGEST else finished.typed[:_LONGEST].rpartition(" ")[0]
        edits = action == "edit" or (ran.is_shell and bool(edits_by(ran.typed)))
        said = ran.output[-_SAID_LENGTH:] if failures else ""
        return Call(
            ran.tool, typed, ran.cwd, finished.agent, ok, finished.background, ok and edits, ran.steps, heard,
            _spoke(ran), failures, said,
        )  # fmt: skip

    def _note(self, finished: Finished, ran: Ran, worked: tuple[Invocation, ...], got_through: bool) -> None:
        text = _text(ran.tool, ran.typed[:_LONGEST], finished.background)
        tried = [step for step in ran.steps if got_through and not commands.only_asks(step)]
        found = [*_TRIED.matching(text), *(f"ran {name}" for step in tried for name in (step.title, step.name))]
        found += [f"failed {step.title}" for step in ran.actors[-1:] if not (got_through or ran.hidden)]
        found += _WORKED.matching(text) if worked else ()
        found += [f"ok Skill {ran.typed.lstrip('/')}"] if ran.hidden and finished.call.action == "skill" else ()
        for step in (each for each in worked if not each.is_wrapped):
            if _CHANGES_THE_PATH.match(step.text):
                break
            found += _successes(step.launcher, step.program, step.task, frozenset(commands.flags(step)))
        self.deeds.update(found)
        questions = [" ".join((step.name, *step.arguments)) for step in worked if step.program.endswith(("git", "gh"))]
        for asked, answer in _STATED.items() if questions and len(self.stated) < _MOST_MARKS else ():
            if any(re.match(asked, question) for question in questions):
                self.stated.update(each.lower() for each in re.findall(answer, ran.output[:_LONGEST]))


@lru_cache(maxsize=1024)
def _successes(launcher: tuple[str, ...], program: str, task: tuple[str, ...], flags: frozenset[str]) -> list[str]:
    step = Invocation(program, task=task, launcher=launcher)
    second = step.name if launcher else "".join(task[:1])
    found = [
        f"ok {step.words[0]}",
        f"ok {' '.join(commands.head(step))}",
        *[f"ok {step.words[0]} {second}"] * bool(second),
    ]
    return found + [f"ok {step.title} {flag}" for flag in flags if _FLAG.fullmatch(flag)]


def _got_through(finished: Finished, ran: Ran, failures: tuple[Failure, ...]) -> bool:
    """It worked, or at least got as far as failing tests. Any other failure may hide the one that is counted."""
    return is_ordinary_work(ran.output) if failures else finished.outcome == "ok"


def _text(tool: str, typed: str, background: bool) -> str:
    """What a cause's patterns for calls are matched against."""
    return f"{tool.rpartition('__')[2]} {typed}{' run_in_background' * background}"


def _heard(ran: Ran) -> tuple[Invocation, ...]:
    line = split(ran.typed) if ran.is_shell else ()
    doubtful = set()
    for at, simple in enumerate(line):
        is_branch = simple.then in ("||", "&") or simple.words[0] in ("if", "then", "else", "elif", "while", "until")
        if is_branch or (at and line[at - 1].then == "||") or (simple.writes and _hides_status(line[at:])):
            doubtful.add(simple.text)
    return tuple(step for step in ran.steps if step.text not in doubtful)


def _hides_status(line: Sequence[Simple]) -> bool:
    return any(each.then not in ("&&", "") for each in line)


def _spoke(ran: Ran) -> bool:
    """Neither what an `echo` was given nor the client's own words count."""
    start = ran.output[:_SAID_LENGTH]
    echoed = {" ".join(step.arguments)[:200] for step in ran.steps if step.name == "echo"}
    statuses = {_STATUS.sub("0", each) for each in echoed if "$?" in each}
    lines = (line for line in map(str.strip, start.split("\n")) if line and line not in echoed)
    is_own = any(not _NOTHING.fullmatch(line) and _STATUS.sub("0", line) not in statuses for line in lines)
    return is_own and not (_FETCHED.search(start) or _BROKEN.match(start))
