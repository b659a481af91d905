"""Signs, in a transcript's records, of how Claude Code is set up."""

import re

from prism.project.instructions.kinds import INSTRUCTION_NAMES
from prism.transcript.events import Feature, ToolCall
from prism.transcript.records import Detail

_ATTACHMENTS: dict[str, Feature] = {
    "plan_mode": "plan_mode",
    "plan_mode_exit": "plan_mode",
    "plan_mode_reentry": "plan_mode",
    "nested_memory": "instructions",
    "instructions": "instructions",
    "output_style": "output_style",
}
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


def feature_of_detail(detail: Detail) -> Feature | None:
    return _ATTACHMENTS.get(detail.type)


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
