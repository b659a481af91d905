"""Having the daemon answer `prism score`, `spend` and `fixes`. It has loaded what takes this process a second."""

import hashlib
import os
import shlex
import time
from collections.abc import Sequence
from pathlib import Path

import prism
from prism.paths import recorded_paths

FORWARDED = ("score", "spend", "fixes")

_SECONDS = 60
_WITHOUT_BEARING = ("PRISM_HOME", "PRISM_COACHING", "PRISM_HOOK_WAIT_MS")


def surroundings() -> str:
    """The same in two processes that would give the same answer. The daemon has none of Claude Code's variables."""
    bearing = [
        (name, value)
        for name, value in sorted(os.environ.items())
        if name.startswith("PRISM_") or name in ("HOME", "TZ") or "COMPACT" in name or "PROMPT_CACH" in name
        if name not in _WITHOUT_BEARING
    ]
    facts = (prism.__version__, os.path.realpath(prism.__file__), time.localtime().tm_gmtoff, bearing)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def forwarded(arguments: Sequence[str]) -> str | None:
    """None where this process must answer, as it does whenever anything is wrong."""
    if not (arguments and arguments[0] in FORWARDED and (paths := recorded_paths())):
        return None
    from prism.setup import daemon

    if not daemon.status(paths):  # a suspended one must not be waited for
        return None
    try:
        payload = {"hook_event_name": "Query", "prompt": shlex.join(arguments), "cwd": str(Path.cwd())}
    except OSError:
        return None
    return (daemon.ask(paths, payload | {"surroundings": surroundings()}, _SECONDS) or {}).get("text")
