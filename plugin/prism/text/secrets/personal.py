"""Personal data: addresses and numbers, with their check digits where they have them."""

import re
from collections.abc import Callable

from prism.text.patterns import Hit, Patterns

_SPACE = r"[ \t\x{a0}]"
_QUOTE = r"""(?:\\?["'`“”‘’])"""
_IS = rf"{_QUOTE}?(?:{_SPACE}*(?::=|=>|[:=]){_SPACE}*|{_SPACE}+is:?{_SPACE}+){_QUOTE}?"

PERSONAL = {
    "email address": r"\b[\w.%+-]{1,64}@(?:[a-z0-9-]+\.)+[a-z]{2,}\b",
    "card number": r"\b(?:[2-6]\d{3}(?:\d{12}|(?: \d{4}){3}|(?:-\d{4}){3})|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b",
    "social security number": r"\b\d{3}-\d\d-\d{4}\b",
    "identity number": r"\b(?:ssn|social security|passport|driver's licen[cs]e|national (?:insurance|id))"
    rf"(?: (?:number|no\.?))?(?:{_IS}| #?)(?P<hit>[a-z]{{0,2}}\d{{6,12}}[a-z]?)\b",
    "date of birth": rf"\b(?:date of birth|dob|birth ?date)(?:{_IS}| )(?P<hit>\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}})\b",
    "IBAN": r"\b(?-i:[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?\d{1,3})?)\b",
    "phone number": r"\B\+[1-9]\d{0,2}(?:[ .-]?\(?\d{1,4}\)?){2,5}\b|(?:\(\d{3}\) ?|\b[2-9]\d\d[.-])\d{3}[.-]\d{4}\b",
}

_PERSONAL = Patterns(PERSONAL)
_NOT_A_MAILBOX = re.compile(r"(?i)^(?:git|no-?reply)@|\.(?:png|jpe?g|svg|webp|gif|[jt]sx?|json|py|md|service)$")
# A lone 1 before a phone number is its country's code.
_GOES_ON = re.compile(r"(?:\w\d|[02-9])[.-]\||\|[.-]\d")


def find_personal(text: str) -> list[Hit]:
    hits = (hit for hit in _PERSONAL.scan(text) if not _is_part_of_a_number(text, hit))
    return [hit for hit in hits if _CHECKS.get(hit.name, bool)(text[hit.start : hit.end])]


def _is_part_of_a_number(text: str, hit: Hit) -> bool:
    """As in a version or a serial number."""
    before, after = text[max(0, hit.start - 3) : hit.start], text[hit.end : hit.end + 2]
    return (
        text[hit.start].isdigit()
        and "@" not in text[hit.start : hit.end]
        and bool(_GOES_ON.search(f"{before}|{after}"))
    )


def _digits(value: str) -> list[int]:
    return [int(character) for character in value if character.isdigit()]


def _passes_luhn(value: str) -> bool:
    digits = _digits(value)[::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _passes_mod_97(value: str) -> bool:
    compact = value.replace(" ", "")
    return int("".join(str(int(character, 36)) for character in compact[4:] + compact[:4])) % 97 == 1


_CHECKS: dict[str, Callable[[str], bool]] = {
    "email address": lambda value: not _NOT_A_MAILBOX.search(value),
    "card number": _passes_luhn,
    "social security number": lambda value: value[:3] not in ("000", "666") and value[4:6] != "00",
    "IBAN": _passes_mod_97,
    "phone number": lambda value: 10 <= len(_digits(value)) <= 15,
}
