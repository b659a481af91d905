"""What a line of an instruction file says of a command: it may order what fails, or already give the repair."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from prism.fixes.written import Standing
from prism.text.secrets import redact

Stance = Literal["orders", "forbids", "names"]

_POLAR = re.compile(
    r"(?i)\b(?P<twice>(?:never|not|don['’]?t)\b[^.;`]*\bwithout\b)"
    r"|\b(?P<no>(?:never|not|don['’]?t|avoid|no|without|instead of|rather than)\b(?: (?:\w+ )?(?:use|run|call)\b)?)"
    r"|\b(?P<yes>use|run|call|prefer|prefix|always)\b|(?P<end>[.;!](?: |$))"
)
_IMPERATIVE = re.compile(
    r"(?i)(?:^\W*|[.;,:!] +\W*|\b(?:always|only|must|then|and) )(?:use|run|call|prefer|prefix)\b[^.;`]*`?$"
)
_IS_FAULTED = re.compile(
    r"(?i)[^`.;]{0,60}`? (?:is(?:n['’]t| not| broken| deprecated)|does(?:n['’]t| not)|fails|has no|was|no longer)\b"
)
_STARTS_A_COMMAND = re.compile(r"(?:`|&& |; |\| )(?:\$ )?$")
# What leads up to a command that the reader is to run, and not one that somebody else runs.
_OFFERS = re.compile(
    r"(?i)(?:^|[:|(,>*–—.+-]|\b(?:with|via|us(?:e|ing)|run(?:ning)?|execute|call|then|and|or|is))[ *]*$"
)
# After a program's bare name, another noun makes it an adjective: "use python type hints".
_ENDS = re.compile(
    r"(?i)`?\**(?:$|[.,;:!)]| [^\w`]"
    r"| (?:for|to|not|never|instead|rather|when|in|here|at|as|on|and|or|over|before|after)\b)"
)
_CONDITION = re.compile(r"(?i)\b(?:if|when present|unless)\b")
_ELSEWHERE = re.compile(
    r"(?i)\b(?:in|inside|on) (?:the |a )?(?:\w+ )?(?:CI|container|image|docker|server|VM|windows)\b"
)
_FOR_A_PART = re.compile(r"(?i)^\W*(?:in|inside|under|for) (?!this (?:project|repo))[^,]+,")
_AT_THE_ROOT = re.compile(r"(?i)\b(?:from|in|at) the (?:[\w']+ )?root\b")
_SEQUENCE = re.compile(r"(?i)\b(?:always|before|after|first|must|from)\b")


def stance(line: Standing, words: str) -> Stance | None:
    """None where the line does not hold the words. Others may stand between them, within one command."""
    found = [_stance(line, words, each) for each in _places(line, words)]
    return next((each for each in ("forbids", "orders", "names") if each in found), None) if words else None


def _places(line: Standing, words: str) -> Iterator[re.Match[str]]:
    pattern = r"(?: [^`|;&]*)? ".join(map(re.escape, words.split()))
    return re.finditer(rf"(?<![\w/.-]){pattern}(?![\w:/-]|\.\w)", line.text)


def _stance(line: Standing, words: str, found: re.Match[str]) -> Stance:
    before, after = line.text[: found.start()], line.text[found.end() :]
    last = next((each.lastgroup for each in reversed(list(_POLAR.finditer(before)))), None)
    is_code = line.is_code or before.count("`") % 2 == 1
    goes_on = is_code and after[:1] == " "
    if last == "no" or (line.is_banned and last != "yes") or _IS_FAULTED.match(after):
        return "names" if goes_on and not after.startswith(" -") else "forbids"  # a ban on one use of it
    if " " not in words and re.search(r"[/.]", words):  # a path
        return "names" if _CONDITION.search(line.text) else "orders"
    starts = bool(_STARTS_A_COMMAND.search(before)) or (line.is_code and not before.strip("$ "))
    is_offered = line.is_code or _OFFERS.search(before.rpartition("`")[0])
    is_command = is_code and starts and is_offered and (line.is_code or " " in words or goes_on)
    is_ordered = _IMPERATIVE.search(before) and (starts or not is_code) and (" " in words or _ENDS.match(after))
    return "orders" if (is_command or is_ordered) and not _ELSEWHERE.search(before) else "names"


def from_the_root(lines: Sequence[Standing], task: str) -> tuple[Standing, str, str] | None:
    found = (each for each in lines if _AT_THE_ROOT.search(each.text) and stance(each, task) == "orders")
    return next(((each, task, f"tells the agent to run `{task}` from the root") for each in found), None)


def at_fault(lines: Sequence[Standing], wrong: Sequence[str], right: str) -> tuple[Standing, str, str] | None:
    """The line that orders what fails or forbids what works, those words, and which of the two it does."""
    for line in lines:
        its = stance(line, right)
        if words := next((each for each in wrong if stance(line, each) == "orders" and its != "orders"), ""):
            words = redact(next(_places(line, words))[0])
            is_path = " " not in words and "/" in words[1:]
            return line, words, f"names `{words}`" if is_path else f"tells the agent to use `{words}`"
        if its == "forbids" and not line.is_code:
            return line, right, f"forbids `{right}`, which is what worked"
    return None


def to_that_effect(lines: Sequence[Standing], wrong: str, right: str, gist: str) -> Standing | None:
    """Somebody's own wording of a line. A list of commands names them too, so it must also give an order."""
    for line in (each for each in lines if not (each.is_code or _FOR_A_PART.match(each.text))):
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
