"""`prism spend`."""

from dataclasses import replace

from prism.actions.options import Spending
from prism.actions.spend import look_up
from prism.cli.output import JsonFlag, json_line
from prism.config import Settings, load_settings
from prism.paths import Paths, load_paths
from prism.views.document import as_text
from prism.views.fixes import PROGRAM


def command(*, options: Spending = Spending(), json: JsonFlag = False) -> None:
    """Show what your spend went on, and what came before each usage limit."""
    print(answer(paths := load_paths(), load_settings(paths), options, json))


def answer(paths: Paths, settings: Settings, options: Spending, as_json: bool) -> str:
    found = look_up(paths, settings, replace(options, all=options.all or as_json))
    return json_line(found.json()) if as_json else as_text(found.view(PROGRAM, everything=options.all))
