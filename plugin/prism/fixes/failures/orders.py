"""What a line of an instruction file says of a command: it may order what fails, or already give the repair."""

import re
from collections.abc import Sequence
from typing import Literal

from prism.fixes.written import Standing

Stance = Literal["orders", "forbids", "names"]

_POLAR = re.compile(
    r"(?i)\b(?P<no>(?:never|not|don['’]?t|avoid|no|without|instead of|rather than)\b(?: (?:\w+ )?(?:use|run|call)\b)?)"
    r"|\b(?P<yes>use|run|call|prefer|prefix|always)\b|(?P<end>[.;!](?: |$))"
)
_IMPERATIVE = re.compile(
    r"(?i)(?:^\W*|[.;,:!] +\W*|\b(?:always|only|must|then|and) )(?:use|run|call|prefer|prefix)\b[^.;`]*`?$"
)
_IS_FAULTED = re.compile(
    r"(?i)[^`.;]{0,60}`? (?:is(?:n['’]t| not| broken| deprecated)|does(?:n['’]t| not)|fails|has no)\b"
)
_STARTS_A_COMMAND = re.compile(r"(?:`|&& |; |\| )(?:\$ )?$")
_CONDITION = re.compile(r"(?i)\b(?:if|when present|unless)\b")
_SEQUENCE = re.compile(r"(?i)\b(?:always|before|after|first|must|from)\b")


def stance(line: Standing, words: str) -> Stance | None:
    """None where the line does not hold the words. Others may stand between them, within one command."""
    pattern = r"(?: [^`|;&]*)? ".join(map(re.escape, words.split()))
    found = [_stance(line, words, each) for each in re.finditer(rf"(?<![\w/.-]){pattern}(?![\w:/-]|\.\w)", line.text)]
    return next((each for each in ("forbids", "orders", "names") if each in found), None) if words else None


def _stance(line: Standing, words: str, found: re.Match[str]) -> Stance:
    before, after = line.text[: found.start()], line.text[found.end() :]
    last = next((each.lastgroup for each in reversed(list(_POLAR.finditer(before)))), None)
    if last == "no" or (line.is_banned and last != "yes") or _IS_FAULTED.match(after):
        return "forbids"
    if " " not in words and re.search(r"[/.]", words):  # a path
        return "names" if _CONDITION.search(line.text) else "orders"
    is_code = line.is_code or before.count("`") % 2 == 1
    starts = bool(_STARTS_A_COMMAND.search(before)) or (line.is_code and not before.strip("$ "))
    is_command = is_code and starts and (line.is_code or " " in words or after[:1] == " ")
    is_ordered = _IMPERATIVE.search(before) and (starts or not is_code)
    return "orders" if is_command or is_ordered else "names"


def at_fault(lines: Sequence[Standing], wrong: Sequence[str], right: str) -> tuple[Standing, str, str] | None:
    """The line that orders what fails or forbids what works, those words, and which of the two it does."""
    for line in lines:
        its = stance(line, right)
        if words := next((each for each in wrong if stance(line, each) == "orders" and its != "orders"), ""):
            return line, words, f"tells the agent to use `{words}`"
        if its == "forbids" and not line.is_code:
            return line, right, f"forbids `{right}`, which is what worked"
    return None


def to_that_effect(lines: Sequence[Standing], wrong: str, right: str, gist: str) -> Standing | None:
    """Somebody's own wording of a line. A list of commands names them too, so it must also give an order."""
    for line in (each for each in lines if not each.is_code):
        is_for = stance(line, right) in ("orders", "names")
        if gist:
            says = all(re.search(rf"(?i)(?<![a-z]){re.escape(word)}", line.text) for word in gist.split())
        elif wrong:
            says = stance(line, wrong) == "forbids" and (is_for or not right)
        else:
            says = is_for and bool(_SEQUENCE.search(line.text))
        if says:
            return line
    return None
