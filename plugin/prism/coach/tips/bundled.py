"""Three or more unrelated goals at once."""

import re

from prism.coach.case import Case
from prism.text.quoting import quoted

_SECOND_STEP = re.compile(r"(?im)(?:^[ \t]*+|\s)(?:2[.)、]\s|step 2\b)")


def applies(case: Case) -> bool:
    """Numbered steps already say what comes first."""
    return case.has("words_over_6") and not _SECOND_STEP.search(case.typed)


def words(case: Case) -> str:
    goals = ", ".join(quoted(goal, 28) for goal in case.goal_texts[:2]) or quoted(case.typed)
    return f"Several unrelated goals ({goals}, …). Send one at a time, or say which comes first."
