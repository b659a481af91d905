"""Having the first session's line ready, since no hook may wait for Postgres."""

from prism.config import Settings
from prism.fixes import known
from prism.paths import Paths
from prism.stats.summary import Summary, summary_of
from prism.store import history, queue
from prism.store.connection import connect, is_set_up
from prism.views.summary import opening_line


def note_opening(paths: Paths, settings: Settings) -> None:
    """Call it after an import. The line is said once, so it waits until its figures are final."""
    if known.is_opened(paths):
        return
    summary = Summary()
    if is_set_up(paths, settings):
        with connect(paths, settings) as database:
            if queue.backlog(database).to_score:
                return
            summary = summary_of(database, paths, history.choose_period(database, None))
    known.write_opening(paths, opening_line(summary))
