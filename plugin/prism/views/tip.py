"""The line under a prompt, and the one under the input box."""

from prism.coach import Verdict
from prism.text.clean import printable


def live_line(verdict: Verdict, mode: str) -> str | None:
    """What the hook says under the `coaching` setting `mode`, if anything."""
    if mode == "off":
        return None
    parts = [_scores(verdict)] if mode == "score" and verdict.pq is not None else []
    if verdict.tip and verdict.tip.shown:
        parts.append(f"{verdict.tip.text} [{verdict.tip.code}]")
    return " ".join(printable(f"Prism: {' '.join(parts)}").split()) if parts else None


def status_line(verdict: Verdict) -> str | None:
    """None for a prompt that has no PQ, so that the last one stays."""
    return None if verdict.pq is None else f"PQ {verdict.pq:.1f}"


def _scores(verdict: Verdict) -> str:
    return f"PQ {verdict.pq:.1f} (specificity {verdict.specificity:.1f}, decomposition {verdict.decomposition:.1f})."
