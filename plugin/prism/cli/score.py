"""`prism score`."""

from prism.actions.options import Scoring
from prism.actions.score import look_up
from prism.cli.output import JsonFlag, say, say_json
from prism.config import load_settings
from prism.paths import load_paths
from prism.views.document import as_text


def command(*, options: Scoring = Scoring(), json: JsonFlag = False) -> None:
    """Show your session scores."""
    paths = load_paths()
    found = look_up(paths, load_settings(paths), options)
    if json:
        say_json(found.json())
    else:
        say(as_text(found.view()))
