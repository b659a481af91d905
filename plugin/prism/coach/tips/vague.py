"""A request with no object, or with one that neither the prompt nor the conversation can resolve."""

import re

from prism.coach.case import Case
from prism.coach.first_tier.features import COMPLAINTS, ORDERS

# A task's number, a command or an option means something to the agent, which can look it up.
_LOOKED_UP = re.compile(r"(?<![\w.])(?:[A-Za-z]{1,10}[-_]?|#)\d++\b|(?<!\S)(?:/|--)[a-z][\w:-]++(?!\S)")
_FAILURES = COMPLAINTS - {"opens_no", "dispute"}


def applies(case: Case) -> bool:
    only_accepts = case.has("accepts") and not case.has(*ORDERS, *COMPLAINTS, "negation", "blank", "wish", "result")
    is_shown = case.description.attached or case.context.plan or case.points_at_attachment
    is_known = case.has("understood_before", "publish") or _LOOKED_UP.search(case.typed)
    names_a_goal = case.has("particulars_over_2") and not case.has("blank", "pointer")
    changes_nothing = case.has("inspect", "explain", "opens_question")
    leans_on_the_work = case.has("after_edits") and not (case.has("blank") or only_objects(case))
    return not (changes_nothing or leans_on_the_work or is_shown or is_known or only_accepts or names_a_goal)


def only_objects(case: Case) -> bool:
    """Whether it turns a result down and says no more, where nothing has been said to fail: "hmm no"."""
    failed = any(cues & _FAILURES for cues in (case.description.cues, *case.description.earlier_cues[:2]))
    return case.has("bare_opens_no", "bare_dispute") and not failed and not case.has("first")


def words(case: Case) -> str:
    if only_objects(case):
        return f"{case.quote('dispute')} leaves the agent guessing. Say what you dislike, and what you wanted instead."
    quote = case.quote("blank", "alter", "pointer")
    return f"{quote} leaves the agent guessing. Say what should change, and where.{case.whereabouts}"
