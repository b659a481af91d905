import logging
from datetime import UTC, datetime, timedelta

import pytest

from prism.config import Settings
from prism.ingest import retention
from support.database import own_rows, session_of, store


@pytest.fixture
def left_after(database, monkeypatch):
    """Runs retention with the clock so many days ahead, and counts the sessions left."""
    store(session_of(), session_of(start=datetime.now(UTC) - timedelta(days=80)))

    def run(*days_ahead):
        for days in days_ahead:

            class Clock(datetime):
                @classmethod
                def now(cls, zone=None, days=days):
                    return datetime.now(zone) + timedelta(days=days)

            monkeypatch.setattr(retention, "datetime", Clock)
            retention.expire(database, Settings(retention_days=90))
        return len(own_rows("TABLE prism.prism_scores"))

    return run


def test_a_wrong_clock_deletes_nothing_however_often_it_is_read_that_day(left_after, caplog):
    with caplog.at_level(logging.INFO):
        assert left_after(365, 365.01, 365.5, 0, 365, 0, -3650, 0, 365, 730, 1095, 0) == 2
    assert "the clock has moved on by 365 days" in caplog.text


def test_a_long_absence_only_puts_deleting_off(left_after, caplog):
    assert left_after(20, 21) == 2
    with caplog.at_level(logging.INFO):
        assert left_after(22) == 1
    assert "retention deleted 1 session" in caplog.text
