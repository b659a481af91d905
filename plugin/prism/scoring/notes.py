"""Which advice a session gets, with the user's own prompt and one that would have served better."""

from collections.abc import Sequence

from prism.scoring.advice import Advice, advise
from prism.scoring.result import AntiPattern, Note
from prism.scoring.rubric import DIMENSION_OF, AntiPatternName, Metrics, weakest_dimension
from prism.scoring.steps import Steps
from prism.text.clean import printable
from prism.text.secrets import redact
from prism.transcript import Session
from prism.transcript.clip import clip
from prism.transcript.events import Feature

MOST_NOTES = 3
_QUOTE_LENGTH = 160
_NEEDS_ADVICE = 6
_WITH_CLAUDE_MD: frozenset[Feature] = frozenset({"instructions"})

_REMEDIES: dict[AntiPatternName, str] = {
    "retry_storm": "recovery",
    "correction_cascade": "convergence",
    "vague_prompts": "specificity",
    "bundling": "decomposition",
    "context_dump": "context",
    "no_verification": "validation",
    "scope_creep": "decomposition",
    "context_bloat": "context",
}


def excerpt(text: str, length: int = _QUOTE_LENGTH) -> str:
    """The start of a text on one line, redacted."""
    line = " ".join(redact(printable(clip(text, 8 * length))).split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def write_notes(
    session: Session, steps: Steps, metrics: Metrics, anti_patterns: Sequence[AntiPattern], has_claude_md: bool
) -> tuple[Note, ...]:
    """The weakest dimension first, then the remedies for anti-patterns."""
    weakest = weakest_dimension(metrics)
    scored = sorted((value, name) for name in weakest.metrics if (value := metrics[name]) is not None)
    names = [scored[0][1], *(_REMEDIES[found.name] for found in anti_patterns)]
    names += [name for value, name in scored[1:] if value < _NEEDS_ADVICE]
    chosen = [name for name in dict.fromkeys(names) if metrics[name] is not None][:MOST_NOTES]
    features = session.features | _WITH_CLAUDE_MD if has_claude_md else session.features
    return tuple(_note(name, advise(name, steps, features)) for name in chosen)


def _note(metric: str, advice: Advice) -> Note:
    prompt = advice.step.turn.prompt
    quote = excerpt(prompt.text)
    own = "Implement the plan." if prompt.source == "plan" else quote
    own += "." if advice.after and not own.endswith(tuple(".!?:…。！？")) else ""
    better = " ".join(filter(None, [advice.before, own, excerpt(advice.after, 2 * _QUOTE_LENGTH)]))
    return Note(DIMENSION_OF[metric], advice.text, advice.step.number, quote, better)
