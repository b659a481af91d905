"""The eight anti-patterns. Each finder gives the turns that show it, or none."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from prism.coach import REQUESTS
from prism.scoring.metrics.iteration import NOTHING_NEW, is_answer
from prism.scoring.result import AntiPattern
from prism.scoring.rubric import AntiPatternName
from prism.scoring.steps import GUESSWORK, Step, Steps, ends_failing, last_change_checked, since_last_change
from prism.transcript import Session
from prism.transcript.session import add_tokens

_WORD = re.compile(r"\w+")
_RUN = 3
_ALIKE = 0.7
_BLOAT_FACTOR = 4
_BLOAT_TOKENS = 100_000


def find_anti_patterns(session: Session, steps: Steps) -> tuple[AntiPattern, ...]:
    found = ((name, finder(steps)) for name, finder in _FINDERS.items())
    return tuple(anti_pattern(session, name, (step.number for step in shown)) for name, shown in found if shown)


def anti_pattern(session: Session, name: AntiPatternName, numbers: Iterable[int]) -> AntiPattern:
    turns = tuple(sorted(set(numbers)))
    return AntiPattern(name, turns, add_tokens(session.turns[number - 1].tokens for number in turns))


def retry_storm(steps: Steps) -> Steps:
    typed = [step for step in steps if step.kind in REQUESTS and step.turn.prompt.source in ("typed", "queued")]
    return _runs(typed, _retries)


def correction_cascade(steps: Steps) -> Steps:
    # One question or chore between two corrections does not end the run.
    return _runs([step for step in steps if is_answer(step)], lambda before, step: step.number - before.number <= 2)


def vague_prompts(steps: Steps) -> Steps:
    vague = [step for step in steps if step.faults & GUESSWORK]
    return vague if len(vague) >= 2 or sum(step.kind in REQUESTS for step in steps) == 1 else []


def bundling(steps: Steps) -> Steps:
    return [step for step in steps if "bundled" in step.faults]


def context_dump(steps: Steps) -> Steps:
    return [step for step in steps if "dump" in step.faults]


def no_verification(steps: Steps) -> Steps:
    return [] if last_change_checked(steps) else since_last_change(steps)[:1]


def scope_creep(steps: Steps) -> Steps:
    opened = [step for before, step in pairwise(steps) if step.kind == "task" and _unfinished(before, step)]
    return opened if len(opened) >= 2 else []


def context_bloat(steps: Steps) -> Steps:
    sized = [step for step in steps if step.contexts]
    if not sized:
        return []
    bloated = max(_BLOAT_TOKENS, _BLOAT_FACTOR * min(size for step in sized for size in step.contexts[:1]))
    return [step for step in sized[1:] if step.kind == "task" and step.contexts[0] >= bloated]


def _unfinished(before: Step, step: Step) -> bool:
    return before.interrupted or step.turn.prompt.source == "queued" or ends_failing([before])


def _retries(before: Step, step: Step) -> bool:
    if step.number - before.number > 2:
        return False
    if step.kind == "correction" and step.faults & NOTHING_NEW and before.faults & NOTHING_NEW:
        return True
    earlier, later = (set(_WORD.findall(each.turn.prompt.text[:2_000].lower())) for each in (before, step))
    failed = is_answer(step) or "repeat" in step.faults or step.after_stop or ends_failing([before])
    return failed and len(earlier & later) >= _ALIKE * len(earlier | later)


def _runs(steps: Steps, continues: Callable[[Step, Step], bool]) -> Steps:
    runs: list[list[Step]] = []
    for step in steps:
        if runs and continues(runs[-1][-1], step):
            runs[-1].append(step)
        else:
            runs.append([step])
    return [step for run in runs if len(run) >= _RUN for step in run]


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
