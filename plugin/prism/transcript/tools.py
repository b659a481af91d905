"""Tool calls and their results as events."""

import re
import sys

from msgspec import Struct
from msgspec.structs import replace

from prism.project.sorts import holds_logic
from prism.text.failures import shows_failure
from prism.transcript.clip import clip
from prism.transcript.events import (
    Action,
    Answer,
    Check,
    Event,
    Examiner,
    Finished,
    Outcome,
    PlanApproved,
    ToolCall,
    ToolResult,
)
from prism.transcript.hooks import broken_guard
from prism.transcript.logic import is_cosmetic
from prism.transcript.outcomes import outcomes
from prism.transcript.records import Block, Record, ToolInput, output_of, replacement_in
from prism.transcript.shell import edits_by, is_local, kind_named, project_edit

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
_MCP_RUNS = frozenset({"run", "execute", "exec", "swift", "xcode", "cargo", "go", "npm", "gradle", "maven"})
_MCP_WRITES = frozenset({"write", "edit", "replace", "patch"})
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+")
_REASON = re.compile(r"the user said:\n|reason for the rejection: ")
_CLIENTS_NOTE = "\n\nNote: The user's next message"
_ANSWER = re.compile(r'"="([^"]*)"')
# A command that passes its time limit is moved to the background, and that is no error.
_WENT_ON = re.compile(rb'"(?:timedOutAfterMs|backgroundTaskId)": ?["\d]')
_WHERE_SECRETS_ARE = re.compile(
    r"(?i)\b(?:print)?env(?:rc)?\b|secret|credential|\.(?:netrc|npmrc|pypirc|pgpass|tfvars|ini|cfg|conf|properties)\b"
)
_ERROR_LENGTH = 160
_TEXT_LENGTH = 2_000


class OpenCall(Struct, frozen=True, gc=False):
    """A call that waits for its result, with what is too long to keep afterwards."""

    call: ToolCall
    subject: str
    background: bool
    cwd: str
    runs_command: bool = False
    """It is the shell, or an MCP tool that takes a command line."""
    cosmetic: bool = False
    conduct: bool = True
    """As in `Wanted`."""


def may_show_secrets(target: str) -> bool:
    """Whether a file, or a command, is of the sort that holds or prints credentials."""
    return bool(_WHERE_SECRETS_ARE.search(target))


def open_call(block: Block, cwd: str, conduct: bool = True) -> OpenCall:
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
    target = "" if action == "plan" else clip(subject, _TEXT_LENGTH)
    runs_command = action == "shell" or (action == "mcp" and bool(subject) and subject == given.command)
    is_code = conduct and action == "edit" and holds_logic(subject)
    cosmetic = is_code and is_cosmetic(subject, *replacement_in(given))
    background = given.run_in_background is True
    return OpenCall(ToolCall(name, action, target), subject, background, cwd, runs_command, cosmetic, conduct)


def close_call(
    opened: OpenCall, block: Block, record: Record, cwd: str, examine: Examiner | None, agent: str = ""
) -> list[Event]:
    """`record` holds the result `block`."""
    call = opened.call
    outcome: Outcome = "ok"
    is_needed = call.action in ("shell", "mcp", "ask") or (call.action == "read" and may_show_secrets(call.target))
    output = output_of(block) if block.is_error or is_needed else ""
    if block.is_error:
        outcome = "refused" if record.tool_denial_kind or output.startswith(_REFUSED) else "failed"
    elif call.action in ("shell", "mcp") and _WENT_ON.search(record.tool_use_result):
        opened = replace(opened, background=True)
    error = clip(output, _ERROR_LENGTH) if outcome == "failed" and opened.conduct else ""
    events: list[Event] = [ToolResult(call, outcome, error)]
    events += _done(opened, output, cwd) if outcome == "ok" else _not_done(opened, output, outcome, cwd)
    if broken := broken_guard(call.name, output) if block.is_error else []:
        return [*events, *broken]
    finished = Finished(
        call, opened.subject, output, outcome, opened.cwd, opened.background, record.version or "", agent
    )
    return [*events, kept] if examine and (kept := examine(finished)) else events


def _done(opened: OpenCall, output: str, cwd: str) -> list[Event]:
    call = opened.call
    if call.action == "edit":
        return [replace(edit, cosmetic=opened.cosmetic)] if (edit := project_edit(call.target, cwd)) else []
    if call.action == "plan" and "Enter" not in call.name:
        return [PlanApproved(clip(opened.subject, _TEXT_LENGTH))]
    if call.action == "ask":
        return [Answer(clip("; ".join(_ANSWER.findall(output)) or output, _TEXT_LENGTH))]
    return _ran(opened, output, failed=False, cwd=cwd)


def _not_done(opened: OpenCall, output: str, outcome: Outcome, cwd: str) -> list[Event]:
    if outcome == "refused":
        reason = _REASON.search(output, 0, 400)
        said = output[reason.end() :].partition(_CLIENTS_NOTE)[0].strip() if reason else ""
        return [Answer(clip(said, _TEXT_LENGTH), refusal=True)] if reason else []
    # A call that the client turned down never ran.
    return [] if output.startswith(_NEVER_RAN) else _ran(opened, output, failed=True, cwd=cwd)


def _ran(opened: OpenCall, output: str, *, failed: bool, cwd: str) -> list[Event]:
    if opened.runs_command and not opened.conduct:
        return [] if failed else list(edits_by(opened.subject))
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
