"""Stages 1 to 12: a prompt's text to its findings and score."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from prism.errors import InputError
from prism.lint.findings import Finding, run_rule
from prism.lint.reading import Reading, Structure
from prism.lint.rule import DIMENSIONS, PENALTIES
from prism.lint.rules import RULES
from prism.lint.surroundings import Surroundings
from prism.nearest import nearest
from prism.project.instructions.kinds import FileKind
from prism.project.instructions.outline import plain_lines
from prism.project.instructions.silence import find_silences
from prism.text.parse import Parsed, parse
from prism.text.spans import front_matter_end
from prism.text.tokens import TokenCount, count_tokens

STAGES = {
    "parse": "Prompt parsing",
    "intent": "Intent detection",
    "structure": "Structure analysis",
    "requirements": "Requirement extraction",
    "ambiguity": "Ambiguity detection",
    "missing_context": "Missing context detection",
    "instruction_quality": "Instruction quality",
    "constraints": "Constraint analysis",
    "output_format": "Output format analysis",
    "tokens": "Token analysis",
    "redundancy": "Redundancy detection",
    "security": "Security and injection analysis",
}
GRADES = {"strong": 85, "good": 70, "needs work": 50, "weak": 0}
CRITICAL_CAP = 50
CODES = tuple(rule.code for rule in RULES)

Status = Literal["passed", "failed", "not_applicable", "ignored"]


@dataclass(frozen=True)
class Check:
    code: str
    dimension: str
    passed: bool
    status: Status


@dataclass(frozen=True)
class Stage:
    id: str
    label: str
    result: str


@dataclass(frozen=True)
class Requirement:
    text: str
    kinds: tuple[str, ...]
    line: int
    column: int


@dataclass(frozen=True)
class Analysis:
    """Every piece of the prompt that it quotes is masked. Its fields, and those of its parts, are keys of `--json`."""

    score: int
    grade: str
    dimensions: dict[str, int | None]
    """None for a dimension to which no rule applies."""
    findings: tuple[Finding, ...]
    """The gravest first."""
    checks: tuple[Check, ...]
    intent: str
    structure: Structure
    requirements: tuple[Requirement, ...]
    tokens: TokenCount
    stages: tuple[Stage, ...]
    kind: FileKind = "prompt"


def analyze(
    prompt: str | Parsed,
    *,
    model: str | None = None,
    ignore: Collection[str] = (),
    surroundings: Surroundings | None = None,
    wording: Collection[str] = (),
) -> Analysis:
    """With no `model`, tokens are estimated and no vocabulary is loaded. With no `surroundings`, it is a stand-alone
    prompt, and an empty one raises InputError. Of the rules on prose, any other file gets only those in `wording`."""
    parsed = parse(prompt) if isinstance(prompt, str) else prompt
    check_codes(ignore)
    body = prompt_body(parsed.text)
    reading = Reading(parsed, surroundings or Surroundings())
    kind = reading.surroundings.kind
    if not body and kind == "prompt":
        raise InputError("There is only front matter." if front_matter_end(parsed.text) else "The prompt is empty.")
    silences = find_silences(plain_lines(parsed.text))
    scored = {rule.code for rule in RULES if kind == "prompt" or rule.is_checked}
    wanted = (rule for rule in RULES if rule.code in scored or rule.code in wording)
    applicable = {rule.code for rule in wanted if kind in rule.kinds and rule.applies(reading)}
    found = {
        rule.code: finding
        for rule in RULES
        if rule.code in applicable and rule.code not in ignore and (finding := run_rule(rule, reading, silences))
    }
    checks = tuple(
        Check(rule.code, rule.dimension, rule.code not in found, _status(rule.code, found, applicable, ignore))
        for rule in RULES
    )
    findings = tuple(sorted(found.values(), key=lambda one: (-PENALTIES[one.severity], one.line, one.column)))
    costly = [one for one in findings if one.code in scored]
    score = min(_score(costly), CRITICAL_CAP if any(one.severity == "critical" for one in costly) else 100)
    judged = {check.dimension for check in checks if check.status != "not_applicable" and check.code in scored}
    tokens = count_tokens(body, model)
    return Analysis(
        score=score,
        grade=next(grade for grade, least in GRADES.items() if score >= least),
        dimensions={
            name: _score(one for one in costly if one.dimension == name) if name in judged else None
            for name in DIMENSIONS
        },
        findings=findings,
        checks=checks,
        intent=reading.intent,
        structure=reading.structure,
        requirements=tuple(
            Requirement(parsed.excerpt(sentence.start, sentence.end, 300), kinds, *parsed.position(sentence.start))
            for sentence, kinds in reading.requirements.items()
        ),
        tokens=tokens,
        stages=_stages(reading, found, tokens),
        kind=kind,
    )


def prompt_body(text: str) -> str:
    """What a model would be sent: the text without what an editor or a file format adds."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    return text[front_matter_end(text) :].strip()


def check_codes(codes: Iterable[str]) -> None:
    for code in codes:
        if code not in CODES:
            close = nearest(code, CODES)
            remedy = f"Did you mean `{close}`?" if close else "docs/rules.md lists them."
            raise InputError(f"There is no rule `{code}`. {remedy}")


def _status(code: str, found: Collection[str], applicable: Collection[str], ignore: Collection[str]) -> Status:
    if code not in applicable:
        return "not_applicable"
    return "ignored" if code in ignore else "failed" if code in found else "passed"


def _score(findings: Iterable[Finding]) -> int:
    return max(0, 100 - sum(PENALTIES[finding.severity] for finding in findings))


def _stages(reading: Reading, found: Collection[str], tokens: TokenCount) -> tuple[Stage, ...]:
    shape = reading.structure
    facts = {
        "parse": f"words {shape.words}, sentences {shape.sentences}, protected spans {sum(shape.spans.values())}",
        "intent": reading.intent,
        "structure": f"paragraphs {shape.paragraphs}, headings {shape.headings}, list items {shape.list_items}",
        "requirements": f"{len(reading.requirements)} found",
        "tokens": f"{tokens.count}, {tokens.accuracy}",
    }
    stages = []
    for name, label in STAGES.items():
        failed = ", ".join(rule.code for rule in RULES if rule.stage == name and rule.code in found)
        stages.append(Stage(name, label, "; ".join(filter(None, (facts.get(name), failed))) or "no findings"))
    return tuple(stages)
