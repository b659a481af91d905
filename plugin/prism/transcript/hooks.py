"""The user's hooks, as a transcript records their runs."""

import re
from functools import lru_cache

from prism.transcript.clip import clip
from prism.transcript.events import Check, HookFailure
from prism.transcript.records import Detail, Record
from prism.transcript.shell import effects, kind_named

_RUNS = ("hook_progress", "hook_success", "async_hook_response")
_PRISMS_HOOK = re.compile(r'"\$3/launch"|/hooks/launch ')  # as hooks.json has it, and as 0.1 had it
_CLIENTS_LEAD = re.compile(r"Failed with non-blocking status code: |Hook script appears to be missing.*? with: ", re.S)
# A Stop hook that blocks on purpose is among the errors too, after its command in brackets.
_BLOCKING = re.compile(r"\[(?P<command>.*?)\]: ", re.S)
_GUARDING = re.compile(rf"PreToolUse:\S+ hook error: {_BLOCKING.pattern}", re.S)
_NEVER_STARTED = re.compile(r"Failed to run|.*(?:: (?:command )?not found|can't open file|No such file or directory)")
_MOST_HOOKS = 100
_LENGTH = 4_000


class Hooks:
    """Feed it a thread's records in order."""

    def __init__(self) -> None:
        self._ran: set[str] = set()
        self._failed: set[str] = set()
        self._failed_at_this_stop: set[str] = set()

    @property
    def any_ran(self) -> bool:
        return bool(self._ran)

    @property
    def any_sound(self) -> bool:
        """Whether one has run and never failed. A failure that names no hook is laid to one of them."""
        return len(self._ran - self._failed) > ("" in self._failed)

    def feed(self, record: Record) -> list[Check | HookFailure]:
        """Its failures, and the checks that the other hooks ran. A record seldom gives a check's outcome."""
        if detail := record.attachment or record.data:
            if detail.type in _RUNS and (command := _command(detail)) in self._ran:
                return [] if command in self._failed else list(_checks_in(command))
            ran, failures = [_command(detail)] if detail.type in _RUNS else [], self._reported(detail)
        else:
            ran = list(map(_command, record.hook_infos or ()))
            failures = self._summed_up(ran, record.hook_errors or [])
        failures = [each for each in failures if _is_users(each.command)]
        if len(self._ran | self._failed) < _MOST_HOOKS:
            self._ran.update(filter(_is_users, ran))
            self._failed.update(each.command for each in failures)
        return [*failures, *(check for each in ran if each not in self._failed for check in _checks_in(each))]

    def _reported(self, detail: Detail) -> list[HookFailure]:
        if detail.type != "hook_non_blocking_error" and not (detail.type == "hook_cancelled" and detail.timed_out):
            return []
        if detail.hook_event == "Stop":
            self._failed_at_this_stop.add(_command(detail))
        error = "It ran out of time, and was stopped." if detail.timed_out else str(detail.stderr or "")
        event = detail.hook_event or ""
        return [
            _failure(event, _command(detail), error, (detail.hook_name or "").partition(":")[2] * ("Tool" in event))
        ]

    def _summed_up(self, commands: list[str], errors: list[object]) -> list[HookFailure]:
        """Older clients give a Stop hook's failure only here, and do not say whose it is."""
        known, self._failed_at_this_stop = self._failed_at_this_stop, set()
        candidates, found = [each for each in commands if each != "callback"], []
        for error in (str(each)[:_LENGTH] for each in errors):
            if blocking := _BLOCKING.match(error):
                if _NEVER_STARTED.match(error, blocking.end()):
                    found.append(_failure("Stop", blocking["command"], error[blocking.end() :]))
            elif not known and (_CLIENTS_LEAD.match(error) or _NEVER_STARTED.match(error)):
                own = [each for each in candidates if _is_users(each)]
                named = [each for each in own if _is_named(each, error)] or own
                found.append(_failure("Stop", named[0] if len(named) == 1 else "", error))
        return found


def broken_guard(tool: str, output: str) -> list[HookFailure]:
    """Python exits with 2 when its script is missing, which the client takes for a hook's order to block the call."""
    blocking = _GUARDING.match(output[:_LENGTH])
    if not (
        blocking and _NEVER_STARTED.match(error := output[blocking.end() : _LENGTH]) and _is_users(blocking["command"])
    ):
        return []
    return [_failure("PreToolUse", blocking["command"], error, tool)]


def _failure(event: str, command: str, error: str, tool: str = "") -> HookFailure:
    lead = _CLIENTS_LEAD.match(error[:_LENGTH])
    return HookFailure(event[:40], command, clip(error[lead.end() if lead else 0 :].strip(), _LENGTH), tool[:100])


def _command(hook: Detail) -> str:
    return clip(hook.command, _LENGTH) if isinstance(hook.command, str) else ""


@lru_cache(maxsize=64)
def _is_users(command: str) -> bool:
    """Installing Prism must not raise the score, and `callback` is the client's own."""
    return command != "callback" and not _PRISMS_HOOK.search(command)


def _is_named(command: str, error: str) -> bool:
    """Whether the error names the hook's script, or the program that it starts with."""
    names = {*re.findall(r"[\w-]+\.[a-z]{2,3}\b", command), *re.findall(r"^[\w-]{4,}(?= |$)", command)}
    return not (names - {"bash"}).isdisjoint(re.findall(r"[\w-]+(?:\.\w+)?", error))


@lru_cache(maxsize=64)
def _checks_in(command: str) -> tuple[Check, ...]:
    return tuple(
        Check(effect.kind, effect.command, None, via="hook")
        for effect in effects(command)
        # A guard such as check-command.sh looks at a tool call, not at the change.
        if isinstance(effect, Check) and any(kind_named(word.rpartition("/")[2]) for word in effect.command.split())
    )
