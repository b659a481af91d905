"""Credentials and personal data: where they are, and the text without them.

A credential is known by its shape (`vendors`), by a name bound to it (`names`, `bindings`) or by its place in a URL, a
command or a call (`places`). `values` reads the whole of it, and `judging` says how sure that is. `said` and
`groups` find what a sentence gives away, `columns` values under a heading, and `strays` random
ones that have none of these.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from prism.text.patterns import Hit
from prism.text.secrets.bindings import find_bound
from prism.text.secrets.columns import find_in_columns
from prism.text.secrets.effort import Effort
from prism.text.secrets.groups import find_grouped
from prism.text.secrets.judging import Certainty
from prism.text.secrets.nearby import find_after_accounts
from prism.text.secrets.personal import find_personal
from prism.text.secrets.places import find_placed
from prism.text.secrets.said import find_said
from prism.text.secrets.strays import find_strays
from prism.text.secrets.vendors import find_tokens

LABELLED = (
    "password in a URL",
    "authorization header",
    "password",
    "password in a command",
    "password in a variable",
    "secret value",
)
"""The kinds that are known by what stands around them."""

_MOST_ROUNDS = 4


class Secret(NamedTuple):
    kind: str
    """What it is, in words: "GitHub token"."""
    start: int
    end: int
    credential: bool
    """False for personal data."""


class Search(NamedTuple):
    found: Secret | None
    whole: bool
    """No spot was left without a look."""


def find_credentials(text: str) -> list[Secret]:
    """The keys, tokens and passwords that are sure enough to warn of, in order and not overlapping."""
    return _credentials(text, Certainty.SURE)


def find_shaped(text: str) -> list[Secret]:
    """Only those that are credentials by their own shape, whatever stands around them."""
    return _merged([Secret(*hit, True) for hit in find_tokens(text, Effort.whole())])


def first_credential(text: str) -> Secret | None:
    """One credential to warn of. The work is bounded whatever the text, so it suits the hook."""
    return _glance(text).found


def search(text: str, seconds: float = math.inf) -> Search:
    """As `first_credential`, going on through the rest of a long paste for so many `seconds`."""
    glance = _glance(text)
    return glance if glance.found or glance.whole else _search(text, Effort(seconds))


@lru_cache(maxsize=1)
def _glance(text: str) -> Search:
    """The guard and the coach both ask of each prompt."""
    return _search(text, Effort())


def _search(text: str, effort: Effort) -> Search:
    hit = next(_hits(text, Certainty.SURE, effort), None)
    return Search(Secret(*hit, True) if hit else None, not effort.cut_short)


def find_secrets(text: str) -> list[Secret]:
    """All that is masked: credentials, likely ones too, and personal data, in order and not overlapping."""
    named = _credentials(text, Certainty.LIKELY)
    rest = _blanked(text, named)
    others = [Secret(*hit, True) for find in (find_in_columns, find_after_accounts, find_strays) for hit in find(rest)]
    return _merged(named + others + [Secret(*hit, False) for hit in find_personal(text)])


def redact(text: str) -> str:
    """The text with each secret replaced by its kind. Redact before shortening: half a key is not recognised.

    Redacting again changes nothing, and what is left of a value that was masked only in part is masked too.
    """
    for _ in range(_MOST_ROUNDS):  # a mask can change where a value beside it is seen to end
        if (masked := mask(text, find_secrets(text))) == text:
            break
        text = masked
    return text


def mask(text: str, secrets: Iterable[Secret], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the given secrets replaced, even those that the slice cuts through."""
    end = len(text) if end is None else end
    pieces: list[str] = []
    position = start
    for secret in secrets:
        if secret.end > start and secret.start < end:
            pieces += text[position : secret.start], f"[redacted {secret.kind}]"
            position = secret.end
    return "".join(pieces) + text[position:end]


def _blanked(text: str, secrets: list[Secret]) -> str:
    """Of the same length, so that offsets hold."""
    pieces: list[str] = []
    position = 0
    for secret in secrets:
        pieces += text[position : secret.start], "\0" * (secret.end - secret.start)
        position = secret.end
    return "".join(pieces) + text[position:]


def _credentials(text: str, least: Certainty) -> list[Secret]:
    return _merged([Secret(*hit, True) for hit in _hits(text, least, Effort.whole())])


def _hits(text: str, least: Certainty, effort: Effort) -> Iterator[Hit]:
    yield from find_tokens(text, effort)
    for find in find_placed, find_bound, find_said, find_grouped:
        yield from (hit for hit, certainty in find(text, effort) if certainty >= least)


def _merged(secrets: list[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if not merged or secret.start >= merged[-1].end:
            merged.append(secret)
        elif secret.credential == merged[-1].credential:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, secret.end))
        elif secret.credential:  # the password and host of a URL look like an email address
            merged[-1] = secret._replace(end=max(merged[-1].end, secret.end))
    return merged
