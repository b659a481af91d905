"""Histories in which nothing is applied, and a user who believes that something was."""

from prism.fixes.fix import SESSIONS
from prism.fixes.verdict import effect_of


def steady(chance, rate, length):
    return [chance.random() < rate for _ in range(length)]


def _first(struck, is_due):
    return next(
        (at for at in range(SESSIONS, len(struck)) if sum(struck[:at]) >= SESSIONS and is_due(struck[:at])), None
    )


# Each gives how many sessions have passed when the user acts, or None if they never do.
MOMENTS = {
    "when first proposed": lambda struck: _first(struck, lambda seen: True),
    "after three of the last four": lambda struck: _first(struck, lambda seen: sum(seen[-4:]) >= 3),
    "at a strike after 20 sessions": lambda struck: _first(struck, lambda seen: len(seen) >= 20 and seen[-1]),
}


def is_fooled(struck, at):
    """The verdict is looked at after every later session."""
    return any(effect_of(struck[:at], struck[at:end]).verdict == "helped" for end in range(at + 1, len(struck) + 1))
