"""The eight anti-patterns. Each finder gives the turns that show it, or none."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from prism.coach.first_tier.cues import find_particulars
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
from prism.transcript.session import Session, add_tokens

_RUN = 3
_SURE_IN_RUN = 2
# In a long session a few added goals are no pattern.
_PROMPTS_PER_SIGN = 5
_SHORT = 120
_BLOAT_FACTOR = 3
_BLOAT_TOKENS = 100_000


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
    answers = [step for step in steps if is_answer(step) and not step.accepts]
    runs = _runs(answers, lambda before, step: step.number - before.number <= 2)
    return [run for run in runs if sum(map(rejects, run)) >= _SURE_IN_RUN and _is_cascade(run)]


def _is_cascade(run: Steps) -> bool:
    """Doubts in a discussion read like corrections, so it takes plain words throughout, or work that was redone."""
    if sum(step.surely_corrects or step.resent for step in run) >= _RUN:
        return True
    plain = sum(step.surely_corrects or step.conceded or step.resent for step in run)
    return min(plain, sum(bool(step.edits) for step in run)) >= _SURE_IN_RUN


def vague_prompts(steps: Steps) -> Steps:
    vague = [step for step in steps if step.faults & GUESSWORK]
    return vague if len(vague) >= 2 or sum(step.kind in REQUESTS for step in steps) == 1 else []


def bundling(steps: Steps) -> Steps:
    return [step for step in steps if "bundled" in step.faults]


def context_dump(steps: Steps) -> Steps:
    return [step for step in steps if "dump" in step.faults]


def no_verification(steps: Steps) -> Steps:
    return [asked_in(found.step, steps)] if (found := unchecked_logic(steps)) else []


def scope_creep(steps: Steps) -> Steps:
    """Three signs in all, of two kinds: a goal tacked on in so many words, or opened on top of unfinished work."""
    opened = [(before, step) for before, step in pairwise(steps) if not _adds_detail(before, step)]
    tacked = [step for _, step in opened if "adds_goal" in step.cues and step.kind not in ("chore", "correction")]
    early = [
        step
        for before, step in opened
        if (step.new_task or "adds_goal" in step.cues)
        and (before.interrupted or step.is_aside or ends_failing([before]))
    ]
    if len(steps) < _RUN or len(tacked) + len(early) < max(_RUN, len(steps) / _PROMPTS_PER_SIGN):
        return []
    return list({step.number: step for step in [*early, *tacked]}.values())


def _adds_detail(before: Step, step: Step) -> bool:
    """One more wish for what is being built is no further goal: it stays in those files, or is short and names it."""
    if step.edits and not step.is_aside:
        return set(step.files) <= set(before.files)
    return len(step.text) <= _SHORT and bool(find_particulars(step.text) & find_particulars(before.text[: 2 * _SHORT]))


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
    return found if plain or len(found) >= 2 else []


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
