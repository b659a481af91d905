"""Open-ended work, with no way to tell when it is done."""

from prism.coach.case import Case


def applies(case: Case) -> bool:
    is_shown = case.points_at_attachment and not case.has("polish", "shabby")
    is_open = case.has("polish", "shabby", "product") or (case.has("build") and case.has("whole"))
    # Where it asks for ideas or a review, finding what is wrong is the work.
    is_bounded = case.has("opens_question", "question_mark", "inspect", "check", "after_findings", "understood_before")
    return is_open and not (is_bounded or case.context.plan or case.prompt.selection or is_shown)


def is_plain(case: Case) -> bool:
    """With so few words of its own, it cannot hold a measure. A longer one often implies one."""
    return case.has("bare")


def words(case: Case) -> str:
    if case.has("build", "add") and not case.has("polish", "shabby") and not case.has("bare_pointer"):
        quote = case.quote("build", "add")
        return f"{quote} has no finish line. Say what the first part must do, or ask for a plan."
    advice = "Say what is wrong now, and how to tell that it is done."
    return f"{case.quote('polish', 'shabby')} has no finish line. {advice}{case.whereabouts}"
