"""`prism export` and `prism forget`."""

import csv
import io
import json
import os
import pty
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.ingest import inbox
from prism.ingest.rounds import do_rounds
from prism.views.export import inert
from support.database import everything, install, own_rows, session_of, store


def stored():
    return {row["session_id"] for row in own_rows("TABLE prism.prism_scores")}


def test_export_gives_a_line_for_each_session_with_its_turns(database, prism):
    store(session_of("Rename Cart to Basket \u2028 \x1b[2J in 购物车.py", session_id="a"), session_of(session_id="b"))
    first, second = map(json.loads, prism("export").stdout.splitlines())
    assert (first["format"], first["session_id"], second["session_id"], len(first["metrics"])) == (1, "a", "b", 10)
    assert first["prompts"][0]["text"] == "Rename Cart to Basket \u2028 \x1b[2J in 购物车.py"


def test_csv_holds_no_formula_whatever_the_console(database, prism):
    store(session_of("=SUM(A1:A9) in 购物车.py is wrong", session_id="@a", cwd="+shop"))
    (session,) = csv.DictReader(io.StringIO(prism("export", "--format", "csv").stdout))
    assert (session["session_id"], session["project"], session["recovery"]) == ("'@a", "'+shop", "")
    assert float(session["composite"]) == own_rows("TABLE prism.prism_scores")[0]["composite"]
    done = prism("export", "--format", "csv", "--turns", env={"PYTHONIOENCODING": "ascii"})
    assert next(csv.DictReader(io.StringIO(done.stdout)))["text"] == "'=SUM(A1:A9) in 购物车.py is wrong"


@given(st.text('=+-@＝;,"\t\r\n a\x1b\x00'))
def test_no_cell_starts_a_formula_wherever_a_spreadsheet_splits_it(text):
    for cell in re.split("[;\t\r\n]", inert(text)):
        assert not cell.lstrip(' "').startswith(tuple("=+-@＝"))


def test_ordinary_text_is_exported_as_it_is():
    assert inert("set x = a + b; then mail me @ noon") == "set x = a + b; then mail me @ noon"


def test_a_forgotten_session_stays_forgotten_even_if_it_goes_on(database, paths, prism):
    store(secret := session_of("Rename the zebra module"), other := session_of())
    assert prism("forget", "--session", secret.id[:8]).stdout == "Forgot 1 session.\n"
    inbox.note(paths, path := install(secret.user("And the giraffe module")))
    do_rounds(paths)
    assert store(path).left_out == 1
    assert stored() == {other.id}
    assert not any(trace in str(everything()) for trace in ("zebra", secret.id))
    assert store(path, restore=True).scored == 1


def test_forgetting_a_project_covers_what_is_unscored_but_not_what_comes_later(database, paths, prism):
    store(session_of(cwd="/work/shop"), session_of(cwd="/work/shop/api"), neighbour := session_of(cwd="/work/shopping"))
    unscored = install(session_of(cwd="/work/shop"))
    assert json.loads(prism("forget", "--project", "/work/shop/", "--json").stdout)["forgotten"] == 2
    store(unscored, later := session_of(cwd="/work/shop"))
    assert stored() == {neighbour.id, later.id}


def test_forgetting_all_leaves_only_hashes(database, paths, prism, monkeypatch):
    store(session_of(), session_of(cwd="/elsewhere"))
    (report := paths.data / "report.html").parent.mkdir(exist_ok=True, parents=True)
    report.write_text("quotes")
    assert prism("forget", "--all").stdout == "Forgot 2 sessions.\n"
    monkeypatch.setenv("PRISM_RETENTION_DAYS", "999")  # has every transcript read again
    monkeypatch.setenv("PRISM_SESSION_IDLE_SECONDS", "0.001")
    do_rounds(paths)
    assert (stored(), report.exists(), "shop" in str(everything())) == (set(), False, False)


def test_in_a_terminal_it_asks_first(database):
    store(session_of())
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\n")
    done = subprocess.run([sys.executable, "-m", "prism", "forget", "--all"], stdin=terminal, capture_output=True)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, done.stderr, len(stored())) == (1, b"Delete 1 session for good? [y/N] ", 1)


@pytest.mark.parametrize("arguments", [(), ("",), ("%",), ("a",), ("a1", "--all"), ("--project", "")])
def test_an_unclear_request_deletes_nothing(database, prism, arguments):
    store(session_of(session_id="a1"), session_of(session_id="a2"))
    assert prism("forget", *arguments).returncode == 2
    assert stored() == {"a1", "a2"}
