"""The advisor's screen: the most useful thing first, and the rewrite last."""

from collections import Counter
from pathlib import PurePath

from msgspec import to_builtins

from prism.coach.advisor import Advice, advice_on_last
from prism.coach.conversation import Conversation
from prism.coach.rewrite import EXACT
from prism.coach.verdict import REQUESTS, Metric, Verdict
from prism.text.quoting import quoted
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim, bar

_KINDS = {
    "task": "a new task",
    "followup": "a follow-up",
    "correction": "a correction",
    "question": "a question",
    "reply": "a reply",
    "chore": "a chore",
    "other": "no request",
}
# The finding that would only say again what a tip has said.
_SAID_BY_TIP = {
    "sensitive_data": {"risky"},
    "destructive_operation": {"risky"},
    "prompt_injection_signature": {"injection"},
    "contradictory_instructions": {"contradiction"},
    "vague_language": {"vague", "no_finish"},
}
_CLEAR = "Clear enough to send."
_LOOSE = "No fault to name, but the agent must find the place or settle the details itself."
_OF_THE_INDEX = {
    "indexing": "This project is still being indexed, so files may be missing here. Ask again in a moment.",
    "excluded": "This project is in `exclude_projects`, so its files were not looked at.",
    "failed": "This project could not be indexed, so its files were not looked at. Run `prism doctor` in a terminal.",
}
_BEYOND_BLANKS = (
    "Blanks are not enough for this one. /prism:rewrite TEXT has the model rewrite it, which spends tokens."
)
_MOST_POINTS = 4
_MOST_GUESSES = 3
_REWRITE_LINES = 30
_REWRITE_SIZE = 2400


def advice_view(advice: Advice) -> Document:
    return [*_verdict(advice), *_measures(advice), *_try(advice)]


def conversation_view(conversation: Conversation) -> Document:
    """The last prompt's live result, and how the conversation is going."""
    advice = advice_on_last(conversation)
    if advice is None:
        return [
            Paragraph(
                "No prompt in this conversation yet. To try one first: /prism:advisor TEXT, or prism advisor TEXT."
            )
        ]
    return [
        Paragraph(f"Last prompt: {quoted(advice.prompt, 70)}"),
        *_verdict(advice),
        Heading("This conversation"),
        Bullets(tuple(_progress(conversation))),
        *_try(advice),
    ]


def advice_json(advice: Advice | None) -> dict[str, object]:
    """With no advice, the same keys, all empty."""
    verdict, fit, tokens = (advice.verdict, advice.fit, advice.tokens) if advice else (None, None, None)
    tip = next(iter(advice.tips), None) if advice else None
    tip = verdict.tip if verdict and verdict.tip and tip and verdict.tip.code == tip.code else tip
    shape = {
        "kind": verdict and verdict.kind,
        "specificity": verdict and verdict.specificity,
        "decomposition": verdict and verdict.decomposition,
        "pq": verdict and verdict.pq,
        "tip": tip,
        "evidence": list(verdict.evidence) if verdict else [],
        "tips": list(advice.tips) if advice else [],
        "findings": list(advice.findings) if advice else [],
        "files": list(advice.places.files) if advice else [],
        "sure_file": advice and advice.places.sure,
        "missing_paths": list(advice.places.missing) if advice else [],
        "index": advice and advice.index,
        "frameworks": fit and {"score": fit.score, "detected": list(fit.detected), "fit": dict(fit.fit)},
        "tokens": tokens,
        "rewrite": advice and advice.rewrite,
        "additions": list(advice.additions) if advice else [],
        "lacks": list(advice.lacks) if advice else [],
        "later": list(advice.later) if advice else [],
    }
    return dict(to_builtins(shape))


def conversation_json(conversation: Conversation) -> dict[str, object]:
    advice, context = advice_on_last(conversation), conversation.context
    state = {
        "prompts": conversation.turns,
        "recent_pq": [verdict.pq for verdict in conversation.recent if verdict.pq is not None],
        "corrections": context.corrections,
        "unchecked_files": context.unchecked,
        "context_tokens": context.size or None,
    }
    return {"text": advice.prompt if advice else None, **advice_json(advice), "conversation": state}


