"""The one parse that the coach, the rules, the frameworks and the optimizer share."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prism.text.patterns import Hit, Patterns
from prism.text.secrets import Secret, find_secrets, mask
from prism.text.sentences import INLINE, Sentence, find_sentences, find_words
from prism.text.spans import Span, find_spans, fold

# What these tags hold is the author's own instructions, so it is read as prose, though never rewritten.
_DIRECTIVE_TAG = re.compile(
    r"<(?:system|prompt|system[-_]prompt|role|persona|task|goals?|objective|instructions?|rules|guidelines|constraints"
    r"|requirements|steps|format|formatting|output[-_]format|tone|style|audience|important)(?:\s[^<>]*+)?>",
    re.IGNORECASE,
)
_DEEPEST_DIRECTIVE = 3
_IN_A_NAME = re.compile(r"(?<=[/\\@$])\w|(?<=\w[.-])\w|(?<=--)\w")
_NAME_GOES_ON = re.compile(r"(?<=\w)(?:[.-]\w|[/\\(=])")
_INLINE_KINDS = ("code", "quote", "url", "variable")


@dataclass(frozen=True)
class Parsed:
    """Each part is worked out when it is first asked for. All offsets are into `text`."""

    text: str

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        """The outermost protected spans."""
        return find_spans(self.text)

    @cached_property
    def folded(self) -> str:
        """The whole text, with straight quotes and plain spaces."""
        return fold(self.text)

    @cached_property
    def marked(self) -> str:
        """`folded`, with a span inside a sentence overwritten by `INLINE`, and a block by line breaks."""
        return self._overwritten(INLINE, "\n")

    @cached_property
    def prose(self) -> str:
        """`marked`, with spaces for `INLINE`."""
        return self.marked.replace(INLINE, " ")

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return find_sentences(self.text, self.marked)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words of the prose, in lower case."""
        return find_words(self.marked)

    @cached_property
    def secrets(self) -> list[Secret]:
        return find_secrets(self.text)

    def hits(self, patterns: Patterns, limit: int | None = None) -> list[Hit]:
        """Hits in the prose that are not part of a path or a name. To a pattern, each sentence is one line."""
        text = self._sentence_lines
        return [
            hit
            for hit in patterns.find(text, limit)
            if not (_IN_A_NAME.match(text, hit.start) or _NAME_GOES_ON.match(text, hit.end))
        ]

    def sentence_number(self, offset: int) -> int:
        """The index of the sentence that holds `offset`, else of the one before it, else 0."""
        return max(0, bisect_right(self._sentence_starts, offset) - 1)

    def sentence_at(self, offset: int) -> Sentence:
        return self.sentences[self.sentence_number(offset)]

    def excerpt(self, start: int, end: int, size: int = 100) -> str:
        """A stretch of the text fit to show: secrets masked, on one line, and at most `size` characters."""
        stop = min(end, start + 2 * size)
        first = bisect_right(self.secrets, start, key=lambda secret: secret.end)
        last = bisect_right(self.secrets, stop, key=lambda secret: secret.start)
        shown = " ".join(mask(self.folded, self.secrets[first:last], start, stop).split())
        return shown if len(shown) <= size and stop == end else shown[: size - 1] + "…"

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_start(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    @cached_property
    def _sentence_lines(self) -> str:
        pieces: list[str] = []
        position = 0
        for sentence in self.sentences:
            pieces += "\n" * (sentence.start - position), sentence.prose.replace("\n", " ").replace("\r", " ")
            position = sentence.end
        return "".join(pieces)

    def _overwritten(self, inline: str, block: str) -> str:
        pieces: list[str] = []
        text, position = self.folded, 0
        for kind, start, end in _not_prose(text, self.spans, _DEEPEST_DIRECTIVE):
            in_sentence = kind in _INLINE_KINDS or (kind not in ("paste", "comment") and "\n" not in text[start:end])
            pieces += text[position:start], (inline if in_sentence else block) * (end - start)
            position = end
        return "".join(pieces) + text[position:]


def parse(text: str) -> Parsed:
    return Parsed(text)


def abridge(text: str, size: int = 8192) -> str:
    """About `size` characters of whole lines from the two ends of a text, where a request around a huge paste is."""
    if len(text) <= size:
        return text
    head, tail = text[: size // 2], text[-size // 2 :]
    head, tail = head.rpartition("\n")[0] or head, tail.partition("\n")[2] or tail
    # A fence that the cut leaves open would swallow the tail.
    fence = "```\n" if (head.count("```") + tail.count("```")) % 2 else ""
    return f"{head}\n{fence}{tail}"


def _not_prose(text: str, spans: tuple[Span, ...], depth: int) -> Iterator[Span]:
    for span in spans:
        opener = _DIRECTIVE_TAG.match(text, span.start) if span.kind == "tag" and depth else None
        if not opener:
            yield span
            continue
        start, end = opener.end(), text.rindex("<", span.start, span.end)
        inside = text[start:end]
        yield Span("comment", span.start, start)
        for inner in _not_prose(inside, find_spans(inside), depth - 1):
            yield Span(inner.kind, start + inner.start, start + inner.end)
        yield Span("comment", end, span.end)
