"""`/prism:fixes`. A command cannot ask a question, so the yes is the same command with `--yes`."""

from os.path import expanduser
from pathlib import Path
from shlex import split

from prism.actions.fixes import Chooser, look_up
from prism.config import Settings
from prism.errors import InputError
from prism.paths import Paths
from prism.views import fixes
from prism.views.document import Document, Paragraph

_USAGE = f"Usage: {fixes.SLASH} [--project DIR] [--all] | apply ID [--yes] | undo ID | dismiss ID"


def fixes_command(paths: Paths, settings: Settings, arguments: str, cwd: str) -> Document:
    try:
        words = [part for word in split(arguments[:4096]) for part in _parts(word)]
    except ValueError:
        raise InputError(f"A quotation mark is not closed. {_USAGE}") from None
    chooser, everything = Chooser(paths, settings), "--all" in words
    match [word for word in words if word != "--all"]:
        case []:
            return look_up(paths, settings).view(fixes.SLASH, everything=everything)
        case ["--project", folder]:
            project = str(Path(cwd, expanduser(folder)))  # noqa: PTH111 - Path's raises on an unknown user
            return look_up(paths, settings, project).view(fixes.SLASH, everything=everything)
        case ["apply", id]:
            change = chooser.preview(id)
            how = f"Nothing is written yet. To say yes, send: {fixes.SLASH} apply {change.fix.id} --yes"
            return [*change.view(), Paragraph(how)]
        case ["apply", id, "--yes" | "yes"] | ["apply", "--yes", id]:
            change = chooser.preview(id)
            return [*change.view(), *fixes.applied_view(chooser.apply(change), fixes.SLASH)]
        case ["undo", id]:
            return fixes.undone_view(chooser.undo(id))
        case ["dismiss", id]:
            return fixes.dismissed_view(chooser.dismiss(id), fixes.SLASH)
    raise InputError(_USAGE)


def _parts(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith("--project=") else [word]
