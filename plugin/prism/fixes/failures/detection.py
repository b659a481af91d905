"""Whether a call went wrong, whatever its exit status says, and why, as far as its output tells."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from prism.fixes.failures import commands
from prism.fixes.failures.cause import UNKNOWN, WORK, Cause, Complaint, Ran
from prism.fixes.failures.causes import CAUSES
from prism.fixes.failures.causes.client import hooks_words, mentions
from prism.text.clean import without_colour
from prism.text.patterns import Patterns
from prism.text.secrets import find_secrets, mask
from prism.transcript.events import Finished
from prism.transcript.invocations import Invocation

_EXCERPT_LENGTH = 500
_LINE_LENGTH = 200
_COMMAND_LENGTH = 400
_READ_AT_EACH_END = 12_000
_SECRET_REACH = 4_000
_MOST_CAUSES = 3
_MOST_KNOWN_SECRETS = 100

# What a runner of several tasks puts before each line: `web:test: `, `web test: `, `[lint] `, `db-1  | `.
_RUNNER = r"(?:[\w@/.-]+[: ][\w:-]+: |\[[\w:@/-]+\] |[a-z][\w.-]* +\| )?"
_ORDER = {name: number for number, name in enumerate(CAUSES)}
_WORK = Patterns(
    {
        "tests": r"(?m)\b[1-9]\d* (?:failed|failing|fail)\b|^\s*(?:--- )?(?-i:FAIL(?:ED)?)\b|AssertionError"
        r"|\bFailed: +[1-9]|test result: FAILED|\b[1-9]\d* failures?\b|expect\((?:received|element)\)"
        r"|TestingLibraryElementError",
        "compiler": r"(?m)\berror(?: TS\d+| CS\d+|\[E\d+\])|^\S+\.\w+:\d+(?::\d+)?: |\[build failed\]"
        r"|^(?:Syntax|Type|Name|Attribute|Reference|Indentation)Error\b|Compilation (?:failed|error)",
        "linter": r"(?m)^Found \d+ (?:errors?|warnings?)|\d+ problems? \(|^\d+ issues?[:.]|\d+ offenses? detected"
        r"|^[1-9]\d* errors?, \d+ warnings?",
        "conflict": r"(?m)^CONFLICT \(|Automatic merge failed|would be overwritten by|non-fast-forward|\(fetch first\)"
        r"|You have unstaged changes|commit or stash them|nothing to commit|is not mergeable",
        "inline script": r'File "<(?:string|stdin)>", line|^\[eval\]:\d',
    }
)
COMPLAINT = re.compile(
    r"(?im)^(?!\W*[✓✔]|[$>] ).{0,120}?(?:\berror\b|\bfatal\b|\w(?:Error|Exception):|\bcannot\b|\bcould not\b"
    r"|\bnot (?:found|set)\b|\bfailed\b|\bdenied\b|\binvalid\b|\bunknown\b|\brefused\b|\bmissing\b|\brequire[ds]\b)"
)
_PLAIN_COMPLAINT = re.compile(
    r"(?m)^(?:(?:error|Error|ERROR|fatal|FATAL): |[\w.]{1,80}(?:Error|Exception): |npm error )"
)
# A runner's own "script failed" says nothing of why.
_NAMED_ERROR = re.compile(r"(?im)^(?!.*(?:exited with|\bthrow |\braise )).{0,120}?(?:error|exception|fatal): ")
_FIRST_LINE = re.compile(r"(?m)^(?!Exit code \d)\s*\S")
# Since 2.1, the exit code comes first if a command ran. These are the client's reasons that no line would remove.
_WITHOUT_EXIT_CODES = ("0.", "1.", "2.0.")
_PASSING = re.compile(
    r"Exit code |<tool_use_error>|Command (?:timed out|was|failed)|\[?(?:Request )?[iI]nterrupted|Tool permission"
    r"|The user |Permission |User |.{0,60}temporarily unavailable|Stream closed|Working directory|Shell "
)
_SENTENCE = re.compile(r"\W{0,8}[A-Z]\S* \S+ \S")
_VARYING = re.compile(r"""\S*[/\\]\S*|\b[\da-f]{7,}\b|\d+""")
_TAG = re.compile(r"</?tool_use_error>")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`""")


def _patterns(*, client: bool) -> Patterns:
    return Patterns(
        {
            f"{cause.name} {number}": "(?m)" + re.sub(r"(?<!\[)\^", lambda _: f"^{_RUNNER}", pattern)
            for cause in CAUSES.values()
            if (cause.speaker == "client") == client
            for number, pattern in enumerate(cause.patterns)
        }
    )


_CLIENTS_WORDS, _IN_OUTPUT = _patterns(client=True), _patterns(client=False)


