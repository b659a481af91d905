"""Signs, in a transcript's records, of how Claude Code is set up."""

from prism.transcript.events import Feature, ToolCall
from prism.transcript.records import Detail, Record

_ATTACHMENTS: dict[str, Feature] = {
    "plan_mode": "plan_mode",
    "plan_mode_exit": "plan_mode",
    "plan_mode_reentry": "plan_mode",
    "nested_memory": "instructions",
    "instructions": "instructions",
    "output_style": "output_style",
}
_HOOK_RUNS = ("hook_progress", "hook_success", "async_hook_response")
_PRISMS_HOOK = "/hooks/launch "
_INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_BUILT_IN_AGENTS = ("general-purpose: ", "Explore: ", "Plan: ", "Bash: ", "claude-code-guide: ", "statusline-setup: ")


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
    if call.action in ("read", "edit") and call.target.endswith(_INSTRUCTION_FILES):
        return "instructions"
    return None


def _is_users_hook(hook: Detail) -> bool:
    """Installing Prism must not raise the score, and `callback` is the client's own."""
    command = hook.command if isinstance(hook.command, str) else ""
    return command != "callback" and _PRISMS_HOOK not in command
