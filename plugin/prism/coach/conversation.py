"""A conversation as the coach follows it. The hook, `prism replay` and the worker all go through this class."""

from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from prism.coach.case import Case
from prism.coach.context import AgentMessage, Context, Earlier
from prism.coach.judgement import Judgement, judge
from prism.coach.manners import Manners
from prism.coach.project import Project
from prism.coach.reading import read
from prism.coach.verdict import REQUESTS, Tip, Verdict
from prism.text.parse import abridge
from prism.transcript import events
from prism.transcript.events import Event, Prompt
from prism.transcript.session import Session

COOL_DOWN = 3
"""A tip that was shown is not shown on this many turns after it."""

_OVERLAPPING = frozenset({"vague", "no_symptom", "no_finish", "repeat"})
_EARLIER = 8
_FILES = 50
_RECENT = 20
_KEPT_TEXT = 4000


class Judged(NamedTuple):
    case: Case
    judgement: Judgement


class _Kept(NamedTuple):
    """A fraction of the size of a `Judged`, which a daemon would hold for each of its conversations."""

    prompt: Prompt
    is_whole: bool
    context: Context
    judgement: Judgement


class Conversation:
    """Not thread-safe. Its memory is bounded however long it runs."""

    def __init__(self, project: Project | None = None, manners: Manners | None = None) -> None:
        self.project = project
        self.manners = manners or Manners(None)
        self.context = Context()
        self.turns = 0
        self.recent: deque[Verdict] = deque(maxlen=_RECENT)
        """The latest verdicts, oldest first."""
        self._last: _Kept | None = None
        self._shown_at: dict[str, int] = {}
        self._awaiting: set[str] = set()

    @property
    def last(self) -> Verdict | None:
        return self.recent[-1] if self.recent else None

    @property
    def judged(self) -> Judged | None:
        """The last prompt, with its secrets masked and a long one abridged, and what it was judged by."""
        if self._last is None:
            return None
        prompt, is_whole, context, judgement = self._last
        return Judged(Case(prompt, replace(read(prompt.text), is_whole=is_whole), context, self.project), judgement)

    def consider(self, prompt: Prompt) -> Judged:
        """Judge a prompt as if it came next, and forget it."""
        case = Case(prompt, read(prompt.text), self.context, self.project)
        return Judged(case, judge(case))

    def coach(self, prompt: Prompt) -> Verdict:
        """Judge a prompt and remember it."""
        return self._take(prompt, live=True)

    def recall(self, prompt: Prompt) -> Verdict:
        """As `coach`, for a prompt recovered from the transcript: the stored manners have counted it already."""
        return self._take(prompt, live=False)

    def observe(self, event: Event) -> None:
        """Take in anything that happened but a prompt."""
        context = self.context
        match event:
            case events.Reply(text) if text.strip():
                self._update(
                    agent=AgentMessage(abridge(text, _KEPT_TEXT)), begun=True, earlier=self._marked(answered=True)
                )
            case events.Interrupt():
                self._update(earlier=self._marked(answered=False))
            case events.ToolCall(action="read", target=path):
                self._update(touched=_first(path, context.touched), begun=True)
            case events.ToolResult(call, outcome) if call.action == "shell":
                self._update(failed=outcome == "failed", begun=True)
            case events.Edit(path, prose):
                unchecked = context.unchecked if prose else _first(path, context.unchecked)
                self._update(touched=_first(path, context.touched), unchecked=unchecked, edited=True, begun=True)
            case events.Check():
                self._update(check=event, unchecked=(), failed=event.passed is False, begun=True)
            case events.Commit():
                self._update(unchecked=())
            case events.PlanApproved():
                self._update(plan=True, begun=True)
            case events.Usage(sub_agent=False) if event.context and event.context != context.size:
                self._update(size=event.context, first_size=context.first_size or event.context)
            case events.Compaction(cleared=True):
                self.context = Context(unchecked=context.unchecked, check=context.check)
            case events.Compaction():
                self._update(size=0, first_size=0, corrections=0, begun=True)

    def _take(self, prompt: Prompt, *, live: bool) -> Verdict:
        case, judgement = self.consider(prompt)
        verdict = judgement.verdict
        self.turns += 1
        if verdict.kind in REQUESTS or self._awaiting.intersection(verdict.faults):
            if live:
                for code in self._awaiting:
                    self.manners.record(code, ignored=code in verdict.faults)
            self._awaiting.clear()
        verdict = structs.replace(verdict, tip=self._choose(judgement))
        if verdict.tip and verdict.tip.shown and not verdict.has_credential:
            self._shown_at[verdict.tip.code] = self.turns
            self._awaiting.add(verdict.tip.code)
        self.recent.append(verdict)
        kept = structs.replace(prompt, text=case.reading.text)
        self._last = _Kept(kept, case.reading.is_whole, self.context, judgement._replace(verdict=verdict))
        reports = "no_symptom" in verdict.faults and bool(self.context.earlier)
        corrects = verdict.kind == "correction" or "repeat" in verdict.faults or reports
        reading = case.reading
        turn = Earlier(verdict.kind, reading.stems, reading.roles, verdict.faults, case.wording, reading.inspects)
        self._update(
            earlier=(*self.context.earlier[1 - _EARLIER :], turn),
            # A question about the failure does not end a run of corrections.
            corrections=self.context.corrections + corrects if corrects or verdict.kind == "question" else 0,
            plan=prompt.source == "plan",
            edited=False,
        )
        return verdict

    def _choose(self, judgement: Judgement) -> Tip | None:
        if not judgement.tips:
            return None
        if judgement.verdict.has_credential and not self.manners.is_muted("risky"):
            return judgement.tips[0]
        # A silenced tip gives way to the next, but not to another way of faulting the same words.
        best, *rest = judgement.tips
        others = [tip for tip in rest if tip.code not in _OVERLAPPING or best.code not in _OVERLAPPING]
        tip = next((tip for tip in (best, *others) if self.manners.allows(tip.code)), None)
        if tip is None:
            return structs.replace(best, shown=False)
        shown_at = self._shown_at.get(tip.code)
        return structs.replace(tip, shown=shown_at is None or self.turns - shown_at > COOL_DOWN)

    def _marked(self, *, answered: bool) -> tuple[Earlier, ...]:
        earlier = self.context.earlier
        return (*earlier[:-1], structs.replace(earlier[-1], answered=answered)) if earlier else ()

    def _update(self, **changes: Any) -> None:
        self.context = structs.replace(self.context, **changes)


def replay(session: Session) -> tuple[Verdict, ...]:
    """The verdict on each turn of a session, as the hook gave it or would have, with no project and nothing muted."""
    conversation = Conversation()
    for event in session.opening:
        conversation.observe(event)
    verdicts = []
    for turn in session.turns:
        verdicts.append(conversation.coach(turn.prompt))
        for event in turn.events:
            conversation.observe(event)
    return tuple(verdicts)


def _first(path: str, paths: tuple[str, ...]) -> tuple[str, ...]:
    return (path, *(other for other in paths[: _FILES - 1] if other != path))
