"""`prism analyze` as lines that an editor can follow, as a report, and as data."""

from collections.abc import Iterator
from typing import Any

import msgspec

from prism.frameworks import Fit
from prism.lint import Analysis
from prism.views.cost import cost_data, cost_line
from prism.views.document import Bullets, Document, Heading, Verbatim


def finding_lines(file: str, analysis: Analysis) -> Iterator[str]:
    places = [(place, finding) for finding in analysis.findings for place in finding.places]
    for place, finding in sorted(places, key=lambda pair: (pair[0].line, pair[0].column)):
        yield f"{file}:{place.line}:{place.column}: {place.severity} {finding.code} {finding.message}: {place.evidence}"


def score_line(file: str, analysis: Analysis) -> str:
    return f"{file}: {analysis.score}/100, {analysis.grade}"


def analysis_view(analysis: Analysis, frameworks: Fit, model: str) -> Document:
    advice = tuple(f"{finding.code}: {finding.advice}" for finding in analysis.findings)
    coverage = ", ".join(f"{name} {share}%" for name, share in frameworks.fit.items())
    lacking = f"; {frameworks.best} lacks {', '.join(frameworks.missing)}" if frameworks.missing else ""
    facts = (
        f"intent      {analysis.intent}; requirements: {len(analysis.requirements)}",
        f"frameworks  {frameworks.score}/130: {coverage}{lacking}",
        f"elements    {', '.join(frameworks.detected) or 'none'}",
        f"tokens      {analysis.tokens.count:,} ({analysis.tokens.accuracy})",
        f"cost        {cost_line(model, analysis.tokens.count)}",
    )
    document: Document = [Heading("What to do"), Bullets(advice)] if advice else []
    return [*document, Heading("Checks"), Verbatim(tuple(_check_lines(analysis))), Heading("Prompt"), Verbatim(facts)]


def debug_view(analysis: Analysis, frameworks: Fit) -> Document:
    stages = (f"{number:2} {stage.label:32} {stage.result}" for number, stage in enumerate(analysis.stages, 1))
    requirements = [f"{one.line}:{one.column} [{', '.join(one.kinds)}] {one.text}" for one in analysis.requirements]
    elements = [
        f"{name:12} {one.score:5.1f}  {one.confidence:6}  {'detected' if one.detected else 'not detected'}"
        for name, one in frameworks.elements.items()
    ]
    total = f"base {frameworks.base}; bonuses: {', '.join(frameworks.bonuses) or 'none'}"
    return [
        *(Heading("Stages"), Verbatim(tuple(stages))),
        *(Heading("Requirements"), Verbatim(tuple(requirements or ["none"]))),
        *(Heading("Signals"), Verbatim(tuple(_signal_lines(frameworks)))),
        *(Heading("Elements"), Verbatim((*elements, total))),
    ]


def analysis_data(file: str, analysis: Analysis, frameworks: Fit, model: str, *, debug: bool) -> dict[str, Any]:
    fit = msgspec.to_builtins(frameworks)
    if not debug:
        del fit["sentences"]
    cost = cost_data(analysis.tokens.count, model)
    return {"file": file, **msgspec.to_builtins(analysis), "frameworks": fit, "cost": cost}


def _check_lines(analysis: Analysis) -> Iterator[str]:
    labels = {"failed": "FAILED", "passed": "passed", "ignored": "ignored", "not_applicable": "does not apply"}
    for dimension, score in analysis.dimensions.items():
        lead = f"{dimension.replace('_', ' '):21}{'-' if score is None else score:>3}"
        for status, label in labels.items():
            if codes := [one.code for one in analysis.checks if (one.dimension, one.status) == (dimension, status)]:
                yield f"{lead:24}  {label}: {', '.join(codes)}"
                lead = ""


def _signal_lines(frameworks: Fit) -> Iterator[str]:
    for sentence in frameworks.sentences:
        yield f"{sentence.line}:{sentence.column} {sentence.text} [{', '.join(sentence.features)}]"
        for name, match in sentence.elements.items():
            signals = ", ".join(f"{signal} {weight}" for signal, weight in match.signals.items())
            yield f"    {name:12} {match.score:5.1f}  {match.confidence:6}  {signals}"
