"""A rule's offences, made into one finding that is safe to show."""

import re
from dataclasses import dataclass
from itertools import islice

from prism.lint.reading import Reading
from prism.lint.rule import PENALTIES, Offence, Rule, Severity
from prism.project.instructions.silence import Silences
from prism.text.parse import Parsed

# The "e." that opens a line of a lettered list is a sentence to the parse, and shows nothing by itself.
_LIST_LETTER = re.compile(r"\w{1,3}\.")


@dataclass(frozen=True)
class Occurrence:
    line: int
    column: int
    end_line: int
    end_column: int
    evidence: str
    severity: Severity
    replacement: str | None = None
    """What could stand there instead."""


@dataclass(frozen=True)
class Finding:
    """A rule costs its penalty once, however many places break it. `evidence`, `line` and `column` are the first's."""

    code: str
    severity: Severity
    dimension: str
    message: str
    advice: str
    evidence: str
    line: int
    column: int
    places: tuple[Occurrence, ...]


def run_rule(rule: Rule, reading: Reading, silences: Silences) -> Finding | None:
    parsed = reading.parsed
    dismissed = reading.surroundings.dismissed
    found = ((one, parsed.position(one.start)) for one in rule.check(reading))
    offences = (one for one, at in found if not (silences.cover(at[0], rule.code) or (rule.code, *at) in dismissed))
    places = tuple(_place(rule, offence, parsed) for offence in islice(offences, rule.most_places))
    if not places:
        return None
    severity = max((place.severity for place in places), key=lambda severity: PENALTIES[severity])
    if rule.critical_from and len(places) >= rule.critical_from:
        severity = "critical"
    first = places[0]
    return Finding(
        rule.code, severity, rule.dimension, rule.message, rule.advice, first.evidence, first.line, first.column, places
    )


def _place(rule: Rule, offence: Offence, parsed: Parsed) -> Occurrence:
    evidence = parsed.excerpt(offence.start, offence.end, 80)
    if _LIST_LETTER.fullmatch(evidence):
        line_end = parsed.text.find("\n", offence.end)
        evidence = parsed.excerpt(offence.start, line_end if line_end >= 0 else len(parsed.text), 80)
    evidence += f" ({offence.note})" if offence.note else ""
    severity = offence.severity or rule.severity
    return Occurrence(
        *parsed.position(offence.start), *parsed.position(offence.end), evidence, severity, offence.replacement
    )
