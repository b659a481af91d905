"""The files that a request most likely means."""

import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from prism.project.index import Index
from prism.project.sorts import Sort, extension_of
from prism.project.terms import pairs_of, terms_asked

if TYPE_CHECKING:
    from prism.project.contents import Contents

WEIGHTS = {
    "text": 0.23,
    "pairs": 0.18,
    "path": 0.26,
    "defined": 0.13,
    "commits": 0.05,
    "size": 0.38,
    "churn": 0.23,
    "precedents": 0.67,
    "activity": 0.73,
}
"""Fitted by tests/bench/fit_ranking.py, so that a score is the logarithm of a file's odds."""

_USUAL_TERMS = 6
_MOST_TERMS = 48
_MOST_CHARACTERS = 4000
_ASKED_FOR = 4.0
"""The head start of code, and of any other sort of file that the request speaks of."""
_SPOKEN_OF = {
    Sort.TEST: re.compile(r"(?i)\b(?:tests?|specs?|e2e)\b"),
    Sort.PROSE: re.compile(r"(?i)\b(?:readme|docs|documentation|changelog|guide|manual page)\b"),
    Sort.OTHER: re.compile(r"(?i)\b(?:dockerfile|makefile|ci|ya?ml|toml|github actions?|docker.compose)\b"),
}


class Scored(NamedTuple):
    score: float
    path: str
    sort: Sort


def score_files(
    request: str, index: Index, contents: "Contents", weights: Mapping[str, float] = WEIGHTS, limit: int = 60
) -> list[Scored]:
    asked = terms_asked(request[:_MOST_CHARACTERS])
    terms, pairs = _distinct(asked), _distinct(pairs_of(asked))
    if not terms:
        return []
    # The words of a long request are no independent witnesses, and their sum would make it sure of anything.
    scale = math.sqrt(_USUAL_TERMS / len(terms))
    wanted = {
        (field, term): weights[field] * scale for field in ("text", "path", "defined", "commits") for term in terms
    }
    wanted |= {("pairs", pair): weights["pairs"] * scale for pair in pairs}
    votes = index.precedents.votes(terms)
    scored = [
        Scored(
            hit.score
            + weights["size"] * math.log(hit.size + 200)
            + weights["churn"] * math.log1p(churn)
            + weights["precedents"] * math.log1p(votes.get(hit.checksum, 0) * scale)
            + weights["activity"] * index.activity.get(extension_of(path), 0),
            path,
            hit.sort,
        )
        for hit in contents.search(wanted, dict.fromkeys(sorts_wanted(request), _ASKED_FOR), limit)
        for path, churn in index.with_checksum(hit.checksum)
    ]
    return sorted(scored, key=lambda each: (-each.score, each.path))


def sorts_wanted(request: str) -> list[Sort]:
    return [Sort.CODE, *(sort for sort, words in _SPOKEN_OF.items() if words.search(request, 0, _MOST_CHARACTERS))]


def _distinct(terms: list[str]) -> list[str]:
    return list(dict.fromkeys(terms))[:_MOST_TERMS]
