"""The changes most worth making: the metrics that hold the score down most, each with turns that show it."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from prism.coach import REQUESTS
from prism.habits.figures import Mean, mean
from prism.scoring import METRICS, composite
from prism.scoring.notes import excerpt
from prism.scoring.rubric import DIMENSION_OF
from prism.scoring.signals import plural
from prism.store.report import Scored
from prism.store.rows import TurnRow

GOOD = 8.0
_CHANGES = 3
_EXAMPLES = 2
_SESSIONS_TRIED = 12

Turns = Sequence[TurnRow]
_Moment = tuple[TurnRow, str] | None


class Example(Struct, frozen=True):
    session_id: str
    turn: int
    quote: str
    fact: str


class Change(Struct, frozen=True):
    metric: str
    title: str
    advice: str
    say: str
    """Words to add to a prompt. Anything in <angle brackets> is for the user to fill in."""
    mean: Mean
    gain: float
    """What the mean composite would rise by, had no session scored below `GOOD` on this metric."""
    examples: tuple[Example, ...]


def _lowest(metric: str, kinds: frozenset[str] = frozenset(REQUESTS)) -> Callable[[Turns], _Moment]:
    def find(turns: Turns) -> _Moment:
        scored = [(getattr(turn, metric), turn) for turn in turns if turn.kind in kinds and turn.pq is not None]
        if not scored:
            return None
        score, turn = min(scored, key=lambda pair: pair[0])
        return turn, f"{metric.capitalize()} {score:.1f}, and then {plural(turn.tool_calls, 'tool call')}."

    return find


def _most(measure: Callable[[TurnRow], int], fact: Callable[[TurnRow], str]) -> Callable[[Turns], _Moment]:
    def find(turns: Turns) -> _Moment:
        turn = max(turns, key=measure)
        return (turn, fact(turn)) if measure(turn) else None

    return find


def _corrected(turns: Turns) -> _Moment:
    found = [turn for turn in turns if turn.kind == "correction"]
    return (found[-1], f"The session took {plural(len(found), 'correction')}.") if found else None


def _unchecked(turns: Turns) -> _Moment:
    last = next((turn for turn in reversed(turns) if turn.edits or turn.checks), None)
    return (last, f"{plural(last.edits, 'edit')}, and no check then or later.") if last and not last.checks else None


class _Remedy(NamedTuple):
    title: str
    advice: str
    say: str
    moment: Callable[[Turns], _Moment]


_REMEDIES = {
    "specificity": _Remedy(
        "Name the place and the result",
        "A request that says where to look and what should happen spares the agent a search and you a correction.",
        "In <file or feature>, <what happens now>. It should <what you expect>.",
        _lowest("specificity"),
    ),
    "decomposition": _Remedy(
        "Ask for one thing at a time",
        "Finish one goal before you open the next, and have large work cut into steps first.",
        "Do only <the first goal>, and stop when it is done.",
        _lowest("decomposition"),
    ),
    "convergence": _Remedy(
        "Agree on the approach first",
        "A plan is cheaper to correct than code. After two corrections, rewind and ask again with what you learnt.",
        "Tell me your approach before you change anything.",
        _corrected,
    ),
    "recovery": _Remedy(
        "Answer a failure with something new",
        "Without the error or the steps that led to it, the agent can only try another guess.",
        "I ran <command> and got <the exact error>. Find the cause before you edit again.",
        _lowest("specificity", frozenset({"correction"})),
    ),
    "review": _Remedy(
        "Have changes reviewed before you keep them",
        "Ask for the diff, question it, or have a sub-agent review it. Prism cannot see what you read in your editor.",
        "Before committing, show me the diff and point out what is most likely to be wrong.",
        _most(lambda turn: turn.edits, lambda turn: f"{plural(turn.edits, 'edit')} followed this one prompt."),
    ),
    "validation": _Remedy(
        "End every change with a check",
        "Name the check that must pass, and the agent finds its own mistakes before you do.",
        "Then run <the tests or the build> and fix what fails.",
        _unchecked,
    ),
    "selection": _Remedy(
        "Point to the commands that work",
        "Failed and refused calls cost time and context. Name the right command once, in CLAUDE.md.",
        "Start in <file>, and check with <command>.",
        _most(lambda turn: turn.tool_failures, lambda t: f"{t.tool_failures} of {t.tool_calls} tool calls failed."),
    ),
    "context": _Remedy(
        "Start new work in a fresh context",
        "Every message pays for all that came before it, and old topics distract the agent from the new one.",
        "/clear",
        _most(
            lambda turn: turn.context_tokens if turn.kind in REQUESTS else 0,
            lambda turn: f"Worked on in a context of {turn.context_tokens:,} tokens.",
        ),
    ),
    "delegation": _Remedy(
        "Hand separable work to sub-agents",
        "They search and try things in a context of their own, and bring back only the result.",
        "Use sub-agents for the searching and for independent parts, and have them report back.",
        _most(lambda turn: turn.tool_calls, lambda turn: f"{plural(turn.tool_calls, 'tool call')} in the main thread."),
    ),
    "configuration": _Remedy(
        "Write down what the agent should always know",
        "Keep commands and rules in CLAUDE.md (/init drafts one), and start larger work in plan mode (Shift+Tab).",
        "Add to CLAUDE.md what you had to find out to do this.",
        _most(
            lambda turn: turn.tool_calls if turn.kind == "task" else 0,
            lambda turn: f"A task of {plural(turn.tool_calls, 'tool call')}, with little set up for it.",
        ),
    ),
}


def changes(sessions: Sequence[Scored], turns_of: Callable[[str], Turns]) -> tuple[Change, ...]:
    """The greatest gain first. A second metric of one dimension comes only after the first of every other."""
    gains = {metric: gain for metric in METRICS if (gain := _gain(sessions, metric)) > 0}
    ranked = sorted(gains, key=lambda metric: -gains[metric])
    firsts = {DIMENSION_OF[metric]: metric for metric in reversed(ranked)}.values()
    chosen = sorted(ranked, key=lambda metric: metric not in firsts)[:_CHANGES]
    return tuple(_change(metric, gains[metric], sessions, turns_of) for metric in ranked if metric in chosen)


def _gain(sessions: Sequence[Scored], metric: str) -> float:
    def gain(metrics: dict[str, float | None]) -> float:
        value = metrics[metric]
        return 0 if value is None or value >= GOOD else composite(metrics | {metric: GOOD}) - composite(metrics)

    return round(fmean(gain(session.metrics) for session in sessions), 2) if sessions else 0


def _change(metric: str, gain: float, sessions: Sequence[Scored], turns_of: Callable[[str], Turns]) -> Change:
    remedy = _REMEDIES[metric]
    scored = [(value, s) for s in sessions if (value := s.metrics[metric]) is not None and value < GOOD]
    examples: dict[str, Example] = {}
    faceless = set()
    # Whole points only, so that among the worst sessions the recent ones come first.
    for _, session in sorted(scored, key=lambda pair: int(pair[0]))[:_SESSIONS_TRIED]:
        turns = [turn for turn in turns_of(session.session_id) if not turn.inherited]
        if turns and (moment := remedy.moment(turns)):
            turn, fact = moment
            quote = excerpt(turn.text)
            examples.setdefault(quote, Example(session.session_id, turn.number, quote, fact))
            if turn.source == "plan" or turn.kind in ("reply", "other"):
                faceless.add(quote)
    # The user knows their own words again, unlike a plan's or a bare "yes".
    best = sorted(examples.values(), key=lambda each: each.quote in faceless)
    average = mean(session.metrics[metric] for session in sessions)
    return Change(metric, remedy.title, remedy.advice, remedy.say, average, gain, tuple(best[:_EXAMPLES]))
