"""What a run of checks came to, for the heuristic and for the model's digest alike."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from prism.transcript.events import Check, CheckKind, Commit, Edit, Event, ToolCall, ToolResult
from prism.transcript.session import Turn
from prism.transcript.shell import effects

State = Literal["passed", "failed", "partly", "unseen"]

_SETTINGS = (".json", ".yaml", ".yml", ".toml", ".lock", ".ini", ".cfg", ".csv", "ignore", ".example", ".svg")


class Standing(Struct, frozen=True):
    """The last word on one kind of check."""

    state: State
    """`partly`: a run failed, and only fewer or other tests have passed since. `unseen`: the outcome is not shown."""
    check: Check
    """The run that failed, or else the last."""


def events_of(turn: Turn) -> Sequence[Event]:
    """A turn's events, with the checks of a last command whose result the transcript does not hold."""
    last = next((event for event in reversed(turn.events) if isinstance(event, ToolCall | ToolResult)), None)
    if not isinstance(last, ToolCall) or last.action != "shell":
        return turn.events
    return [*turn.events, *(effect for effect in effects(last.target) if isinstance(effect, Check))]


def needs_check(edit: Edit, *, after_check: bool) -> bool:
    """A version or a status that is noted after the work has been checked does not undo that."""
    return not edit.prose and not (after_check and edit.path.endswith(_SETTINGS))


def standings(events: Iterable[Event]) -> dict[CheckKind, Standing]:
    found: dict[CheckKind, Standing] = {}
    for event in events:
        if isinstance(event, Check):
            found[event.kind] = _after(found.get(event.kind), event)
        elif isinstance(event, Commit) and not event.skips_hooks:
            # The hook that stopped the last commit has let this one through.
            stopped = [each.check for each in found.values() if each.state == "failed" and each.check.via == "hook"]
            found |= {check.kind: Standing("passed", check) for check in stopped}
    return found


def _after(before: Standing | None, check: Check) -> Standing:
    failure = before.check if before and before.state in ("failed", "partly") else None
    if failure and check.passed is not None and not _covers(check, failure):
        return Standing("partly" if check.passed else "failed", failure)
    return Standing("unseen" if check.passed is None else "passed" if check.passed else "failed", check)


def _covers(check: Check, earlier: Check) -> bool:
    """Whether a run took in all the tests of an earlier one."""
    if not check.scope or set(check.scope) == set(earlier.scope):
        return True
    filtered = any(each.startswith("-") and each not in earlier.scope for each in check.scope)
    paths = [each for each in earlier.scope if not each.startswith("-")]
    return bool(paths) and not filtered and all(path.startswith(check.scope) for path in paths)
