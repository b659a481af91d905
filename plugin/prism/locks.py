"""Lifetime locks. The kernel frees one when its holder dies, so a file left behind means nothing."""

import contextlib
import fcntl
import os
from pathlib import Path


def hold(file: Path) -> bool:
    """Take the lock until this process ends, and write our pid in it. False if another process has it."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return False
    with contextlib.suppress(OSError):  # on a full disk the lock still holds
        os.ftruncate(descriptor, 0)
        os.write(descriptor, b"%d\n" % os.getpid())
    return True


def holder(file: Path) -> int | None:
    """The pid of the living process that has the lock."""
    try:
        with file.open("rb") as stream:
            try:
                fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return int(stream.read())
    except (OSError, ValueError):
        pass
    return None
