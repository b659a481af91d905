"""Tool calls and their results as events."""

import re
import sys

from msgspec import Struct

from prism.transcript.clip import clip
from prism.transcript.events import (
    Action,
    Answer,
    Check,
    Event,
    Outcome,
    PlanApproved,
    ToolCall,
    ToolResult,
)
from prism.transcript.records import Block, ToolInput, output_of
from prism.transcript.shell import effects, project_edit, shows_failure

_TOOLS: dict[Action, str] = {
    "read": "Read NotebookRead",
    "search": "Grep Glob LS LSP",
    "edit": "Edit MultiEdit Write NotebookEdit",
    "shell": "Bash PowerShell",
    "agent": "Task Agent Workflow",
    "skill": "Skill SlashCommand",
    "web": "WebFetch WebSearch",
    "plan": "EnterPlanMode ExitPlanMode exit_plan_mode",
    "ask": "AskUserQuestion",
}
_ACTIONS = {name: action for action, names in _TOOLS.items() for name in names.split()}

_REFUSED = (
    "The user doesn't want to",
    "[Request interrupted",
    "Permission to use",
    "Permission for this",
    "User refused",
)
_REASON = re.compile(r"the user said:\n|reason for the rejection: ")
_ANSWER = re.compile(r'"="([^"]*)"')
_TARGET_LENGTH = 300
_ERROR_LENGTH = 160
_TEXT_LENGTH = 2_000


class OpenCall(Struct, frozen=True, gc=False):
    """A call that waits for its result, with what is too long to keep afterwards."""

    call: ToolCall
    subject: str
    background: bool


def open_call(block: Block) -> OpenCall:
    name = sys.intern(block.name[:100])
    action = _ACTIONS.get(name)
    if action is None:
        # Editors offer their own copies of the built-in tools through MCP.
        action = _ACTIONS.get(name.rpartition("__")[2], "mcp") if name.startswith("mcp__") else "other"
    given = block.input if isinstance(block.input, ToolInput) else ToolInput()
    if action == "agent":
        subject = f"{given.subagent_type or 'general-purpose'}: {given.description or ''}"
    else:
        subject = given.file_path or given.command or given.notebook_path or given.pattern or given.skill
        subject = subject or given.url or given.query or given.path or given.plan
    subject = subject if isinstance(subject, str) else ""
    target = "" if action == "plan" else clip(subject, _TARGET_LENGTH)
    return OpenCall(ToolCall(name, action, target), subject, given.run_in_background is True)


def close_call(opened: OpenCall, block: Block, *, denied: bool, cwd: str) -> list[Event]:
    call = opened.call
    if block.is_error:
        output = output_of(block)
        outcome: Outcome = "refused" if denied or output.startswith(_REFUSED) else "failed"
        events: list[Event] = [ToolResult(call, outcome, clip(output, _ERROR_LENGTH) if outcome == "failed" else "")]
        if outcome == "refused" and (reason := _REASON.search(output, 0, 400)):
            events.append(Answer(clip(output[reason.end() :].strip(), _TEXT_LENGTH), refusal=True))
        # A call that the client turned down never ran.
        elif outcome == "failed" and call.action == "shell" and not output.startswith("<tool_use_error>"):
            events += _failed(opened.subject, output)
        return events

    events = [ToolResult(call)]
    if call.action == "edit":
        if edit := project_edit(call.target, cwd):
            events.append(edit)
    elif call.action == "shell":
        events += _ran(opened, block)
    elif call.action == "plan" and "Enter" not in call.name:
        events.append(PlanApproved(clip(opened.subject, _TEXT_LENGTH)))
    elif call.action == "ask":
        output = output_of(block)
        events.append(Answer(clip("; ".join(_ANSWER.findall(output)) or output, _TEXT_LENGTH)))
    return events


def _ran(opened: OpenCall, block: Block) -> list[Event]:
    found = effects(opened.subject)
    if not any(isinstance(effect, Check) for effect in found):
        return list(found)
    output = output_of(block)
    unknown = opened.background or output.startswith("Command running in background")
    hidden = "|" in opened.subject or ";" in opened.subject or "\n" in opened.subject
    passed = None if unknown else not (hidden and shows_failure(output))
    return [Check(e.kind, e.command, passed) if isinstance(e, Check) else e for e in found]


def _failed(command: str, output: str) -> list[Event]:
    """The exit status is that of the last step: it says nothing of earlier checks, or of one piped into `grep`."""
    checks = [effect for effect in effects(command) if isinstance(effect, Check)]
    if not checks or ("|" in command and not shows_failure(output)):
        return list(checks)
    return [*checks[:-1], Check(checks[-1].kind, checks[-1].command, False)]


def ran_by_user(command: str, output: str) -> list[Event]:
    """A command typed after `!`, whose exit status the transcript does not hold."""
    passed = not shows_failure(output)
    return [
        Check(effect.kind, effect.command, passed, by_user=True) if isinstance(effect, Check) else effect
        for effect in effects(command)
    ]
