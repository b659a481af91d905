"""The `prism` command. A subcommand's module is imported only when it runs."""

import gc
import io
import os
import sys
from typing import TYPE_CHECKING

from prism import __version__
from prism.cli.forwarding import forwarded
from prism.errors import PrismError

if TYPE_CHECKING:
    from cyclopts import App

# The subcommand `name` is the function or App `command` in prism/cli/<module>.py.
_COMMANDS = {
    "advisor": ("advisor", "Score a prompt and suggest a better one."),
    "fixes": ("fixes", "End the mistakes that keep coming back, and change the settings that cost you."),
    "spend": ("spend", "Show what your spend went on, and what led up to each usage limit."),
    "score": ("score", "Show what you spent, the changes most worth making, and your session scores."),
    "report": ("report", "Write the HTML report."),
    "analyze": ("analyze", "Check instruction files against the project, and lint prompts."),
    "optimize": ("optimize", "Rewrite a prompt file and lose nothing."),
    "import": ("import_", "Read and score past transcripts."),
    "replay": ("replay", "Run the coach and the heuristic scorer over transcripts."),
    "mute": ("mute", "Silence a tip."),
    "statusline": ("statusline", "Print the last PQ, for your own status line."),
    "export": ("export", "Print your data."),
    "forget": ("forget", "Delete your data."),
    "team": ("team", "Set up and feed a team's database."),
    "config": ("config", "Show and change settings."),
    "doctor": ("doctor", "Check the installation."),
    "daemon": ("daemon", "Start, stop or check the daemon."),
    "install": ("install", "Register the plugin and start the daemon."),
    "uninstall": ("uninstall", "Remove the plugin and stop everything."),
}


def _app() -> "App":
    from cyclopts import App, Parameter

    app = App(
        name="prism",
        help="A prompt coach and session scorer for Claude Code.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for name, (module, summary) in _COMMANDS.items():
        app.command(f"prism.cli.{module}:command", name=name, help=summary)
    return app


def _run() -> int:
    if (answer := forwarded(sys.argv[1:])) is not None:
        print(answer)
        return 0
    from cyclopts import CycloptsError

    try:
        return _app()(exit_on_error=False) or 0
    except CycloptsError:
        return 2


def main() -> None:
    """The one error boundary. Exits with what the subcommand returns, or with 2 when it could not run."""
    gc.set_threshold(50_000)  # importing makes many objects and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    except (PrismError, OSError) as error:
        from prism.cli.output import complain

        complain(str(error))
        status = 2
    gc.freeze()  # which spares the collection at exit
    sys.exit(status)
