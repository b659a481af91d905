import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from prism.actions.report import write_report
from prism.config import Settings
from prism.errors import DatabaseError
from prism.scoring.rubric import METRICS
from prism.store.connection import connect
from prism.store.migrate import OWN
from support.database import free_port, own_rows, rows, session_of, store

SECRET = "hunter" + "two"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:{secret}@127.0.0.1:{closed}/db", "cannot be reached"),
        ("postgresql://admin:{secret}@127.0.0.1:{open}/postgres", "password authentication failed"),
        ("postgresql://me:a@{secret}@127.0.0.1:{closed}/db", "not a Postgres URL"),
        ("postgresql://127.0.0.1:{secret}/b@127.0.0.1:{closed}/db", "not a Postgres URL"),
        ("postgresql://me:%{secret}@127.0.0.1:{closed}/db", "not a Postgres URL"),
        ("mysql://me:{secret}@127.0.0.1:{closed}/db", "not a Postgres URL"),
    ],
)
def test_a_url_that_fails_names_the_cause_and_never_the_password(server, paths, url, cause):
    settings = Settings(database_url=url.format(secret=SECRET, closed=free_port(), open=server.port))
    with pytest.raises(DatabaseError, match=cause) as caught, connect(paths, settings):
        pass
    assert SECRET not in str(caught.value)
    assert "database_url" in str(caught.value)


def test_migrations_run_once_however_many_connect_at_once(server, paths):
    settings = Settings(database_url=server.new_database())

    def visit(_):
        with connect(paths, settings) as database:
            return database.value("outbox.size")

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(visit, range(8))) == [0] * 8
    assert rows(settings.database_url, "SELECT version FROM prism.migrations ORDER BY 1") == [
        {"version": step} for step in OWN.steps
    ]


def test_a_database_from_a_newer_prism_is_left_alone(database):
    own_rows("INSERT INTO prism.migrations VALUES (9999)")
    with pytest.raises(DatabaseError, match="newer Prism"):
        own_rows("SELECT 1")


def test_the_scores_table_has_its_public_columns(database):
    columns = {column.name for column in database.connection.execute("TABLE prism.prism_scores").description}
    identity = {"session_id", "scored_at", "org_id", "developer_id"}
    assert columns >= {*identity, *METRICS, "composite", "method", "scorer_version", "coaching_notes", "anti_patterns"}


def test_a_team_server_that_never_answers_holds_up_no_other_connection_and_no_report(paths):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://dev@127.0.0.1:{silent.getsockname()[1]}/team?connect_timeout=600"
        store(session_of())
        written = write_report(paths, Settings(team_url=url))
        assert "did not answer in time" in written.team_problem
        assert len(written.report.scope.listed) == 1
        silent.accept()[0].close()
