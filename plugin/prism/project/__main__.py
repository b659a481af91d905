"""`python -m prism.project SHELF ROOT SECONDS [EXCLUDED...]` brings that project's index up to date, for the daemon."""

import os
import signal
import sys
from pathlib import Path

from prism.project.index_cache import IndexCache

_EAGER_SECONDS = 1.5

if __name__ == "__main__":
    # Someone may be waiting for a small project, so only a long job gives way to other programs.
    signal.signal(signal.SIGVTALRM, lambda *_: os.nice(10))
    signal.setitimer(signal.ITIMER_VIRTUAL, _EAGER_SECONDS)
    IndexCache(Path(sys.argv[1])).refresh(Path(sys.argv[2]), float(sys.argv[3]), sys.argv[4:])
