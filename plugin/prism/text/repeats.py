"""Telling that a prompt says again what an earlier one said."""

import re
from collections.abc import Iterable

from prism.text.parse import abridge
from prism.text.words import likeness, tokenize

Fingerprint = frozenset[str]

_COMPARED = 3000
_ALIKE = 0.75
_OF_A_FORM = 0.6
_SHORT = 120
_NUMBER = re.compile(r"\d+")


def fingerprint(text: str) -> Fingerprint:
    """All that must be kept of a prompt to compare a later one with it."""
    return frozenset(tokenize(abridge(text, _COMPARED)))


def is_repeat(earlier: Fingerprint, later: Fingerprint) -> bool:
    return likeness(earlier, later) >= _ALIKE


def form_of(text: str) -> Fingerprint:
    """A short prompt's words less their numbers, so that "do T12" and "do T13" are one form. Empty for a long one."""
    return frozenset(tokenize(_NUMBER.sub("0", text))) if len(text) <= _SHORT else frozenset()


def has_form(text: str, forms: Iterable[Fingerprint]) -> bool:
    form = form_of(text)
    return any(likeness(form, other) >= _OF_A_FORM for other in forms)


def says_again(earlier: str, later: str) -> bool:
    """Whether two prompts have nearly the same words, in whatever order, case or punctuation."""
    return is_repeat(fingerprint(earlier), fingerprint(later))
