"""Detected elements to coverage of each framework, and to one score out of 130."""

from dataclasses import dataclass
from statistics import fmean

from prism.frameworks.elements import Element, SentenceTrace, Thresholds, aggregate, trace_sentences
from prism.frameworks.signals import ELEMENTS
from prism.text.parse import Parsed
from prism.text.patterns import Patterns
from prism.text.phrases import FORMAT_REQUEST

FRAMEWORKS = {
    "CRISP": ("context", "role", "instruction", "specifics", "parameters"),
    "COSTAR": ("context", "instruction", "tone", "audience", "specifics"),
    "CRISPE": ("context", "role", "instruction", "specifics", "parameters", "examples"),
}

_BONUS_POINTS = 5
_BONUSES = {
    "numbered_steps": r"(?m)(?:^[ \t]*|: )1[.)] (?s:.*)\s2[.)] |\bstep \d+ ?[:.)]",
    "section_headers": r"(?m)^#{1,6} +\S|^\*\*[^*\n]+(?::\*\*|\*\*:|\*\*\r?$)",
    "output_format": FORMAT_REQUEST,
    "examples": r"(?m)\bexamples?(?: \d+)?\**:|^#+ examples?\b|\bfor (?:instance|example)\b|\be\.g\.",
    "edge_cases": r"(?m)(?:^[ \t*-]*|[.!?] +)(?:if|when|unless|in case) [^.\n]+,|\bif [^.\n]+ then\b"
    r"|\b(?:edge|corner) cases?\b|\botherwise\b",
    "quality_criteria": r"\b(?:(?:success|acceptance|quality|evaluation) (?:criteri(?:a|on)|metrics?)"
    r"|definition of done"
    r"|done when|success (?:means|is|looks like)|(?:evaluated|judged|measured|graded) (?:on|by|against)"
    r"|a good (?:answer|response|result)|tests? (?:must|should) (?:still )?pass)\b",
}
_BONUS_PATTERNS = Patterns(_BONUSES)


@dataclass(frozen=True)
class Fit:
    """Its fields, and those of its parts, are keys of `--json`."""

    score: int
    """0 to 130: `base`, and five for each of `bonuses`."""
    base: float
    bonuses: tuple[str, ...]
    detected: tuple[str, ...]
    fit: dict[str, int]
    """Each framework's coverage, 0 to 100."""
    best: str
    missing: tuple[str, ...]
    """What the best-covered framework still lacks."""
    elements: dict[str, Element]
    sentences: tuple[SentenceTrace, ...]


def fit(parsed: Parsed, thresholds: Thresholds | None = None) -> Fit:
    traces = trace_sentences(parsed)
    elements = {name: aggregate(name, traces, thresholds or Thresholds()) for name in ELEMENTS}
    found = {name: element for name, element in elements.items() if element.detected}
    coverage = {name: 100 * fmean(part in found for part in parts) for name, parts in FRAMEWORKS.items()}
    best = max(coverage, key=lambda name: coverage[name])
    base = _base_score(found, coverage[best], len(FRAMEWORKS[best]))
    earned = _BONUS_PATTERNS.matching(parsed.marked)
    return Fit(
        score=round(base) + _BONUS_POINTS * len(earned),
        base=round(base, 1),
        bonuses=tuple(name for name in _BONUSES if name in earned),
        detected=tuple(found),
        fit={name: round(share) for name, share in coverage.items()},
        best=best,
        missing=tuple(part for part in FRAMEWORKS[best] if part not in found),
        elements=elements,
        sentences=traces,
    )


def _base_score(found: dict[str, Element], coverage: float, required: int) -> float:
    if not found:
        return 0
    core = 50 * ("instruction" in found) + 30 * ("context" in found) + 20 * ("role" in found or "audience" in found)
    confident = 4 * sum(element.confidence == "high" for element in found.values())
    richness = 8 if len(found) >= 6 else 5 if len(found) == 5 else 0
    bonus = min(10, 0.5 * (confident + 5 * max(0, len(found) - required) + richness))
    return min(100, 0.45 * coverage + 0.25 * fmean(element.score for element in found.values()) + 0.20 * core + bonus)