class Failure(Struct, frozen=True, gc=False):
    """Its text is masked here, since a secret must be seen whole to be known. `key` and `step` are not."""

    cause: str
    key: str
    """The same for two failures that are the same."""
    command: str
    """The part of the command line that failed, or another tool's target."""
    telling: str
    error: str
    """What stands around the telling line."""
    subject: str
    """What the complaint is about, where the agent itself typed that."""
    hidden: bool
    step: Invocation | None


def ran_of(finished: Finished) -> Ran:
    output = finished.output
    if len(output) > 2 * _READ_AT_EACH_END:
        head, tail = output[:_READ_AT_EACH_END], output[-_READ_AT_EACH_END:]
        # A private key is known by its first line alone.
        tail = "" if "PRIVATE KEY" in tail else tail.partition("\n")[2]
        output = f"{head.rpartition(chr(10))[0] or head.rpartition(' ')[0]}\n…\n{tail}"
    return Ran(finished.call.name, finished.typed, without_colour(output), finished.outcome == "ok", finished.cwd)


def failures_in(finished: Finished, ran: Ran | None = None) -> list[Failure]:
    """One for each cause. A person's refusal is no failure."""
    ran = ran or ran_of(finished)
    if ran.hidden and (not ran.is_shell or _only_looks(ran)):
        return []
    if not ran.hidden and (hits := _CLIENTS_WORDS.find(ran.output, limit=1)):
        cause = CAUSES[hits[0].name.split()[0]]
        subject = ran.output[hits[0].start : hits[0].end] if cause.keyed == "subject" else ""
        return [_failure(cause.blame(Complaint(ran, cause.name, hits[0].start, subject)) or Complaint(ran, WORK, 0))]
    if finished.outcome == "refused":
        return []
    if ran.is_shell and not ran.output.startswith("<tool_use_error>"):
        if found := list({each.key: each for each in _explained(ran)}.values()):
            return found[:_MOST_CAUSES]
        if not (ran.hidden or (finished.client or "0.").startswith(_WITHOUT_EXIT_CODES)) and _never_ran(ran.output):
            return [_failure(CAUSES["rule_block"].blame(Complaint(ran, "rule_block", 0)) or Complaint(ran, WORK, 0))]
    return [_failure(said)] if (said := _unexplained(ran)) else []


def is_ordinary_work(output: str) -> bool:
    return bool(_WORK.matching(output))


def _never_ran(output: str) -> bool:
    """Older clients quote a hook's reason, and their own, with nothing before it."""
    is_reason = _SENTENCE.match(output) and not _PASSING.match(output)
    return bool(is_reason) and not _NAMED_ERROR.search(output) and not is_ordinary_work(output)


def _explained(ran: Ran) -> Iterator[Failure]:
    told: set[int] = set()
    for hit in sorted(_IN_OUTPUT.find(ran.output, limit=2), key=lambda hit: _ORDER[hit.name.split()[0]]):
        name, number = hit.name.split()
        cause, start = CAUSES[name], ran.output.rfind("\n", 0, hit.start + 1) + 1
        if start in told or not re.search(cause.typed, ran.typed[:_SECRET_REACH]):
            continue
        if _is_quotation(ran, hit.start, believed=cause.speaker == "shell"):
            continue
        subject = ran.output[hit.start : hit.end].strip() if "?P<hit>" in cause.patterns[int(number)] else ""
        said = cause.blame(Complaint(ran, name, hit.start, subject))
        if said and (cause.is_local or not _is_from_elsewhere(said)):
            told.add(start)
            yield _failure(said, number)


def _is_from_elsewhere(said: Complaint) -> bool:
    """What a container or another machine lacks says nothing of this one."""
    remote = [step for step in said.ran.actors if step.is_apart]
    names_it = any(said.subject and mentions(" ".join(step.arguments), said.subject) for step in remote)
    return bool(remote) and (said.step is None or said.step in remote or names_it)


def _unexplained(ran: Ran) -> Complaint | None:
    output = ran.output
    if ran.hidden and not (
        ran.actors and (plain := _PLAIN_COMPLAINT.search(output)) and not _is_quotation(ran, plain.start())
    ):
        return None
    complaint = _NAMED_ERROR.search(output) or COMPLAINT.search(output) or _FIRST_LINE.search(output)
    at = complaint.end() - 1 if complaint else 0
    is_refused = complaint and (ran.actors or (ran.steps and complaint.re is _NAMED_ERROR))
    if not is_refused or (_PASSING.match(output) and not output.startswith("Exit code ")):
        return Complaint(ran, WORK, at, step=next(iter(ran.steps), None))
    if len(ran.actors) == 1 and commands.checks_format(ran.actors[0]):
        return Complaint(ran, "unformatted", at, step=ran.actors[0])
    if work := _WORK.find(output, limit=1):
        return None if ran.hidden else Complaint(ran, WORK, work[0].start).laid_to([])
    return Complaint(ran, UNKNOWN, at).laid_to([])


