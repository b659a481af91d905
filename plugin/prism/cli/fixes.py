"""`prism fixes`."""

import sys

from cyclopts import App, Parameter
from msgspec.structs import replace

from prism.actions.fixes import Chooser, look_up
from prism.actions.options import Applying, Listing
from prism.cli.output import JsonFlag, complain, json_line, say, say_json
from prism.config import Settings, load_settings
from prism.fixes.fix import Fix
from prism.paths import Paths, load_paths
from prism.views import fixes
from prism.views.document import Document, as_text

command = App(
    name="fixes",
    help="List the mistakes that keep coming back, each with what would end it.",
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)


@command.default
def show(*, options: Listing = Listing(), json: JsonFlag = False) -> None:
    """List the mistakes that keep coming back, each with what would end it."""
    print(answer(paths := load_paths(), load_settings(paths), options, json))


def answer(paths: Paths, settings: Settings, options: Listing, as_json: bool) -> str:
    listing = look_up(paths, settings, options.project)
    return json_line(listing.json()) if as_json else as_text(listing.view(everything=options.all))


@command.command
def apply(*ids: str, options: Applying = Applying(), json: JsonFlag = False) -> int:
    """Show what would change and, on a yes, change it.

    Parameters
    ----------
    ids
        As `prism fixes` lists them.
    """
    chooser = _chooser()
    proposals = chooser.preview(ids)
    shown = [block for each in proposals for block in each.view()]
    print(as_text(shown), file=sys.stderr if json else sys.stdout, flush=True)
    if not (options.yes or _agrees()):
        complain("Nothing was changed. To write it without being asked, pass --yes.")
        return 1
    applied = list(map(chooser.apply, proposals))
    _tell(applied, [block for fix in applied for block in fixes.applied_view(fix, fixes.PROGRAM)], json)
    return 0


@command.command
def undo(id: str, /, *, json: JsonFlag = False) -> None:
    """Take back a change that Prism made, or a dismissal."""
    was = _chooser().undo(id)
    _tell([replace(was, state="proposed", applied_at=None, effect=None)], fixes.undone_view(was), json)


@command.command
def dismiss(id: str, /, *, json: JsonFlag = False) -> None:
    """Stop proposing a fix."""
    fix = _chooser().dismiss(id)
    _tell([fix], fixes.dismissed_view(fix, fixes.PROGRAM), json)


def _chooser() -> Chooser:
    paths = load_paths()
    return Chooser(paths, load_settings(paths))


def _agrees() -> bool:
    """Unlike `terminal.confirm`, a script's silence is a no: the file is the user's own."""
    print("Write it? [y/N] ", end="" if sys.stdin and sys.stdin.isatty() else "\n", file=sys.stderr, flush=True)
    return bool(sys.stdin) and sys.stdin.readline().strip().lower() in ("y", "yes")


def _tell(changed: list[Fix], document: Document, as_json: bool) -> None:
    if as_json:
        say_json({"fixes": list(map(fixes.fix_json, changed))})
    else:
        say(as_text(document))
