"""After `forget`, the embedded database's files hold none of the text."""

from prism.store import embedded
from support.database import own_rows, session_of, store

WORD = "zanzibarferry"


def traces(paths):
    files = (file for file in embedded.data_folder(paths).rglob("*") if file.is_file())
    return [file.name for file in files if WORD.encode() in file.read_bytes()]


def test_no_file_holds_forgotten_text_not_even_a_log_file_that_was_kept_for_reuse(paths, prism, monkeypatch):
    monkeypatch.setitem(embedded._OPTIONS, "wal_recycle", "on")  # as earlier releases ran it
    made = session_of(f"Rename the {WORD} in cart.py", cwd=f"/work/{WORD}").bash("ls", f"no {WORD}", error=True)
    store(session_of())
    for _ in range(4):
        store(made.user(f"And the {WORD} in refund.py").reply())
        own_rows("SELECT pg_switch_wal()")
    own_rows("ANALYZE; CHECKPOINT")
    embedded.stop(paths)
    assert traces(paths)

    assert prism("forget", "--session", made.id).stdout == "Forgot 1 session.\n"
    assert traces(paths) == []
    store(session_of(f"One more {WORD}"))
    assert prism("forget", "--all", "--yes").returncode == 0
    embedded.stop(paths)
    assert traces(paths) == []
