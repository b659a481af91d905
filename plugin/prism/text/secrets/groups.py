"""Credentials that are written in groups: app passwords, recovery codes, one-time-password seeds and seed phrases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prism.text.language import FUNCTION_WORDS
from prism.text.patterns import Hit, any_of
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import Certainty
from prism.text.secrets.triggers import Triggers

_REACH = 120
_LONGEST_VALUE = 240


class Form(NamedTuple):
    kind: str
    cue: str
    """For RE2: words that must stand near."""
    value: str
    certainty: Certainty = Certainty.SURE
    follows: bool = False
    """The value has so little shape that it counts only straight after the cue."""


_ONE_TIME = r"2fa|mfa|t?otp|authenticator|two.factor"
FORMS = (
    Form(
        "app password",
        r"pass(?:word)?|pwd?|smtp|imap|gmail",
        r"[a-z]{4}(?:[ -][a-z]{4}){3}|[A-Za-z0-9]{4}(?: [A-Za-z0-9]{4}){5}",
    ),
    Form("one-time-password seed", _ONE_TIME, r"[A-Z2-7]{16,64}|[A-Za-z2-7]{4}(?: [A-Za-z2-7]{4}){3,12}"),
    Form(
        "recovery code",
        r"(?:recovery|backup|scratch) (?:code|key)s?",
        r"(?:(?=[A-Za-z -]{0,12}\d)[A-Za-z0-9]{4,8}(?:-[A-Za-z0-9]{4,8})+|\d{4,6} ?\d{4,6})"
        r"(?:[\s,]+(?:[A-Za-z0-9]{4,8}(?:-[A-Za-z0-9]{4,8})+|\d{4,6} ?\d{4,6}))*",
        follows=True,
    ),
    Form("password", r"pin(?: code| number)?|passcode", r"\d{4,8}", Certainty.LIKELY, follows=True),
    Form(
        "seed phrase",
        r"wallet|seed|mnemonic|recovery|metamask|ledger|trezor|words|phrase",
        r"[a-z]{3,8}(?: [a-z]{3,8}){11,40}",
    ),
)

_TRIGGERS = Triggers(rf"\b{any_of([form.cue for form in FORMS])}\b")
_COMPILED = [
    (form, re.compile(rf"(?i:{form.cue})\b"), re.compile(rf"(?<![\w./-])(?=({form.value})(?![\w/-]|\.\w))"))
    for form in FORMS
]
_LEADS_UP = re.compile(r"(?i)(?: (?:for|of|on|to) [a-z' ]{1,30}?)?(?: (?:is|are)[\s:]+|\s*:\s*|(?<=code) |(?<=key) )")
_SEED_WORDS = 12
# The list that seed phrases are drawn from has none of these words.
_GRAMMAR = frozenset("the and for are was from with not but has had you your our its his her them their".split())  # noqa: SIM905
# Letters in an order that no English word has.
_UNSPEAKABLE = re.compile(
    r"[^aeiouy -]{4}|q[^u]|[jv][^aeiouy -]|[^aeiouy -][jqxz]|[jqv]\b|\b[^aeiouys -][^aeiouyhlrw -]"
)


def find_grouped(text: str, effort: Effort) -> Iterator[tuple[Hit, Certainty]]:
    done = dict.fromkeys(FORMS, 0)
    for position in _TRIGGERS.starts(text, effort):
        for form, cue, value in _COMPILED:
            if (said := cue.match(text, position)) is None:
                continue
            if form.follows:
                lead = _LEADS_UP.match(text, said.end())
                values = [found] if lead and (found := value.match(text, lead.end())) else []
            else:
                start, done[form] = max(done[form], position - _REACH), position + _REACH
                near = value.finditer(text, start, done[form] + _LONGEST_VALUE)
                values = [found for found in near if found.start() < done[form]]
            for each in values:
                if span := _secret_part(form, each):
                    yield Hit(form.kind, *span), form.certainty


def _secret_part(form: Form, found: re.Match[str]) -> tuple[int, int] | None:
    """Words of a sentence fall into such groups too."""
    groups, english = re.split("[ -]", found[1]), FUNCTION_WORDS["en"]
    if form.kind == "seed phrase":
        count = next((at for at, word in enumerate(groups) if word in _GRAMMAR), len(groups))
        return (found.start(), found.start() + len(" ".join(groups[:count]))) if count >= _SEED_WORDS else None
    if form.follows:
        return found.span(1)
    odd = sum(
        bool(_UNSPEAKABLE.search(group.lower()) or re.search(r"[A-Za-z]\d|\d[A-Za-z]", group)) for group in groups
    )
    is_random = 2 * odd >= len(groups) and english.isdisjoint(groups) and len(set(found[1])) > 7
    return found.span(1) if is_random else None
