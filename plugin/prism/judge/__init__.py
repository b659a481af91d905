"""Scoring a session with a model. Budget, back-off and falling back to the heuristic are the caller's."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from pydantic import ValidationError

from prism.coach.verdict import Verdict
from prism.config import Settings
from prism.judge.answer import Answer, score_of
from prism.judge.digest import BYTES_PER_TOKEN, digest
from prism.judge.exchange import MAX_OUTPUT_TOKENS, Estimate, JudgeError, Request, Spend
from prism.scoring.notes.kind import Costs
from prism.scoring.result import Score
from prism.scoring.rubric import ANTI_PATTERNS
from prism.text.prices import DEFAULT_MODEL, price_of
from prism.transcript.session import Session

_LIKELY_OUTPUT_TOKENS = 1_200
_MOST_INPUT_TOKENS = 170_000
_SHORTEST_KEY = 8


@dataclass(frozen=True)
class Judgement:
    score: Score
    spend: Spend


def estimate(session: Session, settings: Settings) -> Estimate:
    """Sends nothing. Raises `JudgeError` where `judge` would not send either."""
    return _request(session, settings).estimate


def judge(
    session: Session,
    verdicts: Sequence[Verdict],
    has_claude_md: bool | None,
    settings: Settings,
    costs: Costs = Costs(),
) -> Judgement:
    """One attempt, through the back end that `settings.llm` names. Raises `JudgeError`."""
    if settings.llm == "api":
        from prism.judge.api import ask  # the SDK takes two seconds to import
    elif settings.llm == "claude":
        from prism.judge.claude import ask
    else:
        raise JudgeError("the model is turned off")
    response = ask(_request(session, settings), settings)
    try:
        answer = Answer.model_validate_json(response.json)
    except ValidationError as error:
        bounds = any(problem["type"] in ("greater_than_equal", "less_than_equal") for problem in error.errors())
        fault = "had a score out of range" if bounds else "was not in the form asked for"
        raise JudgeError(f"the model's answer {fault}", spend=response.spend) from None
    return Judgement(score_of(answer, session, verdicts, has_claude_md, costs), response.spend)


def _request(session: Session, settings: Settings) -> Request:
    model = settings.llm_model or DEFAULT_MODEL
    catalogue = "\n".join(f"- {name}: {meaning}" for name, meaning in ANTI_PATTERNS.items())
    system = files(__name__).joinpath("rubric.txt").read_text(encoding="utf-8").format(anti_patterns=catalogue)
    transcript = digest(session, settings.llm_transcript_tokens)
    # A gateway's key has no shape that redaction would know it by.
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        if len(key := os.environ.get(name, "")) >= _SHORTEST_KEY:
            transcript = transcript.replace(key, "[redacted API key]")
    schema = Answer.model_json_schema()
    tokens = len((system + transcript + json.dumps(schema)).encode()) // BYTES_PER_TOKEN
    if tokens > _MOST_INPUT_TOKENS:
        raise JudgeError(f"a session of {len(session.turns):,} turns is too long for the model")
    if (price := price_of(model, tokens)) is None:
        raise JudgeError(f"the price of {model} is not known, so the budget could not be kept; change llm_model")
    most, likely = price.cost(tokens * 3 // 2, MAX_OUTPUT_TOKENS), price.cost(tokens, _LIKELY_OUTPUT_TOKENS)
    return Request(model, price, system, transcript, schema, Estimate(tokens, most, likely))
