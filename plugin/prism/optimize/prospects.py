"""The file that `prism optimize` would do most for, if that is worth the user's time."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from prism.lint.surroundings import FACTS
from prism.lint.survey import Target
from prism.optimize.offers import FEWEST_TOKENS
from prism.optimize.selection import optimize
from prism.text.tokens import estimate_tokens

_WORTH_TOKENS = 250
_WORTH_SHARE = 0.1
_LONGEST = 100_000
"""Optimizing a longer text would hold up the analysis."""


class Prospect(NamedTuple):
    tokens: int
    """Estimated, since loading a vocabulary takes longer than the analysis. `share` hardly depends on that."""
    share: float
    file: str


def best_prospect(targets: Iterable[Target], named: Collection[str], ignore: Collection[str] = ()) -> Prospect | None:
    """Of the files that the user `named`, and those that every session is sent."""
    found = []
    for one in targets:
        is_sent = one.loading == "start" and one.surroundings.kind in FACTS
        may_be_worth_it = is_sent and estimate_tokens(one.parsed.text) > _WORTH_TOKENS
        if (may_be_worth_it or one.name in named) and len(one.parsed.text) <= _LONGEST:
            result = optimize(one.parsed.text, ignore=ignore, surroundings=one.surroundings)
            before = result.before.tokens.count
            saved = before - result.after.tokens.count + sum(offer.tokens for offer in result.offers)
            if saved >= _WORTH_TOKENS or (one.name in named and saved >= max(FEWEST_TOKENS, _WORTH_SHARE * before)):
                found.append(Prospect(saved, saved / before, one.name))
    return max(found, default=None)
