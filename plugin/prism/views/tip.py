"""The line under a prompt, and the one under the input box."""

from prism.coach.evidence import worst_lack
from prism.coach.verdict import Verdict
from prism.text.clean import printable

_GOOD = 7


def live_line(verdict: Verdict, mode: str) -> str | None:
    """What the hook says under the `coaching` setting `mode`, if anything."""
    if mode == "off":
        return None
    parts = [_scores(verdict)] if mode == "score" and verdict.pq is not None else []
    if verdict.tip and verdict.tip.shown:
        parts.append(f"{verdict.tip.text} [{verdict.tip.code}]")
    return " ".join(printable(f"Prism: {' '.join(parts)}").split()) if parts else None


def status_line(verdict: Verdict) -> str | None:
    """The PQ, what it is, and what a low one most lacks. None for a prompt that has no PQ, so that the last stays."""
    if verdict.pq is None:
        return None
    why = f", which {lack}" if verdict.pq < _GOOD and (lack := worst_lack(verdict.evidence)) else ""
    return f"PQ {verdict.pq:.1f}/10: the prompt quality of your last request{why} (/prism:advisor)"


def _scores(verdict: Verdict) -> str:
    return f"PQ {verdict.pq:.1f} (specificity {verdict.specificity:.1f}, decomposition {verdict.decomposition:.1f})."
