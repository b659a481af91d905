"""Findings as a SARIF 2.1.0 log, which code scanning services read."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from prism import __version__
from prism.lint.analysis import Analysis
from prism.lint.findings import Finding, Occurrence
from prism.lint.rule import PENALTIES
from prism.lint.rules import RULES

MOST_RESULTS = 25_000
"""GitHub refuses a log with more."""
_LEVELS = {"critical": "error", "warning": "warning", "info": "note"}


def sarif_log(analyses: Mapping[str, Analysis], errors: Sequence[str]) -> dict[str, Any]:
    rules = [
        {
            "id": rule.code,
            "shortDescription": {"text": rule.message},
            "fullDescription": {"text": rule.fires_when},
            "help": {"text": rule.advice},
            "defaultConfiguration": {"level": _LEVELS[rule.severity]},
            "properties": {"tags": [rule.dimension]},
        }
        for rule in RULES
    ]
    notifications = [{"level": "error", "message": {"text": error}} for error in errors]
    found = [(file, one, place) for file, each in analyses.items() for one in each.findings for place in one.places]
    if len(found) > MOST_RESULTS:
        text = f"Only the gravest {MOST_RESULTS:,} of {len(found):,} results are given."
        notifications.append({"level": "warning", "message": {"text": text}})
        found = sorted(found, key=lambda result: -PENALTIES[result[2].severity])[:MOST_RESULTS]
    run = {
        "tool": {"driver": {"name": "prism", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(*result) for result in found],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(file: str, finding: Finding, place: Occurrence) -> dict[str, Any]:
    path = Path(file)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path))
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    # A viewer reads [text](address) in a message as a link.
    evidence = place.evidence.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": finding.code,
        "level": _LEVELS[place.severity],
        "message": {"text": f"{finding.message}: {evidence}"},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
