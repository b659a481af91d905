"""Sentences said twice.

A sentence may be meant twice: under another heading or lead-in, after another block or condition, as another
numbered step, or in material. Those stay.
"""

import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rules.duplicate_instruction import may_repeat
from prism.optimize.edits import Change, Edit, apply, is_protected
from prism.optimize.material import own_sentences
from prism.text.parse import Parsed
from prism.text.sentences import Sentence

_BULLET = re.compile(r"(?:[-*+•][ \t]++)?")
_NUMBERED_OR_NESTED = re.compile(r"[ \t]|\d{1,3}[.)]|[-*+•] \[")
_SPACES = re.compile(r"[ \t]*+")
_NEW_CASE = re.compile(r"(?i)(?:for|if|when|otherwise|then|next|after|afterwards|finally)\b")
_ABOUT_THE_LAST = re.compile(r"(?i)\w++ (?:me )?(?:why|how|that|again)\W*+$")


def remove_duplicates(parsed: Parsed) -> tuple[Parsed, list[Change]]:
    result, made = apply(parsed, (removal(parsed, sentence) for sentence in _repeats(parsed)), repeats=True)
    return result, [
        Change("duplicate", "Removed a repeated sentence", parsed.excerpt(start, end)) for start, end, _ in made
    ]


def removal(parsed: Parsed, sentence: Sentence) -> Edit:
    """The edit that takes a sentence out, and its line with it if it has one to itself."""
    text, end = parsed.text, sentence.end
    line_start = parsed.line_start(sentence.start)
    spaces = _SPACES.match(text, end)
    end = spaces.end() if spaces else end
    if text[end : end + 1] in ("\n", "") and _BULLET.fullmatch(text, line_start, sentence.start):
        return Edit(line_start, min(end + 1, len(text))) if end < len(text) else Edit(max(0, line_start - 1), end)
    return Edit(sentence.start, end)


def _repeats(parsed: Parsed) -> Iterator[Sentence]:
    reading = Reading(parsed)
    seen: set[str] = set()
    previous_end = 0
    for sentence in own_sentences(parsed):
        if is_protected(parsed, previous_end, sentence.start):
            seen.clear()
        previous_end = sentence.end
        if _NEW_CASE.match(sentence.prose) and reading.wording(sentence) not in seen:
            seen.clear()
        if may_repeat(sentence) or _ABOUT_THE_LAST.match(sentence.prose):
            if sentence.form == "heading" or ":" in sentence.prose:
                seen.clear()
        elif (wording := reading.wording(sentence)) not in seen:
            seen.add(wording)
        elif not _NUMBERED_OR_NESTED.match(parsed.text, parsed.line_start(sentence.start)):
            yield sentence
