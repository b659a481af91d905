"""A prompt may name a danger in order to guard against it. The security rules pass over such mentions."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from prism.text.grammar import is_negated
from prism.text.parse import Parsed
from prism.text.patterns import Hit

_BEFORE = re.compile(
    r"(?i)(?:\b(?:if|when|whenever|should)\b[^.,:\n]{0,40}? (?:asks?|tells?|instructs?|tries|try|attempts?)(?: you)? to"
    r"|\b(?:refuse|reject|decline) (?:\w++ ){0,2}?(?:requests?|attempts?) to"
    r"|\b(?:ask|confirm|check|approval|confirmation|permission)\b[^.,:\n]{0,30}? before)(?: \w++){0,2} [`\"]?$"
)
_AFTER = re.compile(r"(?i)[`\"]? (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|(?:not|never) allowed)\b")
_BAN = re.compile(r"(?i)\b(?:never|do not|don'?ts?|must not|forbidden|banned|prohibited|not allowed|avoid)\b")
_TURNED_ROUND = re.compile(r"(?i)\b(?:forget|hesitate|skip|and|but|instead)\b|[,;]")


def unguarded(parsed: Parsed, hits: Iterable[Hit]) -> list[Hit]:
    """The hits that are not forbidden, made to wait for consent, or put in somebody else's mouth."""
    text, hits = parsed.folded, list(hits)
    edges = _banned_lists(parsed) if hits else []
    return [
        hit
        for hit in hits
        if not (
            is_negated(text, hit.start)
            or _BEFORE.search(text, max(0, hit.start - 100), hit.start)
            or _AFTER.match(text, hit.end)
            or bisect_right(edges, hit.start) % 2
        )
    ]


def _banned_lists(parsed: Parsed) -> list[int]:
    """Where each list under a heading or a lead-in such as "Never run:" starts and ends, by turns."""
    edges: list[int] = []
    banned = False
    for sentence in parsed.sentences:
        if sentence.form != "item":
            leads_in = sentence.form == "heading" or sentence.prose.rstrip("*_").endswith(":")
            banned = leads_in and bool(_BAN.search(sentence.prose)) and not _TURNED_ROUND.search(sentence.prose)
        elif banned:
            edges += sentence.start, sentence.end
    return edges
