"""Starting the daemon. Apart from client.py, so that a warm prompt does not load it."""

import posix
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _socket import socket
    from collections.abc import Callable

_RETRY_SECONDS = 5


def wake(state: str, connect: "Callable[[], socket | None]") -> "socket":
    """Start a daemon and wait for it. The caller's alarm ends the wait."""
    while (daemon := connect()) is None:
        _spawn(state)
        time.sleep(0.02)
    return daemon


def _spawn(state: str) -> None:
    """Where the stamp cannot be written, nor can the daemon's lock, and the error ends the client."""
    stamp = state + "/waking"
    make_folder(state)
    try:
        if posix.access(stamp, posix.F_OK) and abs(time.time() - posix.stat(stamp).st_mtime) > _RETRY_SECONDS:
            posix.unlink(stamp)
        posix.close(posix.open(stamp, posix.O_WRONLY | posix.O_CREAT | posix.O_EXCL, 0o600))
    except (FileExistsError, FileNotFoundError):  # another client got there first
        return
    if _detach():
        posix.execv(sys.executable, [sys.executable, "-I", "-m", "prismd", "--from-hook"])


def make_folder(folder: str) -> None:
    if folder and not posix.access(folder, posix.F_OK):
        make_folder(folder.rpartition("/")[0])
        try:
            posix.mkdir(folder, 0o700)
        except FileExistsError:
            pass


def _detach() -> bool:
    """True in a grandchild that holds none of Claude Code's pipes and outlives the hook; false in the caller."""
    if posix.fork():
        return False
    posix.setsid()
    if posix.fork():
        posix._exit(0)
    null = posix.open("/dev/null", posix.O_RDWR)
    for descriptor in range(3):
        posix.dup2(null, descriptor)
    posix.closerange(3, 1024)
    return True
