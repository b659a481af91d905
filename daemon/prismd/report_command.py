"""`/prism:report`, which answers in time however long the page takes."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from prism.actions.report import destination, write_report
from prism.config import Settings
from prism.paths import Paths
from prism.views.document import Document
from prism.views.report import Written, still_writing

log = logging.getLogger(__name__)

# The hook waits for ten seconds, and then lets the command through to the model.
PATIENCE_SECONDS = 6.0

_writer = ThreadPoolExecutor(1, thread_name_prefix="report")


def report_command(
    paths: Paths, settings: Settings, output: Path | None, days: int | None, project: str | None
) -> Document:
    file = destination(paths, output)
    writing = _writer.submit(write_report, paths, settings, file, days, project)
    if wait([writing], PATIENCE_SECONDS).done:
        return writing.result().view()
    writing.add_done_callback(_log_failure)
    return still_writing(file)


def _log_failure(writing: Future[Written]) -> None:
    if error := writing.exception():
        log.error("/prism:report failed", exc_info=error)
