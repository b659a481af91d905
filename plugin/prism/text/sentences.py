"""Prose cut into sentences and words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

INLINE = "\x1a"
"""Stands for each character of a protected span that is part of a sentence."""

Form = Literal["text", "item", "heading"]


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    """As written, without its list marker or heading marks."""
    prose: str
    """The same stretch of `Parsed.marked`."""
    words: tuple[str, ...]
    form: Form


_WORD = re.compile(r"[^\W_]++(?:['-][^\W_]++)*+")
_LINE = re.compile(r"(?:(?P<heading>#{1,6}+[ \t]++)|(?P<item>(?:[-*+•]|\d{1,3}[.)])[ \t]++(?:\[[ xX]\] )?)|(?=\S)).*+")
_END = re.compile(r"(?<![.!?])[.!?]++[)\]*_]{0,3}+(?=\s)|[。！？]++")
_ABBREVIATION = re.compile(
    r"(?i)(?<![\w.])(?:e\.g|i\.e|vs|cf|mrs?|(?-i:Ms|St|Mt)|dr|prof|approx|incl|excl|esp|fig|u\.s|step \d+)\.$"
)
# These may end a sentence too, so what follows decides.
_GOES_ON = re.compile(
    r"(?:(?i:\b(?:etc|inc|ltd|corp|co|dept|jr|sr|yrs?|hrs?|et al|[a-z]\.[a-z]))|\.)\.\s++[a-z(]"
    r"|\b(?:No|(?i:vol|ch|sec|pp?))\.\s++\d|\b[A-Z]\. [A-Z]\.(?: [A-Z])?"
)
_WRAPPED_LINE = 60


def find_words(prose: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(prose.lower()))


def find_sentences(text: str, marked: str) -> tuple[Sentence, ...]:
    sentences = []
    for form, first, last in _passages(marked):
        for start, end in [(first, last)] if form == "heading" else _cut(marked, first, last):
            prose = marked[start:end].lstrip()
            start = end - len(prose)
            words = find_words(prose)
            if words or INLINE in prose:
                sentences.append(Sentence(start, end, text[start:end], prose, words, form))
    return tuple(sentences)


def _passages(marked: str) -> list[tuple[Form, int, int]]:
    """Lines, with those that an editor wrapped joined again."""
    passages: list[tuple[Form, int, int]] = []
    may_wrap, previous_end = False, 0
    for line in _LINE.finditer(marked):
        form: Form = "heading" if line["heading"] else "item" if line["item"] else "text"
        start, end = line.start() + len(line["heading"] or line["item"] or ""), line.start() + len(line[0].rstrip())
        continues = may_wrap and form == "text" and not marked[start].isupper()
        if continues and marked.count("\n", previous_end, start) == 1:
            passages[-1] = (*passages[-1][:2], end)
        elif start < end:
            passages.append((form, start, end))
        may_wrap = form != "heading" and start < end and end - line.start() >= _WRAPPED_LINE and marked[end - 1] != ":"
        previous_end = end
    return passages


def _cut(marked: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _END.finditer(marked, start, end):
        at = stop.end()
        near = max(start, at - 9)
        goes_on = any(one.start() < at < one.end() for one in _GOES_ON.finditer(marked, near, min(end, at + 9)))
        if not (goes_on or _ABBREVIATION.search(marked, near, at)):
            yield start, at
            start = at
    if start < end:
        yield start, end
