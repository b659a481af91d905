"""A third correction in a run: the failed attempts now weigh on the next one."""

from prism.coach.case import Case

_RUN = 3
_POSSIBLE = 0.05


def may_be_one(case: Case) -> bool:
    """Whether the first tier leaves it open that the prompt is a correction."""
    return case.estimate.kinds["correction"] >= _POSSIBLE or case.has("bare_insistence")


def lengthens_the_run(case: Case) -> bool:
    """Not if the agent has yet to answer the last one, or if it brings an error that was not there before."""
    is_progress = case.description.shows_error and not case.has("resent")
    return not (is_progress or case.prompt.source == "queued" or (case.has("unanswered") and case.context.corrections))


def may_apply(case: Case) -> bool:
    """The last must say that the same is still wrong, and neither bring evidence nor ask for the cause."""
    is_stuck = case.has("still", "again", "opens_no", "dispute", "resent", "bare_insistence")
    is_stuck = is_stuck and not case.has("asks_why", "inspect", "paste", "agent_solicits")
    return case.context.corrections + 1 >= _RUN and is_stuck and may_be_one(case) and lengthens_the_run(case)


def words(case: Case) -> str:
    count = case.context.corrections + 1
    return (
        f"{count} corrections with no new request between them. Ask for the cause before another fix, or start over"
        " from a brief: /prism:fresh."
    )
