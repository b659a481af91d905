"""Tool calls and their results as events."""

import re
import sys

from msgspec import Struct
from msgspec.structs import replace

from prism.text.failures import shows_failure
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
from prism.transcript.outcomes import outcomes
from prism.transcript.records import Block, Record, ToolInput, output_of
from prism.transcript.shell import is_local, kind_named, project_edit
from prism.transcript.trouble import troubles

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
_NEVER_RAN = ("<tool_use_error>", "PreToolUse:", "Hook PreToolUse")
_WITHOUT_EXIT_CODES = ("0.", "1.", "2.0.")
_MCP_RUNS = frozenset({"run", "execute", "exec", "swift", "xcode", "cargo", "go", "npm", "gradle", "maven"})
_MCP_WRITES = frozenset({"write", "edit", "replace", "patch"})
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+")
_REASON = re.compile(r"the user said:\n|reason for the rejection: ")
_ANSWER = re.compile(r'"="([^"]*)"')
# A command that passes its time limit is moved to the background, and that is no error.
_WENT_ON = re.compile(rb'"(?:timedOutAfterMs|backgroundTaskId)": ?["\d]')
_TARGET_LENGTH = 300
_ERROR_LENGTH = 160
_TEXT_LENGTH = 2_000


class OpenCall(Struct, frozen=True, gc=False):
    """A call that waits for its result, with what is too long to keep afterwards."""

    call: ToolCall
    subject: str
    background: bool
    runs_command: bool = False
    """It is the shell, or an MCP tool that takes a command line."""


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
    runs_command = action == "shell" or (action == "mcp" and bool(subject) and subject == given.command)
    return OpenCall(ToolCall(name, action, target), subject, given.run_in_background is True, runs_command)


def close_call(opened: OpenCall, block: Block, record: Record, cwd: str) -> list[Event]:
    """`record` holds the result `block`."""
    call = opened.call
    if block.is_error:
        output = output_of(block)
        outcome: Outcome = "refused" if record.tool_denial_kind or output.startswith(_REFUSED) else "failed"
        events: list[Event] = [ToolResult(call, outcome, clip(output, _ERROR_LENGTH) if outcome == "failed" else "")]
        if outcome == "refused" and (reason := _REASON.search(output, 0, 400)):
            events.append(Answer(clip(output[reason.end() :].strip(), _TEXT_LENGTH), refusal=True))
        # A call that the client turned down never ran.
        elif outcome == "failed" and not output.startswith(_NEVER_RAN):
            events += _ran(opened, output, failed=True, cwd=cwd)
        states_exit = not (record.version or "0.").startswith(_WITHOUT_EXIT_CODES)
        return [*events, *troubles(call.name, opened.subject, output, outcome, cwd, states_exit=states_exit)]

    events = [ToolResult(call)]
    if call.action == "edit":
        if edit := project_edit(call.target, cwd):
            events.append(edit)
    elif call.action in ("shell", "mcp"):
        output = output_of(block)
        if _WENT_ON.search(record.tool_use_result):
            opened = replace(opened, background=True)
        events += _ran(opened, output, failed=False, cwd=cwd)
        events += troubles(call.name, opened.subject, output, "ok", cwd) if call.action == "shell" else []
    elif call.action == "plan" and "Enter" not in call.name:
        events.append(PlanApproved(clip(opened.subject, _TEXT_LENGTH)))
    elif call.action == "ask":
        output = output_of(block)
        events.append(Answer(clip("; ".join(_ANSWER.findall(output)) or output, _TEXT_LENGTH)))
    return events


def _ran(opened: OpenCall, output: str, *, failed: bool, cwd: str) -> list[Event]:
    if opened.call.action == "shell":
        return list(outcomes(opened.subject, output, failed, background=opened.background, cwd=cwd))
    if opened.runs_command:
        # Such a tool may succeed in running a command that fails.
        found = outcomes(opened.subject, output, failed or None)
        return [replace(each, via="mcp") if isinstance(each, Check) else each for each in found]
    return _through_mcp(opened.call, output, failed=failed, cwd=cwd) if opened.call.action == "mcp" else []


def _through_mcp(call: ToolCall, output: str, *, failed: bool, cwd: str) -> list[Event]:
    """What a tool of an MCP server did, as far as its name says."""
    name = call.name.rpartition("__")[2]
    words = [word.lower() for word in _NAME_PARTS.findall(name)]
    if _MCP_WRITES.intersection(words) and "file" in words:
        edit = None if failed else project_edit(call.target, cwd)
        return [edit] if edit else []
    if "navigate" in words and is_local(call.target):
        return [Check("run", name, None if failed else True, via="mcp")]
    if "diagnostics" in words:
        return [] if failed else [Check("types", name, None, via="mcp")]
    if words and (words[0] in _MCP_RUNS or kind_named(words[0])) and (kind := kind_named(name)):
        return [Check(kind, name, not (failed or shows_failure(output)), via="mcp")]
    return []


def ran_by_user(command: str, output: str, cwd: str) -> list[Event]:
    """A command typed after `!`, whose exit status the transcript does not hold."""
    found = outcomes(command, output, None, cwd=cwd)
    return [replace(each, by_user=True) if isinstance(each, Check) and each.via != "hook" else each for each in found]
