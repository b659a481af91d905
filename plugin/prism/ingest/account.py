"""A session's account as it is stored. This is where the names of its files, programs and tools are masked."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from prism.fixes.written import is_there
from prism.ingest.costs import priced_messages, rates_of, stored_id
from prism.project.identity import Place, by_path, find_root, is_pool
from prism.scoring.notes.kind import Break, Costs
from prism.spend.cache import Sent, main_thread
from prism.spend.tracing import carrying_rate
from prism.store.accounts import Account, Rates, Request, Trace, Traced
from prism.store.rows import MessageRow
from prism.text.clean import printable
from prism.text.prices import Price, own_prices
from prism.text.secrets import redact
from prism.transcript.events import LimitHit
from prism.transcript.filling import UNNAMED_AGENT, Step, Thing
from prism.transcript.session import Session

_WORKTREE = re.compile(r"\A\.(?:claude/worktrees|worktrees|trees)/[^/]+/")
_LONGEST_NAME = 300
_MOST_LIMITS = 1_000


def account_of(session: Session, priced: Sequence[MessageRow], home: Place, prices: Mapping[str, Price]) -> Account:
    """`priced` are the session's messages, turn by turn."""
    things: dict[Thing, int] = {}
    rates: dict[Rates, int] = {}
    tops = (*_own_worktree(session.cwd), home.project, home.folder)

    @cache
    def number(thing: Thing) -> int:
        cause, name = thing
        return things.setdefault((cause, _masked(_within(name, tops) if cause == "files" else name)), len(things))

    requests = []
    sent = ((turn, usage) for turn in session.turns for usage in turn.usage)
    for (turn, usage), row in zip(sent, priced, strict=True):
        step = session.steps.get(usage.message_id) or Step()
        requests.append(
            Request(
                row.id,
                (usage.at or turn.prompt.at or session.ended).timestamp(),
                row.cost_usd,
                rates.setdefault(rates_of(usage, prices), len(rates)),
                usage.input,
                usage.output,
                usage.cache_read,
                usage.cache_write,
                usage.cache_write_1h,
                number(step.agent or UNNAMED_AGENT) if usage.sub_agent else -1,
                step.restart,
                step.written,
                tuple((number(each.thing), each.tokens, each.is_new) for each in step.added),
                step.miss,
            )
        )
    events = (*session.opening, *(event for turn in session.turns for event in turn.events))
    return Account(
        Traced(Trace(list(rates), requests), list(things)),
        [event for event in events if isinstance(event, LimitHit)][:_MOST_LIMITS],
        {_masked(name): size for name, size in session.offered.items()},
        sorted(set(map(_masked, session.used))),
        session.unrecorded_agents,
    )


def costs_of(session: Session, prices: Sequence[str]) -> Costs:
    priced = tuple(priced_messages(session, own := own_prices(prices)))
    return costs_in(account_of(session, priced, by_path(session.cwd), own).traced, session)


def costs_in(traced: Traced, session: Session) -> Costs:
    """What a session's notes need of its account."""
    turn_of = {stored_id(usage): turn.number for turn in session.turns for usage in turn.usage}
    first: dict[int, Sent] = {}
    for sent in main_thread(traced):
        first.setdefault(turn_of.get(sent.request.id, 0), sent)
    return Costs(
        lambda turn: carrying_rate(traced, first[turn].request.id) if turn in first else 0,
        [Break(turn, sent.pause, sent.lost, sent.loss) for turn, sent in first.items() if sent.is_expired],
    )


def _own_worktree(cwd: str) -> list[str]:
    """The top of a worktree that is gone is most likely where the session began."""
    return [str(find_root(Path(cwd)))] if is_there(cwd) else [cwd] * (by_path(cwd).project != cwd)


def _within(file: str, tops: Sequence[str]) -> str:
    """From the project's top, so that it is one file in all of the project's worktrees."""
    if not (top := next((each for each in tops if each and file.startswith(f"{each}/")), None)):
        return file
    inside = file[len(top) + 1 :]
    if by_path(file).project == top and is_pool(top):
        return inside.partition("/")[2] or inside
    return _WORKTREE.sub("", inside)


@lru_cache(maxsize=4096)  # a project's sessions read the same files
def _masked(name: str) -> str:
    return " ".join(redact(printable(name[: 4 * _LONGEST_NAME])).split())[:_LONGEST_NAME]
