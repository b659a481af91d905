"""How the checks in a command came out, and which more its git hooks ran. What the output leaves open stays open."""

import posixpath
import re
from collections.abc import Sequence

import re2
from msgspec.structs import replace

from prism.text.failures import shows_failure
from prism.text.summaries import check_failed, failed_tests, found_no_tests, passed_tests, ran_tests
from prism.transcript.clip import clip
from prism.transcript.events import Check, CheckKind, Commit
from prism.transcript.invocations import ONLOOKERS, invocations
from prism.transcript.scripts import kinds_run_by
from prism.transcript.shell import Effect, describes, effect_of_each, effects, kind_named
from prism.transcript.shell_words import Simple, split

_END_LENGTH = 2_000
_READ_LENGTH = 6_000
_LINE_LENGTH = 200

_SUCCESS = re2.compile(r"(?mi)\b(?:passed|passing|pass|succe(?:ss|eded|ssful)\w*|no (?:issues|errors))\b|^ok\b")
# Stopped by a time limit or a signal, as a healthy server is.
_STOPPED = re.compile(r"Exit code (?:124|130|137|143|144)\b|(?:Exit code \d+\n)?Command (?:timed out|was interrupted)")
_IN_BACKGROUND = re.compile(r"^Command .*background")
_SHOWS_ITS_END = ("tail", "head", "tee", "cat")
_NEVER_FAILS = ("echo", "printf", "true", "export", "sleep", "set", "cd", *_SHOWS_ITS_END)
_SHOW_OLD_LOGS = ("git", "gh", "glab", "curl", "ssh", "xargs", "bat", "zcat", "tmux", "python", "python3")
_NEVER_BEGAN = re2.compile(r"\bcd:.*(?i:no such file)")
# A program, module or script that could not be started.
_MISSING = re.compile(
    r"(?m)command not found: (\S+)|: (\S+): (?:command )?not found$|: No module named (\w+)$"
    r"|Missing script: \"?([\w:-]+)"
)
_PUSH_FAILED = re.compile(r"(?m)^error: failed to push.*")

# What only a check of that kind prints.
_PRINTED: dict[CheckKind, str] = {
    "test": r"^[ \t=]*(?:Tests?:? +)?\d+ (?:passed|failed|pass|fail|passing|failing)\b|^Ran \d+ tests?\b|^test result: "
    r"|^(?:ok|FAIL)\s+\S+\s+(?:[\d.]+s|\(cached\))|^\d+ examples?, \d+ failures?",
    "types": r"\berror TS\d+|^Success: no issues found in|^Found \d+ errors? in \d+ files? \(checked",
    "lint": r"^All checks passed!|^Checked \d+ files? in |\b\d+ problems? \(\d+ errors?"
    r"|^\d+ issues[.:]|^Found \d+ errors?\.",
}
_REPORTS = {kind: re.compile(pattern, re.MULTILINE) for kind, pattern in _PRINTED.items()}
# A script runner's echo of its command, and the line for each step of pre-commit, lint-staged and lefthook.
_HOOK_LINE = re.compile(
    r"(?:\[[\w:-]+\] )?[$>] (?P<command>.+)"
    r"|(?P<label>[^.]++(?:\.[^.]++)*+)\.{3,}+(?P<verdict>Passed|Failed)"
    r"|(?P<mark>\[(?:COMPLETED|SUCCESS|FAILED)\]|[✔✓✖✗🥊]\ufe0f?) +(?P<step>.+)"
)
_FAILED_MARKS = ("Failed", "[FAILED]", "✖", "✗", "🥊")
_HOOK_FAILED = re.compile(r"\b(?:script|hook) (?:failed|exited with)|^FAILED: git|failed to push some refs", re.M)
_GITS_OWN = re.compile(r"^(?:\[[^\]\n]+ [0-9a-f]{7,}\] |[0-9a-f]{7,} | (?:create|delete|rename) ).*", re.MULTILINE)


