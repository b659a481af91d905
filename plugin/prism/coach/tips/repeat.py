"""What already failed, said again with nothing new."""

from prism.coach.case import Case


def applies(case: Case) -> bool:
    description = case.description
    # A prompt that is sent again after an interrupt, or before any answer, is no retry.
    if case.has("first", "unanswered") or description.attached or case.context.plan or case.prompt.source == "queued":
        return False
    if case.has("asks_why", "agent_solicits"):
        return False
    # The first word that a change did not help is news, and a request that never failed may be wanted twice.
    has_failed = case.has("after_complaint") or case.context.failed or case.context.corrections
    if not (has_failed or (case.has("still") and description.particulars)):
        return False
    if case.digest in case.context.sent:
        return True
    if description.pasted or case.has("words_over_60"):
        return False
    first_error = case.has("error") and not any("error" in cues for cues in description.earlier_cues)
    return not description.news and not first_error


def words(case: Case) -> str:
    quote = case.quote("still", "broken")
    return f"{quote} adds nothing new. Say what you see now, or ask for the cause before another fix."
