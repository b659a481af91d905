"""`prism analyze` as lines that an editor can follow, as a report, and as data."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from prism.frameworks.scoring import Fit
from prism.lint.analysis import Analysis, Check
from prism.lint.findings import Finding, Occurrence
from prism.lint.rule import PENALTIES, Rule
from prism.lint.rules import RULES
from prism.lint.survey import Target
from prism.optimize.prospects import Prospect
from prism.text.plural import plural
from prism.views.cost import cost_data, cost_line
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim

_MOST_LINES = 25
_LONG_RUN, _MOST_APART = 5, 2


def brief_lines(file: str, analysis: Analysis) -> Iterator[str]:
    for finding, place, said in sorted(_causes(analysis), key=lambda cause: (cause[1].line, cause[1].column)):
        yield f"{file}:{place.line}:{place.column}: {place.severity} {finding.code} {said}"
    yield f"{file}: {analysis.score}/100, {analysis.grade}"


def _causes(analysis: Analysis) -> Iterator[tuple[Finding, Occurrence, str]]:
    """In a file of the client's, the same fault on several lines is said once, as is a diagram that is out of date."""
    for finding in analysis.findings:
        alike = defaultdict[object, list[Occurrence]](list)
        for run in _runs(finding.places):
            for place in run:
                if analysis.kind == "prompt" or finding.dimension == "security":
                    alike[place].append(place)
                else:
                    alike[run[0] if len(run) >= _LONG_RUN else place.evidence].append(place)
        for first, *rest in alike.values():
            yield finding, first, f"{finding.message}: {first.evidence}{_also(first, rest)}"


def _runs(places: Iterable[Occurrence]) -> list[list[Occurrence]]:
    runs: list[list[Occurrence]] = []
    for place in places:
        if runs and 0 <= place.line - runs[-1][-1].line <= _MOST_APART:
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _also(first: Occurrence, rest: list[Occurrence]) -> str:
    if any(place.evidence != first.evidence for place in rest):
        return f"; and {len(rest)} more up to line {rest[-1].line}, which --json lists"
    lines = list(dict.fromkeys(str(place.line) for place in rest if place.line != first.line))
    return f"; also on line{'s' * bool(lines[1:])} {', '.join(lines)}" if lines else ""


def analysis_view(analysis: Analysis, frameworks: Fit, model: str) -> Document:
    coverage = ", ".join(f"{name} {share}%" for name, share in frameworks.fit.items())
    lacking = f"; {frameworks.best} lacks {', '.join(frameworks.missing)}" if frameworks.missing else ""
    facts = (
        f"intent      {analysis.intent}; requirements: {len(analysis.requirements)}",
        f"frameworks  {frameworks.score}/130: {coverage}{lacking}",
        f"elements    {', '.join(frameworks.detected) or 'none'}",
        f"tokens      {analysis.tokens.count:,} ({analysis.tokens.accuracy})",
        f"cost        {cost_line(model, analysis.tokens.count)}",
    )
    # Frameworks are for writing a request, which a file of facts is not.
    about = ("Prompt", facts) if analysis.kind == "prompt" else (f"File ({analysis.kind})", facts[3:])
    checks = Verbatim(tuple(_check_lines(analysis)))
    return [*advice_view([analysis]), Heading("Checks"), checks, Heading(about[0]), Verbatim(about[1])]


def advice_view(analyses: Iterable[Analysis]) -> Document:
    advice = {f"{finding.code}: {finding.advice}": None for analysis in analyses for finding in analysis.findings}
    return [Heading("What to do"), Bullets(tuple(advice))] if advice else []


def findings_view(analyses: Mapping[str, Analysis]) -> Document:
    """The gravest findings of several files, few enough for a conversation."""
    places = [(name, *cause) for name, each in analyses.items() for cause in _causes(each)]
    files = plural(len(analyses), "file")
    if not places:
        return [Paragraph(f"No findings in {files}.")] if analyses else []
    shown = sorted(places, key=lambda found: -PENALTIES[found[2].severity])[:_MOST_LINES]
    lines = tuple(f"{name}:{place.line} {said}"[:240] for name, _, place, said in shown)
    advice = tuple({f"{one.message}. {one.advice}": None for _, one, *_ in shown})
    document: Document = [Heading(f"{plural(len(places), 'finding')} in {files}"), Bullets(lines)]
    if len(places) > len(shown):
        document.append(
            Paragraph(f"{len(places) - len(shown):,} more: `prism analyze .` in a terminal shows them all.")
        )
    return [*document, Heading("What to do"), Bullets(advice)]


def dismissed_view(targets: Iterable[Target]) -> Document:
    count = sum(len(one.surroundings.dismissed) for one in targets)
    text = f"Left out: {plural(count, 'finding')} that you dismissed. `prism fixes undo ID` brings one back."
    return [Paragraph(text)] if count else []


def prospect_view(prospect: Prospect | None, where: str = "") -> Document:
    if prospect is None:
        return []
    command = f"prism optimize {shlex.quote(prospect.file)}"
    return [Paragraph(f"`{command}`{where} shows how to save about {prospect.share:.0%} of that file's tokens.")]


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


def analysis_data(target: Target, analysis: Analysis, frameworks: Fit, model: str, *, debug: bool) -> dict[str, Any]:
    fit = {key: value for key, value in vars(frameworks).items() if debug or key != "sentences"}
    return {
        "file": target.name,
        **result_data(analysis, model),
        "frameworks": fit,
        "loading": target.loading,
        "imported_by": target.imported_by,
        "dismissed": len(target.surroundings.dismissed),
    }


def result_data(analysis: Analysis, model: str) -> dict[str, Any]:
    return {"kind": analysis.kind, **vars(analysis), "cost": cost_data(analysis.tokens.count, model)}


def _check_lines(analysis: Analysis) -> Iterator[str]:
    labels = {"failed": "FAILED", "passed": "passed", "ignored": "ignored", "not_applicable": "does not apply"}
    checks = [one for one, rule in zip(analysis.checks, RULES, strict=True) if _reads(rule, one, analysis)]
    for dimension, score in analysis.dimensions.items():
        lead = f"{dimension.replace('_', ' '):21}{'-' if score is None else score:>3}"
        for status, label in labels.items():
            if codes := [one.code for one in checks if (one.dimension, one.status) == (dimension, status)]:
                yield f"{lead:24}  {label}: {', '.join(codes)}"
                lead = ""


def _reads(rule: Rule, check: Check, analysis: Analysis) -> bool:
    is_wanted = analysis.kind == "prompt" or rule.is_checked or check.status != "not_applicable"
    return is_wanted and analysis.kind in rule.kinds


def _signal_lines(frameworks: Fit) -> Iterator[str]:
    for sentence in frameworks.sentences:
        yield f"{sentence.line}:{sentence.column} {sentence.text} [{', '.join(sentence.features)}]"
        for name, match in sentence.elements.items():
            signals = ", ".join(f"{signal} {weight}" for signal, weight in match.signals.items())
            yield f"    {name:12} {match.score:5.1f}  {match.confidence:6}  {signals}"
