"""A session's failed calls as they are stored, each with what worked next and what getting there cost."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, takewhile
from operator import is_not

from prism.fixes import known as known_fixes
from prism.fixes.failures.repairs import Repair, cause_mended, demanded, flags, head, repair_of
from prism.fixes.failures.safety import checked
from prism.fixes.failures.wordings import BLOCKS
from prism.fixes.known import Known, KnownFix, digest
from prism.fixes.listing import of_kinds
from prism.paths import Paths
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import FailureRow
from prism.store.rows import MessageRow
from prism.text.clean import clean
from prism.text.secrets import redact
from prism.transcript.events import Edit, ToolCall, ToolResult, Usage
from prism.transcript.invocations import Invocation, invocations
from prism.transcript.session import Session, Turn
from prism.transcript.trouble import UNKNOWN, WORK, Trouble, is_shell

_MOST_ROWS = 200
_MOST_KNOWN = 200
_MOST_ALIKE = 20
_CALLS_TO_REPAIR = 8
_MESSAGES_TO_REPAIR = 3
_COMMAND_LENGTH = 300
_SHORT_FLAGS = len("-lat")
_FIELD = re.compile(r"([\w-]+)=")


@dataclass
class _Call:
    call: ToolCall
    turn: int
    ok: bool
    message: int
    """How many of the session's messages came before its result."""
    edits: int
    """And how many edits."""
    troubles: list[Trouble] = field(default_factory=list)

    @property
    def steps(self) -> Sequence[Invocation]:
        return invocations(self.call.target) if is_shell(self.call.name) else ()


def failures_of(session: Session, priced: Sequence[MessageRow]) -> list[FailureRow]:
    """`priced` are the session's messages, turn by turn."""
    ids = (usage.message_id for turn in session.turns for usage in turn.usage)
    prices = {id: row.cost_usd for id, row in zip(ids, priced, strict=True)}
    messages: list[Usage] = []
    calls = [call for turn in session.turns for call in _calls(turn, session, messages)]
    found = [(at, trouble) for at, call in enumerate(calls) for trouble in call.troubles]
    rows: list[FailureRow] = []
    charged: dict[str, set[int]] = {}
    for at, trouble in _kept(found):
        call, step = calls[at], _failed_step(trouble)
        repair, worked, by = _what_worked(trouble, step, at, calls, session.cwd)
        # The message that read the error, and those after it up to the one that got it right. Calls made side by
        # side share them.
        count = min(max(1, by.message - call.message), _MESSAGES_TO_REPAIR) if by and repair.words else 1
        cause, key = cause_mended(trouble.cause, repair) or (trouble.cause, trouble.key)
        paid = charged.setdefault(key, set())
        spent = [messages[n] for n in range(call.message, min(call.message + count, len(messages))) if n not in paid]
        paid.update(range(call.message, call.message + count))
        costs = [cost for usage in spent if (cost := prices.get(usage.message_id)) is not None]
        rows.append(
            FailureRow(
                number=len(rows) + 1,
                turn=call.turn,
                tool=clean(trouble.tool),
                cause=cause,
                key=digest(key),
                sign=digest(trouble.key),
                task=_task(trouble, step),
                subject=_subject(trouble, step, session.cwd),
                command=clean(trouble.command),
                telling=clean(trouble.telling),
                error=clean(trouble.error),
                hidden=trouble.hidden,
                worked=clean(worked),
                repair=repair.kind if by else "",
                repair_words=repair.words,
                tokens=sum(usage.context + usage.output for usage in spent),
                cost_usd=sum(costs) if costs else None,
            )
        )
    return rows


def _calls(turn: Turn, session: Session, messages: list[Usage]) -> Iterator[_Call]:
    edits, last = 0, None
    for before, event in zip((None, *turn.events), turn.events, strict=False):
        if isinstance(event, Usage):
            messages.append(session.usage.get(event.message_id, event))
        elif isinstance(event, Edit):
            edits += 1
        elif isinstance(event, ToolResult):
            yield (last := _Call(event.call, turn.number, event.outcome == "ok", len(messages), edits))
        elif isinstance(event, Trouble):
            # A sub-agent's trouble comes without its call.
            if last is None or last.call.name != event.tool or isinstance(before, ToolCall | Usage):
                yield (last := _Call(ToolCall(event.tool), turn.number, False, len(messages), edits))
            last.troubles.append(event)


def _kept(found: Sequence[tuple[int, Trouble]]) -> list[tuple[int, Trouble]]:
    """Where a session has too many, ordinary work and one failure's endless repeats give way."""
    seen: dict[str, int] = {}
    ranks = []
    for number, (_, trouble) in enumerate(found):
        seen[trouble.key] = seen.get(trouble.key, 0) + 1
        ranks.append((trouble.cause == WORK, seen[trouble.key] > _MOST_ALIKE, trouble.cause == UNKNOWN, number))
    return [found[number] for number in sorted(rank[-1] for rank in sorted(ranks)[:_MOST_ROWS])]


def _failed_step(trouble: Trouble) -> Invocation | None:
    return next(iter(invocations(trouble.command)), None) if is_shell(trouble.tool) else None


