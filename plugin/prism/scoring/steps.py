"""Each turn reduced to the facts that metrics, anti-patterns and notes are made from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from prism.coach import REQUESTS, Verdict
from prism.scoring.cues import CONCESSIONS, find_cues
from prism.transcript import Session, Turn
from prism.transcript.events import (
    Answer,
    Check,
    Compaction,
    Edit,
    Interrupt,
    Reply,
    ToolCall,
    ToolResult,
    Usage,
)

# In a long prompt the developer speaks at its two ends, and the middle is pasted.
_CUE_LENGTH = 300
_WORD = re.compile(r"\w+")
_ALIKE = 0.75


class Step(Struct, frozen=True):
    turn: Turn
    kind: str
    specificity: float | None
    decomposition: float | None
    faults: frozenset[str]
    """The code of each of the coach's tips that applies, shown or not."""
    cues: frozenset[str]
    calls: list[ToolCall]
    results: list[ToolResult]
    edits: list[Edit]
    checks: list[Check]
    checks_since_edit: list[Check]
    """The checks after this turn's last change to code: all of them, where it made none."""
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

    @property
    def changed_code(self) -> bool:
        return any(not edit.prose for edit in self.edits)

    @property
    def corrects(self) -> bool:
        """A correction in words, or new orders given after stopping the agent."""
        redirects = self.after_stop and self.kind in ("followup", "task") and "adds_goal" not in self.cues
        return self.kind == "correction" or redirects


Steps = Sequence[Step]


def steps_of(session: Session, verdicts: Sequence[Verdict]) -> list[Step]:
    steps: list[Step] = []
    after_edit = False
    for turn, verdict in zip(session.turns, verdicts, strict=True):
        if _is_draft(turn, session.turns[turn.number : turn.number + 1]):
            continue
        steps.append(_step(turn, verdict, steps[-1] if steps else None, after_edit))
        after_edit = after_edit or bool(steps[-1].edits)
    return steps


def _is_draft(turn: Turn, following: Sequence[Turn]) -> bool:
    """Taken back, or sent once more, before the agent had done anything with it."""
    if turn.abandoned and not turn.all(ToolCall):
        return True
    if not any(other.prompt.text == turn.prompt.text for other in following):
        return False
    return not any(isinstance(event, Reply | Edit) for event in turn.events)


def _step(turn: Turn, verdict: Verdict, before: Step | None, after_edit: bool) -> Step:
    events: dict[type, list[Any]] = defaultdict(list)
    checks_before_edit = 0
    for event in turn.events:
        events[type(event)].append(event)
        if type(event) is Edit and not event.prose:
            checks_before_edit = len(events[Check])
    # A plan is the model's own text, and says nothing of what the developer asked for.
    said = "" if turn.prompt.source == "plan" else _ends(turn.prompt.text)
    cues = find_cues("\n".join([said, *(_ends(answer.text) for answer in events[Answer] if answer.refusal)]))
    reworked = bool(before and set(before.edits) & set(events[Edit]))
    moves_on = (events[Edit] and not reworked) or "asks_review" in cues
    resent = bool(before and verdict.kind in REQUESTS and not moves_on and _says_again(before, turn))
    return Step(
        turn=turn,
        kind=verdict.kind,
        specificity=verdict.specificity,
        decomposition=verdict.decomposition,
        faults=frozenset([*verdict.faults, "repeat"] if resent else verdict.faults),
        cues=cues,
        calls=events[ToolCall],
        results=events[ToolResult],
        edits=events[Edit],
        checks=events[Check],
        checks_since_edit=events[Check][checks_before_edit:],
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
    earlier, later = (set(_WORD.findall(_ends(each.prompt.text).lower())) for each in (before.turn, turn))
    return len(earlier & later) >= _ALIKE * len(earlier | later)


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _CUE_LENGTH else f"{text[:_CUE_LENGTH]}\n{text[-_CUE_LENGTH:]}"
