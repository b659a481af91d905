"""A rule's offences, made into one finding that is safe to show."""

from dataclasses import dataclass
from itertools import islice

from prism.lint.reading import Reading
from prism.lint.rule import PENALTIES, Offence, Rule, Severity
from prism.text.parse import Parsed

MOST_PLACES = 50


@dataclass(frozen=True)
class Place:
    line: int
    column: int
    end_line: int
    end_column: int
    evidence: str
    severity: Severity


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
    places: tuple[Place, ...]


def run_rule(rule: Rule, reading: Reading) -> Finding | None:
    places = tuple(_place(rule, offence, reading.parsed) for offence in islice(rule.check(reading), MOST_PLACES))
    if not places:
        return None
    severity = max((place.severity for place in places), key=lambda severity: PENALTIES[severity])
    first = places[0]
    return Finding(
        rule.code, severity, rule.dimension, rule.message, rule.advice, first.evidence, first.line, first.column, places
    )


def _place(rule: Rule, offence: Offence, parsed: Parsed) -> Place:
    evidence = parsed.excerpt(offence.start, offence.end, 80) + (f" ({offence.note})" if offence.note else "")
    return Place(
        *parsed.position(offence.start), *parsed.position(offence.end), evidence, offence.severity or rule.severity
    )
