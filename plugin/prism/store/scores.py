"""Writing and deleting sessions. Call each of these within `Database.writing`."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from prism.config import Settings
from prism.scoring.heuristic import SCORER_VERSION
from prism.scoring.result import Method, Score
from prism.store import accounts
from prism.store.costs import LONG_CONTEXT
from prism.store.database import Database, as_json
from prism.store.rows import Record, VerdictRow


class Stored(Struct, frozen=True):
    """What decides whether a session is scored again, and by whom."""

    source: bytes
    turns: int
    ended_at: datetime
    method: Method | None
    fingerprint: str
    paid_fingerprint: str | None
    paid_turns: int | None
    had_claude_md: bool
    routes_checked: bool


def stored(database: Database, session_id: str) -> Stored | None:
    return database.one(Stored, "scores.stored", session_id=session_id)


def save_record(database: Database, record: Record, source: bytes, settings: Settings) -> None:
    """Everything but the score and the verdicts."""
    session = {"session_id": record.session_id}
    kin = _kin(database, [record.session_id])
    database.run(
        "scores.save_session",
        **session,
        org_id=settings.org_id,
        developer_id=settings.developer_id,
        project=record.project,
        started_at=record.started_at,
        ended_at=record.ended_at,
        turns=len(record.turns),
        source=source,
        fingerprint=record.fingerprint,
        shared=bool(settings.team_url) and not record.automated,
        base=record.base or record.project,
        base_sure=record.base_sure,
        repository=record.repository,
        in_git=record.in_git,
        folders=sorted({record.project, *record.folders}),
        automated=record.automated,
    )
    database.run("scores.clear_turns", **session)
    database.run("scores.add_turns", **session, rows=as_json(record.turns))
    database.run("scores.add_messages", **session, rows=as_json(record.messages))
    accounts.save(database, record.session_id, record.account)
    _recount_one(database, record.session_id, now_kin := _kin(database, [record.session_id]))
    _recount(database, kin | now_kin)
    database.run("outbox.add", sessions=[record.session_id])


def save_verdicts(database: Database, session_id: str, verdicts: Sequence[VerdictRow]) -> None:
    database.run("scores.save_verdicts", session_id=session_id, rows=as_json(verdicts))


def save_score(database: Database, session_id: str, score: Score, llm_turns: int | None = None) -> None:
    database.run(
        "scores.save_score",
        **score.metrics,
        session_id=session_id,
        composite=score.composite,
        method=score.method,
        scorer_version=SCORER_VERSION,
        coaching_notes="\n".join(note.text for note in score.notes),
        notes=as_json(score.notes),
        anti_patterns=as_json([found.name for found in score.anti_patterns]),
        anti_pattern_turns=as_json({found.name: found.turns for found in score.anti_patterns}),
        raw_metrics=as_json(score.raw_metrics),
        adjustments=as_json(score.adjustments),
        evidence=as_json(score.evidence),
        llm_turns=llm_turns,
    )
    database.run("scores.save_reasons", session_id=session_id, reasons=as_json(score.reasons))
    database.run("outbox.add", sessions=[session_id])


def explain(database: Database, session_id: str, reason: str) -> None:
    """Record why a heuristic score is not the model's."""
    database.run("scores.explain", session_id=session_id, reason=reason)


def add_folder(database: Database, session_id: str, folder: str) -> None:
    database.run("scores.add_folder", session_id=session_id, folder=folder)


def delete(database: Database, sessions: Sequence[str]) -> None:
    if sessions:
        database.run("scrubbing.owe")
    kin = _kin(database, sessions)
    database.run("scores.delete", sessions=list(sessions))
    _recount(database, kin)


def _kin(database: Database, sessions: Sequence[str]) -> set[str]:
    """The other sessions that these were forked from, or into."""
    return {row["session_id"] for row in database.rows("scores.kin", sessions=list(sessions))} - set(sessions)


def _recount(database: Database, sessions: set[str]) -> None:
    for session_id in sessions:
        _recount_one(database, session_id, _kin(database, [session_id]))


def _recount_one(database: Database, session_id: str, kin: set[str]) -> None:
    database.run("scores.clear_costs", session_id=session_id)
    database.run("scores.recount_turns", session_id=session_id, kin=list(kin), long_context=LONG_CONTEXT)
    database.run("scores.recount_session", session_id=session_id)
