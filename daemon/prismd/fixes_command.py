"""`/prism:fixes`. A command cannot ask a question, so the yes is the same command with `--yes`."""

from collections.abc import Callable, Mapping

from prism.actions.fixes import Chooser, look_up
from prism.actions.options import Applying, Listing, NoOptions, read_options
from prism.config import Settings
from prism.errors import InputError
from prism.paths import Paths
from prism.views import fixes
from prism.views.document import Document, Paragraph
from prism.views.fixes import SLASH


def fixes_command(
    paths: Paths,
    settings: Settings,
    arguments: str,
    folder: Callable[[str | None], str | None],
    variables: Mapping[str, str],
) -> Document:
    """`folder` gives the whole path of one that the user typed."""
    chooser, (verb, _, rest) = Chooser(paths, settings, variables), " ".join(arguments.split(maxsplit=1)).partition(" ")
    if verb == "apply":
        options, ids = read_options(Applying, rest, f"{SLASH} apply", "ID...")
        proposals = chooser.preview(ids)
        shown = [block for each in proposals for block in each.view()]
        if options.yes:
            return shown + [block for each in proposals for block in fixes.applied_view(chooser.apply(each), SLASH)]
        named = " ".join(each.fix.id for each in proposals)
        return [*shown, Paragraph(f"Nothing is written yet. To say yes, send: {SLASH} apply {named} --yes")]
    if verb in ("undo", "dismiss"):
        if len(ids := read_options(NoOptions, rest, f"{SLASH} {verb}", "ID")[1]) != 1:
            raise InputError(f"Name one fix. usage: {SLASH} {verb} ID")
        if verb == "undo":
            return fixes.undone_view(chooser.undo(ids[0]))
        return fixes.dismissed_view(chooser.dismiss(ids[0]), SLASH)
    listing, _ = read_options(Listing, arguments, f"{SLASH} [apply ID... | undo ID | dismiss ID]")
    return look_up(paths, settings, folder(listing.project), variables).view(SLASH, everything=listing.all)
