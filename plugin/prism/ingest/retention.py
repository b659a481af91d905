"""Deleting the sessions that are older than `retention_days`."""

import logging
from datetime import UTC, datetime, timedelta

from prism.config import Settings
from prism.paths import load_paths
from prism.store import clock, forgetting
from prism.store.database import Database
from prism.text.days import local_day
from prism.text.plural import plural

log = logging.getLogger(__name__)


def oldest_kept(database: Database, settings: Settings) -> datetime | None:
    if not settings.retention_days:
        return None
    return clock.believed(database, datetime.now(UTC)) - timedelta(days=settings.retention_days)


def expire(database: Database, settings: Settings) -> None:
    # The clock is followed while retention is off too, so that turning it on takes effect at once.
    clock.believed(database, datetime.now(UTC))
    if (oldest := oldest_kept(database, settings)) and (count := forgetting.expire(database, oldest)):
        log.info("retention deleted %s that ended before %s", plural(count, "session"), local_day(oldest))
        load_paths().report_file.unlink(missing_ok=True)  # it quotes prompts