def outcomes(
    command: str, output: str, failed: bool | None, *, background: bool = False, cwd: str = ""
) -> list[Effect]:
    """What a command did. `failed` is its exit status, and None where the transcript holds none."""
    line = split(command)
    each, also_tests = _with_scripts(line, command, output, cwd)
    if not any(each):
        return []
    checks = {at: effect for at, effect in enumerate(each) if isinstance(effect, Check)}
    commits = [effect for effect in each if isinstance(effect, Commit)]
    if commits:
        output = _GITS_OWN.sub("", _ends(output))
    if failed and _NEVER_BEGAN.search(output[:300].encode()):
        return []
    unfinished = background or _IN_BACKGROUND.search(output[:_LINE_LENGTH]) or (failed and _STOPPED.match(output))
    missing = {name for found in _MISSING.findall(output[:_END_LENGTH]) for name in found if name}
    for at in [at for at in checks if not missing.isdisjoint(line[at].words) and not ran_tests(output)]:
        del checks[at]
        each[at] = None
    if checks and not unfinished:
        checks = _settled(line, checks, _PUSH_FAILED.sub("", output), failed)
    hooks = _run_by_hooks(output, failed, list(checks.values())) if commits else []
    stopped = failed or any(check.passed is False for check in hooks)

    found: list[Effect] = []
    for at, effect in enumerate(each):
        if isinstance(effect, Commit):
            found += hooks
            hooks = []
        # The exit status does not say how far a failed command got, so its edits and commits are not counted.
        if effect is not None and (at in checks or not (stopped if isinstance(effect, Commit) else failed)):
            found.append(check := checks.get(at, effect))
            # Of a task with several checks, a failure is the tests' only if they are seen to have failed.
            if at in also_tests and isinstance(check, Check) and (check.passed is not False or failed_tests(output)):
                found.append(replace(check, kind="test"))
    if any(map(_is_a_test, found)) and not commits and found_no_tests(output):
        return [effect for effect in found if not _is_a_test(effect)]
    return found


def _is_a_test(effect: Effect | None) -> bool:
    return isinstance(effect, Check) and effect.kind == "test"


def _with_scripts(
    line: tuple[Simple, ...], command: str, output: str, cwd: str
) -> tuple[list[Effect | None], set[int]]:
    """Each command's effect, with the checks that only a script or the output shows; and which others run tests too."""
    each, also_tests = list(effect_of_each(line)), set[int]()
    if all(simple.words[0] in ONLOOKERS for simple in line):
        return each, also_tests
    steps = {step.text: step for step in invocations(command) if not step.only_looks}
    unsure = [
        at
        for at, (simple, effect) in enumerate(zip(line, each, strict=True))
        if simple.text in steps and (effect is None or (isinstance(effect, Check) and effect.kind != "test"))
    ]
    for at in unsure:
        step, effect = steps[line[at].text], each[at]
        if describes(line[at].words):
            continue
        kinds = kinds_run_by(line[at].words, posixpath.join(cwd, step.folder))
        is_the_source = unsure == [at] and not any(each[:at] + each[at + 1 :]) and step.name not in _SHOW_OLD_LOGS
        if is_the_source and not step.piped and ran_tests(output):
            kinds.append("test")
        if kinds and not (isinstance(effect, Check) and effect.kind != "run"):
            each[at] = Check(kinds[0], clip(step.text, _LINE_LENGTH), None)
        if "test" in kinds and not _is_a_test(each[at]):
            also_tests.add(at)
    return each, also_tests


def _ends(output: str) -> str:
    """Whole lines only, since half a credential would get past a later redaction."""
    if len(output) <= 2 * _READ_LENGTH:
        return output
    return "\n".join([output[:_READ_LENGTH].rpartition("\n")[0], output[-_READ_LENGTH:].partition("\n")[2]])


