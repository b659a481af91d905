"""A third correction in a run: the failed attempts now weigh on the next one."""

from prism.coach.case import Case

_RUN = 3
_POSSIBLE = 0.05


def may_be_one(case: Case) -> bool:
    """Whether the first tier leaves it open that the prompt is a correction."""
    return case.estimate.kinds["correction"] >= _POSSIBLE or case.has("bare_insistence")


def may_apply(case: Case) -> bool:
    return case.context.corrections + 1 >= _RUN and may_be_one(case)


def words(case: Case) -> str:
    count = case.context.corrections + 1
    return (
        f"{count} corrections in a row. Ask for the cause before another fix, or start over from a brief: /prism:fresh."
    )
