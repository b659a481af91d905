"""A call that went wrong, whether or not its exit status says so, and its cause as far as the output tells it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from prism.text.clean import without_colour
from prism.text.secrets import find_secrets, mask
from prism.transcript.invocations import Invocation, invocations
from prism.transcript.signs import CLIENT_PATTERNS, SHELL_PATTERNS, SIGNS
from prism.transcript.signs.client import PASSING
from prism.transcript.signs.shell import STAND_INS
from prism.transcript.signs.work import where_work_failed

WORK = "work"
"""The cause of a failure that is ordinary work."""
UNKNOWN = "unknown"
"""The cause of one that no sign explains."""

_SHELLS = ("Bash", "PowerShell")
_NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_OF_WHAT_WAS_TYPED = ("folder_drift", "no_file", "no_script", "no_subcommand", "not_executable", "no_name", "misused")
_EXCERPT_LENGTH = 500
_LINE_LENGTH = 200
_COMMAND_LENGTH = 400
_READ_AT_EACH_END = 12_000
_SECRET_REACH = 4_000
# A shorter name, such as `go` or `make`, is also a common word.
_TELLING_NAME = 6
_MOST_CAUSES = 3
_MOST_KNOWN_SECRETS = 100

_COMPLAINT = re.compile(
    r"(?im)^.{0,120}?(?:\berror\b|\bfatal\b|\w(?:Error|Exception):|\bcannot\b|\bcould not\b|\bnot (?:found|set)\b"
    r"|\bfailed\b|\bdenied\b|\binvalid\b|\bunknown\b|\brefused\b|\bmissing\b|\brequire[ds]\b)"
)
_PLAIN_COMPLAINT = re.compile(
    r"(?m)^(?:(?:error|Error|ERROR|fatal|FATAL): |[\w.]{1,80}(?:Error|Exception): |npm error )"
)
# A runner's own "script failed" says nothing of why.
_NAMED_ERROR = re.compile(r"(?im)^(?!.*(?:exited with|\bthrow |\braise )).{0,120}?(?:error|exception|fatal): ")
_SENTENCE = re.compile(r"(?!Exit code )\W{0,8}[A-Z]\S* \S+ \S")
_FIRST_LINE = re.compile(r"(?m)^(?!Exit code \d)\s*\S")
_PASSED = re.compile(r"(?m)\b0 fail|^\W*(?:Tests:? +)?\d+ passed")
_HOOKS_COMMAND = re.compile(r'(?s)\A.*?(?:\]: |from command:? \s*".*?": )')
_VARYING = re.compile(r"""\S*[/\\]\S*|\b[\da-f]{7,}\b|\d+""")
_ASKS_FOR_HELP = re.compile(r" (?:--help|-h|help)\b")
_TAG = re.compile(r"</?tool_use_error>")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`""")
_SPEAKER = re.compile(r"[\w.+-]+")


class Trouble(Struct, frozen=True, gc=False):
    """It follows the `ToolResult` of its call. Its text is masked, since a secret must be seen whole to be known."""

    tool: str
    cause: str
    """A name in `signs.SIGNS`, `WORK` or `UNKNOWN`."""
    key: str
    """The same for two failures that are the same."""
    command: str
    """The part of the command line that failed, or another tool's target."""
    telling: str
    error: str = ""
    """What stands around the telling line."""
    subject: str = ""
    """What the complaint is about, where the agent itself typed that."""
    cwd: str = ""
    hidden: bool = False
    """The exit status said that all went well."""


