"""The advisor's screen: the most useful thing first, and the rewrite last."""

from collections import Counter
from pathlib import PurePath

from prism.coach import Conversation, Verdict
from prism.coach.advisor import Advice, advice_on_last
from prism.coach.reading import quoted
from prism.coach.verdict import Metric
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
_EXACT = 7
_MOST_POINTS = 4
_MOST_REASONS = 4
_REWRITE_LINES = 6
_REWRITE_SIZE = 480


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
    verdict, fit = (advice.verdict, advice.fit) if advice else (None, None)
    return {
        **{name: getattr(verdict, name, None) for name in ("kind", "specificity", "decomposition", "pq", "tip")},
        "evidence": verdict.evidence if verdict else (),
        "tips": advice.tips if advice else (),
        "findings": advice.findings if advice else (),
        "files": advice.files if advice else (),
        "frameworks": {"score": fit.score, "detected": fit.detected, "fit": fit.fit} if fit else None,
        "tokens": advice.tokens if advice else None,
        "rewrite": advice.rewrite if advice else None,
    }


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


def _verdict(advice: Advice) -> Document:
    verdict = advice.verdict
    points = [f"{tip.text} [{tip.code}]" for tip in advice.tips]
    points += [
        f"{finding.message} {quoted(finding.evidence)}: {finding.advice}"
        for finding in advice.findings
        if _SAID_BY_TIP.get(finding.code, set()).isdisjoint(verdict.faults)
    ]
    points = points[:_MOST_POINTS]
    if any(file not in " ".join(points) for file in advice.files):
        points.append(f"Likeliest files: {', '.join(advice.files)}")
    if verdict.pq is None:
        title = f"No PQ: this reads as {_KINDS[verdict.kind]}, and only requests for work are scored."
        return [Heading(title), Bullets(tuple(points or ["Nothing to add."]))]
    return [
        Heading(f"PQ {verdict.pq:.1f} of 10, as {_KINDS[verdict.kind]}"),
        Bullets(tuple(points or [_CLEAR if (verdict.specificity or 0) >= _EXACT else _LOOSE])),
        Verbatim((*_metric(verdict, "specificity"), *_metric(verdict, "decomposition"))),
    ]


def _metric(verdict: Verdict, metric: Metric) -> list[str]:
    start, *reasons = (item for item in verdict.evidence if item.metric == metric)
    lines = [f"{metric:13} {bar(getattr(verdict, metric))}   from {start.points:.1f}"]
    if len(reasons) > _MOST_REASONS:
        rest = reasons[_MOST_REASONS - 1 :]
        summed = f"  {sum(item.points for item in rest):+.1f} {len(rest)} smaller signals together"
        return [*lines, *(f"  {item.points:+.1f} {item.reason}" for item in reasons[: _MOST_REASONS - 1]), summed]
    return [*lines, *(f"  {item.points:+.1f} {item.reason}" for item in reasons)]


def _measures(advice: Advice) -> Document:
    if advice.fit is None or advice.tokens is None:
        return []
    fit = ", ".join(f"{name} {coverage}%" for name, coverage in advice.fit.fit.items())
    saved = f", {advice.tokens_saved} fewer in the verified wording below" if advice.tokens_saved > 0 else ""
    return [Paragraph(f"Framework fit: {fit}. Tokens: {advice.tokens.count:,} ({advice.tokens.accuracy}){saved}.")]


def _try(advice: Advice) -> Document:
    if advice.rewrite is None:
        return []
    text, half = advice.rewrite, _REWRITE_SIZE // 2
    if len(text) > _REWRITE_SIZE:
        text = f"{text[:half].rpartition(' ')[0]} […] {text[-half:].partition(' ')[2]}"
    lines = text.split("\n")
    if len(lines) > _REWRITE_LINES:
        lines = [*lines[:2], "[…]", *lines[3 - _REWRITE_LINES :]]
    return [Heading("Try"), Verbatim(tuple(lines))]


def _progress(conversation: Conversation) -> list[str]:
    context = conversation.context
    scores = [verdict.pq for verdict in conversation.recent if verdict.pq is not None][-8:]
    lines = [f"{conversation.turns} prompt{'s' * (conversation.turns != 1)}."]
    if scores:
        lines[0] += f" PQ of the latest requests: {', '.join(f'{score:.1f}' for score in scores)}."
    if tips := Counter(verdict.tip.code for verdict in conversation.recent if verdict.tip and verdict.tip.shown):
        lines.append(f"Recent tips: {', '.join(f'{code} ({count})' for code, count in tips.most_common(4))}.")
    if context.corrections > 1:
        lines.append(f"{context.corrections} corrections in a row.")
    if context.unchecked:
        names = ", ".join(PurePath(path).name for path in context.unchecked[:3])
        lines.append(f"Edited and not checked since: {names}{', and more' * (len(context.unchecked) > 3)}.")
    elif context.check and context.check.passed is not None:
        lines.append(f"The last check ({context.check.kind}) {'passed' if context.check.passed else 'failed'}.")
    if context.size:
        lines.append(f"Context: {context.size:,} tokens, from {context.first_size:,} at the start.")
    return lines
