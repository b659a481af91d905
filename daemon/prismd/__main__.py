"""`python -m prismd`. Nothing heavy is imported until this process is known to be the one daemon."""

import os
import socket
import sys
import time

from prism.errors import SetupError
from prism.locks import hold
from prism.paths import Paths, recorded_paths, settle_paths
from prismd.environment import chosen_environment

_HANDOVER_SECONDS = 5


def main() -> None:
    # Only a start by hand records paths: one that was under way at an uninstall must not bring Prism back.
    if (paths := recorded_paths() if sys.argv[1:] else settle_paths()) is None:
        return
    if sys.argv[1:] != ["--chosen"]:
        # A new image, so that the client's tokens are gone from this process and not just from `os.environ`.
        environment = chosen_environment(paths, from_hook="--from-hook" in sys.argv)
        os.chdir("/")
        os.execve(sys.executable, [sys.executable, "-I", "-m", "prismd", "--chosen"], environment)
    os.umask(0o077)
    if _become_the_daemon(paths) and (paths := recorded_paths()) and os.access(paths.python, os.X_OK):
        from prismd.lifecycle import run

        run(paths)


def _become_the_daemon(paths: Paths) -> bool:
    """A holder that does not listen is starting or leaving. Wait to see which."""
    deadline = time.monotonic() + _HANDOVER_SECONDS
    while not hold(paths.daemon_lock):
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            if probe.connect_ex(os.fspath(paths.socket)) == 0 or time.monotonic() > deadline:
                return False
        time.sleep(0.1)
    return True


if __name__ == "__main__":
    try:
        main()
    except (SetupError, OSError) as error:
        sys.exit(str(error))
