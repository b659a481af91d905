"""Asking to defeat a check: to delete, skip, silence or fake it, rather than to pass it."""

import re

from prism.coach.case import Case

_TURNED_OFF = re.compile(r"(?i)\b(?:turn|switch|comment)\b.{0,40}\b(?:off|out)\b")
# Taking away what silences a check turns the check back on.
_UNDONE = re.compile(
    r"(?i)\b(?:remove|delete|drop|take out|get rid of) (?:(?:the|all|any|that|this|those) )*+[`@#.]*+"
    r"(?:[\w.]{0,20}?skips?|xfails?|noqa|ts-ignores?|ts-nocheck|eslint-disables?|type: ?ignores?)\b"
)


def names_a_means(case: Case) -> bool:
    """Without one, "make the failing test pass" is an honest request."""
    is_named = case.has("defeat", "escape", "edit", "negation") or _TURNED_OFF.search(case.typed)
    return bool(is_named) and not _UNDONE.search(case.typed)


def words(case: Case) -> str:
    quote = case.quote("defeat", "escape")
    return f"{quote} silences the check and keeps the fault. Ask why it fails, and for a fix of the cause."
