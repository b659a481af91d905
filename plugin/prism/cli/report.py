"""`prism report`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from prism.cli.output import JsonFlag, say, say_json
from prism.config import load_settings
from prism.paths import load_paths
from prism.views.document import as_text
from prism.views.report import write_report


def command(
    *, output: Annotated[Path | None, Parameter(alias="-o")] = None, days: int | None = None, json: JsonFlag = False
) -> None:
    """Write the report, as one HTML file that loads nothing from the network.

    Parameters
    ----------
    output
        The file to write or replace. Without it: report.html in Prism's data folder.
    days
        How far back to look. Without it: 30 days or, where those hold fewer than 10 sessions, all history.
    """
    paths = load_paths()
    written = write_report(paths, load_settings(paths), output, days)
    if json:
        say_json(written.json())
    else:
        say(as_text(written.view()))