def faults_named(advice: Advice) -> list[str]:
    """A line for each thing that is wrong, the most useful first."""
    return [
        *(f"{tip.text} [{tip.code}]" for tip in advice.tips),
        *(f"{quoted(path, 60)} is not in this project. If it is to be new, say so." for path in advice.places.missing),
        *(
            f"{finding.message} {quoted(finding.evidence)}: {finding.advice}"
            for finding in advice.findings
            if _SAID_BY_TIP.get(finding.code, set()).isdisjoint(advice.verdict.faults)
        ),
    ]


def _of_files(advice: Advice) -> list[str]:
    places, lines = advice.places, []
    if places.sure and advice.verdict.kind in (*REQUESTS, "question"):
        lines.append(f"The file: {places.sure}")
    elif places.files and not places.named and advice.verdict.kind in (*REQUESTS, "question"):
        lines.append(f"Likely files: {', '.join(places.files[:_MOST_GUESSES])}")
    return [*lines, _OF_THE_INDEX[advice.index]] if advice.index in _OF_THE_INDEX else lines


def _verdict(advice: Advice) -> Document:
    verdict, points = advice.verdict, faults_named(advice)[:_MOST_POINTS]
    if verdict.pq is None:
        why = "but could not be scored" if verdict.kind in REQUESTS else "and only requests for work are scored"
        title = f"No PQ: this reads as {_KINDS[verdict.kind]}, {why}."
        return [Heading(title), Bullets((*points, *_of_files(advice)) or ("Nothing to add.",))]
    return [
        Heading(f"PQ {verdict.pq:.1f} of 10, as {_KINDS[verdict.kind]}"),
        Bullets((*(points or [_all_the_same(advice)]), *_of_files(advice))),
        Verbatim((*_metric(verdict, "specificity"), *_metric(verdict, "decomposition"))),
    ]


def _all_the_same(advice: Advice) -> str:
    if advice.lacks:
        return f"No fault to name. It could still say {', and '.join(advice.lacks)}."
    return _CLEAR if (advice.verdict.specificity or 0) >= EXACT else _LOOSE


def _metric(verdict: Verdict, metric: Metric) -> list[str]:
    start, *reasons = (item for item in verdict.evidence if item.metric == metric)
    lines = [f"{metric:13} {bar(getattr(verdict, metric))}   from {start.points:.1f}"]
    return [*lines, *(f"  {item.points:+.1f} {item.reason}" for item in reasons)]


def _measures(advice: Advice) -> Document:
    if advice.tokens is None:
        return []
    saved = f", {advice.tokens_saved} fewer in the verified wording below" if advice.tokens_saved > 0 else ""
    return [Paragraph(f"Tokens: {advice.tokens.count:,} ({advice.tokens.accuracy}){saved}.")]


def _try(advice: Advice) -> Document:
    """A rewrite is shown whole or not at all, since it is there to be copied."""
    text = advice.rewrite
    later: Document = [Heading("Then, one prompt each"), Bullets(advice.later)] if advice.later else []
    if text and len(text) <= _REWRITE_SIZE and text.count("\n") < _REWRITE_LINES:
        return [Heading("Try"), Verbatim(tuple(text.split("\n"))), *later]
    hint: Document = [Paragraph(_BEYOND_BLANKS)] if advice.findings else []
    return [*hint, Heading("Add to your prompt"), Verbatim((" ".join(advice.additions),))] if advice.additions else hint


def _progress(conversation: Conversation) -> list[str]:
    context = conversation.context
    scores = [verdict.pq for verdict in conversation.recent if verdict.pq is not None][-8:]
    lines = [f"{conversation.turns} prompt{'s' * (conversation.turns != 1)}."]
    if scores:
        lines[0] += f" PQ of the latest requests: {', '.join(f'{score:.1f}' for score in scores)}."
    if tips := Counter(verdict.tip.code for verdict in conversation.recent if verdict.tip and verdict.tip.shown):
        lines.append(f"Recent tips: {', '.join(f'{code} ({count})' for code, count in tips.most_common(4))}.")
    if context.corrections > 1:
        lines.append(f"{context.corrections} corrections with no new request between them.")
    if context.unchecked:
        names = ", ".join(PurePath(path).name for path in context.unchecked[:3])
        lines.append(f"Edited and not checked since: {names}{', and more' * (len(context.unchecked) > 3)}.")
    elif context.check and context.check.passed is not None:
        lines.append(f"The last check ({context.check.kind}) {'passed' if context.check.passed else 'failed'}.")
    if context.size:
        lines.append(f"Context: {context.size:,} tokens, from {context.first_size:,} at the start.")
    return lines
