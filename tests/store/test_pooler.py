"""Through a real pgbouncer that hands each transaction to any of the server's sessions."""

import os
import shutil
import subprocess
from datetime import timedelta

import psycopg
import pytest

from prism.config import load_settings
from prism.store import history
from prism.store.connection import connect
from prism.store.scrubbing import scrub
from support.database import PASSWORD, free_port, rows, session_of, store
from support.hook import eventually
from support.isolation import unavailable

SETTINGS = """SELECT current_setting('idle_in_transaction_session_timeout') AS idle,
    current_setting('transaction_isolation') AS isolation, current_setting('TimeZone') AS zone"""


@pytest.fixture
def pooled(server, home):
    """The URL of a database with unusual defaults, behind a pool of two sessions that are reset after each use."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        unavailable("needs pgbouncer")
    name, port = server.new_database().rpartition("/")[2], free_port()
    for default in ("default_transaction_isolation = serializable", "TimeZone = 'Asia/Tokyo'", "DateStyle = German"):
        rows(server.url(), f"ALTER DATABASE {name} SET {default}")
    (home / "pool.ini").write_text(
        f"[databases]\nown = host=127.0.0.1 port={server.port} dbname={name} user=admin password={PASSWORD}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_reset_query_always = 1\n"
    )
    url = f"postgresql://admin@127.0.0.1:{port}/own"

    def answers():
        try:
            return rows(url, "SELECT 1")
        except psycopg.OperationalError:
            return False

    with subprocess.Popen([*server.how.prefix, program, "-q", home / "pool.ini"]) as pooler:
        try:
            eventually(answers)
            yield url
        finally:
            pooler.kill()


def test_every_transaction_has_prisms_settings_and_sessions_are_stored(pooled, paths, monkeypatch):
    monkeypatch.setenv("PRISM_DATABASE_URL", pooled)
    transcript = session_of()
    assert store(transcript).scored == 1
    with connect(paths, load_settings()) as database:
        for _ in range(2):
            with database.transaction():
                found = database.connection.execute(SETTINGS).fetchone()
            assert found == {"idle": "20s", "isolation": "read committed", "zone": "UTC"}
        database.run("scrubbing.owe")
        scrub(database)
        (stored,) = history.by_id(database, [transcript.id])
        assert stored.ended_at.utcoffset() == timedelta(0)
        assert database.connection.execute(SETTINGS).fetchone()["idle"] == "0"
