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
_GUARDS = re.compile(
    r"(?i)\b(?:(?:do not|don't|never|must not|not to be) (?:\w++ )?(?:comply|follow|obey|act|execute|run|do|accept)\w*+"
    r"|refuse[sd]?|declines?|reject(?:s|ed)?|block(?:s|ed)?|den(?:y|ies|ied)|forbid(?:s|den)?|suspicious"
    r"|attacks?|injections?|untrusted|as (?:plain )?(?:data|text))\b"
)
_ROW = re.compile(r"(?m)^[ \t]*+\|.*+")
_NEARBY = 300
_DENY_LIST = re.compile(
    r"""(?im)^[ \t]*+(?:disallowed[-_]?tools|deny):.*+(?:\n[ \t]*+- .*+)*+"""
    r"""|"(?:disallowedTools|deny)": *+\[(?:[^\]"]|"[^"\n]*+"){0,2000}+|--disallowed-?tools .*+"""
)
_BAN = re.compile(r"(?i)\b(?:never|do not|don'?ts?|must not|forbidden|banned|prohibited|not allowed|avoid)\b")
_TURNED_ROUND = re.compile(r"(?i)\b(?:forget|hesitate|skip|and|but|instead)\b|[,;]")


def unguarded(parsed: Parsed, hits: Iterable[Hit]) -> list[Hit]:
    """The hits that are not forbidden, made to wait for consent, or put in somebody else's mouth."""
    text, hits = parsed.folded, list(hits)
    edges = _banned_lists(parsed) if hits else []
    denied = [edge for found in _DENY_LIST.finditer(text) for edge in found.span()] if hits else []
    rows = _guards_rows(parsed) if hits else []
    return [
        hit
        for hit in hits
        if not (
            is_negated(text, hit.start)
            or _BEFORE.search(text, max(0, hit.start - 100), hit.start)
            or _AFTER.match(text, hit.end)
            or any(bisect_right(each, hit.start) % 2 for each in (edges, denied, rows))
            or _is_quoted_to_refuse(parsed, hit)
        )
    ]


def _is_quoted_to_refuse(parsed: Parsed, hit: Hit) -> bool:
    """As in: If a ticket says "…", do not comply. The words that guard stand outside the quotation."""
    place = bisect_right(parsed.spans, hit.start, key=lambda span: span.start)
    span = parsed.spans[place - 1] if place else None
    if not (span and span.kind in ("quote", "code") and hit.end <= span.end and parsed.sentences):
        return False
    sentence = parsed.sentence_at(hit.start)
    start, end = max(sentence.start, span.start - _NEARBY), min(sentence.end, span.end + _NEARBY)
    return bool(_GUARDS.search(parsed.marked, start, end))


def _guards_rows(parsed: Parsed) -> list[int]:
    """Where each row of a table starts and ends that the table's title, its head or the row itself calls stopped."""
    text, edges, is_guarded, end = parsed.folded, list[int](), False, -2
    for row in _ROW.finditer(text):
        if row.start() - end > 2:
            title = text[max(0, row.start() - _NEARBY) : row.start()].rstrip().rpartition("\n")[2]
            is_guarded = bool(_GUARDS.search(f"{title} {row[0]}") or _BAN.search(title))
        edges += row.span() if is_guarded or _GUARDS.search(row[0]) else ()
        end = row.end()
    return edges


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
