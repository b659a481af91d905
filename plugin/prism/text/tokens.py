"""Token counts, each labelled with how far it can be trusted. Nothing here waits for a network.

Run as a program, this module is the short-lived process behind `count_tokens_apart`.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from prism.text.prices import plain_model
from prism.text.vocabulary import is_present, vocabulary_folder

if TYPE_CHECKING:
    from tiktoken import Encoding

Accuracy = Literal["exact", "approximate", "heuristic"]


@dataclass(frozen=True)
class TokenCount:
    count: int
    accuracy: Accuracy


_OPENAI = re.compile(r"(?:ft:)?(?:gpt-|chatgpt-|codex-|o\d|text-embedding-)")
_OLDER_OPENAI = re.compile(r"(?:ft:)?(?:gpt-4(?![o.])|gpt-3\.?5|text-embedding-)")

# tiktoken panics on a megabyte of spaces, and is slow on one endless word.
_LONGEST_RUN = 4000
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN},}}+|(?<!\s)\s{{{_LONGEST_RUN},}}+")

_loaded: dict[str, "Encoding"] = {}


def estimate_tokens(text: str) -> int:
    return -(-len(text) // 4)


def count_tokens(text: str, model: str | None) -> TokenCount:
    """Counts with the model's vocabulary, which then stays loaded. With no model or no vocabulary, estimates."""
    if model is None or (encoding := _encoding(_vocabulary_of(model))) is None:
        return TokenCount(estimate_tokens(text), "heuristic")
    cuts = [cut for run in _LONG_RUN.finditer(text) for cut in range(*run.span(), _LONGEST_RUN)]
    count = sum(len(encoding.encode_ordinary(text[start:end])) for start, end in pairwise([0, *cuts, len(text)]))
    return TokenCount(count, "exact" if _OPENAI.match(plain_model(model)) and not cuts else "approximate")


def count_tokens_apart(texts: Sequence[str], model: str, seconds: float = 4) -> list[TokenCount]:
    """As `count_tokens`, in a child process, for a caller that must not keep 83 MB of vocabulary. Takes about 0.4 s."""
    if is_present(_vocabulary_of(model), vocabulary_folder()):
        command = [sys.executable, "-P", "-m", __name__, model]
        try:
            child = subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True, timeout=seconds)
            return [TokenCount(*count) for count in json.loads(child.stdout)]
        except (OSError, ValueError, subprocess.TimeoutExpired):
            pass
    return [count_tokens(text, None) for text in texts]


def _vocabulary_of(model: str) -> str:
    return "cl100k_base" if _OLDER_OPENAI.match(plain_model(model)) else "o200k_base"


def _encoding(name: str) -> "Encoding | None":
    if name not in _loaded and is_present(name, folder := vocabulary_folder()):
        import tiktoken

        users_folder = os.environ.get("TIKTOKEN_CACHE_DIR", "")
        os.environ["TIKTOKEN_CACHE_DIR"] = str(folder)  # the only way to tell tiktoken where to look
        try:
            _loaded[name] = tiktoken.get_encoding(name)
        finally:
            if not users_folder:
                del os.environ["TIKTOKEN_CACHE_DIR"]
    return _loaded.get(name)


if __name__ == "__main__":
    _counts = [count_tokens(text, sys.argv[1]) for text in json.load(sys.stdin)]
    json.dump([(count.count, count.accuracy) for count in _counts], sys.stdout)
