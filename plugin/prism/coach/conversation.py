"""A conversation as the coach follows it. The hook, `prism replay` and the worker all go through this class."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from prism.coach.case import Case, Sketch
from prism.coach.context import Context
from prism.coach.first_tier.description import masked
from prism.coach.judgement import Dangers, Judgement, find_dangers, judge, may_get_tip
from prism.coach.muting import Muting
from prism.coach.opinions import Asked, ask, opinion_within
from prism.coach.tips import WORDING, correction_run
from prism.coach.verdict import REQUESTS, Tip, Verdict
from prism.project.lookup import Project
from prism.text.prices import plain_model
from prism.transcript.events import Event, Prompt, Usage
from prism.transcript.session import Session

COOL_DOWN = 3
"""A tip that was shown is not shown on this many turns after it."""

_RECENT = 20
_SENT = 3
_RECALLED = 8
_RECALLED_IN_A_HURRY = 4
_LONG_RUN = 4
_ANSWER_LEAVES_SECONDS = 0.004


class Judged(NamedTuple):
    case: Case
    judgement: Judgement


class _Pending(NamedTuple):
    """A prompt that was answered before the model had read it."""

    dangers: Dangers
    asked: Asked


class Conversation:
    """Not thread-safe. Its memory is bounded however long it runs."""

    def __init__(self, project: Project | None = None, muting: Muting | None = None, use_model: bool = True) -> None:
        self.project = project
        self.muting = muting or Muting(None)
        self.use_model = use_model
        self.read_rates: Mapping[str, float] = {}
        """Dollars for a token read from the cache, by model. A tip gives a cost only for these."""
        self.context = Context()
        self.turns = 0
        self.recent: deque[Verdict] = deque(maxlen=_RECENT)
        """The latest verdicts, oldest first."""
        self._judged: Judged | None = None
        self._pending: _Pending | None = None
        self._shown_at: dict[str, int] = {}
        self._awaiting: set[str] = set()

    @property
    def last(self) -> Verdict | None:
        return self.recent[-1] if self.recent else None

    @property
    def judged(self) -> Judged | None:
        """The last prompt, with its secrets masked and a long one abridged, and what it was judged by."""
        return self._judged

    def consider(self, prompt: Prompt) -> Judged:
        """Judge a prompt as if it came next, and forget it."""
        case = self._case(prompt)
        return _judged(prompt, case, self._ask(case))[0]

    def coach(self, prompt: Prompt) -> Verdict:
        """Judge a prompt and remember it."""
        self.settle()
        return self._take(self.consider(prompt), live=True)

    def answer(self, prompt: Prompt, seconds: float, *, scored: bool = False) -> Verdict:
        """As `coach`, with the same tips, for someone who is waiting.

        The model is waited for only where it could change the tips, or where the verdict must be `scored`, and for
        `seconds` at most. Otherwise kind and scores are the first tier's, until `settle` brings the model's.
        """
        deadline = time.monotonic() + seconds
        self.settle(0)
        case = self._case(prompt)
        waits = scored or may_get_tip(case)
        asked = self._ask(case) if waits else None
        judged, dangers = _judged(prompt, case, asked, deadline)
        verdict = self._take(judged, live=True)
        if dangers is not None and (asked := asked if waits else self._ask(case, _ANSWER_LEAVES_SECONDS)):
            self._pending = _Pending(dangers, asked)
        return verdict

    def settle(self, seconds: float | None = None) -> None:
        """Take in the model's opinion of the last answered prompt, if it comes in time. The tips stay as they were."""
        if not (self._pending and self._judged) or not (opinion := opinion_within(self._pending.asked, seconds)):
            return
        case, (given, tips) = self._judged
        verdict = judge(case, self._pending.dangers, opinion).verdict
        self.recent[-1] = verdict = structs.replace(verdict, tip=given.tip, faults=given.faults, fault=given.fault)
        self._judged, self._pending = Judged(case, Judgement(verdict, tips)), None
        self.context = structs.replace(self.context, corrections=_run_after(case, verdict))

    def recall(self, prompt: Prompt) -> Verdict:
        """As `coach`, for a prompt recovered from the transcript: `Muting` has counted it already."""
        self.settle()
        return self._take(self.consider(prompt), live=False)

    def recover(self, events: Sequence[Event], seconds: float | None = None) -> None:
        """Take in a stretch of a transcript. Only its last few prompts can bear on a tip, so only they are judged.

        With `seconds`, someone is waiting: the model is asked only about prompts that may have had a tip or been
        corrections, and only for so long in all.
        """
        deadline = time.monotonic() + (seconds or 0)
        left = sum(isinstance(event, Prompt) for event in events)
        judged = _RECALLED if seconds is None else _RECALLED_IN_A_HURRY
        for event in events:
            if not isinstance(event, Prompt):
                self.observe(event)
                continue
            left -= 1
            if left >= judged:
                self._skip(event, keep_words=left < judged + _SENT)
            elif seconds is None:
                self.recall(event)
            else:
                case = self._case(event)
                matters = time.monotonic() < deadline and (may_get_tip(case) or correction_run.may_be_one(case))
                self._take(_judged(event, case, self._ask(case) if matters else None, deadline)[0], live=False)

    def observe(self, event: Event) -> None:
        """Take in anything that happened but a prompt."""
        if not isinstance(event, Prompt):
            self.context = self.context.after(event)
        if self.read_rates and isinstance(event, Usage) and not event.sub_agent:
            self.context = structs.replace(self.context, read_rate=self.read_rates.get(plain_model(event.model), 0))

    def lose_track(self) -> None:
        """Note that part of the transcript went unread. A check may have run in it."""
        self.context = structs.replace(self.context, unchecked=(), failed=False)

    def _case(self, prompt: Prompt) -> Case:
        sketch, digest = Sketch.of(prompt, self.context.scene), hash(prompt.text.strip())
        return Case(sketch.description, sketch.features, sketch.estimate, self.context, self.project, digest)

    def _ask(self, sketch: Sketch, delay: float = 0) -> Asked | None:
        return ask(sketch, delay) if self.use_model else None

    def _skip(self, prompt: Prompt, *, keep_words: bool) -> None:
        self.turns += 1
        self._pending = None
        scene = self.context.scene.after(masked(prompt) if keep_words else Prompt())
        self.context = structs.replace(self.context, scene=scene, corrections=0, plan=prompt.source == "plan")

    def _take(self, judged: Judged, *, live: bool) -> Verdict:
        case, judgement = judged
        verdict = judgement.verdict
        self.turns += 1
        # By the first tier's kind, which the hook always has at once.
        is_request = sum(case.estimate.kinds[kind] for kind in sorted(REQUESTS)) >= 0.5
        if is_request or self._awaiting.intersection(verdict.faults):
            if live:
                for code in self._awaiting:
                    self.muting.record(code, ignored=code in verdict.faults)
            self._awaiting.clear()
        verdict = structs.replace(verdict, tip=self._choose(judgement))
        if verdict.tip and verdict.tip.shown and not verdict.has_credential:
            self._shown_at[verdict.tip.code] = self.turns
            self._awaiting.add(verdict.tip.code)
        self.recent.append(verdict)
        self._judged, self._pending = Judged(case, judgement._replace(verdict=verdict)), None
        self.context = structs.replace(
            self.context,
            scene=self.context.scene.after(case.prompt),
            sent=(case.digest, *self.context.sent[: _SENT - 1]),
            corrections=_run_after(case, verdict),
            plan=case.prompt.source == "plan",
        )
        return verdict

    def _choose(self, judgement: Judgement) -> Tip | None:
        if not (tips := [tip for tip in judgement.tips if tip.shown]):
            return None
        if judgement.verdict.has_credential and not self.muting.is_muted("risky"):
            return tips[0]
        allowed = [tip for tip in tips if self.muting.allows(tip.code)]
        if not allowed:
            return structs.replace(tips[0], shown=False)
        best, *rest = allowed
        if not self._is_cooling(best):
            return best
        # A tip that is cooling down gives way to one about the situation. In a short run of corrections, the tip
        # about wording has only just said the same.
        is_long_run = self.context.corrections + 1 >= _LONG_RUN
        others = (tip for tip in rest if tip.code not in WORDING and (is_long_run or tip.code != "correction_run"))
        return next((tip for tip in others if not self._is_cooling(tip)), structs.replace(best, shown=False))

    def _is_cooling(self, tip: Tip) -> bool:
        return tip.code in self._shown_at and self.turns - self._shown_at[tip.code] <= COOL_DOWN


