"""Analyzing several files together, so that what is wrong with a whole folder is said once."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from prism.lint.analysis import Analysis
from prism.lint.findings import Finding
from prism.lint.survey import Target
from prism.text.plural import plural

_CODE = "bad_front_matter"


def analyze_together(
    targets: Sequence[Target], named: Collection[str], analyze: Callable[[Target, Sequence[str]], Analysis]
) -> dict[str, Analysis]:
    """`analyze` takes the rules to leave out. A file that the user `named` keeps all that is wrong with it."""
    analyses = {target.name: analyze(target, ()) for target in targets}
    alike = defaultdict[object, list[Target]](list)
    for target in (one for one in targets if one.name not in named):
        for finding in (one for one in analyses[target.name].findings if one.code == _CODE):
            alike[target.surroundings.kind, _cause(finding)].append(target)
    for first, *others in (group for group in alike.values() if group[1:]):
        folder = posixpath.commonpath([posixpath.dirname(one.name).lstrip("/") for one in (first, *others)]) or "."
        remark = f"; the same in {plural(len(others), 'other file')} under {folder}/"
        findings = tuple(_with(remark, one) if one.code == _CODE else one for one in analyses[first.name].findings)
        analyses[first.name] = replace(analyses[first.name], findings=findings)
        analyses |= {one.name: analyze(one, (_CODE,)) for one in others}
    return analyses


def _cause(finding: Finding) -> frozenset[str]:
    return frozenset(place.evidence for place in finding.places)


def _with(remark: str, finding: Finding) -> Finding:
    first, *rest = finding.places
    evidence = first.evidence + remark
    return replace(finding, evidence=evidence, places=(replace(first, evidence=evidence), *rest))
