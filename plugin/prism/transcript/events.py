"""What happens in a conversation, as the coach and the scorer both see it.

An `Edit`, `Check`, `Commit`, `PlanApproved` or `Answer` follows the `ToolResult` that it was recognised in.
No text here is redacted: whatever stores or sends it does that.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from prism.project.sorts import holds_logic

Source = Literal["typed", "queued", "plan", "command"]
Action = Literal["read", "search", "edit", "shell", "agent", "skill", "mcp", "web", "plan", "ask", "other"]
Outcome = Literal["ok", "failed", "refused"]
CheckKind = Literal["test", "build", "lint", "types", "run"]
Via = Literal["", "hook", "sub_agent", "mcp", "container"]
Feature = Literal["hooks", "plan_mode", "instructions", "custom_command", "output_style", "custom_agent"]


class Prompt(Struct, frozen=True, gc=False):
    """What the developer asked for. `Prompt(text="...")` is enough to make one."""

    uuid: str = ""
    text: str = ""
    at: datetime | None = None
    source: Source = "typed"
    """`queued` was typed while the agent worked, `plan` is a hand-off that the model wrote, and `command` is a
    slash command that set the model to work, as `/name arguments`."""
    images: int = 0
    selection: bool = False
    """The editor sent selected lines, or a file's content, with the prompt."""
    open_file: str = ""
    """The file that the editor said was open or selected in."""


class Reply(Struct, frozen=True, gc=False):
    """Text that the agent showed. A long one keeps its start and its end."""

    text: str


class Disowned(Struct, frozen=True, gc=False):
    """The agent put a failure down to something other than its own work. The reply itself may not be kept."""


class ToolCall(Struct, frozen=True, gc=False):
    name: str
    action: Action = "other"
    target: str = ""
    """The file, command, pattern, address, skill or sub-agent's task."""


class ToolResult(Struct, frozen=True, gc=False):
    call: ToolCall
    outcome: Outcome = "ok"
    error: str = ""
    """A short excerpt of a failure's output."""


class Edit(Struct, frozen=True, gc=False):
    """A file of the project was changed. Plans, the agent's memory and scratch files are not the project's."""

    path: str
    prose: bool = False
    cosmetic: bool = False
    """It is seen to leave the code's logic as it was."""

    @property
    def is_logic(self) -> bool:
        """Whether a test could tell the file from what it was."""
        return not self.cosmetic and holds_logic(self.path)


class Check(Struct, frozen=True, gc=False):
    """A command that tests, builds, lints or type-checks. `run` is a trial of the program itself."""

    kind: CheckKind
    command: str
    passed: bool | None
    """None where the transcript does not say, as for a run in the background."""
    by_user: bool = False
    via: Via = ""
    """Where it ran, if not in the agent's own shell."""
    scope: tuple[str, ...] = ()
    """The paths and filters that narrow a test run. Empty for the whole suite."""

    @property
    def is_remote(self) -> bool:
        """It only asks how a pipeline came out, and that runs again by itself after a push."""
        return self.command.startswith("gh ")


class Commit(Struct, frozen=True, gc=False):
    """Work was committed, pushed or put in a pull request."""

    skips_hooks: bool = False


class PlanApproved(Struct, frozen=True, gc=False):
    plan: str = ""


class Answer(Struct, frozen=True, gc=False):
    """What the developer said in a dialog: the answer to the agent's question, or the reason for refusing a call."""

    text: str
    refusal: bool = False


class Usage(Struct, frozen=True, gc=False):
    """The tokens of one API message. A `Tail` may give a message again as it grows; a `Session` has each once."""

    message_id: str = ""
    model: str = ""
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    sub_agent: bool = False
    cache_write_1h: int = 0
    """The part of `cache_write` that is kept for an hour."""
    fast: bool = False
    at: datetime | None = None
    searches: int = 0
    """Web searches, which are billed by the piece."""
    us_only: bool = False
    """The request was held to servers in the United States, which costs more."""

    @property
    def context(self) -> int:
        """How full the context was when the message was asked for."""
        return self.input + self.cache_read + self.cache_write


class Interrupt(Struct, frozen=True, gc=False):
    """The developer stopped the agent. Leaving the plan dialog is not one."""


class Compaction(Struct, frozen=True, gc=False):
    """The context was summarised or, by `/clear`, emptied."""

    cleared: bool = False


class LimitHit(Struct, frozen=True, gc=False):
    """A request was refused because a usage limit had been reached."""

    at: datetime
    kind: str
    """`five_hour`, `seven_day`, `monthly_spend`, `unknown`, or another of the client's own names."""
    resets_at: datetime | None = None


class Setup(Struct, frozen=True, gc=False):
    """The first sign that a feature of Claude Code is in use. Prism's own hooks and commands are not one."""

    feature: Feature


class HookFailure(Struct, frozen=True, gc=False):
    """One of the user's hooks broke or ran out of time. One that blocks on purpose has not failed."""

    event: str
    command: str
    """Empty where the client does not say which of several it was."""
    error: str
    tool: str = ""
    """For a hook that runs around a tool call."""


class Finished(Struct, frozen=True, gc=False):
    """A tool call with all that it was given and gave back. It is too large to keep, so it is no event."""

    call: ToolCall
    typed: str
    """The whole of the call's target."""
    output: str
    outcome: Outcome = "ok"
    cwd: str = ""
    """Where the shell was when the call began."""
    background: bool = False
    client: str = ""
    """Its version."""
    agent: str = ""
    """Tells the sub-agents apart. Empty in the main thread."""


class Examined(Struct, frozen=True, gc=False):
    """What the reader's caller keeps of a `Finished`, in a class of its own. It stands where the call ended."""


Examiner = Callable[[Finished], Examined | None]

Event = (
    Prompt
    | Reply
    | Disowned
    | ToolCall
    | ToolResult
    | Edit
    | Check
    | Commit
    | PlanApproved
    | Answer
    | Usage
    | Interrupt
    | Compaction
    | LimitHit
    | Setup
    | HookFailure
    | Examined
)
