"""The first stage: every session gets its record and a heuristic score, whatever the model may add later."""

import logging
from collections.abc import Sequence

from msgspec.structs import replace

from prism.coach.conversation import replay
from prism.config import Settings
from prism.errors import DatabaseError, InputError
from prism.fixes.failures.calls import Examiner
from prism.fixes.failures.rows import failure_rows, marks_of
from prism.fixes.hooks import hook_rows
from prism.ingest import consent, policy, retention
from prism.ingest.account import costs_in
from prism.ingest.leaving_out import excluded_folder
from prism.ingest.places import whereabouts
from prism.ingest.record import fingerprint, record_of, stored_path
from prism.paths import load_paths
from prism.program import require_same_program
from prism.project import mounts
from prism.scoring.adjustments import find_claude_md
from prism.scoring.heuristic import score_session
from prism.scoring.result import Score
from prism.spend.account import sum_up
from prism.store import fixes, forgetting, outbox, queue, scores
from prism.store.database import Database, RowRefusedError
from prism.store.queue import Job
from prism.store.rows import Record
from prism.text.clean import clean
from prism.text.plural import plural
from prism.transcript.reader import read_session
from prism.transcript.session import Session

log = logging.getLogger(__name__)

# Saving twice does no harm, so a lease that runs out under a slow reader costs only time.
_LEASE_SECONDS = 120


def score_next(
    database: Database, settings: Settings, keys: Sequence[bytes] | None = None, *, restore: bool = False
) -> bool:
    """False when nothing can be claimed. With `restore`, a session that was forgotten is stored all the same."""
    if (job := queue.claim(database, "score", _LEASE_SECONDS, keys)) is None:
        return False
    try:
        _score(database, job, settings, restore)
    except (InputError, RowRefusedError) as error:
        require_same_program()
        set_aside(database, job, str(error))
    except DatabaseError:
        raise
    except Exception as error:
        require_same_program()
        log.exception("a transcript could not be scored")
        set_aside(database, job, f"{job.file} met a fault in Prism ({type(error).__name__}). Please report it.")
    return True


def set_aside(database: Database, job: Job, problem: str) -> None:
    """A transcript that is gone is no problem: its session keeps the score that it had."""
    try:
        if mounts.answers(job.file.parent):
            job.file.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return queue.drop(database, job)
    except OSError:
        pass
    problem = problem if str(job.file) in problem else f"{job.file}: {problem}"
    return queue.finish(database, job, "set_aside", "set_aside", session_id=job.session_id, problem=clean(problem))


def claude_md_of(session: Session, stored: scores.Stored | None) -> bool | None:
    """Where the folder is gone or does not answer, what was found before stands, and otherwise it is unknown."""
    found = find_claude_md(session.cwd) if mounts.answers(session.cwd) else None
    return True if found is None and stored and stored.had_claude_md else found


def _score(database: Database, job: Job, settings: Settings, restore: bool) -> None:
    if job.claims > queue.MOST_CLAIMS:
        raise InputError(f"scoring it was cut short {queue.MOST_CLAIMS} times running.")
    if not mounts.answers(job.file.parent):
        raise InputError("its folder does not answer. Is a network drive away?")
    if (session := read_session(job.file, examiner := Examiner())) is None:
        return queue.finish(database, job, "done", "no_request")
    paths, oldest = load_paths(), retention.oldest_kept(database, settings)
    places = whereabouts(session, paths)
    if folder := excluded_folder(session, job.file, paths, settings):
        return _leave_out(database, job, session, folder)
    if oldest and session.ended < oldest:
        return queue.finish(database, job, "done", "left_out")
    verdicts = replay(session, settings.coach_model)
    record = record_of(session, verdicts, places, settings.prices)
    has_claude_md = claude_md_of(session, scores.stored(database, record.session_id))
    score = score_session(session, verdicts, has_claude_md, costs_in(record.account, record.messages))
    job = replace(job, for_model=job.for_model and consent.covers(session, paths, settings))
    failures = failure_rows(session, examiner, record.messages, places.home) + hook_rows(session)
    with database.writing():
        before = scores.stored(database, record.session_id)
        if not (before or restore) and forgetting.is_forgotten(
            database, record.session_id, record.project, job.mtime_ns, record.folders
        ):
            return queue.finish(database, job, "done", "left_out")
        # Of two files with one session id, as a moved project or a backup leaves, the fuller one stands.
        if (
            before
            and before.source != job.key
            and (len(record.turns), record.ended_at) < (before.turns, before.ended_at)
        ):
            return queue.finish(database, job, "done", "duplicate", session_id=record.session_id)
        _save(database, job, record, score, before, settings)
        sum_up(database)
        fixes.save_failures(database, record.session_id, failures)
        fixes.save_marks(database, record.session_id, clean(session.client), marks_of(session, examiner))
        stage: queue.Stage = "judge" if job.for_model and not record.automated else "done"
        damaged = f"{job.file}: skipped {plural(session.skipped_lines, 'damaged line')}, and scored the rest."
        problem = clean(damaged) if session.skipped_lines else None
        return queue.finish(database, job, stage, session_id=record.session_id, problem=problem, faults=job.faults)


def _leave_out(database: Database, job: Job, session: Session, folder: str) -> None:
    """A row from before the exclusion stays, and the folder keeps it from the team and lets `forget` find it."""
    with database.writing():
        before = scores.stored(database, session_id := clean(session.id))
        queue.finish(database, job, "done", "left_out")
        # It has only now gone there, or an earlier release missed that it had.
        if (
            before
            and job.outcome == "scored"
            and (before.fingerprint != fingerprint(session) or not before.routes_checked)
        ):
            outbox.add(database, [session_id])
            scores.delete(database, [session_id])
        elif before:
            scores.add_folder(database, session_id, stored_path(folder))


def _save(
    database: Database, job: Job, record: Record, score: Score, before: scores.Stored | None, settings: Settings
) -> None:
    scores.save_record(database, record, job.key, settings)
    if before and before.method == "llm" and not policy.has_outgrown(before, len(record.turns)):
        return
    scores.save_score(database, record.session_id, score)
    if before is None or before.fingerprint != record.fingerprint:
        past = "a past session goes to the model only on `prism import --llm`"
        reason = policy.obstacle(settings) or ("it is waiting for the model" if job.for_model else past)
        scores.explain(database, record.session_id, "a program wrote its prompts" if record.automated else reason)
