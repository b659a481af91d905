"""What a new conversation needs to know of the work in hand. It is all taken from the transcript as it stands."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from prism.coach.conversation import replay
from prism.coach.verdict import REQUESTS, Verdict
from prism.text.clean import without_colour
from prism.text.secrets import find_secrets
from prism.text.summaries import check_failed
from prism.transcript.clip import clip
from prism.transcript.events import (
    Answer,
    Check,
    Commit,
    Compaction,
    Edit,
    Examined,
    Finished,
    Reply,
    ToolCall,
)
from prism.transcript.session import Session, Turn
from prism.transcript.tools import may_show_secrets

_MOST_TURNS, _RECENT_TURNS = 60, 8
_OUTPUT_LENGTH = 2_000
_SHORTEST_SECRET = 6
_SEARCHED_LENGTH = 20_000
_MOST_SEARCHED = _MOST_FILES = 500
_QUESTION = re.compile(r'(?s)(?:: |, )"(.{1,600}?)"="(.*?)"(?=, "|\. |\.?\s*$| selected| user notes)')
_PLAN_FILE = re.compile(r"/plans/[^/]+\.md$")


class _Output(Examined, frozen=True):
    text: str


class _Shown(Examined, frozen=True):
    secrets: tuple[tuple[str, str], ...]


class _Dialog(Examined, frozen=True):
    questions: tuple[tuple[str, str], ...]


class Exchange(Struct, frozen=True):
    request: str
    answers: tuple[tuple[str, str], ...]
    """The question of each of the turn's dialogs, if it had one, and what the user said."""
    corrects: bool
    changed: tuple[str, ...]
    is_committed: bool
    reply: str
    """The last thing that the agent said."""


class Failing(Struct, frozen=True):
    """The last check that failed, where no like one has passed and nothing has been committed since."""

    command: str
    output: str
    is_edited: bool
    """Files were changed after it."""


class Handover(Struct, frozen=True):
    """None of it is masked."""

    exchanges: tuple[Exchange, ...]
    files: tuple[str, ...]
    failing: Failing | None
    last_message: str
    plan: str
    """The file in which the agent last wrote one."""
    earlier: int
    """How many requests came before these."""
    secrets: dict[str, str]
    """Each with its kind. Where one is repeated, it may lack the words that gave it away."""


def keep_details(finished: Finished) -> Examined | None:
    """Give it to `read_session`."""
    if finished.call.action == "ask" and finished.outcome == "ok":
        said = clip(finished.output, 4 * _OUTPUT_LENGTH)
        return _Dialog(tuple(_QUESTION.findall(said)) or (("", said),))
    output, failed = finished.output, finished.outcome == "failed"
    if finished.call.action in ("shell", "mcp") and (failed or check_failed(output)):
        return _Output(clip(without_colour(output), _OUTPUT_LENGTH))
    if may_show_secrets(finished.call.target) and (found := _secrets_in([output[:_SEARCHED_LENGTH]])):
        return _Shown(tuple(found.items()))
    return None


def handover_of(session: Session, use_model: bool, inherited: Handover | None = None) -> Handover:
    """`inherited` is the one that this conversation began with."""
    standing = [turn for turn in session.turns if not turn.abandoned]
    turns = standing[-_MOST_TURNS:]
    cleared = [at for at, turn in enumerate(turns[:-1], 1) if Compaction(cleared=True) in turn.events]
    turns = turns[max(cleared, default=0) :]
    verdicts = replay(replace(session, turns=tuple(turns)), use_model)
    start = max(_start_of_the_task(turns, verdicts), _end_of_old_commits(turns))
    work = turns[start:]
    exchanges = [
        Exchange(
            turn.prompt.text,
            _answers(turn),
            verdict.kind == "correction" and turn is not work[0],
            _changed([turn], session.cwd),
            _ends_committed([turn]),
            _last_reply([turn]),
        )
        for turn, verdict in zip(work, verdicts[start:], strict=True)
    ]
    failing = _still_failing(work)
    shown = dict(secret for turn in session.turns for each in turn.all(_Shown) for secret in each.secrets)
    secrets = shown | _secrets_in(_texts(turns))
    files, earlier = _changed(work, session.cwd), len(standing) - len(work)
    own = Handover(tuple(exchanges), files, failing, _last_reply(work), _plan(turns), earlier, secrets)
    if not inherited or earlier:
        return own
    return replace(
        own,
        exchanges=(*inherited.exchanges, *own.exchanges),
        files=tuple(dict.fromkeys((*inherited.files, *own.files))),
        plan=own.plan or inherited.plan,
        secrets=inherited.secrets | own.secrets,
    )


