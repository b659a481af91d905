"""The second pass over a transcript: the coach's verdicts and a heuristic score, whatever a model may add later."""

from collections.abc import Sequence
from typing import NamedTuple

from prism.coach.conversation import replay
from prism.coach.verdict import Verdict
from prism.config import Settings
from prism.ingest import consent, policy
from prism.ingest.account import costs_in
from prism.ingest.record import damage, fingerprint, is_automated, verdict_row
from prism.paths import load_paths
from prism.project import mounts
from prism.scoring.adjustments import find_claude_md
from prism.scoring.heuristic import score_session
from prism.scoring.notes.kind import Costs
from prism.scoring.result import Score
from prism.store import accounts, queue, scores
from prism.store.database import Database
from prism.store.queue import Job
from prism.store.scores import Stored
from prism.text.clean import clean
from prism.transcript.reader import Wanted, read_session
from prism.transcript.session import Session


class Scored(NamedTuple):
    session: Session
    verdicts: Sequence[Verdict]
    score: Score


def score(database: Database, job: Job, settings: Settings) -> bool:
    """False, with nothing done, where what is stored is no longer this transcript's."""
    session, session_id = read_session(job.file, wanted=Wanted.CONDUCT), job.session_id or ""
    before, traced = scores.stored(database, session_id), accounts.trace(database, session_id)
    if not (session and before and traced and _is_stored(session, job, before)):
        return False
    found = scored(session, costs_in(traced, session), before, settings)
    with database.writing():
        if not ((before := scores.stored(database, session_id)) and _is_stored(session, job, before)):
            return False
        save(database, job, found, before, settings)
    return True


def scored(session: Session, costs: Costs, before: Stored | None, settings: Settings) -> Scored:
    verdicts = replay(session, settings.coach_model)
    return Scored(session, verdicts, score_session(session, verdicts, claude_md_of(session, before), costs))


def save(database: Database, job: Job, found: Scored, before: Stored | None, settings: Settings) -> None:
    """Call it within `Database.writing`, once the session's record is stored. It gives the job back."""
    session, session_id = found.session, clean(found.session.id)
    scores.save_verdicts(database, session_id, list(map(verdict_row, session.turns, found.verdicts)))
    for_model = job.for_model and consent.covers(session, load_paths(), settings)
    if not (before and before.method == "llm") or policy.has_outgrown(before, len(session.turns)):
        scores.save_score(database, session_id, found.score)
        if not (before and before.method and before.fingerprint == fingerprint(session)):
            past = "a past session goes to the model only on `prism import --llm`"
            reason = policy.obstacle(settings) or ("it is waiting for the model" if for_model else past)
            scores.explain(database, session_id, "a program wrote its prompts" if is_automated(session) else reason)
    stage: queue.Stage = "judge" if for_model and not is_automated(session) else "done"
    queue.finish(database, job, stage, session_id=session_id, problem=damage(session, job.file), faults=job.faults)


def claude_md_of(session: Session, stored: Stored | None) -> bool | None:
    """Where the folder is gone or does not answer, what was found before stands, and otherwise it is unknown."""
    found = find_claude_md(session.cwd) if mounts.answers(session.cwd) else None
    return True if found is None and stored and stored.had_claude_md else found


def _is_stored(session: Session, job: Job, stored: Stored) -> bool:
    return (clean(session.id), job.key, fingerprint(session)) == (job.session_id, stored.source, stored.fingerprint)
