"""Protected spans: the parts of a prompt that are not its author's prose.

One pass from left to right. Every pattern is possessive or bounded, and an opener that found no closer is not tried
again, so hostile text costs linear time.
"""

import re
from collections import defaultdict
from functools import cached_property
from typing import Literal, NamedTuple, cast

from prism.text.machine_lines import MACHINE_LINE

SpanKind = Literal[
    "front_matter", "fence", "tag", "triple_quote", "comment", "paste", "code", "quote", "url", "variable"
]
"""A `paste` is unfenced code, log, table or block quotation. `code` is inline code."""


class Span(NamedTuple):
    kind: SpanKind
    start: int
    end: int


_LOOK_ALIKES = {"“”„‟": '"', "‘’‚‛": "'", "\u00a0\u202f\u2007\ufeff": " "}

_FRONT_MATTER = re.compile(
    r" ?(---|\+\+\+)[ \t\r]*+\n(?:#.*+\n|[ \t\r]*+\n)*+[\w\"-]++ ?[:=](?s:.*?)\n\1[ \t\r]*+(?:\n|\Z)"
)
_TAG = r"<(?P<slash>/?)(?P<name>[A-Za-z_][\w:.-]{0,80}+)(?:\s[^<>]{0,1000}+)?>"
_TAGS = re.compile(_TAG)
_OPENERS = re.compile(
    rf"""
    (?P<paste>^{MACHINE_LINE}(?:\n{MACHINE_LINE})*+)
    |(?=[`~"'<«「{{$:w])(?:
        (?P<fence>`{{3,}}+|(?<![^\s])~{{3,}}+(?=[\w \t\r]{{0,30}}+$))
        |(?P<triple_quote>\"\"\"|\'\'\')
        |(?P<comment><!--)
        |(?P<tag>{_TAG})
        |(?P<code>``(?:[^`\n]|`(?!`))++``|`[^`\n]++`)
        |(?P<quote>
            (?<![A-Za-z0-9])"(?:[^"`\n]|`(?!``)|\n(?![ \t\r]*+\n))++"
            |(?<![\w'])'(?=\S)(?:[^'\n]|(?<=\w)'(?=\w)){{1,300}}+'(?!\w)
            |«[^«»\n]++»|「[^「」\n]++」)
        |(?P<url>(?:(?<=[A-Za-z0-9])://|\bwww\.)[^\s<>"`]++)
        |(?P<variable>\{{\{{\{{?[^{{}}\n]{{1,200}}+\}}\}}\}}?|\$\{{[^{{}}\n]{{1,200}}+\}}|\{{%[^%\n]{{1,200}}+%\}}|\{{\w{{1,60}}+\}})
    )""",
    re.MULTILINE | re.VERBOSE,
)
_FENCE_CLOSERS = {
    mark: re.compile(rf"(?<!{mark})({mark}{{3,}}+)(?=[ \t\r]*+$)|^[ \t]*+({mark}{{3,}}+)(?=[ .,])", re.MULTILINE)
    for mark in "`~"
}
_REST_OF_LINE = re.compile(r"(?:[^`\n]|`{1,2}+(?!`))*+(`{3,}+)")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+]*+$")


def fold(text: str) -> str:
    """Curly quotes made straight and fixed spaces plain. Every offset stays what it was."""
    if not text.isascii():
        for characters, plain in _LOOK_ALIKES.items():
            for character in characters:
                text = text.replace(character, plain)
    return text


def front_matter_end(text: str) -> int:
    """Where the YAML or TOML block that opens a file ends, or 0."""
    found = _FRONT_MATTER.match(text)
    return found.end() if found else 0


def find_spans(text: str) -> tuple[Span, ...]:
    """The outermost protected spans, in order."""
    return _Scanner(fold(text)).spans()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed: set[str] = set()

    def spans(self) -> tuple[Span, ...]:
        position = front_matter_end(self._text)
        spans = [Span("front_matter", 0, position)] if position else []
        while opener := _OPENERS.search(self._text, position):
            span = self._span(opener, spans[-1].end if spans else 0)
            if span:
                spans.append(span)
            position = span.end if span else opener.start() + 1 if opener["tag"] else opener.end()
        return tuple(spans)

    def _span(self, opener: re.Match[str], floor: int) -> Span | None:
        kind = cast(SpanKind, opener.lastgroup)
        start = opener.start()
        end: int | None = opener.end()
        match kind:
            case "fence":
                end = self._fence_end(opener)
            case "tag":
                end = self._tag_ends.get(start)
            case "triple_quote":
                end = self._end_of(opener[0], opener.end())
            case "comment":
                end = self._end_of("-->", opener.end())
            case "url":
                scheme = _SCHEME.search(self._text, max(floor, start - 24), start) if opener[0][0] == ":" else None
                end = start + len(opener[0].rstrip(".,;:!?)]'*"))
                start = scheme.start() if scheme else start
        return Span(kind, start, end) if end else None

    def _end_of(self, closer: str, position: int) -> int | None:
        if closer not in self._unclosed and (found := self._text.find(closer, position)) >= 0:
            return found + len(closer)
        self._unclosed.add(closer)
        return None

    def _fence_end(self, opener: re.Match[str]) -> int | None:
        text, mark = self._text, opener[0]
        if mark[0] == "`" and (same_line := _REST_OF_LINE.match(text, opener.end())):
            return same_line.end()
        before = text[max(0, opener.start() - 40) : opener.start()].rpartition("\n")[2]
        opens_line = not before.strip(" \t>-*")
        if opens_line or "fence" not in self._unclosed:
            for closer in _FENCE_CLOSERS[mark[0]].finditer(text, opener.end()):
                if len(closer[1] or closer[2]) >= len(mark):
                    return closer.end()
        self._unclosed.add("fence")
        # As in Markdown, a fence that opens a line and is never closed takes the rest.
        return len(text) if opens_line else None

    @cached_property
    def _tag_ends(self) -> dict[int, int]:
        """Where each element that is closed ends, by where it starts."""
        opened: dict[str, list[int]] = defaultdict(list)
        ends = {}
        for tag in _TAGS.finditer(self._text):
            if not tag["slash"]:
                if not tag[0].endswith("/>"):
                    opened[tag["name"]].append(tag.start())
            elif opened[tag["name"]]:
                ends[opened[tag["name"]].pop()] = tag.end()
        return ends
