"""Real Postgres servers for tests and benchmarks.

with Server() as server:          # on a free loopback port, with passwords
    url = server.new_database()   # for PRISM_DATABASE_URL or PRISM_TEAM_URL

store(transcript, ...)            # as `prism import` would, in this process
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import pytest
from psycopg.rows import dict_row

from prism.config import load_settings
from prism.ingest.importing import Import
from prism.paths import settle_paths
from prism.store import binaries
from prism.store.connection import connect
from support.hook import eventually
from support.transcripts import Transcript

PASSWORD = "made-up-" + "admin-password"


def programs(version):
    """Postgres 15 is not bundled: it is looked for where Debian and Homebrew put it."""
    if version == binaries.NEWEST:
        return binaries.programs(version)
    places = (f"/usr/lib/postgresql/{version}", f"/opt/homebrew/opt/postgresql@{version}")
    return next((Path(place, "bin") for place in places if Path(place, "bin", "initdb").exists()), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """Its databases belong to `admin`, who may create roles but is no superuser, as on a hosted service."""

    def __init__(self, version=binaries.NEWEST, **options):
        self.programs, self.options = programs(version), options
        self.folder = Path(tempfile.mkdtemp(prefix="prism-postgres-"))
        self.port = free_port()
        self.how = binaries.runner(self.folder)
        self.process = None

    def __enter__(self):
        (self.folder / "password").write_text(PASSWORD)
        options = ("-U", "postgres", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync")
        assert self._run("initdb", "-D", "data", *options).wait() == 0
        self.start()
        rows(self.url(user="postgres"), f"CREATE ROLE admin LOGIN CREATEROLE CREATEDB PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *exception):
        self.stop(signal.SIGQUIT)  # a gentler stop can wait a minute for a client that never logged in
        shutil.rmtree(self.folder)

    def start(self):
        options = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", "fsync": "off"}
        flags = [f"--{name}={value}" for name, value in (options | self.options).items()]
        self.process = self._run("postgres", "-D", "data", *flags)
        eventually(self._answers)

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait()

    def url(self, database="postgres", user="admin"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        rows(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [*self.how.prefix, self.programs / program, *arguments]
        null = subprocess.DEVNULL
        return subprocess.Popen(command, cwd=self.folder, env=binaries.ENVIRONMENT, stdout=null, stderr=null)

    def _answers(self):
        try:
            return rows(self.url(user="postgres"), "SELECT 1")
        except psycopg.OperationalError:
            return False


def rows(url, query, *values):
    with psycopg.connect(url, autocommit=True, row_factory=dict_row) as connection:
        cursor = connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else cursor.rowcount


def own_rows(query, *values):
    """From the database that Prism would use now."""
    with connect(settle_paths(), load_settings()) as database:
        cursor = database.connection.execute(query, values or None)
        return cursor.fetchall() if cursor.description else cursor.rowcount


def everything(query_rows=own_rows):
    """Each of Prism's tables, by name, with its rows in a fixed order."""
    tables = query_rows("SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname ~ '^prism'")
    return {table["name"]: sorted(map(repr, query_rows(f"SELECT * FROM {table['name']}"))) for table in tables}


def install(transcript):
    """Write a `Transcript` where the client would, after Prism was installed."""
    paths = settle_paths()
    path = transcript.install(paths.claude)
    os.utime(path, ns=(time.time_ns(), time.time_ns()))  # the file system's own clock lags by a few milliseconds
    return path


def store(*transcripts, restore=False):
    """Import `Transcript`s, or paths."""
    files = [each if isinstance(each, Path) else install(each) for each in transcripts]
    return Import(settle_paths(), load_settings(), files).score(lambda *_: None, restore=restore)


def session_of(prompt="Fix the rounding in cart.py so that totals keep two decimals", **options):
    """A small, sound session."""
    made = Transcript(**options)
    return made.user(prompt).edit(f"{made.cwd}/cart.py").bash("pytest", "3 passed").reply()


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def database(server, paths, monkeypatch):
    """The user's database is an empty one on the shared server, which is quicker than an embedded one for each test."""
    monkeypatch.setenv("PRISM_DATABASE_URL", server.new_database())
    with connect(paths, load_settings()) as connected:
        yield connected
