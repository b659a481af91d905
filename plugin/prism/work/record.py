"""A session as it is stored. This is the one place where a prompt's text passes into the database."""

import hashlib
from collections.abc import Sequence

from prism.coach import Verdict
from prism.store.rows import MessageRow, Record, TurnRow
from prism.text.clean import clean
from prism.text.prices import price_of
from prism.text.secrets import find_credentials, mask, redact
from prism.transcript import Session, Turn
from prism.transcript.events import Check, Compaction, Edit, Interrupt, Reply, ToolCall, ToolResult, Usage

_TEXT_LENGTH = 2_000
# Prices change only at round context sizes, and each look-up that misses the cache is slow.
_PRICE_STEP = 4_000


def record_of(session: Session, verdicts: Sequence[Verdict]) -> Record:
    return Record(
        session_id=clean(session.id),
        project=mask(session.cwd, find_credentials(session.cwd)),
        started_at=session.started,
        ended_at=session.ended,
        fingerprint=fingerprint(session),
        turns=tuple(map(_turn, session.turns, verdicts)),
        messages=tuple(_message(turn.number, usage) for turn in session.turns for usage in turn.usage),
    )


def fingerprint(session: Session) -> str:
    """The same for a transcript that was copied or touched, or that gained only records outside the conversation."""
    last = session.turns[-1]
    shape = (len(session.turns), last.prompt.uuid, len(last.all(ToolCall)), len(last.all(Reply)))
    return hashlib.sha256(ascii(shape).encode()).hexdigest()[:16]


def _turn(turn: Turn, verdict: Verdict) -> TurnRow:
    text, tip, checks = redact(turn.prompt.text), verdict.tip, turn.all(Check)
    half = _TEXT_LENGTH // 2
    return TurnRow(
        number=turn.number,
        uuid=turn.prompt.uuid,
        at=turn.prompt.at,
        source=turn.prompt.source,
        text=text if len(text) <= _TEXT_LENGTH else f"{text[:half]}\n…\n{text[3 - half :]}",
        kind=verdict.kind,
        specificity=verdict.specificity,
        decomposition=verdict.decomposition,
        pq=verdict.pq,
        tip_code=tip.code if tip else None,
        tip_text=redact(tip.text) if tip else None,
        tip_shown=bool(tip and tip.shown),
        tool_calls=len(turn.all(ToolCall)),
        tool_failures=sum(result.outcome != "ok" for result in turn.all(ToolResult)),
        edits=len(turn.all(Edit)),
        checks=len(checks),
        checks_failed=sum(check.passed is False for check in checks),
        interrupted=bool(turn.all(Interrupt)),
        compacted=bool(turn.all(Compaction)),
        abandoned=turn.abandoned,
        context_tokens=max((usage.context for usage in turn.usage if not usage.sub_agent), default=0),
    )


def _message(turn: int, usage: Usage) -> MessageRow:
    tokens = (usage.input, usage.output, usage.cache_read, usage.cache_write)
    cost: float | None = 0.0
    if any(tokens):
        price = price_of(usage.model, -(-usage.context // _PRICE_STEP) * _PRICE_STEP)
        cost = price.cost(*tokens) if price else None
    digest = hashlib.sha256(usage.message_id.encode()).digest()
    return MessageRow(turn, int.from_bytes(digest[:8], signed=True), *tokens, cost)
