"""Everything worth knowing about one prompt: the coach's verdict, the rules that fit a conversation, and a rewrite."""

from dataclasses import dataclass

from prism import limits
from prism.coach.conversation import Conversation
from prism.coach.rewrite import likely_files, rewrite
from prism.coach.verdict import REQUESTS, Tip, Verdict
from prism.config import Settings
from prism.errors import InputError, LimitError
from prism.frameworks import Fit, Thresholds, fit
from prism.lint import Finding, analyze
from prism.optimize import optimize
from prism.text.clean import clean, printable
from prism.text.parse import Parsed, abridge, parse
from prism.text.prices import DEFAULT_MODEL
from prism.text.secrets import redact
from prism.text.tokens import TokenCount, count_tokens_apart
from prism.transcript.events import Prompt
from prism.transcript.prompts import typed_prompt

# The other rules ask for what a coding agent has no need of (a format, a length, a language), or judge without the
# conversation what the coach judges with it.
_RULES = frozenset(
    {
        "sensitive_data",
        "prompt_injection_signature",
        "destructive_operation",
        "contradictory_instructions",
        "duplicate_instruction",
        "near_duplicate_instruction",
        "vague_language",
        "hedged_instruction",
        "unquantified_size",
        "long_sentence",
        "wall_of_text",
    }
)
_ANALYZED = 32_000
_OPTIMIZED = 8_000
_MOST_FILES = 3


@dataclass(frozen=True)
class Advice:
    """Whatever it holds of the prompt has its secrets masked."""

    prompt: str
    verdict: Verdict
    tips: tuple[Tip, ...]
    """All that apply, the best first."""
    files: tuple[str, ...]
    """The likeliest real files, for a request that names none."""
    rewrite: str | None
    findings: tuple[Finding, ...] = ()
    fit: Fit | None = None
    tokens: TokenCount | None = None
    tokens_saved: int = 0
    """By the optimizer's verified wording, which the rewrite then starts from."""


def advise(text: str, conversation: Conversation, settings: Settings) -> Advice:
    """Judge `text` as the conversation's next prompt. Changes no state."""
    if len(text.encode(errors="replace")) > limits.PROMPT_BYTES:
        raise LimitError(f"The prompt is larger than {limits.PROMPT_BYTES // limits.MEGABYTE} MB.")
    text = printable(clean(text)).removeprefix("\ufeff").strip()
    if not text:
        raise InputError("The prompt is empty. Give the text to advise on.")
    prompt = typed_prompt(text) or Prompt(text=text)
    case, (verdict, tips) = conversation.consider(prompt)
    masked = redact(prompt.text)
    # The rules mask what they quote, but would not know half of a secret.
    parsed = parse(text if len(text) <= _ANALYZED else abridge(masked, _ANALYZED))
    shorter = _shortened(masked)
    counts = count_tokens_apart([text, masked, shorter] if shorter else [text], settings.cost_model or DEFAULT_MODEL)
    # Two orders that contradict each other share most of their words, and are not to be merged.
    wanted = _RULES - {"near_duplicate_instruction"} if "contradiction" in verdict.faults else _RULES
    return Advice(
        masked,
        verdict,
        tips,
        likely_files(case, _MOST_FILES) if verdict.kind in REQUESTS else (),
        rewrite(shorter or masked, case, verdict) or shorter,
        tuple(finding for finding in _findings(parsed) if finding.code in wanted),
        fit(parsed, Thresholds(settings.sentence_threshold, settings.detection_threshold)),
        counts[0],
        counts[1].count - counts[2].count if shorter else 0,
    )


def advice_on_last(conversation: Conversation) -> Advice | None:
    """The live result for the last prompt, as it was judged when it was sent."""
    if conversation.judged is None:
        return None
    case, (verdict, tips) = conversation.judged
    files = likely_files(case, _MOST_FILES) if verdict.kind in REQUESTS else ()
    words = case.prompt.text if case.reading.is_whole else "<your prompt>"
    return Advice(case.prompt.text, verdict, tips, files, rewrite(words, case, verdict))


def _findings(parsed: Parsed) -> tuple[Finding, ...]:
    try:
        return analyze(parsed).findings
    except InputError:  # nothing but front matter, which in a conversation is a paste like any other
        return ()


def _shortened(text: str) -> str | None:
    """The optimizer's wording, where it is verified to lose nothing and is shorter."""
    if len(text) > _OPTIMIZED:
        return None
    try:
        shorter = optimize(text, goal="tokens").text
    except InputError:
        return None
    return shorter if len(shorter.split()) < len(text.split()) else None