def replay(session: Session, use_model: bool = True) -> tuple[Verdict, ...]:
    """The verdict on each turn of a session, as the hook gave it or would have, with no project and nothing muted."""
    conversation = Conversation(use_model=use_model)
    for event in session.opening:
        conversation.observe(event)
    verdicts = []
    for turn in session.turns:
        verdicts.append(conversation.coach(turn.prompt))
        for event in turn.events:
            conversation.observe(event)
    return tuple(verdicts)


def _judged(
    prompt: Prompt, case: Case, asked: Asked | None, deadline: float | None = None
) -> tuple[Judged, Dangers | None]:
    """By the model if it answers before the deadline. If not, the dangers come too, for judging it again later."""
    dangers = find_dangers(prompt, case)
    opinion = opinion_within(asked, None if deadline is None else max(0, deadline - time.monotonic()))
    return Judged(case, judge(case, dangers, opinion)), None if opinion else dangers


def _run_after(case: Case, verdict: Verdict) -> int:
    """How long the run of corrections is. A question about the failure does not end it. A new error restarts it."""
    run = case.context.corrections
    if not verdict.corrects:
        return run if verdict.kind == "question" else 0
    if correction_run.lengthens_the_run(case):
        return run + 1
    return 1 if case.description.shows_error else max(1, run)
