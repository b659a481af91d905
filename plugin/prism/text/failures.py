"""Telling from a program's output that something failed."""

from prism.text.patterns import Patterns

# A run that succeeded prints none of these.
_VERDICTS = {
    "count": r"(?-i:\b[1-9]\d* (?:failed|failing|failures?|fail|errors?)\b|\bFailed: +[1-9]|(?m:^[1-9]\d* issues:))",
    "banner": r"(?m-i:^\s*(?:--- )?FAIL(?:ED)?\b|\bBUILD FAIL|\*\*\* .*Error)",
    "compiler": r"(?-i:\berror(?: TS\d+| CS\d+|\[E\d+\]))",
    "crash": r"(?m-i:^(?:error|panic): |^Traceback )",
    "shell": r"(?-i:\bexited with code [1-9]|\bcommand not found)",
}
# A log of a sound run may have these too.
_SIGNS = {
    "label": r"(?m)(?:error|exception|fatal|panic|fehler|erreur|erro)(?:\[\w+\]| \w*\d+)? ?:\s*[^\s{]|^\W*error\b",
    "level": r"(?-i:\b(?:ERROR|ERR!|FATAL|FAIL(?:ED|URE)?|CRITICAL)\b)",
    "class": r"(?-i:\b[A-Z]\w+(?:Error|Exception|BackOff)\b(?:$|[^(,)]))",
    "status": r"exit(?:ed)? (?:with )?(?:code|status) [1-9]|\b[45]\d\d (?-i:[A-Z])|[1-9]\d* (?:failed|error|issue)",
    "words": r"\b(?:traceback|segmentation fault|failed (?:to|with)|denied|not found|no such|cannot|could not"
    r"|unable to|undefined:|is not defined|refused|timed out|unknown command|was blocked)|错误|エラー|오류",
}
_SURE = Patterns(_VERDICTS)
_LIKELY = Patterns({**_VERDICTS, **_SIGNS})
_ELSEWHERE = Patterns(
    {
        "older": r"\bpre-?existing\b|\bflak[ye]"
        r"|\b(?:fail|error)\w*\b.{0,80}\b(?:unrelated|not (?:related|caused|ours?|from))\b"
        r"|\bunrelated (?:\w+ )?(?:fail|error)",
        "set-up": r"\b(?:missing|needs|requires) (?:the )?`?(?:(?-i:[A-Z]+_[A-Z_]+)|env(?:ironment)? var)",
    }
)
_ENDING = 2000


def shows_failure(output: str) -> bool:
    """Whether the end of a command's output says that the command failed, whatever its exit status."""
    return bool(_SURE.matching(output[-_ENDING:]))


def tells_of_failure(output: str) -> bool:
    """Whether output reports an error anywhere. Code that only handles one does not."""
    return bool(_LIKELY.matching(output))


def blames_something_else(text: str) -> bool:
    """Whether a failure is said to be older than the work in hand, or to come from the machine's set-up."""
    return bool(_ELSEWHERE.matching(text))