def troubles(
    tool: str,
    subject: str,
    output: str,
    outcome: Literal["ok", "failed", "refused"],
    cwd: str,
    *,
    states_exit: bool = False,
) -> list[Trouble]:
    """One for each cause. A person's refusal is no trouble.

    A client that `states_exit` puts the exit code before the output of any command that ran and failed.
    """
    if len(output) > 2 * _READ_AT_EACH_END:
        head, tail = output[:_READ_AT_EACH_END], output[-_READ_AT_EACH_END:]
        # A private key is known by its first line alone.
        tail = "" if "PRIVATE KEY" in tail else tail.partition("\n")[2]
        output = f"{head.rpartition(chr(10))[0] or head.rpartition(' ')[0]}\n…\n{tail}"
    call = _Call(tool, subject, without_colour(output), outcome == "ok", cwd)
    if outcome != "ok" and (block := next(call.blocked(), None)):
        return [block]
    found: list[Trouble] = []
    if outcome != "refused" and is_shell(tool) and not output.startswith("<tool_use_error>"):
        found = list({trouble.key: trouble for trouble in call.explained()}.values())
    if not found and states_exit and is_shell(tool) and _is_bare_reason(output):
        return [call.block("hook_block", 0)]
    return [] if outcome == "refused" else found[:_MOST_CAUSES] or call.unexplained()


def _is_bare_reason(output: str) -> bool:
    """A hook that answers in JSON is quoted with nothing before its words."""
    if not _SENTENCE.match(output) or PASSING.match(output):
        return False
    return not _NAMED_ERROR.search(output) and where_work_failed(output) is None


def is_shell(tool: str) -> bool:
    return tool.rpartition("__")[2] in _SHELLS


