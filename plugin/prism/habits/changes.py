"""The changes most worth making: the metrics that hold the score down most, each with turns that show it."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from prism.coach import REQUESTS
from prism.habits.figures import Mean, mean
from prism.habits.proposing import Proposal
from prism.scoring import METRICS, composite
from prism.scoring.notes import excerpt
from prism.store.report import Scored
from prism.store.rows import TurnRow
from prism.text.plural import plural

GOOD = 8.0
_FAIR = 6.0
_CHANGES = 3
_EXAMPLES = 2
_QUOTE_LENGTH = 120
_SESSIONS_TRIED = 30

Turns = Sequence[TurnRow]


class _Moment(NamedTuple):
    turn: TurnRow
    weight: float
    """How plainly it shows the fault, against other moments of its metric."""
    fact: str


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


def _lowest(metric: str, kinds: frozenset[str] = frozenset(REQUESTS)) -> Callable[[Turns], _Moment | None]:
    def find(turns: Turns) -> _Moment | None:
        scored = [(getattr(turn, metric), turn) for turn in turns if turn.kind in kinds and turn.pq is not None]
        score, turn = min(scored, key=lambda pair: pair[0], default=(_FAIR, turns[0]))
        if score >= _FAIR:
            return None
        fact = f"{metric.capitalize()} {score:.1f}, and then {plural(turn.tool_calls, 'tool call')}."
        return _Moment(turn, -score, fact)

    return find


def _most(measure: Callable[[TurnRow], int], fact: Callable[[TurnRow], str]) -> Callable[[Turns], _Moment | None]:
    def find(turns: Turns) -> _Moment | None:
        turn = max(turns, key=measure)
        return _Moment(turn, measure(turn), fact(turn)) if measure(turn) else None

    return find


def _corrected(turns: Turns) -> _Moment | None:
    found = [turn for turn in turns if turn.kind == "correction"]
    return _Moment(found[-1], len(found), f"The session took {plural(len(found), 'correction')}.") if found else None


def _unchecked(turns: Turns) -> _Moment | None:
    last = next((turn for turn in reversed(turns) if turn.edits or turn.checks), None)
    if last is None or last.checks:
        return None
    return _Moment(last, last.edits, f"{plural(last.edits, 'edit')}, and no check then or later.")


class _Remedy(NamedTuple):
    title: str
    advice: str
    say: str
    moment: Callable[[Turns], _Moment | None]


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


def changes(
    sessions: Sequence[Scored], proposals: Sequence[Proposal], turns_of: Callable[[str], Turns]
) -> tuple[Change, ...]:
    """The greatest gain first."""
    gains = {metric: gain for metric in METRICS if (gain := _gain(sessions, metric)) > 0}
    found = []
    for metric in sorted(gains, key=lambda metric: -gains[metric])[:_CHANGES]:
        title, advice, say, _ = _REMEDIES[metric]
        typed_again = map(_typed_again, proposals if metric == "configuration" else ())
        examples = (*typed_again, *_examples(metric, sessions, turns_of))[:_EXAMPLES]
        average = mean(session.metrics[metric] for session in sessions)
        found.append(Change(metric, title, advice, say, average, gains[metric], examples))
    return tuple(found)


def _gain(sessions: Sequence[Scored], metric: str) -> float:
    def gain(metrics: dict[str, float | None]) -> float:
        value = metrics[metric]
        return 0 if value is None or value >= GOOD else composite(metrics | {metric: GOOD}) - composite(metrics)

    return round(fmean(gain(session.metrics) for session in sessions), 2) if sessions else 0


def _typed_again(proposal: Proposal) -> Example:
    source = proposal.sources[0]
    return Example(source.session_id, source.turn, source.quote, f"Said in {plural(proposal.sessions, 'session')}.")


def _examples(metric: str, sessions: Sequence[Scored], turns_of: Callable[[str], Turns]) -> list[Example]:
    """The plainest moments of the sessions that scored lowest or, where no one turn shows it, the lowest session."""
    scored = [(value, s) for s in sessions if (value := s.metrics[metric]) is not None and value < GOOD]
    scored.sort(key=lambda pair: pair[0])
    moments = []
    for session_id in (session.session_id for _, session in scored[:_SESSIONS_TRIED]):
        turns = [turn for turn in turns_of(session_id) if not turn.inherited]
        if turns and (moment := _REMEDIES[metric].moment(turns)):
            moments.append((moment, session_id))
    # The user knows their own request again, unlike a plan that the model wrote or a bare "yes".
    moments.sort(key=lambda m: (m[0].turn.source == "plan" or m[0].turn.kind not in REQUESTS, -m[0].weight))
    examples: dict[str, Example] = {}
    for (turn, _, fact), session_id in moments:
        quote = excerpt(turn.text, _QUOTE_LENGTH)
        examples.setdefault(quote, Example(session_id, turn.number, quote, fact))
    lowest, session = scored[0]
    overall = f"The session that began so scored {lowest:.1f}."
    return list(examples.values()) or [Example(session.session_id, 1, excerpt(session.opening, _QUOTE_LENGTH), overall)]
