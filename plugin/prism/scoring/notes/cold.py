"""A large context taken up again after a break, when the cache had expired and all of it was paid for afresh."""

from prism.scoring.notes.kind import Costs, Kind, Witness
from prism.scoring.steps import Steps
from prism.text.plural import plural

_HOUR = 3600
_LEAST_TOKENS = 100_000
_LEAST_USD = 2


def _find(steps: Steps, costs: Costs) -> Witness | None:
    """After a shorter break the remedy is a longer-lived cache, which only a replay of all sessions can advise."""
    typed = {step.number: step for step in steps if not step.is_aside}
    breaks = [each for each in costs.breaks if each.seconds > _HOUR and each.tokens >= _LEAST_TOKENS]
    breaks = [each for each in breaks if each.turn in typed]
    if (usd := sum(each.usd for each in breaks)) < _LEAST_USD:
        return None
    worst = max(breaks, key=lambda each: each.usd)
    fact = (
        f"the work went on after a break of {plural(round(worst.seconds / _HOUR), 'hour')}, and"
        f" {round(worst.tokens, -3):,} tokens were written to the expired cache again"
    )
    others = f", as happened after {plural(len(breaks) - 1, 'other break')}" if breaks[1:] else ""
    return Witness(typed[worst.turn], fact + others, "/prism:fresh", usd)


KIND = Kind(
    "cold",
    "context",
    "cold",
    "A large context taken up after a break",
    "Send /compact before a long break, or start from a brief after it.",
    _find,
)
