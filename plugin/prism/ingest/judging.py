"""The last stage: the model's score replaces the heuristic's, within the day's budget."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from prism.coach.conversation import replay
from prism.config import Settings
from prism.errors import DatabaseError, InputError
from prism.ingest import answers, discovery, policy
from prism.ingest.account import costs_of
from prism.ingest.answers import Answer
from prism.ingest.leaving_out import excluded_folder
from prism.ingest.record import fingerprint
from prism.ingest.scoring import claude_md_of
from prism.judge import estimate, judge
from prism.judge.exchange import JudgeError, Spend
from prism.paths import Paths
from prism.program import require_same_program
from prism.store import queue, scores, spending
from prism.store.database import Database
from prism.store.queue import Job
from prism.store.spending import Bill
from prism.transcript.reader import read_session
from prism.transcript.session import Session

log = logging.getLogger(__name__)

# Beyond the request's own time-out: reading the transcript, and importing the SDK.
_MARGIN_SECONDS = 15
_LONG_WAIT_SECONDS = 3600
# After this many failures in a row, the sessions that are left would only fail too.
_STRIKES = 3


@dataclass(frozen=True)
class _Setback:
    reason: str
    delay: float


@dataclass
class Judging:
    """One run through what is due, or through `keys` alone."""

    database: Database
    paths: Paths
    settings: Settings
    keys: Sequence[bytes] | None = None
    _setbacks: list[_Setback] = field(default_factory=list)

    def judge_next(self) -> bool:
        """False when there is nothing more to try."""
        answers.deliver_leftovers(self.database, self.paths)
        if self.settings.llm != "off" and policy.obstacle(self.settings):
            return False  # a process that has the key will find them waiting
        if len(self._setbacks) >= _STRIKES:
            last = self._setbacks[-1]
            queue.postpone_judging(self.database, last.delay, last.reason, self.keys)
            return False
        if (job := queue.claim(self.database, "judge", self._seconds, self.keys)) is None:
            return False
        try:
            self._consider(job)
        except JudgeError as error:
            self._finish(job, error.reason)
        except InputError:
            self._finish(job, "its transcript could no longer be read")
        except DatabaseError:
            raise
        except Exception as error:
            require_same_program()
            log.exception("a session could not be put to the model")
            self._finish(job, f"asking the model met a fault in Prism ({type(error).__name__})")
        return True

    @property
    def _seconds(self) -> float:
        return self.settings.llm_timeout_seconds + _MARGIN_SECONDS

    def _consider(self, job: Job) -> None:
        if obstacle := policy.obstacle(self.settings):
            return self._finish(job, obstacle)
        if (wait := seconds_until_due(self.database, job)) != 0:
            return self._finish(job, delay=wait)
        if job.claims > queue.MOST_CLAIMS:
            return self._finish(job, f"the request was cut short {queue.MOST_CLAIMS} times running")
        session = read_session(job.file)
        stored = scores.stored(self.database, job.session_id or "")
        if not (session and stored and fingerprint(session) == stored.fingerprint):
            return self._finish(job)  # it has grown, and will be queued again, or a fuller copy is stored
        if excluded_folder(session, job.file, self.paths, self.settings):
            return self._finish(job, "its project is left out")
        most, budget = estimate(session, self.settings).max_cost, self.settings.daily_budget_usd
        with self.database.writing():
            # Again, now that no other process can reserve or settle.
            if (wait := seconds_until_due(self.database, job)) != 0:
                return self._finish(job, delay=wait)
            request = spending.reserve(self.database, job.session_id or "", most, budget, self._seconds)
        if request:
            return self._ask(job, session, claude_md_of(session, stored), request)
        self._setbacks.append(_Setback(f"the daily budget of ${budget:.2f} has no room for it", _LONG_WAIT_SECONDS))
        return self._finish(job, self._setbacks[-1].reason, delay=_LONG_WAIT_SECONDS)

    def _ask(self, job: Job, session: Session, has_claude_md: bool | None, request: UUID) -> None:
        answer = partial(Answer, request, job.session_id or "", fingerprint(session), len(session.turns))
        verdicts, costs = replay(session, self.settings.coach_model), costs_of(session, self.settings.prices)
        try:
            judgement = judge(session, verdicts, has_claude_md, self.settings, costs)
        except JudgeError as error:
            bill = None if error.unconfirmed else _bill(error.spend)
            # A passing fault that was billed gets one more try.
            paid = error.spend is not None and (not error.passing or job.faults > 0)
            answers.deliver(self.database, self.paths, answer(bill, reason=error.reason, final=paid))
            faults = job.faults + 1
            delay = max(policy.back_off(faults) if error.passing else _LONG_WAIT_SECONDS, error.retry_after)
            if not paid:
                # A server that names a time means it for every session.
                self._setbacks += [_Setback(error.reason, delay)] * (_STRIKES if error.retry_after else 1)
            retry = error.passing and not paid and faults < policy.MOST_FAULTS
            return self._finish(job, delay=delay if retry else None, faults=faults)
        answers.deliver(self.database, self.paths, answer(_bill(judgement.spend), judgement.score))
        self._setbacks.clear()
        return self._finish(job, faults=0)

    def _finish(
        self, job: Job, reason: str | None = None, *, delay: float | None = None, faults: int | None = None
    ) -> None:
        """With a `delay` the session is tried again after it."""
        with self.database.writing():
            if reason and job.session_id:
                scores.explain(self.database, job.session_id, reason)
            stage: queue.Stage = "done" if delay is None else "judge"
            faults = 0 if delay is None else job.faults if faults is None else faults
            queue.finish(
                self.database,
                job,
                stage,
                session_id=job.session_id,
                problem=job.problem,
                delay=delay or 0,
                faults=faults,
            )


def seconds_until_due(database: Database, job: Job) -> float | None:
    """None where the session is not to be sent at all."""
    if (stored := scores.stored(database, job.session_id or "")) is None:
        return None
    wait = policy.seconds_until_worth_paying(stored, discovery.still_seconds(job.mtime_ns))
    return None if wait is None else max(wait, spending.seconds_in_flight(database, job.session_id or ""))


def _bill(spend: Spend | None) -> Bill:
    return Bill(spend.model, spend.input_tokens, spend.output_tokens, spend.cost) if spend else Bill("", 0, 0, 0)
