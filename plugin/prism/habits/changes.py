"""The habits most worth changing. Each is a fault in the scorer's record, and its examples are the scorer's own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from prism.habits.figures import Mean, mean
from prism.scoring.advice import REMEDIES
from prism.scoring.rubric import DIMENSIONS, MEANINGS
from prism.store.report import Fault, Scored

GOOD = 8.0
MOST_CHANGES = 3
MOST_EXAMPLES = 2
# A user knows their own request again, unlike a bare "yes".
TELLING_QUOTE = 16

_BLANKS = {"place": "<file or function>", "check": "<the tests or the build>", "failed": "<the check that failed>"}
# Signals with one title are one habit.
_TITLES = {
    "guessing": "Requests that left the agent guessing",
    "mean": "Requests that left the agent guessing",
    "bundled": "Several goals at once",
    "creep": "New goals before the first was done",
    "sprawl": "Large work in one piece",
    "run": "One correction after another",
    "retry_storm": "The same request sent again",
    "repeats": "The same request sent again",
    "corrections": "Work that had to be corrected",
    "bare": "Failures answered with nothing new",
    "unseen": "Changes kept with no review",
    "unchecked": "The last change left unchecked",
    "failing": "A check left failing",
    "no_check_asked": "No check asked for",
    "failed": "Trial and error with tools",
    "bloated": "New work in an old context",
    "heavy": "Long work in a heavy context",
    "dumped": "Pastes with no request",
    "withheld": "Errors named but not shown",
    "alone": "Long searches in the main conversation",
    "typed_rules": "Standing rules typed by hand",
    "no_instructions": "Work without a CLAUDE.md",
    "no_plan": "Large work without a plan",
}


class Habit(Struct, frozen=True):
    metric: str
    title: str
    advice: str
    say: str
    """Words to add to a prompt. Anything in <angle brackets> is for the user to fill in."""


class Lapse(NamedTuple):
    """One session's instance of a habit."""

    session_id: str
    habit: Habit
    fault: Fault
    gain: float
    """What the session's score would rise by, had the metric been `GOOD`."""

    @property
    def fact(self) -> str:
        """The model gives advice of its own for each turn, where the heuristic gives what happened in it."""
        return f"In that turn, {self.fault.fact}." if self.fault.fact else self.fault.advice


class Example(Struct, frozen=True):
    session_id: str
    turn: int
    quote: str
    fact: str


class Change(Struct, frozen=True):
    habit: Habit
    mean: Mean
    sessions: int
    """How many show it."""
    gain: float
    """What the mean score would rise by, had those sessions been `GOOD` on the metric."""
    examples: tuple[Example, ...]


def _habit(metric: str, signal: str) -> Habit:
    remedy = REMEDIES[metric, signal]
    words = [remedy.before, "<your request>", remedy.after] if remedy.before else [remedy.after]
    say = " ".join(filter(None, words)).format_map(_BLANKS)
    return Habit(metric, _TITLES.get(signal, f"Low {metric}"), remedy.advice, say)


_HABITS = {key: _habit(*key) for key in REMEDIES}
_BY_MODEL = {name: Habit(name, f"The model's notes on {name}", "", "") for name in MEANINGS}


def lapses(session: Scored) -> Iterator[Lapse]:
    """One for each habit, and none on a metric that was good all the same."""
    if not session.faults:
        return
    present = [(each, [name for name in each.metrics if session.metrics[name] is not None]) for each in DIMENSIONS]
    whole = sum(dimension.weight for dimension, names in present if names)
    shares = {name: dimension.weight / len(names) / whole for dimension, names in present for name in names}
    seen = set()
    for fault in session.faults:
        habit, value = (
            _HABITS.get((fault.metric, fault.signal)) or _BY_MODEL[fault.metric],
            session.metrics[fault.metric],
        )
        if value is not None and value < GOOD and fault.quote and habit not in seen:
            seen.add(habit)
            yield Lapse(session.session_id, habit, fault, round((GOOD - value) * shares[fault.metric], 4))


def changes(sessions: Sequence[Scored]) -> tuple[Change, ...]:
    """Of sessions that come the newest first. The greatest gain leads, and each metric has one at most."""
    groups: defaultdict[Habit, list[Lapse]] = defaultdict(list)
    for session in sessions:
        for lapse in lapses(session):
            groups[lapse.habit].append(lapse)
    gains = {habit: round(sum(lapse.gain for lapse in group), 4) for habit, group in groups.items()}
    chosen: dict[str, Habit] = {}
    for habit in sorted(groups, key=lambda habit: -gains[habit]):
        chosen.setdefault(habit.metric, habit)
    return tuple(
        Change(
            habit,
            mean(session.metrics[habit.metric] for session in sessions),
            len(groups[habit]),
            round(gains[habit] / len(sessions), 2),
            _examples(groups[habit]),
        )
        for habit in list(chosen.values())[:MOST_CHANGES]
    )


def _examples(group: Sequence[Lapse]) -> tuple[Example, ...]:
    """From the sessions that it cost most, each text once."""
    found: dict[str, Lapse] = {}
    for lapse in sorted(group, key=lambda lapse: (len(lapse.fault.quote) < TELLING_QUOTE, -lapse.gain)):
        found.setdefault(lapse.fault.quote, lapse)
    first = list(found.values())[:MOST_EXAMPLES]
    return tuple(Example(each.session_id, each.fault.turn, each.fault.quote, each.fact) for each in first)