def _settled(line: Sequence[Simple], checks: dict[int, Check], output: str, failed: bool | None) -> dict[int, Check]:
    sure = {at for at in checks if failed is False and all(simple.then in ("&&", "") for simple in line[at:])}
    doubtful = [at for at in checks if at not in sure and line[at].then != "&"]
    settled = {at: replace(check, passed=True) if at in sure else check for at, check in checks.items()}
    if not doubtful:
        return settled
    # A failed exit status is the checks' own only if nothing else in the line can have failed.
    others = [simple for at, simple in enumerate(line) if at not in checks and simple.words[0] not in _NEVER_FAILS]
    last = doubtful[-1] == len(line) - 1 and all(simple.then != "&&" for simple in others)
    only_logs = not failed and all(_is_a_test(checks[at]) for at in doubtful) and passed_tests(output)
    if (check_failed(output) and not only_logs) or (failed and (last or not others)):
        ends = _ends(output)
        if (
            ran_tests(output)
            and not failed_tests(output)
            and (rest := [at for at in doubtful if not _is_a_test(checks[at])])
        ):
            settled |= {at: replace(checks[at], passed=True) for at in doubtful if at not in rest}
            doubtful = rest
        printed = [at for at in doubtful if (report := _REPORTS.get(checks[at].kind)) and report.search(ends)]
        at = (printed or doubtful)[-1]
        # Which of several checks failed is a guess, so the words name them all.
        command = " && ".join(checks[each].command for each in doubtful)
        return settled | {at: replace(checks[at], passed=False, command=command)}
    praised = _SUCCESS.search(output[-_END_LENGTH:].encode()) is not None
    seen = [at for at in doubtful if praised or (not failed and _is_shown(line, at))]
    return settled | {at: replace(checks[at], passed=True) for at in seen}


def _is_shown(line: Sequence[Simple], at: int) -> bool:
    """Whether a failure would have been in the output: no file or filter took it away."""
    while line[at].then == "|" and at + 1 < len(line) and line[at + 1].words[0] in _SHOWS_ITS_END:
        at += 1
    return line[at].then != "|" and not line[at].writes


def _run_by_hooks(output: str, failed: bool | None, own: Sequence[Check]) -> list[Check]:
    """The checks that a commit's or a push's output shows, less the kinds that the command ran itself."""
    found: dict[CheckKind, Check] = {}
    for text in output.splitlines():
        if len(text) <= _LINE_LENGTH and (check := _hook_step(text.strip())):
            known = found.pop(check.kind, None)
            found[check.kind] = known if known and (known.passed is False or not check.command) else check
    checks = [check for check in found.values() if all(check.kind != other.kind for other in own)]
    if not checks:
        return []
    checks = [replace(check, command=check.command or "the git hook") for check in checks]
    if not (failed or _HOOK_FAILED.search(output)):
        return [replace(check, passed=check.passed is not False) for check in checks]
    # A hook stops at its first failure.
    if shows_failure(output) and all(check.passed is not False for check in checks) and checks[-1].passed is None:
        checks[-1] = replace(checks[-1], passed=False)
    return checks


def _hook_step(text: str) -> Check | None:
    if (found := _HOOK_LINE.fullmatch(text)) is None:
        kind = next((kind for kind, report in _REPORTS.items() if report.search(text)), None)
        return Check(kind, "", None, via="hook") if kind else None
    name = found["command"] or found["label"] or found["step"]
    kind = next((effect.kind for effect in effects(name) if isinstance(effect, Check) and effect.kind != "run"), None)
    if found["command"]:
        return Check(kind, name, None, via="hook") if kind else None
    # Test runners tick off single tests in the same way, and those have longer names.
    kind = kind or (kind_named(name) if found["label"] or len(name.partition(" (")[0].split()) == 1 else None)
    return Check(kind, name, (found["verdict"] or found["mark"]) not in _FAILED_MARKS, via="hook") if kind else None
