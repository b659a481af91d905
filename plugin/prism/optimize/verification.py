"""The five checks that a rewrite must pass. They read the rewrite afresh, and trust nothing that a transform did."""

import re
from collections.abc import Iterable

from prism.lint.analysis import Analysis
from prism.lint.reading import Reading
from prism.lint.rule import PENALTIES
from prism.optimize.filler import essence
from prism.text.parse import Parsed

_WRAPPED = re.compile(r"<(\w+)>(.*)</\1>")


def verify(original: Parsed, before: Analysis, rewrite: Parsed, after: Analysis, *, may_grow: bool) -> dict[str, bool]:
    """Each check by name, with whether it passed."""
    kept = set(_span_texts(rewrite, unwrap=True))
    verbatim = {sentence.prose for sentence in rewrite.sentences}
    altered = {essence(sentence) for sentence in original.sentences if sentence.prose not in verbatim} - {()}
    demanded = {(essence(one), kind) for one, kinds in Reading(rewrite).requirements.items() for kind in kinds}
    gravity = {finding.code: PENALTIES[finding.severity] for finding in before.findings}
    return {
        "spans_kept": kept.issuperset(_span_texts(original, unwrap=False)),
        "sentences_kept": not altered or altered <= set(map(essence, rewrite.sentences)),
        "requirements_kept": all(
            (essence(one), kind) in demanded for one, kinds in Reading(original).requirements.items() for kind in kinds
        ),
        "no_new_findings": all(
            finding.severity == "info" or PENALTIES[finding.severity] <= gravity.get(finding.code, 0)
            for finding in after.findings
        ),
        "no_more_tokens": may_grow or after.tokens.count <= before.tokens.count,
    }


def _span_texts(parsed: Parsed, *, unwrap: bool) -> Iterable[str]:
    for kind, start, end in parsed.spans:
        yield parsed.text[start:end]
        if unwrap and kind == "tag" and (wrapped := _WRAPPED.fullmatch(parsed.text, start, end)):
            yield wrapped[2]
