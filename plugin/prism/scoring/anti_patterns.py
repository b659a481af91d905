"""The eight anti-patterns. Each finder gives the turns that show it, or none."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from prism.coach.verdict import REQUESTS
from prism.scoring.course import (
    GUESSWORK,
    NOTHING_NEW,
    asked_in,
    ends_failing,
    is_answer,
    rejects,
    unchecked_logic,
)
from prism.scoring.result import AntiPattern
from prism.scoring.rubric import AntiPatternName
from prism.scoring.steps import Step, Steps
from prism.transcript.events import Interrupt, LimitHit, Reply, ToolResult
from prism.transcript.session import Session, add_tokens

_RUN = 3
_SURE_IN_RUN = 2
_SHORT = 160
_BLOAT_FACTOR = 3
_BLOAT_TOKENS = 100_000
_BLOAT_READ = 6_000_000
"""Tokens, over all the requests of those turns. A few quick fixes in a large context cost next to nothing."""


def find_anti_patterns(session: Session, steps: Steps) -> tuple[AntiPattern, ...]:
    found = ((name, finder(steps)) for name, finder in _FINDERS.items())
    return tuple(anti_pattern(session, name, (step.number for step in shown)) for name, shown in found if shown)


def anti_pattern(session: Session, name: AntiPatternName, numbers: Iterable[int]) -> AntiPattern:
    turns = tuple(sorted(set(numbers)))
    return AntiPattern(name, turns, add_tokens(session.turns[number - 1].tokens for number in turns))


def retry_storm(steps: Steps) -> Steps:
    typed = [step for step in steps if step.kind in REQUESTS and step.turn.prompt.source in ("typed", "queued")]
    return [step for run in _runs(typed, _retries) for step in run]


def correction_cascade(steps: Steps) -> Steps:
    return [step for run in cascades(steps) for step in run]


def cascades(steps: Steps) -> list[list[Step]]:
    # One question or chore between two corrections does not end the run.
    answers = [step for step in steps if is_answer(step) and not (step.accepts or step.is_aside)]
    runs = _runs(answers, lambda before, step: step.number - before.number <= 2)
    return [run for run in runs if _is_cascade(run)]


def _is_cascade(run: Steps) -> bool:
    """Doubts in a discussion read like corrections, so it takes plain words throughout, or work that was redone."""
    plain = sum(map(rejects, run))
    return plain >= _RUN or min(plain, sum(bool(step.edits) for step in run)) >= _SURE_IN_RUN


def vague_prompts(steps: Steps) -> Steps:
    vague = [step for step in steps if step.tip in GUESSWORK and step.kind != "correction"]
    return vague if len(vague) >= 2 or sum(step.kind in REQUESTS for step in steps) == 1 else []


def bundling(steps: Steps) -> Steps:
    """Only a bare list. What a longer prompt says of its goals mostly shows them to be parts of one."""
    return [step for step in steps if "bundled" in step.faults and len(step.text) <= _SHORT]


def context_dump(steps: Steps) -> Steps:
    return [step for step in steps if "dump" in step.faults]


def no_verification(steps: Steps) -> Steps:
    """Work that was cut short had no chance to be checked."""
    if (found := unchecked_logic(steps)) is None:
        return []
    endings = (Reply, ToolResult, Interrupt, LimitHit)
    last = next((event for step in steps[::-1] for event in step.events[::-1] if type(event) in endings), None)
    return [asked_in(found.step, steps)] if found.committed_in or type(last) is Reply else []


def scope_creep(steps: Steps) -> Steps:
    """Twice, a goal in other files was tacked on while the work in hand was failing or had been stopped."""
    found = [
        step
        for before, step in pairwise(steps)
        if "adds_goal" in step.cues and before.edits and step.edits and set(step.files).isdisjoint(before.files)
        if before.interrupted or ends_failing([before])
    ]
    return found if len(found) >= 2 else []


def context_bloat(steps: Steps) -> Steps:
    """New work in a grown context, since the last compaction: twice, or once where it has grown twice as much."""
    sized = [step for step in steps if step.contexts]
    compacted = max((step.number for step in steps if step.compacted), default=0)
    floor = _BLOAT_FACTOR * sized[0].contexts[0] if sized else 0
    found = [
        step
        for step in sized[1:]
        if step.number > compacted and step.contexts[0] >= max(floor, _bloat_tokens(step)) and not is_answer(step)
    ]
    plain = any(step.new_task and step.contexts[0] >= 2 * floor for step in found)
    carried = sum(sum(step.contexts) for step in found)
    return found if plain or (len(found) >= 2 and carried >= _BLOAT_READ) else []


def _bloat_tokens(step: Step) -> float:
    """A new task is surely other work. A turn that moves on to other files only may be, so it takes twice as much."""
    if step.new_task and step.turn.prompt.source != "command":
        return _BLOAT_TOKENS
    goes_on = step.reworked or step.kind == "chore" or "reports" in step.cues
    return 2 * _BLOAT_TOKENS if step.edits and not goes_on else math.inf


def _retries(before: Step, step: Step) -> bool:
    bare = step.kind == "correction" and step.faults & NOTHING_NEW and before.faults & NOTHING_NEW
    return step.number - before.number <= 2 and (step.resent or bool(bare))


def _runs(steps: Steps, continues: Callable[[Step, Step], bool]) -> list[list[Step]]:
    runs: list[list[Step]] = []
    for step in steps:
        if runs and continues(runs[-1][-1], step):
            runs[-1].append(step)
        else:
            runs.append([step])
    return [run for run in runs if len(run) >= _RUN]


_FINDERS: dict[AntiPatternName, Callable[[Steps], Steps]] = {
    "retry_storm": retry_storm,
    "correction_cascade": correction_cascade,
    "vague_prompts": vague_prompts,
    "bundling": bundling,
    "context_dump": context_dump,
    "no_verification": no_verification,
    "scope_creep": scope_creep,
    "context_bloat": context_bloat,
}
