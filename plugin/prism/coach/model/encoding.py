"""A prompt in its scene, as the numbers that the network reads. A change here needs new weights."""

import math
import os
import re
import weakref
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from prism.coach.model.scene import Scene
from prism.transcript.events import Prompt

_HEAD, _TAIL, _AGENT, _EARLIER = 48, 20, 22, 10
"""How many tokens are read: of the prompt's two ends, of the agent's last words and of the last prompt's first."""
_END = 600
"""How many characters are read at each end of a prompt."""
_ROWS_KEPT = 2048

_BREAKS = re.compile(r"\s*\n\s*")
_MARKUP = re.compile(r"[*#`|]+|-{3,}")
_LIST_ITEM = re.compile(r"^[ \t]{0,8}(?:[-*•] |\d{1,2}[.)、])", re.MULTILINE)
_NAME = re.compile(r"[a-z][A-Z]|[a-zA-Z][_/.][a-zA-Z]")
_QUESTION = re.compile("[?？]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Encoded(NamedTuple):
    tokens: list[int]
    speakers: list[int]
    """For each token: 0 in the prompt, 1 in the agent's message, 2 in the last prompt."""
    facts: list[float]


class Encoder:
    """The tokenizer and the table of token vectors in a folder of weights."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = SentencePieceProcessor(model_proto=(folder / "tokenizer.model").read_bytes())
        # Rows are read as they are needed. Even a mapped table soon had all of its 24 MB resident.
        table = np.load(folder / "vectors.npy", mmap_mode="r")
        start, width, file = table.offset, table.shape[1], os.open(folder / "vectors.npy", os.O_RDONLY)
        weakref.finalize(self, os.close, file)
        self._width, self._row = (
            width,
            lru_cache(_ROWS_KEPT)(lambda token: os.pread(file, width, start + token * width)),
        )
        self._scales = np.load(folder / "scales.npy")

    def vectors(self, tokens: list[int]) -> NDArray[np.float32]:
        rows = np.frombuffer(b"".join(map(self._row, tokens)), np.int8).reshape(-1, self._width)
        return np.asarray(rows * self._scales[tokens, None], dtype=np.float32)

    def encode(self, prompt: Prompt, scene: Scene) -> Encoded:
        text = prompt.text.replace("\r\n", "\n").strip("\ufeff \t\n")
        if len(text) > 2 * _END:
            text = f"{text[:_END]} {text[-_END:]}"
        said = self._tokens(text)
        agent = self._tokens(_MARKUP.sub("", scene.agent))
        earlier = [self._tokens(other) for other in scene.prompts]
        last = earlier[0] if earlier else []
        start, end = self._tokenizer.bos_id(), self._tokenizer.eos_id()
        ends = said if len(said) <= _HEAD + _TAIL else said[:_HEAD] + said[-_TAIL:]
        parts = ([start, *ends, end], [*agent[-_AGENT:], end], last[:_EARLIER])
        gist, of_agent, of_last, *of_older = map(self._gist, (said, agent, last, *earlier[1:]))
        facts = [
            not scene.prompts,
            len(scene.prompts) > 2,
            bool(scene.agent),
            scene.worked,
            scene.edited,
            scene.interrupted,
            bool(prompt.images or prompt.selection),
            bool(_QUESTION.search(scene.agent[-200:])),
            bool(_QUESTION.search(text)),
            "```" in text,
            "@" in text,
            len(text) > 2 * _END,
            _size(len(said)),
            _size(len(last)),
            _size(min(len(agent), 80)),
            _size(text.count("\n")),
            _size(len(_LIST_ITEM.findall(text))),
            _size(len(_LIST_ITEM.findall(scene.agent))),
            _size(len(_NAME.findall(text))),
            _shared(said, last),
            _shared(last, said),
            _shared(said, agent),
            max((_shared(said, other) for other in earlier[1:]), default=0),
            (gist * of_last).sum(),
            (gist * of_agent).sum(),
            max(((gist * other).sum() for other in of_older), default=0),
        ]
        return Encoded(
            [token for part in parts for token in part],
            [speaker for speaker, part in enumerate(parts) for _ in part],
            [float(fact) for fact in facts],
        )

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(_BREAKS.sub(" ¶ ", _SURROGATE.sub("", text).translate(_STRAIGHT).strip())))

    def _gist(self, tokens: list[int]) -> NDArray[np.float32]:
        """The direction of the tokens' vectors, taken together. It is zero for no tokens."""
        total: NDArray[np.float32] = self.vectors(sorted(set(tokens))).sum(axis=0)
        return total / (math.sqrt((total * total).sum()) or 1)


def _size(count: int) -> float:
    return math.log1p(count) / 4


def _shared(one: list[int], other: list[int]) -> float:
    """The share of the first's tokens that the second has too."""
    return len(set(one) & set(other)) / max(1, len(set(one)))
