"""The first pass over a transcript: all that spend and fixes need, for which no prompt has to be judged."""

from prism.config import Settings
from prism.fixes.failures.calls import Examiner
from prism.fixes.failures.rows import failure_rows, marks_of
from prism.fixes.hooks import hook_rows
from prism.ingest import retention, scoring
from prism.ingest.account import costs_in
from prism.ingest.leaving_out import excluded_folder
from prism.ingest.places import whereabouts
from prism.ingest.record import damage, fingerprint, record_of, stored_path
from prism.paths import load_paths
from prism.spend.account import sum_up
from prism.store import fixes, forgetting, outbox, queue, scores
from prism.store.database import Database
from prism.store.queue import Job
from prism.text.clean import clean
from prism.transcript.reader import Wanted, read_session
from prism.transcript.session import Session


def read(database: Database, job: Job, settings: Settings, restore: bool) -> None:
    """With `restore`, a session that was forgotten is stored all the same."""
    # A stored session gets its new score at once, or the old would stand beside turns that it does not describe.
    wanted = Wanted.ALL if job.session_id else Wanted.ACCOUNT
    session = read_session(job.file, examiner := Examiner(), wanted)
    if session and wanted != Wanted.ALL and scores.stored(database, clean(session.id)):
        session = read_session(job.file, examiner := Examiner(), wanted := Wanted.ALL)
    if session is None:
        return queue.finish(database, job, "done", "no_request")
    paths, oldest = load_paths(), retention.oldest_kept(database, settings)
    places = whereabouts(session, paths)
    if folder := excluded_folder(session, job.file, paths, settings):
        return _leave_out(database, job, session, folder)
    if oldest and session.ended < oldest:
        return queue.finish(database, job, "done", "left_out")
    record = record_of(session, places, settings.prices)
    failures = failure_rows(session, examiner, record.messages, places.home) + hook_rows(session)
    scored = None
    if wanted == Wanted.ALL:
        before = scores.stored(database, record.session_id)
        scored = scoring.scored(session, costs_in(record.account.traced, session), before, settings)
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
        scores.save_record(database, record, job.key, settings)
        sum_up(database)
        fixes.save_failures(database, record.session_id, failures)
        fixes.save_marks(database, record.session_id, clean(session.client), marks_of(session, examiner))
        if scored:
            return scoring.save(database, job, scored, before, settings)
        problem = damage(session, job.file)
        return queue.finish(database, job, "score", session_id=record.session_id, problem=problem, faults=job.faults)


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
