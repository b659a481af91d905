"""`prism report`."""

from prism.actions.options import Reporting
from prism.actions.report import write_report
from prism.cli.output import JsonFlag, say, say_json
from prism.config import load_settings
from prism.paths import load_paths
from prism.views.document import as_text


def command(*, options: Reporting = Reporting(), json: JsonFlag = False) -> None:
    """Write the report, as one HTML file that loads nothing from the network."""
    paths = load_paths()
    written = write_report(paths, load_settings(paths), options.output, options.days, options.project)
    if json:
        say_json(written.json())
    else:
        say(as_text(written.view()))