def _answers(turn: Turn) -> tuple[tuple[str, str], ...]:
    found: list[tuple[str, str]] = []
    for event in turn.events:
        if isinstance(event, _Dialog):
            found += event.questions
        elif isinstance(event, Answer) and event.refusal:
            found.append(("", event.text))
    return tuple(found)


def _plan(turns: Sequence[Turn]) -> str:
    written = (
        each.target for turn in reversed(turns) for each in reversed(turn.all(ToolCall)) if each.action == "edit"
    )
    return next(filter(_PLAN_FILE.search, written), "")


def _secrets_in(texts: Iterable[str]) -> dict[str, str]:
    found = {text[each.start : each.end]: each.kind for text in texts for each in find_secrets(text)}
    return {value: kind for value, kind in found.items() if len(value) >= _SHORTEST_SECRET}


def _texts(turns: Sequence[Turn]) -> set[str]:
    events = [event for turn in turns for event in turn.events]
    commands = [each.target for each in events if isinstance(each, ToolCall) and each.action == "shell"]
    said = [each.text for each in events if isinstance(each, Answer | Reply | _Output)]
    return {*(turn.prompt.text for turn in turns), *commands[-_MOST_SEARCHED:], *said[-_MOST_SEARCHED:]}


def _start_of_the_task(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> int:
    """The last new task that shares nothing with the work before it. In doubt, more is kept rather than less."""
    tasks = [at for at, verdict in enumerate(verdicts) if verdict.kind == "task" or turns[at].prompt.source == "plan"]
    for earlier, at in reversed(list(pairwise([0, *tasks]))):
        before, since = turns[earlier:at], turns[at:]
        touched = [{event.path for turn in side for event in turn.all(Edit)} for side in (before, since)]
        read = {event.target for turn in since for event in turn.all(ToolCall) if event.action == "read"}
        is_apart = bool(touched[0] and (touched[1] or read)) and touched[0].isdisjoint(touched[1] | read)
        if at and (_ends_committed(before) or is_apart) and any(each.kind in REQUESTS for each in verdicts[:at]):
            return at
    return 0


def _end_of_old_commits(turns: Sequence[Turn]) -> int:
    """What was committed many requests ago is done with, however closely the rest follows on from it."""
    return max((at for at, turn in enumerate(turns[:-_RECENT_TURNS], 1) if _ends_committed([turn])), default=0)


def _ends_committed(turns: Sequence[Turn]) -> bool:
    steps = [event for turn in turns for event in turn.events if isinstance(event, Edit | Commit)]
    return bool(steps) and isinstance(steps[-1], Commit)


def _changed(turns: Sequence[Turn], cwd: str) -> tuple[str, ...]:
    """The latest last."""
    named = [each.path for turn in turns for each in turn.all(Edit)]
    paths = [each.removeprefix(f"{cwd}/") for each in named]
    whole = {each.removeprefix(f"{cwd}/") for each in named if each.startswith("/")}
    paths = [*reversed(dict.fromkeys(reversed(paths)))][-_MOST_FILES:]
    # A shell command names a file from whatever folder it ran in.
    return tuple(each for each in paths if each in whole or not any(other.endswith(f"/{each}") for other in paths))


def _last_reply(turns: Sequence[Turn]) -> str:
    return next((each.text for turn in reversed(turns) for each in reversed(turn.all(Reply))), "")


def _still_failing(turns: Sequence[Turn]) -> Failing | None:
    passed: set[tuple[str, tuple[str, ...]]] = set()
    output, is_edited = None, False
    for event in (event for turn in reversed(turns) for event in reversed(turn.events)):
        # A call's checks stand between its result and its output.
        if isinstance(event, _Output):
            output = event
        elif isinstance(event, Commit):
            break
        elif isinstance(event, Edit):
            is_edited = True
        elif not isinstance(event, Check):
            output = None
        elif event.passed:
            passed |= {(event.kind, event.scope), ("run", ())}  # a trial by hand gives way to any check
        elif event.passed is False and passed.isdisjoint({(event.kind, event.scope), (event.kind, ())}):
            return Failing(event.command, output.text if output else "", is_edited)
    return None