def _is_quotation(ran: Ran, at: int, *, believed: bool = False) -> bool:
    """A log, a diff or an `echo` may hold the words of any error."""
    if not ran.hidden:
        return False
    if len(line := ran.line(at)) > 15 and line in ran.typed:
        return True
    return not (believed or ran.actors)


def _only_looks(ran: Ran) -> bool:
    """One such command alone has no way to hide its status, so whatever it printed is a quotation."""
    step = ran.steps[0] if len(ran.steps) == 1 else None
    return bool(step and step.only_looks and not step.launcher and ran.typed.strip() == step.text)


def _failure(said: Complaint, pattern: str = "") -> Failure:
    ran, at, step, output = said.ran, said.at, said.step, said.ran.output
    line_start = max(output.rfind("\n", 0, at + 1) + 1, at - _LINE_LENGTH // 2)
    start = max(0, line_start - _EXCERPT_LENGTH // 4) if said.cause != WORK else line_start
    start = output.find("\n", start - 1, line_start) + 1 or line_start if start else 0
    line_end = end if (end := output.find("\n", at + 1)) >= 0 else len(output)
    spans = (line_start, line_end, _LINE_LENGTH), (start, len(output), _EXCERPT_LENGTH)
    around = ran.typed[: 2 * _READ_AT_EACH_END].replace("\\\n", " ")
    secrets = find_secrets(around)
    # A tool may repeat a password that only the command shows to be one.
    telling, error = _masked(output, spans, [around[each.start : each.end] for each in secrets])
    place = around.find(step.text) if step else -1
    first, length = (place, len(step.text)) if step and place >= 0 else (0, len(around))
    command = mask(around, secrets, first, first + min(length, _COMMAND_LENGTH))[:_COMMAND_LENGTH]
    key = _key(said, CAUSES.get(said.cause), telling, pattern)
    subject = said.subject if said.cause == "no_flag" or said.subject in mask(around, secrets) else ""
    telling = _TAG.sub("", telling if len(telling) < _LINE_LENGTH else f"{telling[:-1].rsplit(' ', 1)[0]}…").strip()
    return Failure(
        said.cause, key, command, telling, "" if said.cause == WORK else error.strip(), subject, ran.hidden, step
    )


def _key(said: Complaint, cause: Cause | None, line: str, pattern: str) -> str:
    keyed, step = cause.keyed if cause else "task and line", said.step
    task = step.title if step else said.ran.tool
    if said.cause == "hook_block":
        line = _QUOTED.sub("", hooks_words(line))[:60]
    elif step and keyed == "task and subject" and said.subject in (*step.task, step.program):
        task = step.words[0]
    # A branch or a file that the agent named is another each time.
    line = _QUOTED.sub(lambda quoted: "" if step and quoted[0][1:-1] in step.arguments else quoted[0], line)
    shape = " ".join(_VARYING.sub("", line).split())[:80]
    parts = {"pattern": pattern, "task": task, "subject": said.subject[:200], "line": shape}
    return "\t".join((said.cause, *(part for name, part in parts.items() if name in keyed)))


def masked_output(output: str, command: str) -> str:
    """The part of it that names the error, or else its start."""
    known, output = [command[each.start : each.end] for each in find_secrets(command)], without_colour(output)
    named = _NAMED_ERROR.search(output)
    start = named.start() if named and named.end() > _EXCERPT_LENGTH - _LINE_LENGTH else 0
    return _masked(output, [(start, start + _EXCERPT_LENGTH, _EXCERPT_LENGTH)], known)[0]


def telling_line(output: str) -> str:
    found = _NAMED_ERROR.search(output) or _FIRST_LINE.search(output)
    return output[found.start() :].strip().partition("\n")[0] if found else ""


def _masked(text: str, spans: Sequence[tuple[int, int, int]], known: Sequence[str]) -> list[str]:
    """Each span is a start, an end and the most that is kept. Secrets are looked for well beyond its edges."""
    kept = [(start, min(end, start + most), most) for start, end, most in spans]
    offset = max(0, min(start for start, _, _ in kept) - _SECRET_REACH)
    around = text[offset : max(end for _, end, _ in kept) + _SECRET_REACH]
    for secret in known[:_MOST_KNOWN_SECRETS]:
        around = around.replace(secret, "*" * len(secret))
    secrets = find_secrets(around)
    return [mask(around, secrets, start - offset, min(end - offset, len(around)))[:most] for start, end, most in kept]
