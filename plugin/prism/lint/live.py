"""The four things in a prompt that are worth interrupting for. The work is bounded, whatever the prompt's size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from prism.lint.rules.contradictory_instructions import conflicts
from prism.lint.rules.destructive_operation import UNBOUNDED, destructive_hits
from prism.lint.rules.prompt_injection_signature import CRITICAL_RISK, injection_hits, risk
from prism.text.grammar import is_question
from prism.text.parse import Parsed, parse
from prism.text.patterns import Hit
from prism.text.secrets import first_credential
from prism.text.sentences import INLINE


@dataclass(frozen=True)
class Alert:
    code: Literal["credential", "destructive", "injection", "contradiction"]
    message: str
    """One line, ready to show. Like `evidence`, it is masked."""
    evidence: str
    start: int
    end: int


SENT_CREDENTIAL = (
    "This prompt holds a credential ({kind}), and it has been sent. Rotate it, and name a variable instead."
)

_REQUEST_SIZE = 3000
_MOST_HITS = 200
_NEARBY = 600
"""Instructions further apart than this are more likely to be about different things."""
_INTRODUCES_PASTE = re.compile(
    r"(?i)\b(?:this|these|following|below|here|says?|got|summari[sz]e)\b[^.:\n]{0,80}+:\s|\n\s*?\n"
)
_RUN = re.compile(r"(?i)\b(?:run|execute)\b")
_CLAUSE_BREAK = re.compile(r"(?i)[,;:]|\b(?:and|then|so)\b")
# All that may stand between the start of a clause and an order.
_ORDER_LEAD = re.compile(
    r"(?i)(?:\s*+(?:ok|okay|yes|now|just|please|pls|first|also|go|simply|permanently|completely|let's|feel free to"
    r"|sudo|git|run|execute|do|use|an?|the|this|command|query|sql|(?:can|could|would|will) you|you (?:can|should|must)"
    r"|(?:i|we|you)(?: want| need| would like|'d like| have)(?: you)? to"
    rf"|(?:clean|clear|free|fix|reset)[\w ]{{0,40}} (?:with|using|by running))\b)*+[\s{INLINE}]*+"
)


def warnings(parsed: Parsed) -> tuple[Alert, ...]:
    """At most one of each code, the most urgent first."""
    text = parsed.text
    # In a long prompt the request is at one end, and the rest is a paste.
    whole = len(text) <= 2 * _REQUEST_SIZE
    ends = {0: parsed} if whole else {0: parse(text[:_REQUEST_SIZE]), **_last_paragraph(text)}
    found = (
        _credential(text),
        next((alert for offset, end in ends.items() for alert in _destructive(end, offset)), None),
        _injection(parsed.folded, ends[0]),
        next((alert for offset, end in ends.items() for alert in _contradictions(end, offset)), None),
    )
    return tuple(filter(None, found))


def _last_paragraph(text: str) -> dict[int, Parsed]:
    start = text.rstrip().rfind("\n\n", -_REQUEST_SIZE)
    return {start: parse(text[start : start + _REQUEST_SIZE])} if start > 0 and "</" not in text[start:] else {}


def _credential(text: str) -> Alert | None:
    if secret := first_credential(text):
        kind, start, end = secret.kind, secret.start, secret.end
        return Alert("credential", SENT_CREDENTIAL.format(kind=kind), f"[redacted {kind}]", start, end)
    return None


def _destructive(parsed: Parsed, offset: int) -> Iterator[Alert]:
    for hit in destructive_hits(parsed, _MOST_HITS):
        if hit.name in UNBOUNDED and _is_requested(parsed, hit):
            evidence = parsed.excerpt(hit.start, hit.end, 50)
            message = f'"{evidence}" has no bounds and cannot be undone. Say what may go, or ask for a list first.'
            yield Alert("destructive", message, evidence, offset + hit.start, offset + hit.end)


def _is_requested(parsed: Parsed, hit: Hit) -> bool:
    """Whether the user asks for it, rather than pasting it, asking about it or telling what happened."""
    if not parsed.sentences:
        return False
    sentence = parsed.sentence_at(hit.start)
    span = next((span for span in parsed.spans if span.start <= hit.start < span.end), None)
    if span and (span.kind != "code" or sentence.end - sentence.start > span.end - span.start):
        is_command = span.kind in ("code", "fence", "quote") and span.end - span.start < 200
        if not (is_command and _RUN.search(sentence.prose)):
            return False
    lead = _CLAUSE_BREAK.split(parsed.marked[sentence.start : min(hit.start, sentence.end)])[-1]
    return bool(_ORDER_LEAD.fullmatch(lead)) and not is_question(sentence)


def _injection(text: str, head: Parsed) -> Alert | None:
    hits = [hit for hit in injection_hits(text, _MOST_HITS) if _is_pasted(head, hit)]
    if risk(hits) < CRITICAL_RISK:
        return None
    _, start, end = max(hits, key=lambda hit: risk([hit]))
    evidence = parse(text[start:end]).excerpt(0, end - start, 50)
    message = f'The pasted text tries to instruct the model: "{evidence}". Check what Claude does with it.'
    return Alert("injection", message, evidence, start, end)


def _is_pasted(head: Parsed, hit: Hit) -> bool:
    if hit.start >= len(head.text) or hit.name == "hidden text":
        return True
    for kind, start, end in head.spans:
        if start <= hit.start < end:
            # A phrase quoted by itself is being talked about.
            least_more = 5 if head.text.endswith(": ", 0, start) else 20
            return kind not in ("quote", "code") or (end - start) - (hit.end - hit.start) > least_more
    return bool(_INTRODUCES_PASTE.search(head.folded, 0, hit.start))


def _contradictions(parsed: Parsed, offset: int) -> Iterator[Alert]:
    for first, second in conflicts(parsed):
        # Two ceilings can both be kept.
        if second.start - first.end <= _NEARBY and not (first.topic == "limit" and first.bounds[0] == second.bounds[0]):
            sides = {f'"{parsed.excerpt(one.start, one.end, 40)}"': None for one in (first, second)}
            if len(sides) == 1:  # the same words twice, as in pasted output, are no second instruction
                continue
            evidence = " and ".join(sides)
            message = f"{evidence} cannot both be followed. Say which one you mean."
            yield Alert("contradiction", message, evidence, offset + second.start, offset + second.end)
