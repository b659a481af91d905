"""A session as it is stored. This is the one place where a prompt's text passes into the database."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from prism.coach.verdict import Verdict
from prism.ingest.account import account_of
from prism.ingest.costs import priced_messages
from prism.ingest.places import Whereabouts
from prism.project.identity import by_path, is_pool
from prism.scoring.quotes import kept_text
from prism.store.rows import Record, TurnRow, VerdictRow
from prism.text.clean import clean
from prism.text.plural import plural
from prism.text.prices import own_prices
from prism.text.secrets import find_credentials, mask, redact
from prism.transcript.events import Check, Compaction, Edit, Interrupt, Reply, ToolCall, ToolResult
from prism.transcript.session import Session, Turn


def record_of(session: Session, places: Whereabouts | None = None, prices: Sequence[str] = ()) -> Record:
    home = places.home if places else by_path(session.cwd)
    messages = tuple(priced_messages(session, own := own_prices(prices)))
    return Record(
        session_id=clean(session.id),
        project=stored_path(session.cwd),
        started_at=session.started,
        ended_at=session.ended,
        fingerprint=fingerprint(session),
        turns=tuple(map(_turn, session.turns)),
        messages=messages,
        account=account_of(session, messages, home, own),
        base=stored_path(home.project),
        base_sure=home.sure,
        repository=stored_path(home.repository),
        in_git=session.branch not in ("", "HEAD"),
        folders=tuple(map(stored_path, places.folders)) if places else (),
        automated=is_automated(session),
    )


def is_automated(session: Session) -> bool:
    """Whether a program wrote the prompts. Some apps give a person's through the SDK, each in a pooled worktree."""
    by_person = is_pool(by_path(session.cwd).project) or any(turn.all(Interrupt) for turn in session.turns)
    return session.entrypoint.startswith("sdk") and not by_person


def stored_path(folder: str) -> str:
    # A longer one would not fit in an index.
    return mask(text := clean(folder), find_credentials(text))[:600]


def fingerprint(session: Session) -> str:
    """The same for a transcript that was copied or touched, or that gained only records outside the conversation."""
    last = session.turns[-1]
    shape = (len(session.turns), last.prompt.uuid, len(last.all(ToolCall)), len(last.all(Reply)))
    return hashlib.sha256(ascii(shape).encode()).hexdigest()[:16]


def damage(session: Session, file: Path) -> str | None:
    skipped = f"{file}: skipped {plural(session.skipped_lines, 'damaged line')}, and scored the rest."
    return clean(skipped) if session.skipped_lines else None


def verdict_row(turn: Turn, verdict: Verdict) -> VerdictRow:
    checks, tip = turn.all(Check), verdict.tip
    return VerdictRow(
        turn.number,
        len(checks),
        sum(check.passed is False for check in checks),
        verdict.kind,
        verdict.specificity,
        verdict.decomposition,
        verdict.pq,
        *((tip.code, redact(tip.text), tip.shown) if tip else ()),
    )


def _turn(turn: Turn) -> TurnRow:
    return TurnRow(
        number=turn.number,
        uuid=turn.prompt.uuid,
        at=turn.prompt.at,
        source=turn.prompt.source,
        text=kept_text(turn.prompt.text),
        tool_calls=len(turn.all(ToolCall)),
        tool_failures=sum(result.outcome != "ok" for result in turn.all(ToolResult)),
        edits=len(turn.all(Edit)),
        interrupted=bool(turn.all(Interrupt)),
        compacted=bool(turn.all(Compaction)),
        abandoned=turn.abandoned,
        context_tokens=max((usage.context for usage in turn.usage if not usage.sub_agent), default=0),
    )
