"""A new topic, begun in a context that has grown several times over."""

from prism.coach.case import Case
from prism.coach.verdict import Kind

_GROWTH = 3
_SMALLEST = 80_000


def check(case: Case, kind: Kind) -> str | None:
    context = case.context
    if kind != "task" or not context.first_size or context.size < max(_SMALLEST, _GROWTH * context.first_size):
        return None
    # It takes an order to begin a topic. A remark or a suggestion is about the one in hand.
    if not any(clause.verb and not clause.is_routine for clause in case.reading.clauses[:3]):
        return None
    return (
        f"New topic, and the context holds {context.size // 1000}k tokens, {context.size // context.first_size} times"
        " what it began with. /clear starts fresh; /compact keeps a summary."
    )
