"""`prism score`."""

from prism.actions.options import Scoring
from prism.actions.score import look_up
from prism.cli.output import JsonFlag, json_line
from prism.config import Settings, load_settings
from prism.paths import Paths, load_paths
from prism.views.document import as_text


def command(*, options: Scoring = Scoring(), json: JsonFlag = False) -> None:
    """Show what you spent, the changes most worth making, and your session scores."""
    print(answer(paths := load_paths(), load_settings(paths), options, json))


def answer(paths: Paths, settings: Settings, options: Scoring, as_json: bool) -> str:
    found = look_up(paths, settings, options)
    return json_line(found.json()) if as_json else as_text(found.view())
