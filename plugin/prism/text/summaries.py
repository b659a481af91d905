"""What a test runner's output says of the run."""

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
        r"|Tests run: [1-9]|^(?:Passed|Failed)! +- Failed: +\d+, Passed: +[1-9])",
        "none": r"(?m)\[no tests to run\]|\[no test files\]|\bno tests? (?:ran|to run|executed|matches|is available)\b"
        r"|\bno tests?(?: files?)? (?:were )?found\b|^collected 0 items|^[ =]*\d+ deselected in |^Ran 0 tests"
        r"|^running 0 tests|^\s*0 (?:passing|examples|runs)\b|^(?:#|ℹ) tests 0\b|Tests run: 0,",
    }
)
_FAILED = Patterns({"tests": r"(?m-i:\b[1-9]\d* (?:failed|fail|failing|failures?)\b|^\s*(?:--- )?FAIL(?:ED)?\b)"})


def ran_tests(output: str) -> bool:
    return "some" in _SUMMARIES.matching(output[-_ENDING:])


def found_no_tests(output: str) -> bool:
    """One package without tests among others that have some is not that."""
    return _SUMMARIES.matching(output) == {"none"}


def passed_tests(output: str) -> bool:
    return ran_tests(output) and not shows_failure(output)


def failed_tests(output: str) -> bool:
    return ran_tests(output) and bool(_FAILED.matching(output[-_ENDING:]))