def _what_worked(
    trouble: Trouble, failed: Invocation | None, at: int, calls: Sequence[_Call], root: str
) -> tuple[Repair, str, _Call | None]:
    call = calls[at]
    if trouble.cause in BLOCKS:
        return _let_through(at, failed, calls)
    following = [each for each in calls[at + 1 : at + 1 + _CALLS_TO_REPAIR] if each.turn == call.turn]
    later = [(step, each) for each in following if _worked(each, trouble) for step in each.steps]
    found = repair_of(trouble, failed, [step for step, _ in later], root) if failed else None
    if found is None:
        return Repair("other"), "", None
    repair, (step, by) = found[0], later[found[1]]
    # Where the code was changed meanwhile, that is what mended it.
    if trouble.cause == WORK or (by.edits > call.edits and trouble.cause in (UNKNOWN, "unresolved", "no_file")):
        repair = Repair("other")
    shown = " ".join(redact(each.call.target) for each in following) if repair.words else ""
    if repair.kind != "folder" and any(word not in f"{trouble.command} {shown}" for word in repair.words.split()):
        repair = Repair("other")  # only the whole command shows that word to be a secret
    return repair, _shown(step, by), by


def _worked(call: _Call, trouble: Trouble) -> bool:
    """Tests that run and fail have got past a missing program. Past an unknown cause, only success is sure."""
    if trouble.cause in (UNKNOWN, WORK):
        return call.ok and all(each.cause == UNKNOWN and each.key != trouble.key for each in call.troubles)
    return (call.ok or bool(call.troubles)) and all(
        each.cause in (WORK, UNKNOWN) and (call.ok or each.cause == WORK) for each in call.troubles
    )


def _let_through(at: int, failed: Invocation | None, calls: Sequence[_Call]) -> tuple[Repair, str, _Call | None]:
    """What ran at another time in the session is not always blocked: the same command, or at least its program."""
    call = calls[at]
    if call.troubles[0].cause == "hook_block" and (met := _demand_met(at, failed, calls)):
        return met
    ran = [each for each in calls if each.ok and each.call.name == call.call.name]
    if failed is None:
        suffix = posixpath.splitext(call.call.target)[1]
        return Repair("again"), "", next((each for each in ran if each.call.target.endswith(suffix)), None)
    kin = [(step, each) for each in ran for step in each.steps if step.name == failed.name and not step.piped]
    for step, each in kin:
        if step.title == failed.title and set(flags(failed)) <= set(flags(step)):
            return Repair("again"), _shown(step, each), each
    return Repair("other"), "", kin[0][1] if kin else None


def _demand_met(at: int, failed: Invocation | None, calls: Sequence[_Call]) -> tuple[Repair, str, _Call] | None:
    """The call went through once a branch was made or a check had run."""
    blocked, between = calls[at], list[Invocation]()
    for each in (each for each in calls[at + 1 : at + 1 + _CALLS_TO_REPAIR] if each.ok):
        again = next((step for step in each.steps if failed and step.title == failed.title), None)
        if again or (failed is None and each.call == blocked.call):
            repair = demanded([*between, *takewhile(partial(is_not, again), each.steps)])
            return (repair, _shown(again, each) if again else "", each) if repair else None
        between += each.steps
    return None


def _shown(step: Invocation, call: _Call) -> str:
    """A secret may be known only by what stands elsewhere in the command line."""
    whole = redact(call.call.target)
    return (step.text if step.text in whole else whole)[:_COMMAND_LENGTH]


def _task(trouble: Trouble, step: Invocation | None) -> str:
    if step is None:
        return "" if is_shell(trouble.tool) else checked([trouble.tool])
    if trouble.cause in BLOCKS:
        return checked([*head(step), *flags(step)[:2]]) or checked(head(step))
    plain = trouble.cause in ("no_flag", "no_json_field", "gh_projects")
    return checked(step.title.split() if plain else head(step))


def _subject(trouble: Trouble, step: Invocation | None, root: str) -> str:
    arguments = step.arguments if step else ()
    if trouble.cause == "disabled_plugin":
        return checked([word for word in arguments if word.startswith("no:") and word != "no:cacheprovider"][:1])
    if trouble.cause == "unquoted_glob":
        # The flag whose pattern it is, as in `--include=*.py` or `-name *.py`.
        pairs = (pair for pair in pairwise(("", *arguments)) if pair[1] == trouble.subject)
        before, word = next(pairs, ("", trouble.subject))
        flag = word.partition("=")[0] if word.startswith("-") else before if len(before) > _SHORT_FLAGS else ""
        return checked([flag]) if flag.startswith("-") else ""
    if trouble.cause == "text_too_long":
        at, longest = max(enumerate(arguments), key=lambda each: len(each[1]), default=(0, ""))
        name = found[1] if (found := _FIELD.match(longest)) else arguments[at - 1] if at else ""
        return checked([name, trouble.subject])
    if trouble.cause in BLOCKS and not is_shell(trouble.tool):
        name = posixpath.basename(trouble.command)
        return checked([posixpath.splitext(name)[1] or name])
    return checked([trouble.subject.removeprefix(f"{root}/")])


def note_known(database: Database, paths: Paths) -> None:
    """Leave word of the open fixes for the daemon. Call it whenever sessions or choices have changed."""
    found = (fix for fix in of_kinds(database, paths, None, ["failure"]) if fix.state == "proposed")
    known = [KnownFix(fix.id, fix.signs, fix.title, fix.project, fix.sessions, fix.of) for fix in found]
    known_fixes.write(paths, Known(sum(fixes.projects(database).values()), tuple(known[:_MOST_KNOWN])))
