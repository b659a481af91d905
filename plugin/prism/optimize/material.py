"""Text that is to be worked on, not obeyed, though nothing encloses it: the letter after "Translate this:"."""

import re
from collections.abc import Iterator

from prism.optimize.edits import is_protected
from prism.text.parse import Parsed
from prism.text.sentences import INLINE, Sentence

_WORK_ON = r"translate|proofread|rewrite|rephrase|classify|summari[sz]e|reply to|respond to|correct|edit|repeat|grammar"
_PIECE = r"text|e-?mail|message|letter|input|example|template|option|choice|label|phrase|lyric|dialogue|transcript"
INTRODUCTION = re.compile(
    rf"(?i)(?:\b(?:{_WORK_ON})\b[^:]{{0,60}}+|\b(?:(?:{_PIECE})s?|says?|with|verbatim|exactly)\**):(?!//)"
)
_LEFT_OPEN = re.compile(r"(?i)\b(?:with|says?)$|\b(?:following|next) line\.?$")
_POINTERS = frozenset(("below", "following", "this"))
_POINTS_ON = re.compile(rf"(?i)\b(?:{_WORK_ON})\b.{{0,60}}?\b(?:below|following|this (?:{_PIECE}))\b")
_HEADINGS = frozenset(("input", "example", "examples", "template"))
# A line of a dialogue or of a worked example. The labels left out head the author's own words.
_LABELLED = re.compile(
    r"(?i)[*_]{0,2}+(?!(?:task|goal|objective|context|background|role|note|important|warning|instruction|requirement"
    r"|constraint|rule|tone|style|audience|format|output format|step|request)s?\b)"
    r"\w{1,30}+(?: \w{1,30}+)?[*_]{0,2}+:[*_]{0,2}+ "
)


def material_start(parsed: Parsed, sentence: Sentence) -> int | None:
    """Where the material that a sentence announces begins. None if it announces none, or encloses it."""
    if sentence.form == "heading":
        return None if _HEADINGS.isdisjoint(sentence.words) else sentence.end
    if (":" in sentence.prose and INTRODUCTION.search(sentence.prose)) or _LEFT_OPEN.search(sentence.prose[-20:]):
        return sentence.end
    if not _POINTERS.isdisjoint(sentence.words) and _POINTS_ON.search(sentence.prose) and INLINE not in sentence.prose:
        start = parsed.text.find("\n\n", sentence.end, sentence.end + 1000)
        return start if start >= 0 and not is_protected(parsed, start, len(parsed.text)) else None
    return None


def is_labelled(parsed: Parsed, sentence: Sentence) -> bool:
    """Whether the sentence's line opens like "Customer: "."""
    return bool(_LABELLED.match(parsed.marked, parsed.line_start(sentence.start)))


def own_sentences(parsed: Parsed) -> Iterator[Sentence]:
    """The sentences that are the author's own. There is no telling where material ends, short of a heading."""
    start: int | None = None
    previous_end = 0
    for sentence in parsed.sentences:
        was_enclosed = start == previous_end and is_protected(parsed, previous_end, sentence.start)
        if sentence.form == "heading" or was_enclosed:
            start = None
        previous_end = sentence.end
        if start is None or sentence.start < start:
            if not is_labelled(parsed, sentence):
                yield sentence
            if not sentence.prose.rstrip(".").endswith(INLINE):
                start = material_start(parsed, sentence) or start
