"""The client's setting `claudeMdExcludes`, which it matches against whole paths with picomatch."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

_BARE_GROUP = re.compile(r"(?<![\\@!*+?])\(")
_FIXED_START = re.compile(r"/[^*?{\[]*+")
_MATCH_SECONDS = 1


class Excludes:
    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = {form for pattern in patterns if pattern for form in _forms(pattern)}

    def cover(self, file: Path) -> bool:
        """By its own path, or that of the file which it links to."""
        paths = {str(file), os.path.realpath(file)} if self._patterns else ()
        return any(self._matches(pattern, path) for pattern in list(self._patterns) for path in paths)

    def _matches(self, pattern: str, path: str) -> bool:
        # `re` has no time limit, and the pattern may be a stranger's.
        import regex

        negated = pattern.startswith("!") and not pattern.startswith("!(")
        try:
            found = (regex.match(one, path, timeout=_MATCH_SECONDS) for one in _translated(pattern[negated:]))
            return path == pattern or any(found) != negated
        except (TimeoutError, ValueError, RecursionError, regex.error):
            self._patterns.discard(pattern)
            return False


def _forms(pattern: str) -> Iterator[str]:
    """An absolute one is also tried with links followed, up to the folder above its fixed part."""
    yield pattern
    if (fixed := _FIXED_START.match(pattern)) and "\0" not in pattern:
        above = str(Path(fixed[0]).parent).rstrip("/")
        yield os.path.realpath(f"{above}/").rstrip("/") + pattern.removeprefix(above)


@lru_cache(maxsize=256)
def _translated(pattern: str) -> list[str]:
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    # Unlike a shell, picomatch takes `(a|b)` for a choice, `[!a]` for no negation, and `[id]` for that name too.
    plain = _BARE_GROUP.sub("@(", pattern.removeprefix("./")).replace("[!", r"[\!")
    spellings = [plain, plain.replace("[", r"\["), *([plain.removesuffix("/**")] if plain.endswith("/**") else [])]
    try:
        return glob.translate(spellings, flags=glob.GLOBSTAR | glob.DOTGLOB | glob.BRACE | glob.EXTGLOB | glob.CASE)[0]
    except PatternLimitException as error:
        raise ValueError from error
