"""What the model must answer, and the score that is made of it."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from prism.coach import Verdict
from prism.scoring import METRICS, Note, Score, composite
from prism.scoring.adjustments import adjust
from prism.scoring.anti_patterns import anti_pattern
from prism.scoring.notes import MOST_NOTES, excerpt, write_notes
from prism.scoring.rubric import DIMENSION_OF, AntiPatternName, Metrics
from prism.scoring.steps import steps_of
from prism.transcript import Session

# The API holds the model to a schema's shape but not to its bounds, so they are checked here.
_Mark = Annotated[int, Field(ge=0, le=10)]
_NEVER_EMPTY = ("context", "configuration")
_TEXT_LENGTH = 600

_marks: dict[str, Any] = {name: (_Mark if name in _NEVER_EMPTY else _Mark | None, ...) for name in METRICS}
_reasons: dict[str, Any] = dict.fromkeys(METRICS, (str, ...))
Marks = create_model("Marks", **_marks)
Reasons = create_model("Reasons", **_reasons)


class Sighting(BaseModel):
    name: AntiPatternName
    turns: list[int]


class Advice(BaseModel):
    metric: str = Field(json_schema_extra={"enum": list(METRICS)})
    turn: int
    advice: str
    better_prompt: str


class Answer(BaseModel):
    evidence: Reasons  # type: ignore[valid-type]
    metrics: Marks  # type: ignore[valid-type]
    anti_patterns: list[Sighting]
    notes: list[Advice]


def score_of(answer: Answer, session: Session, verdicts: Sequence[Verdict], has_claude_md: bool) -> Score:
    """Whatever cites a turn that does not exist is dropped. Quotations come from the transcript, not the model."""
    steps = steps_of(session, verdicts)
    exists = range(1, len(session.turns) + 1)
    raw: Metrics = {name: None if mark is None else float(mark) for name, mark in vars(answer.metrics).items()}
    metrics, adjustments = adjust(raw, steps, has_claude_md)

    cited: dict[AntiPatternName, list[int]] = {}
    for sighting in answer.anti_patterns:
        cited.setdefault(sighting.name, []).extend(turn for turn in sighting.turns if turn in exists)
    anti_patterns = tuple(anti_pattern(session, name, turns) for name, turns in cited.items() if turns)

    notes = tuple(
        Note(
            DIMENSION_OF[note.metric],
            excerpt(note.advice, _TEXT_LENGTH),
            note.turn,
            excerpt(session.turns[note.turn - 1].prompt.text),
            excerpt(note.better_prompt, _TEXT_LENGTH),
        )
        for note in answer.notes
        if note.turn in exists and note.metric in DIMENSION_OF and note.advice.strip()
    )
    notes = notes[:MOST_NOTES] or write_notes(session, steps, metrics, anti_patterns, has_claude_md)
    evidence = {name: (excerpt(text, _TEXT_LENGTH),) for name, text in vars(answer.evidence).items()}
    return Score("llm", raw, metrics, adjustments, composite(metrics), dict(evidence), anti_patterns, notes)
