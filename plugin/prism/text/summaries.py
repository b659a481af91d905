"""What the output of a test runner or another checker says of the run."""

import re

from prism.text.clean import without_colour
from prism.text.failures import shows_failure
from prism.text.patterns import Patterns

_ENDING = 6000
_SUMMARIES = Patterns(
    {
        "some": r"(?m-i:^[ \t=]*(?:Tests?:? +)?[1-9]\d* (?:passed|failed|pass|fail|passing|failing)"
        r"(?:[ \t=]*\r?$|[,(]| in | [(|])"
        r"|^Ran [1-9]\d* tests?\b|^test result: \w+\. (?:[1-9]|0 passed; [1-9])"
        r"|^(?:ok|FAIL)\s+\S+\s+(?:[\d.]+s|\(cached\))(?:\s+coverage:[^\[\n]*)?\r?$|^\s*--- (?:PASS|FAIL): "
        r"|^[1-9]\d* (?:examples?|runs?|tests?), \d+ (?:failures?|assertions?)"
        r"|^(?:#|ℹ) pass [1-9]|^OK \([1-9]\d* tests?"
        r"|\bExecuted [1-9]\d* tests?\b|\+[1-9].*: (?:All tests passed!|Some tests failed)|\| PASS [1-9]\d* \]"
        r"|Tests run: [1-9]|^(?:Passed|Failed)! +- Failed: +\d+, Passed: +[1-9])",
        "none": r"(?m)\[no tests to run\]|\[no test files\]|\bno tests? (?:ran|to run|executed|matches|is available)\b"
        r"|\bno tests?(?: files?)? (?:were )?found\b|^collected 0 items|^[ =]*\d+ deselected in |^Ran 0 tests"
        r"|^running 0 tests|^\s*0 (?:passing|examples|runs)\b|^(?:#|ℹ) tests 0\b|Tests run: 0,|\bExecuted 0 tests"
        r"|^\s*Tests:? +\d+ skipped(?:, \d+ total| \(\d+\))|^[ =]*\d+ skipped in |\bTests are skipped|:test NO-SOURCE"
        r"|\bno test specified|\bNone of the selected packages has",
    }
)
_FAILED = Patterns({"tests": r"(?m-i:\b[1-9]\d* (?:failed|fail|failing|failures?)\b|^\s*(?:--- )?FAIL(?:ED)?\b)"})
# How checkers report a failure, beside what any program prints.
_REPORTED = Patterns(
    {
        "tests": r"(?m-i:^(?:#|ℹ) fail [1-9]|\b(?:Failures|Errors): [1-9]|\[ FAIL [1-9]|^FAILURES!|\bSome tests failed"
        r"|\bTEST FAILED)",
        "others": r"(?m-i:^Failed to compile|\.{3}Failed\r?$|\bCode style issues found|\b[1-9]\d* offenses? detected)",
        "place": r"(?m-i:^(?:vet: )?\S+\.go:\d+:\d+: |^\S+:\d+(?::\d+)?: (?:fatal )?error\b)",
        "status": r"(?m)^exit(?:[ _]?code)?[=:] ?[1-9]\d*\r?$",
    }
)
_ERRORS = re.compile(r"(?m)^ *[1-9]\d* errors?\r?$")
# What the code under test logs is no verdict: a line with a level, or a count of something other than checks.
_LOGGED = re.compile(
    r"(?m)^.{0,40}?\b(?:WARNING|INFO|DEBUG)\b(?!\] (?:Tests run|BUILD)).*"
    r"|\b\d+ (?:failed|failing) (?!(?:test|spec|check|suite|case|assertion|example|task|job|step|hook|file)s\b)"
    r"(?!across)[a-z]{3,}s\b"
)


def _ending(output: str) -> str:
    return without_colour(output[-_ENDING:])


def check_failed(output: str) -> bool:
    """Whatever the exit status."""
    ending = _LOGGED.sub("", _ending(output))
    return shows_failure(ending) or bool(_REPORTED.matching(ending))


def ran_tests(output: str) -> bool:
    return "some" in _SUMMARIES.matching(_ending(output))


def found_no_tests(output: str) -> bool:
    """One package without tests among others that have some is not that."""
    return _SUMMARIES.matching(without_colour(output)) == {"none"}


def passed_tests(output: str) -> bool:
    """Whatever they logged on the way: only what follows their last summary can still undo it."""
    ending = _ending(output)
    last = max((hit.start for hit in _SUMMARIES.find(ending) if hit.name == "some"), default=None)
    return last is not None and not (failed_tests(output) or _ERRORS.search(ending) or check_failed(ending[last:]))


def failed_tests(output: str) -> bool:
    ending = _LOGGED.sub("", _ending(output))
    return ran_tests(output) and bool(_FAILED.matching(ending) or "tests" in _REPORTED.matching(ending))
