"""Words reduced so that texts can be compared and searched: the one tokenizer and the one stemmer."""

import re
import threading
from collections.abc import Set
from functools import lru_cache

import Stemmer

from prism.text.language import FUNCTION_WORDS, HAN, HANGUL, KANA

_UNSPACED = HAN + KANA + HANGUL
_LETTER = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(rf"([{_UNSPACED}]++)|({_LETTER}++(?:'{_LETTER}++|[+#]++(?!\w))?)")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_stemmers = threading.local()  # a Snowball stemmer keeps state, so each thread needs its own


def tokenize(text: str, *, split_names: bool = False) -> list[str]:
    """Words in lower case. A script written without spaces gives its pairs of neighbouring characters.

    Paths and `snake_case` always fall into their parts, and `camelCase` does with `split_names`.
    """
    text = _HUMP.sub(" ", text) if split_names else text
    tokens: list[str] = []
    for run, word in _TOKEN.findall(text.lower().replace("’", "'")):
        tokens += [word] if word else [run[at : at + 2] for at in range(max(1, len(run) - 1))]
    return tokens


@lru_cache(maxsize=8192)
def stem(word: str, language: str | None = "en") -> str:
    """The Snowball stem of a word in lower case. It is the word itself in a language that has no stemmer."""
    if language not in FUNCTION_WORDS:
        return word
    if language not in vars(_stemmers):
        vars(_stemmers)[language] = Stemmer.Stemmer(language, 0)
    stemmed: str = vars(_stemmers)[language].stemWord(word)
    return stemmed


def likeness(one: Set[str], other: Set[str]) -> float:
    """The share of their members that both sets have."""
    return len(one & other) / len(one | other) if one or other else 0.0
