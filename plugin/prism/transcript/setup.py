"""Signs, in a transcript's records, of how Claude Code is set up."""

import re
from functools import lru_cache

from prism.project.instructions.kinds import INSTRUCTION_NAMES
from prism.transcript.events import Check, Feature, ToolCall
from prism.transcript.records import Detail, Record
from prism.transcript.shell import effects, kind_named

_ATTACHMENTS: dict[str, Feature] = {
    "plan_mode": "plan_mode",
    "plan_mode_exit": "plan_mode",
    "plan_mode_reentry": "plan_mode",
    "nested_memory": "instructions",
    "instructions": "instructions",
    "output_style": "output_style",
}
_HOOK_RUNS = ("hook_progress", "hook_success", "async_hook_response")
_PRISMS_HOOK = re.compile(r'"\$3/launch"|/hooks/launch ')  # as hooks.json has it, and as 0.1 had it
_BUILT_IN_AGENTS = ("general-purpose: ", "Explore: ", "Plan: ", "Bash: ", "claude-code-guide: ", "statusline-setup: ")
# The commands that come with the client and set the model to work.
_BUILT_IN_COMMANDS = re.compile(
    r"/(?:plan|goal|init|(?:code-|security-)?review|pr-comments|simplify|batch|loop|debug|statusline|insights)(?!\S)"
)


def is_own_command(text: str) -> bool:
    """Whether a slash command, with or without its arguments, is the user's or a plugin's rather than the client's."""
    return not _BUILT_IN_COMMANDS.match(text)


def feature_of_command(name: str, *, for_model: bool) -> Feature | None:
    if name == "/plan":
        return "plan_mode"
    return "custom_command" if for_model and is_own_command(name) else None


def checks_of_hooks(record: Record) -> list[Check]:
    """The checks that Claude Code's own hooks ran. A record names a hook's command, and seldom its outcome."""
    detail = record.attachment or record.data
    hooks = [detail] if detail and detail.type in _HOOK_RUNS else record.hook_infos or ()
    return [check for hook in hooks if isinstance(hook.command, str) for check in _checks_in(hook.command)]


@lru_cache(maxsize=64)
def _checks_in(command: str) -> tuple[Check, ...]:
    return tuple(
        Check(effect.kind, effect.command, None, via="hook")
        for effect in effects(command)
        # A guard such as check-command.sh looks at a tool call, not at the change.
        if isinstance(effect, Check) and any(kind_named(word.rpartition("/")[2]) for word in effect.command.split())
    )


def feature_of_detail(detail: Detail) -> Feature | None:
    if detail.type in _HOOK_RUNS:
        return "hooks" if _is_users_hook(detail) else None
    return _ATTACHMENTS.get(detail.type)


def feature_of_system(record: Record) -> Feature | None:
    return "hooks" if any(map(_is_users_hook, record.hook_infos or ())) else None


def feature_of_call(call: ToolCall) -> Feature | None:
    if call.action == "plan":
        return "plan_mode"
    if call.action == "skill":
        return "custom_command"
    if call.action == "agent" and not call.target.startswith(_BUILT_IN_AGENTS):
        return "custom_agent"
    if call.action in ("read", "edit") and call.target.endswith(INSTRUCTION_NAMES):
        return "instructions"
    return None


def _is_users_hook(hook: Detail) -> bool:
    """Installing Prism must not raise the score, and `callback` is the client's own."""
    command = hook.command if isinstance(hook.command, str) else ""
    return command != "callback" and not _PRISMS_HOOK.search(command)
