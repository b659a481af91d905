r"""Tables of named patterns, matched by RE2 in linear time.

RE2 has no look-around, and its `\b`, `\w` and `\s` are ASCII only. In place of look-around, a pattern may hold one
group `(?P<hit>...)`: the hit is then that group rather than the whole match.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import re2


class Hit(NamedTuple):
    name: str
    start: int
    end: int


class Patterns:
    """Case is ignored, except inside `(?-i:...)`. A table is compiled when it is first used."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._names = tuple(table)
        self._sources = tuple(table.values())

    def matching(self, text: str) -> frozenset[str]:
        """The names of the patterns that match anywhere. The cheapest question to ask."""
        return frozenset(self._names[index] for index in self._filter.Match(encoded(text)) or ())

    def find(self, text: str, limit: int | None = None) -> list[Hit]:
        """Each pattern's hits (its first `limit`), in order of position. Hits of different patterns may overlap."""
        data = encoded(text)
        hits = [
            self._hit(index, found)
            for index in sorted(self._filter.Match(data, potential=True) or ())
            for found in islice(self._each[index].finditer(data), limit)
        ]
        return _in_characters(sorted(hits, key=lambda hit: hit.start), text, data)

    def scan(self, text: str, limit: int | None = None) -> Iterator[Hit]:
        """The first `limit` hits that do not overlap, the earlier pattern winning a tie.

        It reads the text once however many patterns there are, which suits a megabyte with few hits. Bound any
        repetition that could run across other hits and then fail: it would be read again after each of them.
        """
        data, byte, character = encoded(text), 0, 0
        for name, start, end in islice(self._scan(data), limit):
            first = character + len(data[byte:start].decode())
            byte, character = end, first + len(data[start:end].decode())
            yield Hit(name, first, character)

    def _scan(self, data: bytes) -> Iterator[Hit]:
        for whole in self._union.finditer(data):
            start, end = whole.span()
            for index in sorted(self._filter.Match(data[start:end], potential=True) or ()):
                if found := self._each[index].fullmatch(data, start, end):
                    yield self._hit(index, found)
                    break

    def _hit(self, index: int, found: Any) -> Hit:
        return Hit(self._names[index], *found.span(self._groups[index]))

    @cached_property
    def _filter(self) -> Any:
        patterns = re2.Filter()
        for source in self._sources:
            patterns.Add(source, _options(capture="(?P<hit>" in source))
        patterns.Compile()
        return patterns

    @cached_property
    def _each(self) -> list[Any]:
        return [self._filter.re(index) for index in range(len(self._sources))]

    @cached_property
    def _groups(self) -> list[int]:
        return [pattern.groupindex.get("hit", 0) for pattern in self._each]

    @cached_property
    def _union(self) -> Any:
        union = "|".join(f"(?:{source.replace('(?P<hit>', '(?:')})" for source in self._sources)
        return re2.compile(union, _options(capture=False))


def any_of(phrases: str | Iterable[str]) -> str:
    """A group that matches any of the patterns: those of an iterable, or those of a string, split at white space."""
    return f"(?:{'|'.join(phrases.split() if isinstance(phrases, str) else phrases)})"


def _options(*, capture: bool) -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.never_capture = not capture
    options.log_errors = False
    return options


@lru_cache(maxsize=1)  # one long text goes through several tables
def encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # a lone surrogate becomes one question mark, so offsets hold


def _in_characters(hits: list[Hit], text: str, data: bytes) -> list[Hit]:
    if len(data) == len(text):
        return hits
    offsets, previous = {0: 0}, 0
    for offset in sorted({offset for hit in hits for offset in hit[1:]}):
        offsets[offset] = offsets[previous] + len(data[previous:offset].decode())
        previous = offset
    return [Hit(name, offsets[start], offsets[end]) for name, start, end in hits]
