import os
import time
from datetime import UTC, datetime, timedelta

import pytest

from prism.ingest import inbox, policy
from prism.ingest.rounds import do_rounds
from prism.project.exclusion import is_excluded
from prism.store import embedded, scores
from support.database import install, own_rows, session_of, store


def stored():
    return {row["session_id"] for row in own_rows("TABLE prism.prism_scores")}


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)
    return path


def test_with_nothing_to_score_no_database_is_made(paths):
    assert do_rounds(paths)
    assert not embedded.exists(paths)


def test_a_session_is_scored_once_it_has_ended_or_is_past_and_not_while_it_goes_on(database, paths, home, monkeypatch):
    ended, elsewhere, past, going_on = (session_of() for _ in range(4))
    inbox.note(paths, install(ended))
    inbox.note(paths, elsewhere.write(home / "another configuration"))
    inbox.note(paths, home / "never written.jsonl")
    age(install(past), 5)
    install(going_on)
    assert do_rounds(paths)
    assert stored() == {ended.id, elsewhere.id, past.id}
    assert inbox.waiting(paths) == []
    monkeypatch.setenv("PRISM_SESSION_IDLE_SECONDS", "0.001")
    do_rounds(paths)
    assert going_on.id in stored()


def test_a_new_scorer_scores_again_what_it_still_can(database, paths, home, monkeypatch):
    kept, deleted = session_of().write(home / "imported"), session_of().write(home / "imported")
    store(kept, deleted)
    deleted.unlink()
    newer = scores.SCORER_VERSION + 1
    for module in (scores, policy):
        monkeypatch.setattr(module, "SCORER_VERSION", newer)
    assert do_rounds(paths)
    versions = {row["session_id"]: row["scorer_version"] for row in own_rows("TABLE prism.prism_scores")}
    assert versions == {kept.stem: newer, deleted.stem: newer - 1}


def test_retention_deletes_old_sessions_and_a_rescan_leaves_them_out(database, paths, monkeypatch):
    old, new = session_of(start=datetime.now(UTC) - timedelta(days=40)), session_of()
    store(age(install(old), 5), new)
    paths.report_file.parent.mkdir(parents=True, exist_ok=True)
    paths.report_file.write_text("It quotes the old one.")
    monkeypatch.setenv("PRISM_RETENTION_DAYS", "30")
    do_rounds(paths)
    assert (stored(), paths.report_file.exists()) == ({new.id}, False)
    assert {row["session_id"] for row in own_rows("TABLE prism.turns")} == {new.id}


def test_an_excluded_project_leaves_no_trace_until_it_is_let_in(database, paths, monkeypatch):
    private = session_of(cwd="/work/client-x/api")
    age(install(private), 5)
    with monkeypatch.context() as excluding:
        excluding.setenv("PRISM_EXCLUDE_PROJECTS", "/work/client-x")
        do_rounds(paths)
    assert stored() == set()
    assert own_rows("SELECT path, session_id FROM prism.work") == [{"path": None, "session_id": None}]
    do_rounds(paths)
    assert stored() == {private.id}


@pytest.mark.parametrize(
    ("pattern", "project", "excluded"),
    [
        ("/work/shop", "/work/shop", True),
        ("/work/shop/", "/work/shop/api", True),
        ("/work/shop", "/work/shopping", False),
        ("/work/client-*", "/work/client-x/api", True),
        ("shop", "/work/shop/api", True),
        ("shop", "/work/workshop", False),
        ("*secret*", "/work/top-secret-plan", True),
        ("~/private", "{home}/private/diary", True),
        ("/work/[old] shop", "/work/[old] shop/api", True),
        ("", "/work/shop", False),
    ],
)
def test_exclusion_patterns(home, pattern, project, excluded):
    assert is_excluded(project.format(home=home), [pattern]) is excluded
