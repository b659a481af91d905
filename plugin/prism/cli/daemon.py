from typing import Any

from cyclopts import App

from prism.cli.output import JsonFlag, say, say_json
from prism.paths import load_paths, settle_paths
from prism.setup import daemon

command = App(name="daemon", help="Start, stop or check the daemon.")


@command.command
def start(*, json: JsonFlag = False) -> None:
    """Start the daemon, and return once it answers."""
    _show(daemon.start(settle_paths()), json)


@command.command
def stop(*, json: JsonFlag = False) -> None:
    """End the daemon, the worker and the embedded database."""
    daemon.stop(load_paths())
    _show(None, json)


@command.command
def status(*, json: JsonFlag = False) -> int:
    """Say whether the daemon answers. Exits with 1 if it does not."""
    found = daemon.status(load_paths())
    _show(found, json)
    return 0 if found else 1


def _show(found: dict[str, Any] | None, as_json: bool) -> None:
    if as_json:
        say_json({"running": found is not None, **(found or {})})
    elif found:
        say(f"The daemon is running: Prism {found['version']}, process {found['pid']}.")
    else:
        say("The daemon is not running. It starts with your next Claude Code session, or with `prism daemon start`.")
