"""Signals to sentence scores, and sentence scores to detected elements."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from prism.frameworks.signals import ELEMENTS, Profile
from prism.text.grammar import mood, starts_with_verb
from prism.text.parse import Parsed
from prism.text.patterns import Hit, Patterns

Confidence = Literal["low", "medium", "high"]


@dataclass(frozen=True)
class Thresholds:
    sentence: float = 15
    detection: float = 20


@dataclass(frozen=True)
class Match:
    """What one sentence shows of one element."""

    signals: dict[str, float]
    score: float
    confidence: Confidence


@dataclass(frozen=True)
class SentenceTrace:
    text: str
    line: int
    column: int
    features: tuple[str, ...]
    """Mood, place in the prompt, and whichever of the other features it has."""
    elements: dict[str, Match]


@dataclass(frozen=True)
class Element:
    detected: bool
    score: float
    confidence: Confidence
    signals: tuple[str, ...]
    excerpts: tuple[str, ...]
    """The first sentences that show it with high confidence."""


_PATTERNS = Patterns(
    {
        f"{element}.{name}": signal.pattern
        for element, profile in ELEMENTS.items()
        for name, signal in profile.signals.items()
        if signal.pattern
    }
)
_PLACES = ("early", "middle", "late")
_PERSONS = {
    "first_person": frozenset(("i", "i'm", "i've", "i'd", "my", "we", "we're", "we've", "our")),
    "second_person": frozenset(("you", "you're", "you'll", "your")),
}
_STRONG_WEIGHT = 0.7
_SHORTEST_QUOTATION = 20
_MOST_EXCERPTS = 3


def trace_sentences(parsed: Parsed) -> tuple[SentenceTrace, ...]:
    matched: dict[int, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for hit in (*parsed.hits(_PATTERNS), *_span_hits(parsed)):
        element, name = hit.name.split(".")
        matched[parsed.sentence_number(hit.start)][element][name] = ELEMENTS[element].signals[name].weight
    traces = []
    for number, sentence in enumerate(parsed.sentences):
        features = _features(parsed, number)
        elements = {name: _match(ELEMENTS[name], signals, features) for name, signals in matched[number].items()}
        text = parsed.excerpt(sentence.start, sentence.end)
        traces.append(SentenceTrace(text, *parsed.position(sentence.start), features, elements))
    return tuple(traces)


def aggregate(name: str, traces: tuple[SentenceTrace, ...], thresholds: Thresholds) -> Element:
    """The mean of the sentences' scores, each weighted by itself, so that weak mentions do not dilute a strong one."""
    shown = [(trace, match) for trace in traces if (match := trace.elements.get(name))]
    counted = [(trace, match) for trace, match in shown if match.score > thresholds.sentence]
    if not counted:
        return Element(False, 0, "low", (), ())
    multipliers = dict(zip(_PLACES, ELEMENTS[name].positions, strict=True))
    scores = [match.score * multipliers[trace.features[1]] for trace, match in counted]
    score = round(min(100, sum(score * score for score in scores) / sum(scores)), 1)
    signals = tuple(dict.fromkeys(signal for _, match in counted for signal in match.signals))
    excerpts = tuple(trace.text for trace, match in counted if match.confidence == "high")[:_MOST_EXCERPTS]
    confidence = _confidence(score, len(signals), strong=bool(excerpts))
    return Element(score > thresholds.detection or bool(excerpts), score, confidence, signals, excerpts)


def _span_hits(parsed: Parsed) -> Iterator[Hit]:
    for kind, start, end in parsed.spans:
        if kind == "quote" and end - start >= _SHORTEST_QUOTATION:
            yield Hit("examples.quotation", start, end)
        elif kind == "tag" and parsed.text.startswith("<example", start):
            yield Hit("examples.example_tag", start, end)


def _features(parsed: Parsed, number: int) -> tuple[str, ...]:
    sentence = parsed.sentences[number]
    share = number / max(1, len(parsed.sentences) - 1)
    others = {
        **{person: not words.isdisjoint(sentence.words) for person, words in _PERSONS.items()},
        "starts_with_verb": starts_with_verb(sentence.words),
        "quotes": '"' in parsed.folded[sentence.start : sentence.end],
        "numbers": bool(re.search(r"\d", sentence.prose)),
    }
    place = _PLACES[(share >= 0.3) + (share > 0.7)]
    return mood(sentence), place, *(feature for feature, present in others.items() if present)


def _match(profile: Profile, signals: dict[str, float], features: tuple[str, ...]) -> Match:
    total = 100 * sum(signals.values()) * (1 + sum(profile.favours.get(feature, 0) for feature in features))
    strong = any(profile.signals[name].exclusive and weight >= _STRONG_WEIGHT for name, weight in signals.items())
    score = total if strong else total / len(signals) * 1.2 if len(signals) > 1 else total * 0.8
    score = round(min(100, score), 1)
    return Match(signals, score, _confidence(score, len(signals), strong=strong))


def _confidence(score: float, signals: int, *, strong: bool) -> Confidence:
    if strong or score > 60:
        return "high"
    return "medium" if score > 30 or signals > 1 else "low"
