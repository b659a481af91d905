"""`python -m prismd.worker`: score what is due, and exit. The daemon starts it, and never waits for it."""

import gc
import logging
import os
import sys
from contextlib import suppress

from prism import locks
from prism.errors import PrismError
from prism.paths import settle_paths
from prismd.log import start_logging

log = logging.getLogger(__name__)

TRY_AGAIN = os.EX_TEMPFAIL
_NICENESS = 15


def main() -> int:
    """0 when all is done. `TRY_AGAIN` asks the daemon for another run before the next rescan."""
    try:
        paths = settle_paths()
        if not locks.hold(paths.worker_lock):
            return TRY_AGAIN  # its holder may already have looked in the inbox for the last time
        start_logging(paths, "worker")
        with suppress(OSError):
            os.nice(_NICENESS)
        from prism.actions.opening import note_opening
        from prism.config import load_settings
        from prism.ingest.rounds import do_rounds

        is_done = do_rounds(paths)
        note_opening(paths, load_settings(paths))
        return 0 if is_done else TRY_AGAIN
    except PrismError as error:
        log.warning("%s", error)
    except Exception:
        log.exception("the worker failed")
    return TRY_AGAIN


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as in the CLI
    sys.exit(main())
