"""The known name that a wrong one most likely stands for."""

from collections.abc import Iterable


def nearest(name: str, known: Iterable[str], least: float = 0.6) -> str | None:
    """`least` is the share of letters that need no edit. Swapping two neighbours is one edit."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    found = extractOne(name, sorted(known), scorer=OSA.normalized_similarity, processor=_plain, score_cutoff=least)
    return found[0] if found else None


def is_one_edit_apart(first: str, second: str) -> bool:
    """At most one letter added, dropped or changed, or two neighbours swapped."""
    from rapidfuzz.distance import OSA

    return OSA.distance(first, second, score_cutoff=1) <= 1


def _plain(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")
