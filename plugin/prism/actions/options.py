"""The options that a command takes in a terminal and after a slash alike. cyclopts reads both."""

import shlex
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from cyclopts import App, CycloptsError, Parameter

from prism.errors import InputError
from prism.text.secrets import redact

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Options = TypeVar("_Options", bound="DataclassInstance")
_LONGEST = 4096


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Scoring:
    days: int | None = None
    """How far back to look. Without it: 30 days or, where those hold fewer than 10 sessions, all history."""
    session: str | None = None
    """Show one session with its evidence. The start of its id is enough."""
    team: bool = False
    """Show your organisation's figures beside your own."""
    project: str | None = None
    """Only the project that this folder belongs to, with its worktrees."""
    worst: bool = False
    """List the 20 sessions with the lowest scores."""
    costliest: bool = False
    """List the 20 sessions that cost most."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Spending:
    days: int | None = None
    """How far back to look. Without it: 30 days or, where those hold fewer than 10 sessions, all history."""
    since: str | None = None
    """From this date or time, such as 2026-03-01 or 2026-03-01T14:30, in your own time zone."""
    until: str | None = None
    """Up to this time, or to the end of this date."""
    project: str | None = None
    """Only the project that this folder belongs to, with its worktrees."""
    session: str | None = None
    """Only this session. The start of its id is enough."""
    all: bool = False
    """Show every limit that was hit, and more items."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Reporting:
    output: Annotated[Path | None, Parameter(alias="-o")] = None
    """The file to write or replace. Without it: report.html in Prism's data folder."""
    days: int | None = None
    """How far back the file goes. Without it, it holds all history, and opens on the last 30 days if those hold 10
    sessions."""
    project: str | None = None
    """Only the project that this folder belongs to, with its worktrees."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Listing:
    project: str | None = None
    """Only the project that this folder belongs to, with its worktrees."""
    all: bool = False
    """Show every one, not only the costliest."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Applying:
    yes: bool = False
    """Do not ask first."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Unmuting:
    undo: bool = False
    """Bring them back, from a mute or a rest."""


@Parameter(name="*")
@dataclass(frozen=True)
class NoOptions:
    pass


def read_options(kind: type[_Options], typed: str, command: str, operands: str = "") -> tuple[_Options, list[str]]:
    """What follows a slash command: its options, and its other words if it takes any `operands`."""

    def accept(*words: str, options: object = kind()) -> None: ...

    accept.__annotations__["options"] = kind
    app = App(default_command=accept, help_flags=(), version_flags=(), default_parameter=Parameter(negative=()))
    try:
        _, given, _ = app.parse_args(shlex.split(typed[:_LONGEST]), exit_on_error=False, print_error=False)
        if given.args and not operands:
            raise ValueError(f"{given.args[0]} is not an option")
    except (ValueError, CycloptsError) as error:
        flags = [
            f"[--{one.name}]" if one.type is bool else f"[--{one.name} {one.name.upper()}]" for one in fields(kind)
        ]
        usage = " ".join(filter(None, (command, operands, *flags)))
        raise InputError(f"{redact(str(error))[:200].rstrip('.')}. usage: {usage}") from None
    return given.kwargs.get("options", kind()), list(given.args)
