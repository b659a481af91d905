"""`prism fixes`."""

import sys

from cyclopts import App, Parameter
from msgspec.structs import replace

from prism.actions.fixes import Chooser, look_up
from prism.cli.output import JsonFlag, complain, say, say_json
from prism.config import load_settings
from prism.fixes.fix import Fix
from prism.paths import load_paths
from prism.views import fixes
from prism.views.document import Document, as_text

command = App(
    name="fixes",
    help="List the mistakes that keep coming back, each with the line that would end it.",
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)


@command.default
def show(*, project: str | None = None, all: bool = False, json: JsonFlag = False) -> None:
    """List the mistakes that keep coming back, each with the line that would end it.

    Parameters
    ----------
    project
        Only the project that this folder belongs to, with its worktrees.
    all
        Show every one, not only the costliest.
    """
    paths = load_paths()
    listing = look_up(paths, load_settings(paths), project)
    if json:
        say_json(listing.json())
    else:
        say(as_text(listing.view(everything=all)))


@command.command
def apply(id: str, /, *, yes: bool = False, json: JsonFlag = False) -> int:
    """Show the change to the instruction file and, on a yes, make it.

    Parameters
    ----------
    id
        As `prism fixes` lists it.
    yes
        Do not ask first.
    """
    chooser = _chooser()
    change = chooser.preview(id)
    print(as_text(change.view()), file=sys.stderr if json else sys.stdout, flush=True)
    if not (yes or _agrees()):
        complain("Nothing was changed. Answer y, or pass --yes.")
        return 1
    fix = chooser.apply(change)
    _tell(fix, fixes.applied_view(fix, fixes.PROGRAM), json)
    return 0


@command.command
def undo(id: str, /, *, json: JsonFlag = False) -> None:
    """Take back a line that Prism wrote, or a dismissal."""
    was = _chooser().undo(id)
    _tell(replace(was, state="proposed", applied_at=None, before=None, since=None), fixes.undone_view(was), json)


@command.command
def dismiss(id: str, /, *, json: JsonFlag = False) -> None:
    """Stop proposing a fix."""
    fix = _chooser().dismiss(id)
    _tell(fix, fixes.dismissed_view(fix, fixes.PROGRAM), json)


def _chooser() -> Chooser:
    paths = load_paths()
    return Chooser(paths, load_settings(paths))


def _agrees() -> bool:
    """Unlike `terminal.confirm`, a script's silence is a no: the file is the user's own."""
    print("Write it? [y/N] ", end="" if sys.stdin and sys.stdin.isatty() else "\n", file=sys.stderr, flush=True)
    return bool(sys.stdin) and sys.stdin.readline().strip().lower() in ("y", "yes")


def _tell(fix: Fix, document: Document, as_json: bool) -> None:
    if as_json:
        say_json({"fixes": [fixes.fix_json(fix)]})
    else:
        say(as_text(document))