class _Call:
    def __init__(self, tool: str, typed: str, output: str, hidden: bool, cwd: str) -> None:
        self._tool, self._typed, self._output, self._hidden, self._cwd = tool, typed, output, hidden, cwd

    @property
    def _steps(self) -> tuple[Invocation, ...]:
        return invocations(self._typed) if is_shell(self._tool) else ()

    @property
    def _actors(self) -> list[Invocation]:
        return [step for step in self._steps if not step.only_looks]

    def blocked(self) -> Iterator[Trouble]:
        for hit in CLIENT_PATTERNS.find(self._output, limit=1):
            cause = hit.name.split()[0]
            subject = self._output[hit.start : hit.end] if SIGNS[cause].keyed == "subject" else ""
            yield self.block(cause, hit.start, subject)

    def block(self, cause: str, at: int, subject: str = "") -> Trouble:
        said = _hooks_words(self._output) if cause in ("hook_block", "auto_denied") else ""
        named = [step for step in self._steps if _mentions(said, step.title) or _mentions(said, step.name)]
        named.sort(key=lambda step: (step.name == "cd", not _mentions(said, step.title)))
        steps = () if SIGNS[cause].keyed == "cause" else named or self._actors or self._steps
        return self._trouble(cause, at, next(iter(steps), None), subject)

    def explained(self) -> Iterator[Trouble]:
        hits = SHELL_PATTERNS.find(self._output, limit=2)
        order = list(SIGNS) if hits else []
        told: set[int] = set()
        for hit in sorted(hits, key=lambda hit: order.index(hit.name.split()[0])):
            cause, number = hit.name.split()
            sign, start = SIGNS[cause], self._output.rfind("\n", 0, hit.start + 1) + 1
            if start in told or (sign.typed and not re.search(sign.typed, self._typed[:_SECRET_REACH])):
                continue
            if cause == "misused" and (told or self._hidden or _ASKS_FOR_HELP.search(self._typed[:_SECRET_REACH])):
                continue
            if self._is_quotation(self._line(hit.start), sign.own):
                continue
            subject = self._output[hit.start : hit.end].strip() if "?P<hit>" in sign.patterns[int(number)] else ""
            if trouble := self._with_cause(cause, hit.start, subject):
                if sign.keyed == "pattern":
                    trouble = replace(trouble, key=f"{cause}\t{number}")
                told.add(start)
                yield trouble

    def unexplained(self) -> list[Trouble]:
        output = self._output
        if self._hidden:
            complaint = _PLAIN_COMPLAINT.search(output)
            if not complaint or self._is_quotation(self._line(complaint.start()), False):
                return []
        complaint = _NAMED_ERROR.search(output) or _COMPLAINT.search(output) or _FIRST_LINE.search(output)
        at = complaint.end() - 1 if complaint else 0
        is_refused = complaint and (self._actors or (self._steps and complaint.re is _NAMED_ERROR))
        if not is_refused or output.startswith("<tool_use_error>"):
            return [self._trouble(WORK, at, next(iter(self._steps), None))]
        if (work := where_work_failed(output)) is not None:
            return [] if self._hidden else [self._trouble(WORK, work, self._speaker(work))]
        return [self._trouble(UNKNOWN, at, self._speaker(at))]

    def _is_quotation(self, line: str, own: bool) -> bool:
        """A log, a diff or an `echo` may hold the words of any error."""
        if not self._hidden:
            return False
        if len(line) > 15 and line in self._typed:
            return True
        # One command alone has no way to hide its status.
        alone = len(self._steps) == 1 and not self._steps[0].launcher and self._steps[0].only_looks
        return (alone and self._typed.strip() == self._steps[0].text) or not (own or self._actors)

    def _with_cause(self, cause: str, at: int, subject: str) -> Trouble | None:
        """None where the command could not have had this cause."""
        if cause == "no_flag":
            step, subject = self._given_flag(subject, self._line(at))
            return self._trouble(cause, at, step, subject) if step else None
        if cause == "aliased":
            return self._aliased(at, subject)
        if cause in ("no_variable", "no_service") and self._hidden and _PASSED.search(self._output):
            return None  # tests that pass may provoke these on purpose
        subject = subject.lower() if subject == "Python" else subject
        given = [step for step in self._steps if subject in step.words]
        if cause == "no_program":
            given = [step for step in given if subject in (step.program, *step.launcher[:1])]
            if not given and re.search(rf'"[^"]*`{re.escape(subject)}(?![\w-])', self._typed[:_SECRET_REACH]):
                return self._trouble("backticks", at, None)
            if not given:
                # The program is one that a script of the project's runs.
                runner = next((step for step in reversed(self._steps) if step.task and not step.only_looks), None)
                cause = "no_dependencies" if runner and runner.name in _NODE_MANAGERS else "script_lacks_program"
                return self._trouble(cause, at, runner, subject) if runner else None
        elif cause in _OF_WHAT_WAS_TYPED and subject and not given:
            given = [step for step in self._steps if subject in step.text]
            if not given and (subject not in self._typed or cause not in ("folder_drift", "no_file")):
                return None
        if cause == "no_file" and self._is_from_above(subject, given[0].folder if given else ""):
            cause = "folder_drift"
        elif cause == "no_file" and given and subject == _started_file(given[0]):
            cause = "no_such_path"
        if not given and (typed := SIGNS[cause].typed) and not SIGNS[cause].own:
            given = [step for step in self._actors if re.search(typed, step.text[:_SECRET_REACH])]
        if not given and SIGNS[cause].own and SIGNS[cause].keyed == "cause":
            given = [step for step in self._steps if subject and subject in step.text]
            return self._trouble(cause, at, given[0] if given else None, subject)
        return self._trouble(cause, at, given[0] if given else self._speaker(at), subject)

    def _aliased(self, at: int, speaker: str) -> Trouble | None:
        """A program answers that was never called, and the one that it stands in for was."""
        names = {step.name: step for step in self._steps}
        called = STAND_INS.get(speaker.lower(), "")
        return self._trouble("aliased", at, names[called], called) if called in names and speaker not in names else None

    def _is_from_above(self, path: str, moved_to: str) -> bool:
        """`web/src/app.ts` was asked for by a shell that is in `web` already."""
        first, slash, _ = path.removeprefix("./").partition("/")
        return bool(first and slash) and first != ".." and first in f"{self._cwd}/{moved_to}".split("/")[-4:]

    def _given_flag(self, name: str, line: str) -> tuple[Invocation | None, str]:
        speaker = line.partition(":")[0].rpartition("/")[2]
        for step in sorted(self._steps, key=lambda step: (step.name != speaker, step.only_looks)):
            for word in step.arguments:
                flag = word.partition("=")[0]
                if flag.startswith("-") and flag.lstrip("-") == name.lstrip("-"):
                    return step, flag
                if len(name) == 1 and re.fullmatch(rf"-[A-Za-z]{{0,5}}{name}[A-Za-z]{{0,5}}", flag):
                    return step, f"-{name}"
        return None, ""

    def _speaker(self, at: int) -> Invocation | None:
        """The step that the line names or else the last that does something, whose status the call's is."""
        words = _SPEAKER.findall(self._line(at).lower())
        actors = self._actors or list(self._steps)
        named = (step for step in actors if step.name in (words if len(step.name) >= _TELLING_NAME else words[:3]))
        return next(named, actors[-1] if actors else None)

    def _line(self, at: int) -> str:
        start = max(self._output.rfind("\n", 0, at + 1) + 1, at - _LINE_LENGTH)
        return self._output[start : at + _LINE_LENGTH].partition("\n")[0].strip()

    def _trouble(self, cause: str, at: int, step: Invocation | None, subject: str = "") -> Trouble:
        output = self._output
        line_start = max(output.rfind("\n", 0, at + 1) + 1, at - _LINE_LENGTH // 2)
        start = max(0, line_start - _EXCERPT_LENGTH // 4) if cause != WORK else line_start
        start = output.find("\n", start - 1, line_start) + 1 or line_start if start else 0
        line_end = end if (end := output.find("\n", at + 1)) >= 0 else len(output)
        spans = (line_start, line_end, _LINE_LENGTH), (start, len(output), _EXCERPT_LENGTH)
        around = self._typed[: 2 * _READ_AT_EACH_END]
        secrets = find_secrets(around)
        # A tool may repeat a password that only the command shows to be one.
        telling, error = _masked(output, spans, [around[each.start : each.end] for each in secrets])
        place = around.find(step.text) if step else -1
        first, length = (place, len(step.text)) if step and place >= 0 else (0, len(around))
        command = mask(around, secrets, first, first + min(length, _COMMAND_LENGTH))[:_COMMAND_LENGTH]
        key = _key(cause, self._task(step, cause, subject), subject, telling)
        must_be_typed = subject and cause not in ("text_too_long", "no_flag")
        if must_be_typed and subject not in f"{self._tool} {mask(around, secrets)}":
            subject = ""
        error = "" if cause == WORK else error.strip()
        telling = _TAG.sub("", telling if len(telling) < _LINE_LENGTH else f"{telling[:-1].rsplit(' ', 1)[0]}…")
        return Trouble(self._tool, cause, key, command, telling.strip(), error, subject, self._cwd, self._hidden)

    def _task(self, step: Invocation | None, cause: str, subject: str) -> str:
        if step is None:
            return self._tool
        if cause == "hook_block" and not _mentions(said := _hooks_words(self._output), step.title):
            return step.name if _mentions(said, step.name) else step.title
        return step.words[0] if cause in ("no_script", "no_subcommand") and subject in step.words else step.title


def _started_file(step: Invocation) -> str:
    return "".join(step.arguments[:1]) if step.program in ("source", ".") else step.program


def _key(cause: str, task: str, subject: str, line: str) -> str:
    keyed = SIGNS[cause].keyed if cause in SIGNS else "task and line"
    if cause == "hook_block":
        line = _QUOTED.sub("", _hooks_words(line))[:60]
    shape = " ".join(_VARYING.sub("", line).split())[:80]
    parts = {"task": task, "subject": subject[:200], "line": shape}
    return "\t".join((cause, *(part for name, part in parts.items() if name in keyed)))


def _hooks_words(output: str) -> str:
    """They follow the hook's own command line, where that is given."""
    return _HOOKS_COMMAND.sub("", output[: 2 * _EXCERPT_LENGTH], count=1)


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text[:_EXCERPT_LENGTH]) is not None


def _masked(text: str, spans: Sequence[tuple[int, int, int]], known: Sequence[str]) -> list[str]:
    """Each span is a start, an end and the most that is kept. Secrets are looked for well beyond its edges."""
    kept = [(start, min(end, start + most), most) for start, end, most in spans]
    offset = max(0, min(start for start, _, _ in kept) - _SECRET_REACH)
    around = text[offset : max(end for _, end, _ in kept) + _SECRET_REACH]
    for secret in known[:_MOST_KNOWN_SECRETS]:
        around = around.replace(secret, "*" * len(secret))
    secrets = find_secrets(around)
    return [mask(around, secrets, start - offset, end - offset)[:most] for start, end, most in kept]
