"""Bounded logs that hold no prompt text."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from prism.paths import Paths

_LOG_BYTES = 256 * 1024


class _Formatter(logging.Formatter):
    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """The kind of error and where it arose. Its message stays out, since it may quote what the user typed."""
        kind, error, trace = ei
        frames = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in traceback.extract_tb(trace)]
        cause = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
        return f"  {kind.__name__ if kind else ''}{cause} at {' > '.join(frames[-12:])}"


def start_logging(paths: Paths, name: str) -> None:
    """Send Prism's own loggers to `<name>.log`. A log that cannot be written stops nothing."""
    logging.raiseExceptions = False
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        paths.logs.mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(paths.logs / f"{name}.log", maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    except OSError:
        return
    handler.setFormatter(_Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    for package in ("prism", "prismd", "__main__"):
        logging.getLogger(package).addHandler(handler)
        logging.getLogger(package).setLevel(logging.INFO)
