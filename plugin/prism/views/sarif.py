"""Findings as a SARIF 2.1.0 log, which code scanning services read."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from prism import __version__
from prism.lint import Analysis, Finding
from prism.lint.findings import Place
from prism.lint.rules import RULES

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
    run = {
        "tool": {"driver": {"name": "prism", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(file, finding, place)
            for file, analysis in analyses.items()
            for finding in analysis.findings
            for place in finding.places
        ],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(file: str, finding: Finding, place: Place) -> dict[str, Any]:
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
