"""A third correction in a run: the failed attempts now weigh on the next one."""

from prism.coach.case import Case
from prism.coach.verdict import Kind


def check(case: Case, kind: Kind) -> str | None:
    count = case.context.corrections + 1
    if kind != "correction" or count < 3:
        return None
    return f"{count} corrections in a row. Ask for the cause before another fix, or /rewind and restate the task."
