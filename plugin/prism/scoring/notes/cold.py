"""A large context taken up again after a break, when the cache had expired and all of it was paid for afresh."""

from prism.scoring.notes.kind import LEAST_USD, Costs, Kind, Witness
from prism.scoring.steps import Steps
from prism.text.plural import plural
from prism.text.prices import LONG_SECONDS
from prism.transcript.events import LimitHit

_HOUR = 3600
_LEAST_TOKENS = 100_000
_GOES_ON = 10
"""In requests. Nobody starts afresh for a last question or a commit."""


def _find(steps: Steps, costs: Costs) -> Witness | None:
    """After a shorter break the remedy is a longer-lived cache, which only a replay of all sessions can advise."""
    places = {step.number: at for at, step in enumerate(steps)}
    long = (each for each in costs.breaks if each.seconds > LONG_SECONDS and each.tokens >= _LEAST_TOKENS)
    breaks = [each for each in long if each.turn in places and _could_start_afresh(steps, places[each.turn])]
    if (usd := sum(each.usd for each in breaks)) < LEAST_USD:
        return None
    worst = max(breaks, key=lambda each: each.usd)
    fact = (
        f"the work went on after a break of {plural(round(worst.seconds / _HOUR), 'hour')}, and"
        f" {round(worst.tokens, -3):,} tokens were written to the expired cache again"
    )
    others = f"; that happened after {len(breaks)} breaks in all" if breaks[1:] else ""
    return Witness(steps[places[worst.turn]], fact + others, "/prism:fresh", usd)


def _could_start_afresh(steps: Steps, at: int) -> bool:
    """A break that a usage limit forced came in mid-work, and left no chance to compact."""
    was_stopped = any(type(event) is LimitHit for step in steps[:at][-1:] for event in step.events)
    return not (was_stopped or steps[at].is_aside) and sum(len(step.contexts) for step in steps[at:]) >= _GOES_ON


KIND = Kind(
    "cold",
    "context",
    "cold",
    "A large context taken up after a break",
    "Send /compact before a long break, or start from a brief after it.",
    _find,
    "/compact before a long break",
    "caching it again",
    ("cache_lost",),
)
