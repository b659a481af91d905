"""About to commit or open a pull request, with code edited since the last check ran."""

import re
from pathlib import PurePath

from prism.coach.case import Case
from prism.coach.first_tier.cues import find_cues
from prism.text.summaries import passed_tests

_ONLY_MENTIONED = re.compile(
    r"(?i)\b(?:the|that|last|first|previous|in|from|which) (?:commit|pr|pull request|push)\b|\bpr[- #]?[a-z]?\d+\b"
)


def applies(case: Case) -> bool:
    # In a long prompt a commit is the last of many steps, and the checks are still to come.
    if not case.context.unchecked or not case.has("publish") or case.has("check", "verify", "words_over_25"):
        return False
    # One that is typed in mid-turn comes before the agent's own checks.
    if passed_tests(case.prompt.text) or case.context.hook_checks or case.prompt.source == "queued":
        return False
    if case.has("opens_question") or (case.has("ends_asking") and not case.has("wish")):
        return False
    orders = (find_cues(_ONLY_MENTIONED.sub("", clause)) for clause in case.description.clauses)
    return any("publish" in cues and cues.isdisjoint({"negation", "inspect", "part", "seen"}) for cues in orders)


def words(case: Case) -> str:
    unchecked, command = case.context.unchecked, case.test_command
    files = PurePath(unchecked[0]).name + (f" and {len(unchecked) - 1} more" if unchecked[1:] else "")
    since = " since the last check" if case.context.check else ", and no check has run since"
    return f"{files} changed{since}. Ask for {f'`{command}`' if command else 'the tests'} before it is committed."
