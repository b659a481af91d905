"""What a new conversation needs to know of the work in hand. It is all taken from the transcript as it stands."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from prism.coach.conversation import replay
from prism.coach.verdict import REQUESTS, Verdict
from prism.text.clean import without_colour
from prism.text.failures import shows_failure
from prism.text.secrets import find_secrets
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

_MOST_TURNS, _RECENT_TURNS = 60, 8
_OUTPUT_LENGTH = 2_000
_SHORTEST_SECRET = 6
_MOST_SEARCHED = 500


class _Output(Examined, frozen=True):
    text: str


class Exchange(Struct, frozen=True):
    request: str
    answers: tuple[str, ...]
    """What the user said in the turn's dialogs."""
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
    secrets: dict[str, str]
    """Each with its kind. Where one is repeated, it may lack the words that gave it away."""


def keep_failures(finished: Finished) -> Examined | None:
    """Give it to `read_session`."""
    is_failure = finished.outcome == "failed" or shows_failure(finished.output)
    if finished.call.action in ("shell", "mcp") and is_failure:
        return _Output(clip(without_colour(finished.output), _OUTPUT_LENGTH))
    return None


def handover_of(session: Session, use_model: bool, inherited: Handover | None = None) -> Handover:
    """`inherited` is the one that this conversation began with."""
    turns = [turn for turn in session.turns if not turn.abandoned][-_MOST_TURNS:]
    cleared = [at for at, turn in enumerate(turns[:-1], 1) if Compaction(cleared=True) in turn.events]
    turns = turns[max(cleared, default=0) :]
    verdicts = replay(replace(session, turns=tuple(turns)), use_model)
    start = max(_start_of_the_task(turns, verdicts), _end_of_old_commits(turns))
    work = turns[start:]
    exchanges = [
        Exchange(
            turn.prompt.text,
            tuple(each.text for each in turn.all(Answer)),
            verdict.kind == "correction" and turn is not work[0],
            _changed([turn], session.cwd),
            _ends_committed([turn]),
            _last_reply([turn]),
        )
        for turn, verdict in zip(work, verdicts[start:], strict=True)
    ]
    failing = _still_failing(work)
    secrets = {text[each.start : each.end]: each.kind for text in _texts(turns) for each in find_secrets(text)}
    secrets = {value: kind for value, kind in secrets.items() if len(value) >= _SHORTEST_SECRET}
    own = Handover(tuple(exchanges), _changed(work, session.cwd), failing, _last_reply(work), secrets)
    if not inherited or start or len(session.turns) > _MOST_TURNS:
        return own
    return replace(
        own,
        exchanges=(*inherited.exchanges, *own.exchanges),
        files=tuple(dict.fromkeys((*inherited.files, *own.files))),
        secrets=inherited.secrets | own.secrets,
    )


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
    paths = [each.path.removeprefix(f"{cwd}/") for turn in turns for each in turn.all(Edit)]
    return tuple(reversed(dict.fromkeys(reversed(paths))))


def _last_reply(turns: Sequence[Turn]) -> str:
    return next((each.text for turn in reversed(turns) for each in reversed(turn.all(Reply))), "")


def _still_failing(turns: Sequence[Turn]) -> Failing | None:
    passed: set[tuple[str, tuple[str, ...]]] = set()
    output, is_edited = "", False
    for event in (event for turn in reversed(turns) for event in reversed(turn.events)):
        # A call's checks stand between its result and its output.
        if isinstance(event, _Output):
            output = event.text
        elif isinstance(event, Commit):
            break
        elif isinstance(event, Edit):
            is_edited = True
        elif not isinstance(event, Check):
            output = ""
        elif event.passed:
            passed |= {(event.kind, event.scope), ("run", ())}  # a trial by hand gives way to any check
        elif event.passed is False and passed.isdisjoint({(event.kind, event.scope), (event.kind, ())}):
            return Failing(event.command, output, is_edited)
    return None
