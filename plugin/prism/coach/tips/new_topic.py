"""A new topic, begun in a context that has grown several times over."""

from prism.coach.case import Case

_GROWTH = 3
_SMALLEST = 100_000
_POSSIBLE = 0.1


def may_apply(case: Case) -> bool:
    context = case.context
    has_grown = context.first_size and context.size >= max(_SMALLEST, _GROWTH * context.first_size)
    return bool(has_grown) and may_be_one(case)


def may_be_one(case: Case) -> bool:
    """What answers the agent, complains, or mostly names what the last prompts named carries the old topic on."""
    description = case.description
    is_fresh = 2 * len(description.news) > len(description.particulars)
    leans_back = case.has("opens_yes", "opens_no", "still", "dispute", "again") and not case.has("turns")
    return is_fresh and not leans_back and case.estimate.kinds["task"] >= _POSSIBLE


def words(case: Case) -> str:
    context = case.context
    now, fresh = (
        f"{size // 1000}k tokens"
        + f" (${size * context.read_rate:.2f})" * (context.first_size * context.read_rate >= 0.005)
        for size in (context.size, context.first_size)
    )
    return (
        f"Each request now pays for {now}, {context.size // context.first_size} times the {fresh}"
        " that the context began with. If this is a new topic, /prism:fresh takes only it along."
    )
