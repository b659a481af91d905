"""The few spots of a text that deserve a closer look, found in one linear pass."""

import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import re2

from prism.text.patterns import encoded
from prism.text.secrets.effort import LOOKS, Effort

_END = 1024
_FIRST_WORD = re.compile(rb"[\w.-]+|.[\x80-\xbf]*")


class Triggers:
    """An RE2 pattern, case ignored. It builds no groups, which makes a spot several times cheaper than a `Hit`."""

    def __init__(self, source: str) -> None:
        self._source = source

    def starts(self, text: str, effort: Effort) -> Iterator[int]:
        """Where the matches start. If the effort runs out, then those at the end, where a request follows a paste."""
        for count, start in enumerate(self._starts(text)):
            if not effort.allows(count):
                offset = max(start, len(text) - _END)
                yield from (offset + each for each in deque(self._starts(text[offset:]), LOOKS // 2))
                return
            yield start

    def _starts(self, text: str) -> Iterator[int]:
        data = encoded(text)
        byte = character = resume = 0
        while found := self._pattern.search(data, resume):
            start = found.start()
            character += len(data[byte:start].decode())
            byte = start
            yield character
            # The rest of a match is context, and may hold the next one.
            first = _FIRST_WORD.match(data, start)
            resume = first.end() if first else found.end()

    @cached_property
    def _pattern(self) -> Any:
        options = re2.Options()
        options.case_sensitive = False
        options.never_capture = True
        options.log_errors = False
        options.max_mem = 32 << 20
        return re2.compile(self._source.encode(), options)
