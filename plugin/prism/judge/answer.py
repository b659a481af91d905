"""What the model must answer, and the score that is made of it."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, create_model

from prism.coach.verdict import Verdict
from prism.scoring.adjustments import adjust, due
from prism.scoring.anti_patterns import anti_pattern
from prism.scoring.course import since_last_change, unchecked_logic
from prism.scoring.notes import MOST_NOTES, write_notes
from prism.scoring.notes.kind import Costs
from prism.scoring.quotes import excerpt, kept_text, locate, opening
from prism.scoring.reasons import with_adjustments, with_notes
from prism.scoring.result import AntiPattern, Example, Note, Reason, Score
from prism.scoring.rubric import DIMENSION_OF, METRICS, AntiPatternName, Metrics, composite
from prism.scoring.steps import Steps, steps_of
from prism.transcript.session import Session

# The API holds the model to a schema's shape but not to its bounds, so they are checked here.
_Mark = Annotated[int, Field(ge=0, le=10)]
# It may also return an enum's value in another letter case.
_ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_NEVER_EMPTY = ("context", "configuration")
_MOST_EXAMPLES = 3
_TEXT_LENGTH = 600
_BETTER_LENGTH = 2_000
_BLANK = re.compile(r"<[^<>\n]* [^<>\n]*>")
_CITED = re.compile(r"\bturns? (\d{1,6}(?:(?:,|,? and|[-–]) ?\d{1,6})*+)", re.IGNORECASE)

_marks: dict[str, Any] = {name: (_Mark if name in _NEVER_EMPTY else _Mark | None, ...) for name in METRICS}
_reasons: dict[str, Any] = dict.fromkeys(METRICS, (str, ...))
Marks = create_model("Marks", **_marks)
Sentences = create_model("Reasons", **_reasons)


class Flagged(BaseModel):
    name: Annotated[AntiPatternName, _ANY_CASE]
    turns: list[int]


class Citation(BaseModel):
    metric: Annotated[str, _ANY_CASE] = Field(json_schema_extra={"enum": list(METRICS)})
    turn: int
    quote: str = ""


class Advice(Citation):
    advice: str
    better_prompt: str


class Answer(BaseModel):
    evidence: Sentences  # type: ignore[valid-type]
    citations: list[Citation] = []
    metrics: Marks  # type: ignore[valid-type]
    anti_patterns: list[Flagged]
    notes: list[Advice]


def score_of(
    answer: Answer,
    session: Session,
    verdicts: Sequence[Verdict],
    has_claude_md: bool | None,
    costs: Costs = Costs(),
) -> Score:
    """What cites a turn that does not exist, or words that are not in it, is dropped. Quotes are the transcript's."""
    steps = steps_of(session, verdicts)
    raw: Metrics = {name: None if mark is None else float(mark) for name, mark in vars(answer.metrics).items()}
    dues = due(session, steps, has_claude_md)
    metrics, adjustments = adjust(raw, dues)
    anti_patterns = _anti_patterns(answer.anti_patterns, session, steps)
    evidence = {name: excerpt(text, _TEXT_LENGTH) for name, text in vars(answer.evidence).items()}
    reasons = {name: _marked(name, raw[name], evidence[name], answer.citations, session) for name in METRICS}

    witnessed = [note for note in write_notes(steps, costs) if raw[note.metric] is not None]
    told = (_note(each, session) for each in answer.notes if _can_fault(each.metric, raw, steps))
    others = (note for note in told if note and all(note.metric != each.metric for each in witnessed))
    notes = (*witnessed, *others)[:MOST_NOTES]
    reasons = with_notes(with_adjustments(reasons, dues, raw), notes)
    lines: dict[str, tuple[str, ...]] = {name: (text,) for name, text in evidence.items()}
    return Score("llm", raw, metrics, adjustments, composite(metrics), lines, anti_patterns, notes, reasons)


def _note(given: Advice, session: Session) -> Note | None:
    """Its better prompt is kept only if it can be sent as it stands: whole, with no blank, and no unknown command."""
    advice, better = excerpt(given.advice, _TEXT_LENGTH), excerpt(given.better_prompt, _BETTER_LENGTH)
    if not (advice and (shown := _example(given, session))):
        return None
    if len(given.better_prompt) >= _BETTER_LENGTH or better.startswith(("/", "!")) or _BLANK.search(better):
        better = ""
    return Note(DIMENSION_OF[given.metric], advice, shown.turn, shown.quote, better, given.metric, "model")


def _marked(
    metric: str, mark: float | None, text: str, citations: Sequence[Citation], session: Session
) -> tuple[Reason, ...]:
    if mark is None:
        return (Reason("empty", text),)
    named = [int(number) for found in _CITED.findall(text) for number in re.findall(r"\d+", found)]
    cited = [each for each in citations if each.metric == metric]
    cited = cited or [Citation(metric=metric, turn=number) for number in named]
    examples = [shown for each in cited[:_MOST_EXAMPLES] if (shown := _example(each, session))]
    turns = {*(shown.turn for shown in examples), *(number for number in named if 1 <= number <= len(session.turns))}
    return (Reason("start", text, mark, tuple(sorted(turns)), tuple(examples)),)


def _example(cited: Citation, session: Session) -> Example | None:
    if not 1 <= cited.turn <= len(session.turns):
        return None
    text = kept_text(session.turns[cited.turn - 1].prompt.text)
    if not cited.quote.strip():
        return Example(cited.turn, opening(text))
    if quote := locate(cited.quote, text):
        return Example(cited.turn, quote)
    # The words may be true, and in the part of a long prompt that is not kept.
    true = locate(cited.quote, session.turns[cited.turn - 1].prompt.text)
    return Example(cited.turn, opening(text)) if true else None


def _can_fault(metric: str, raw: Metrics, steps: Steps) -> bool:
    """An empty metric had nothing to judge, and prose needs no check."""
    only_prose = any(step.edits for step in steps) and not since_last_change(steps)
    return raw.get(metric) is not None and not (metric == "validation" and only_prose)


def _anti_patterns(sightings: Sequence[Flagged], session: Session, steps: Steps) -> tuple[AntiPattern, ...]:
    cited: dict[AntiPatternName, list[int]] = {}
    for sighting in sightings:
        cited.setdefault(sighting.name, []).extend(turn for turn in sighting.turns if 1 <= turn <= len(session.turns))
    if any(step.edits or step.checks for step in steps) and not unchecked_logic(steps):
        cited.pop("no_verification", None)
    return tuple(anti_pattern(session, name, turns) for name, turns in cited.items() if turns)
