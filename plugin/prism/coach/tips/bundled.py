"""Three or more unrelated goals at once."""

from prism.coach.case import Case
from prism.coach.verdict import Kind


def check(case: Case, kind: Kind) -> str | None:
    if (
        kind in ("question", "chore", "other")
        or (kind == "reply" and case.context.agent.proposes)
        or len(case.goals) < 3
    ):
        return None
    first, second = (case.reading.quote_only(goal, 28) for goal in case.goals[:2])
    return f"{len(case.goals)} unrelated goals ({first}, {second}, …). Send one at a time, or say which comes first."
