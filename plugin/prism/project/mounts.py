"""Whether a folder answers. A call into a dead network mount may never return, so a child process asks first."""

import subprocess
import time
from collections.abc import Iterable
from pathlib import PurePath

PATIENCE_SECONDS = 3.0
_ALIVE_SECONDS = 20
_DEAD_SECONDS = 300
_MOST_REMEMBERED = 20_000
_AT_ONCE = 200

_alive: dict[str, float] = {}
_dead: dict[str, float] = {}


def answers(folder: str | PurePath) -> bool:
    """True where it is safe to look at the folder, which need not exist."""
    return not unanswering([folder])


def unanswering(folders: Iterable[str | PurePath]) -> set[str]:
    """Those of the folders that lie on a dead mount. Each such mount costs a few seconds, once in some minutes."""
    wanted, now = set(map(str, folders)), time.monotonic()
    if len(_alive) > _MOST_REMEMBERED:
        _alive.clear()
    unknown = [each for each in wanted if _alive.get(each, 0) < now and not _under_dead(each)]
    for start in range(0, len(unknown), _AT_ONCE):
        if not _ask(some := [each for each in unknown[start : start + _AT_ONCE] if not _under_dead(each)]):
            for folder in some:
                _find_dead(folder)
    return {folder for folder in wanted if _under_dead(folder)}


def _under_dead(folder: str) -> bool:
    now = time.monotonic()
    return bool(_dead) and any(
        until > now and PurePath(folder).is_relative_to(dead) for dead, until in list(_dead.items())
    )


def _find_dead(folder: str) -> None:
    """From the top down, so that the mount is found and its other folders need not be asked."""
    if _under_dead(folder):
        return
    for above in map(str, (*reversed(PurePath(folder).parents), folder)):
        if _alive.get(above, 0) < time.monotonic() and not _ask([above]):
            _dead[above] = time.monotonic() + _DEAD_SECONDS
            return


def _ask(folders: list[str]) -> bool:
    # A name that was never asked for is in no cache, so the question reaches the file system's server.
    script = 'for folder; do test -e "$folder/.prism-$$"; test -e "$folder/.git/HEAD"; done'
    names = [folder[:4096] for folder in folders if "\0" not in folder]
    null = subprocess.DEVNULL
    child = subprocess.Popen(["/bin/sh", "-c", script, "sh", *names], stdin=null, stdout=null, stderr=null, cwd="/")
    try:
        child.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()  # and no wait: the kernel may hold it for as long as the mount is dead
        return False
    _alive.update(dict.fromkeys(folders, time.monotonic() + _ALIVE_SECONDS))
    return True
