"""`prism spend`."""

from dataclasses import replace

from prism.actions.options import Spending
from prism.actions.spend import look_up
from prism.cli.output import JsonFlag, say, say_json
from prism.config import load_settings
from prism.paths import load_paths
from prism.views.document import as_text
from prism.views.fixes import PROGRAM


def command(*, options: Spending = Spending(), json: JsonFlag = False) -> None:
    """Show what your spend went on, and what came before each usage limit."""
    paths = load_paths()
    found = look_up(paths, load_settings(paths), replace(options, all=options.all or json))
    if json:
        say_json(found.json())
    else:
        say(as_text(found.view(PROGRAM, everything=options.all)))
