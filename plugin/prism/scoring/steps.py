"""Each turn reduced to the facts that metrics, anti-patterns and notes are made from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from prism.coach.verdict import REQUESTS, Verdict
from prism.scoring.checks import events_of, needs_check
from prism.scoring.cues import CONCESSIONS, find_cues
from prism.scoring.quotes import kept_text
from prism.text.repeats import says_again
from prism.transcript.events import (
    Answer,
    Check,
    Compaction,
    Edit,
    Event,
    Interrupt,
    Reply,
    ToolCall,
    ToolResult,
    Usage,
)
from prism.transcript.session import Session, Turn


class Step(Struct, frozen=True, dict=True):
    turn: Turn
    events: Sequence[Event]
    kind: str
    specificity: float | None
    decomposition: float | None
    faults: frozenset[str]
    """The code of each of the coach's tips that applies, shown or not."""
    tip: str
    """That of the best one that it is sure enough to give unasked, if any."""
    surely_corrects: bool
    """The coach is sure that it is a correction, where `kind` is only its likeliest reading."""
    accepts: bool
    """It says that the last result works."""
    cues: frozenset[str]
    calls: list[ToolCall]
    results: list[ToolResult]
    edits: list[Edit]
    checks: list[Check]
    since_edit: Sequence[Event]
    """What followed this turn's last change to code: everything, where it made none."""
    changed_code: bool
    """Prose does not count, nor does a file of settings once a check has run."""
    refusals: int
    """Calls that the developer turned down with a reason."""
    interrupted: bool
    compacted: bool
    contexts: list[int]
    conceded: bool
    """The agent began by admitting a mistake."""
    reworked: bool
    """It changed a file that the turn before had changed."""
    resent: bool
    """The request before, in nearly the same words, and not as a way to move on to other files or another check."""
    after_edit: bool
    """An earlier turn changed a file."""
    after_stop: bool
    """The developer stopped the agent at its work in the turn before."""

    @property
    def number(self) -> int:
        return self.turn.number

    @cached_property
    def text(self) -> str:
        """The prompt as it is stored, and so as it may be quoted."""
        return kept_text(self.turn.prompt.text)

    @property
    def checks_since_edit(self) -> list[Check]:
        return [event for event in self.since_edit if type(event) is Check]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(edit.path for edit in self.edits))

    @property
    def is_aside(self) -> bool:
        """It was typed while the agent worked, so what follows it may be the earlier request's doing."""
        return self.turn.prompt.source == "queued"

    @property
    def new_task(self) -> bool:
        """The prompt opened other work. News such as "CI passed" does not, nor going on with the same files."""
        return self.kind == "task" and "reports" not in self.cues and not self.reworked

    @property
    def corrects(self) -> bool:
        """A correction in words, or new orders given after stopping the agent."""
        redirects = self.after_stop and self.kind in ("followup", "task") and "adds_goal" not in self.cues
        return self.kind == "correction" or redirects


Steps = Sequence[Step]


def steps_of(session: Session, verdicts: Sequence[Verdict]) -> list[Step]:
    steps: list[Step] = []
    after_edit = after_check = False
    for turn, verdict in zip(session.turns, verdicts, strict=True):
        if _is_draft(turn, session.turns[turn.number : turn.number + 1]):
            continue
        steps.append(_step(turn, verdict, steps[-1] if steps else None, after_edit, after_check))
        after_check = after_check or bool(steps[-1].checks)
        after_edit = after_edit or bool(steps[-1].edits)
    return steps


def _is_draft(turn: Turn, following: Sequence[Turn]) -> bool:
    """Taken back, or sent once more, before the agent had done anything with it."""
    if turn.abandoned and not turn.all(ToolCall):
        return True
    if not any(other.prompt.text == turn.prompt.text for other in following):
        return False
    return not any(isinstance(event, Reply | Edit) for event in turn.events)


def _step(turn: Turn, verdict: Verdict, before: Step | None, after_edit: bool, after_check: bool) -> Step:
    events: dict[type, list[Any]] = defaultdict(list)
    ordered = events_of(turn)
    changed = 0
    for at, event in enumerate(ordered, 1):
        events[type(event)].append(event)
        if type(event) is Edit and needs_check(event, after_check=after_check or bool(events[Check])):
            changed = at
    # A plan is the model's own text, and says nothing of what the developer asked for.
    said = ["" if turn.prompt.source == "plan" else turn.prompt.text]
    said += [answer.text for answer in events[Answer] if answer.refusal]
    cues = frozenset(cue for text in said for cue in find_cues(text))
    reworked = bool(before and set(before.files) & {edit.path for edit in events[Edit]})
    moves_on = (events[Edit] and not reworked) or "asks_review" in cues
    resent = bool(before and verdict.kind in REQUESTS and not moves_on and _says_again(before, turn))
    faults = frozenset([*verdict.faults, "repeat"] if resent else verdict.faults)
    return Step(
        turn=turn,
        events=ordered,
        kind=verdict.kind,
        specificity=verdict.specificity,
        decomposition=verdict.decomposition,
        # Output that is pasted after a change answers that change.
        faults=faults - {"dump"} if after_edit else faults,
        tip=verdict.tip.code if verdict.tip else "",
        surely_corrects=verdict.corrects,
        accepts="accepts" in verdict.has,
        cues=cues,
        calls=events[ToolCall],
        results=events[ToolResult],
        edits=events[Edit],
        checks=events[Check],
        since_edit=ordered[changed:],
        changed_code=bool(changed),
        refusals=sum(answer.refusal for answer in events[Answer]),
        interrupted=bool(events[Interrupt]),
        compacted=bool(events[Compaction]),
        contexts=[usage.context for usage in events[Usage]],
        after_edit=after_edit,
        after_stop=bool(before and before.interrupted and before.calls),
        conceded=bool(before and events[Reply] and CONCESSIONS.matching(events[Reply][0].text[:200])),
        reworked=reworked,
        resent=resent,
    )


def _says_again(before: Step, turn: Turn) -> bool:
    replies = before.turn.all(Reply)
    if turn.prompt.source in ("plan", "command") or not (before.calls or replies):
        return False
    return says_again(before.turn.prompt.text, turn.prompt.text)
