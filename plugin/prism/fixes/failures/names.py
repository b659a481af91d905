"""What a line may quote. It is read in every session, so a stranger's text in it would be obeyed."""

import re
from collections.abc import Sequence

from prism.text.secrets import find_secrets

_WORD = re.compile(r"(?:[\w.~/=:+,-]|@(?=\w)|\$(?:HOME|PATH|PWD)\b){1,60}", re.ASCII)
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_MOST_WORDS = 7
_LONGEST = 80
# A longer name could spell out a sentence.
_MOST_PARTS = 4


def checked(words: Sequence[str]) -> str:
    """The words as they may stand in a line's code span. Empty unless they are a few short, plain names."""
    text = " ".join(words)
    if not 0 < len(words) <= _MOST_WORDS or len(text) > _LONGEST or not all(map(_WORD.fullmatch, words)):
        return ""
    pieces = (piece for word in words for piece in (word.split("/") if word.count("/") < 7 else [word]))
    if any(len(parts(piece)) > _MOST_PARTS for piece in pieces) or "://" in text or find_secrets(text):
        return ""
    return text


def parts(name: str) -> list[str]:
    """The words in a name such as `build:typeDefs`."""
    return [part.lower() for part in _PARTS.findall(name)]
