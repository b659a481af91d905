"""Everything worth knowing about one prompt: the coach's verdict, the rules that fit a conversation, and a rewrite."""

from dataclasses import dataclass, field, replace

from prism import limits
from prism.coach.case import Case
from prism.coach.conversation import Conversation
from prism.coach.mending import findings_of, mend
from prism.coach.places import Places, find_places
from prism.coach.rewrite import additions, goals_put_off, joined, lacks, replace_path, reword
from prism.coach.verdict import REQUESTS, Tip, Verdict
from prism.config import Settings
from prism.errors import InputError, LimitError
from prism.frameworks.elements import Thresholds
from prism.frameworks.scoring import Fit, fit
from prism.lint.findings import Finding
from prism.optimize.selection import optimize
from prism.project.lookup import State
from prism.text.clean import clean, printable
from prism.text.parse import parse
from prism.text.prices import DEFAULT_MODEL
from prism.text.secrets import redact
from prism.text.tokens import TokenCount, count_tokens, count_tokens_apart
from prism.transcript.clip import clip
from prism.transcript.events import Prompt
from prism.transcript.prompts import typed_prompt

_ANALYZED = 32_000
_OPTIMIZED = 8_000
_WORDS_WORTH_A_REWRITE = 6


@dataclass(frozen=True)
class Advice:
    """Whatever it holds of the prompt has its secrets masked."""

    prompt: str
    verdict: Verdict
    tips: tuple[Tip, ...]
    """All that apply, the best first."""
    rewrite: str | None
    """None where there is nothing to change, or a fault would be left in."""
    findings: tuple[Finding, ...] = ()
    fit: Fit | None = None
    tokens: TokenCount | None = None
    tokens_saved: int = 0
    """By the optimizer's verified wording, which the rewrite then starts from."""
    places: Places = field(default_factory=Places)
    additions: tuple[str, ...] = ()
    """The sentences that the rewrite adds."""
    later: tuple[str, ...] = ()
    """The goals that the rewrite leaves for prompts of their own."""
    index: State = "none"
    lacks: tuple[str, ...] = ()


def advise(text: str, conversation: Conversation, settings: Settings, *, estimate_tokens: bool = False) -> Advice:
    """Judge `text` as the conversation's next prompt. Changes no state.

    Counting tokens with a vocabulary takes longer than all the rest, and `estimate_tokens` does without.
    """
    if len(text.encode(errors="replace")) > limits.PROMPT_BYTES:
        raise LimitError(f"The prompt is larger than {limits.PROMPT_BYTES // limits.MEGABYTE} MB.")
    text = printable(clean(text)).removeprefix("\ufeff").strip()
    if not text:
        raise InputError("The prompt is empty. Give the text to advise on.")
    prompt = typed_prompt(text) or Prompt(text=text)
    case, (verdict, tips) = conversation.consider(prompt)
    masked = redact(clip(prompt.text, _ANALYZED))
    # The rules mask what they quote, but would not know half of a secret.
    parsed = parse(text if len(text) <= _ANALYZED else masked)
    findings = findings_of(parsed)
    words = reword(masked, case, verdict) if len(prompt.text) <= _ANALYZED else None
    words = mend(words) if words and findings else words
    advice = _advice(masked, words, case, verdict, tips)
    # Taking out a "please" is no reason for a rewrite.
    fewest_saved = 1 if advice.rewrite else _WORDS_WORTH_A_REWRITE
    shorter = _shortened(words, fewest_saved) if words and (advice.rewrite or not tips) else None
    if shorter:
        advice = replace(advice, rewrite=_sendable(shorter, verdict, advice.places, advice.additions))
    texts = [text, words, shorter] if words and shorter else [text]
    model = settings.cost_model or DEFAULT_MODEL
    counts = [count_tokens(each, None) for each in texts] if estimate_tokens else count_tokens_apart(texts, model)
    return replace(
        advice,
        findings=findings,
        fit=fit(parsed, Thresholds(settings.sentence_threshold, settings.detection_threshold)),
        tokens=counts[0],
        tokens_saved=counts[1].count - counts[2].count if shorter else 0,
    )


def advice_on_last(conversation: Conversation) -> Advice | None:
    """The live result for the last prompt, as it was judged when it was sent."""
    if conversation.judged is None:
        return None
    case, (verdict, tips) = conversation.judged
    words = reword(case.prompt.text, case, verdict) if case.is_whole else None
    return _advice(case.prompt.text, words, case, verdict, tips)


def _advice(prompt: str, words: str | None, case: Case, verdict: Verdict, tips: tuple[Tip, ...]) -> Advice:
    """`words` are what the rewrite starts with, if there can be one."""
    later = goals_put_off(case, verdict)
    places = find_places(case, verdict.kind, " ".join(case.goal_texts[: -len(later)]) if later else case.typed)
    added = additions(case, verdict, places)
    is_still_bundled = "bundled" in verdict.faults and not later
    rewrite = _sendable(words, verdict, places, added) if words and not is_still_bundled else None
    return Advice(
        prompt,
        verdict,
        tips,
        rewrite if rewrite != prompt else None,
        places=places,
        additions=added,
        later=later,
        index=case.project.state if case.project else "none",
        lacks=lacks(case, verdict, places) if verdict.kind in REQUESTS else (),
    )


def _sendable(words: str, verdict: Verdict, places: Places, added: tuple[str, ...]) -> str | None:
    for path in places.missing:
        words = replace_path(words, path, f"<the file you mean by {path}>")
    return None if "injection" in verdict.faults else joined(words, added)


def _shortened(text: str, fewest_saved: int) -> str | None:
    """The optimizer's wording, where it is verified to lose nothing and is shorter by so many words."""
    if len(text) > _OPTIMIZED:
        return None
    try:
        shorter = optimize(text, goal="tokens").text
    except InputError:
        return None
    return shorter if len(shorter.split()) <= len(text.split()) - fewest_saved else None
