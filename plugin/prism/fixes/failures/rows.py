"""A session's failed calls and hooks as they are stored, each with its repair and what getting there cost."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from prism.fixes.failures import commands
from prism.fixes.failures.calls import CALLS_TO_REPAIR, Call, Examiner
from prism.fixes.failures.cause import UNKNOWN, WORK
from prism.fixes.failures.causes import cause_named
from prism.fixes.failures.detection import Failure
from prism.fixes.failures.names import checked
from prism.fixes.failures.witnesses import Witness, witness_of
from prism.fixes.known import digest, mark
from prism.fixes.written import bare, is_there
from prism.project.identity import Place, find_root
from prism.store.fixes import FailureRow
from prism.store.rows import MessageRow
from prism.text.clean import clean
from prism.transcript.events import Usage
from prism.transcript.invocations import invocations
from prism.transcript.session import Session

_MOST_ROWS = 200
_MOST_ALIKE = 20
_MESSAGES_TO_REPAIR = 3
_COMMAND_LENGTH = 300
_MOST_LINES = 1_000


class _Seen(NamedTuple):
    turn: int
    call: Call
    failure: Failure
    following: list[Call]


def failure_rows(session: Session, examiner: Examiner, priced: Sequence[MessageRow], home: Place) -> list[FailureRow]:
    """`priced` are the session's messages, turn by turn."""
    root, remote = _root(session.cwd), home.repository
    ids = (usage.message_id for turn in session.turns for usage in turn.usage)
    prices = {id: row.cost_usd for id, row in zip(ids, priced, strict=True)}
    messages: list[Usage] = []
    before: dict[int, int] = {}
    stated = {remote} | {each for each in examiner.stated if "/" not in each} if remote else examiner.stated
    rows: list[FailureRow] = []
    paid: defaultdict[str, set[int]] = defaultdict(set)
    for turn, call, failure, following in _kept(list(_failures(session, messages, before))):
        witness = witness_of(failure, call, following, root, sorted(stated))
        cause, key = _mended(failure, witness) or (failure.cause, failure.key)
        # The message that read the error, and those after it up to the one that got it right. Calls made side by
        # side share them.
        first = before[id(call)]
        count = min(max(1, before[id(witness.call)] - first), _MESSAGES_TO_REPAIR) if witness else 1
        spent = [messages[n] for n in range(first, min(first + count, len(messages))) if n not in paid[key]]
        paid[key].update(range(first, first + count))
        costs = [cost for usage in spent if (cost := prices.get(usage.message_id)) is not None]
        rows.append(
            FailureRow(
                turn=turn,
                tool=clean(call.tool),
                cause=cause,
                key=digest(key),
                sign=digest(failure.key),
                task=_task(failure, call),
                subject=checked([failure.subject.removeprefix(f"{root}/")]),
                command=clean(failure.command),
                telling=clean(failure.telling),
                error=clean(failure.error or (failure.telling if cause != WORK else "")),
                hidden=failure.hidden,
                worked=clean(witness.worked[:_COMMAND_LENGTH]) if witness else "",
                repair=("formatter" if cause == "unformatted" else witness.sort) if witness else "",
                repair_words=witness.words if witness else "",
                tokens=sum(usage.context + usage.output for usage in spent),
                cost_usd=sum(costs) if costs else None,
            )
        )
    return rows


def _root(cwd: str) -> str:
    """The top of the checkout that the session began in, as the transcript spells it."""
    return str(find_root(Path(cwd))) if is_there(cwd) else cwd


def marks_of(session: Session, examiner: Examiner) -> list[int]:
    """What it ran and what of that worked, and the lines that it was given, if the client recorded them."""
    given = [] if session.given is None else ["", *map(bare, session.given.split("\n")[-_MOST_LINES:])]
    return sorted({*map(mark, examiner.deeds), *(mark("given", line) for line in given)})


def _failures(session: Session, messages: list[Usage], before: dict[int, int]) -> Iterator[_Seen]:
    """It also lists the main thread's messages, and notes how many of them came before each call's result."""
    for turn in session.turns:
        by_agent: defaultdict[str, list[Call]] = defaultdict(list)
        places = []
        for event in turn.events:
            if isinstance(event, Usage):
                messages.append(session.usage.get(event.message_id, event))
            elif isinstance(event, Call):
                before[id(event)] = len(messages)
                by_agent[event.agent].append(event)
                places.append((event, len(by_agent[event.agent])))
        for call, after in places:
            for failure in call.failures:
                yield _Seen(turn.number, call, failure, by_agent[call.agent][after : after + CALLS_TO_REPAIR])


def _kept(found: Sequence[_Seen]) -> list[_Seen]:
    """Where a session has too many, ordinary work and one failure's endless repeats give way."""
    counts, ranks = Counter[str](), []
    for number, (_, _, failure, _) in enumerate(found):
        counts[failure.key] += 1
        ranks.append((failure.cause == WORK, counts[failure.key] > _MOST_ALIKE, failure.cause == UNKNOWN, number))
    return [found[number] for number in sorted(rank[-1] for rank in sorted(ranks)[:_MOST_ROWS])]


def _mended(failure: Failure, witness: Witness | None) -> tuple[str, str] | None:
    """Errors in any words have one cause where one step before them mends them all. Gives that cause and its key."""
    if witness and witness.sort == "owner":
        return failure.cause, f"{failure.cause}\t{witness.words.lower()}"
    if not witness or witness.sort != "first" or cause_named(failure.cause).speaker == "client":
        return None
    (step,) = invocations(witness.words)
    if commands.formatter(step):
        return "unformatted", f"unformatted\t{witness.words}"
    return ("no_dependencies",) * 2 if commands.installs(step) else ("unprepared", f"unprepared\t{witness.words}")


def _task(failure: Failure, call: Call) -> str:
    if not (step := failure.step):
        return "" if call.steps else checked([call.tool])
    is_about_a_flag = "flag" in cause_named(failure.cause).lines
    words = step.title.split() if is_about_a_flag else commands.head(step)
    return checked(words) if all(word in failure.command for word in words) else ""  # else one was masked
