"""The habits most worth changing. Each is a fault in the scorer's record, and its examples are the scorer's own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from prism.scoring.advice import REMEDIES
from prism.scoring.rubric import DIMENSIONS
from prism.stats.figures import Mean, mean
from prism.store.report import Fault, Scored

GOOD = 8.0
MOST_CHANGES = 3
MOST_EXAMPLES = 2
# A user knows their own request again, unlike a bare "yes".
TELLING_QUOTE = 16


class Habit(Struct, frozen=True):
    """A `Remedy` as the report shows it, or the model's notes on a metric."""

    metric: str
    title: str
    advice: str = ""
    say: str = ""


class Example(Struct, frozen=True):
    session_id: str
    turn: int
    quote: str
    fact: str


class Change(Habit, frozen=True, kw_only=True):
    mean: Mean
    sessions: int
    """How many show it."""
    gain: float
    """What the mean score would rise by, had those sessions been `GOOD` on the metric."""
    examples: tuple[Example, ...]


_HABITS = {key: Habit(key[0], each.title, each.advice, each.say) for key, each in REMEDIES.items()}


def lapses(session: Scored) -> Iterator[tuple[Habit, Fault, float]]:
    """One fault for each habit, with what the session's score would gain without it. None on a good metric."""
    if not session.faults:
        return
    present = [(each, [name for name in each.metrics if session.metrics[name] is not None]) for each in DIMENSIONS]
    whole = sum(dimension.weight for dimension, names in present if names)
    shares = {name: dimension.weight / len(names) / whole for dimension, names in present for name in names}
    seen = set()
    for fault in session.faults:
        metric, value = fault.metric, session.metrics[fault.metric]
        habit = _HABITS.get((metric, fault.signal)) or Habit(metric, f"The model's notes on {metric}")
        if value is not None and value < GOOD and fault.quote and habit not in seen:
            seen.add(habit)
            yield habit, fault, round((GOOD - value) * shares[metric], 4)


def changes(sessions: Sequence[Scored]) -> tuple[Change, ...]:
    """Of sessions that come the newest first. The greatest gain leads, and each metric has one at most."""
    groups: defaultdict[Habit, list[tuple[Example, float]]] = defaultdict(list)
    for session in sessions:
        for habit, fault, gain in lapses(session):
            groups[habit].append((Example(session.session_id, fault.turn, fault.quote, fault.told), gain))
    gains = {habit: round(sum(gain for _, gain in group), 4) for habit, group in groups.items()}
    chosen: dict[str, Habit] = {}
    for habit in sorted(groups, key=lambda habit: -gains[habit]):
        chosen.setdefault(habit.metric, habit)
    return tuple(
        Change(
            habit.metric,
            habit.title,
            habit.advice or examples[0].fact,
            habit.say,
            mean=mean(session.metrics[habit.metric] for session in sessions),
            sessions=len(groups[habit]),
            gain=round(gains[habit] / len(sessions), 2),
            examples=examples,
        )
        for habit in list(chosen.values())[:MOST_CHANGES]
        for examples in [_examples(groups[habit])]
    )


def _examples(group: Sequence[tuple[Example, float]]) -> tuple[Example, ...]:
    """From the sessions that it cost most, each text once."""
    found: dict[str, Example] = {}
    for example, _ in sorted(group, key=lambda each: (len(each[0].quote) < TELLING_QUOTE, -each[1])):
        found.setdefault(example.quote, example)
    return tuple(found.values())[:MOST_EXAMPLES]
