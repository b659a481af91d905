"""A large context that was paid for again and again, after the task that filled it had ended."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from prism.scoring.course import is_answer
from prism.scoring.notes.kind import LEAST_USD, Costs, Kind, Witness
from prism.scoring.steps import Step, Steps
from prism.transcript.events import Commit, Compaction, Edit, Usage
from prism.transcript.filling import CARRIED

_LEAST_TOKENS = 50_000
# In tokens times requests. A million cost about 50 cents on the larger models, and a compaction costs about a million.
_WORTH_A_FRESH_START, _WORTH_A_COMPACTION = 4_000_000, 6_000_000
_MOST_FILES_SHARED = 1 / 3
_MOST_TRIED = 50


class _Carried(NamedTuple):
    step: Step
    tokens: int
    requests: int
    is_committed: bool

    @property
    def read(self) -> int:
        return self.tokens * self.requests


def _find(steps: Steps, costs: Costs) -> Witness | None:
    start = next((step.contexts[0] for step in steps if step.contexts), 0)
    ends = [end for end in _ends(steps) if steps[end[0]].contexts[0] - start >= _LEAST_TOKENS][:_MOST_TRIED]
    found = (_carried(steps[:at], steps[at:], steps[at].contexts[0] - start, is_committed) for at, is_committed in ends)
    if (worst := max(filter(None, found), key=lambda each: (each.step.new_task, each.read), default=None)) is None:
        return None
    fact = (
        f"{'the work so far had been committed' if worst.is_committed else 'a new task began, on other files'},"
        f" and the next {worst.requests:,} requests each carried {round(worst.tokens, -3):,} tokens of the earlier work"
    )
    usd = worst.tokens * costs.carrying_rate(worst.step.number)
    # Only its author knows whether a prompt leans on what was said, so the command is the one that loses nothing.
    return None if 0 < usd < LEAST_USD else Witness(worst.step, fact, "/compact", usd)


def _ends(steps: Steps) -> Iterator[tuple[int, bool]]:
    """Where a new task came, or any request once all changes were committed; and whether they were."""
    is_committed = False
    for at, step in enumerate(steps):
        deeds = [type(event) for event in step.events if type(event) in (Commit, Edit, Compaction)]
        goes_on = is_answer(step) or step.reworked or "asks_review" in step.cues or deeds[:1] == [Commit]
        opens = step.new_task or (is_committed and step.kind == "followup")
        if at and opens and step.contexts and step.turn.prompt.source == "typed" and not goes_on:
            yield at, is_committed
        is_committed = deeds[-1] is Commit if deeds else is_committed


def _carried(before: Steps, after: Steps, tokens: int, is_committed: bool) -> _Carried | None:
    """Work that goes back to the same files is the same task. With no commit, only other files show that it is not."""
    step = after[0]
    events = list(takewhile(lambda event: type(event) is not Compaction, (e for each in after for e in each.events)))
    requests = sum(type(event) is Usage for event in events)
    files = {event.path for event in events if type(event) is Edit and not event.prose}
    earlier = {path for each in before for path in each.files}
    if len(files & earlier) > _MOST_FILES_SHARED * len(files) or not (is_committed or (files and earlier)):
        return None
    found = _Carried(step, tokens, requests, is_committed)
    return found if found.read >= (_WORTH_A_FRESH_START if step.new_task else _WORTH_A_COMPACTION) else None


KIND = Kind(
    "carried",
    "context",
    "bloated",
    "A context carried past the end of its task",
    "Between tasks, send /compact, or /clear if the next one needs nothing that was said.",
    _find,
    "/compact between tasks",
    "carrying old work",
    CARRIED,
)
