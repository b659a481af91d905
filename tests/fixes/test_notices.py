"""The lines that Prism says unasked."""

import pytest

from prism.actions.mute import mute_command
from prism.actions.opening import note_opening
from prism.coach.muting import Muting
from prism.config import load_settings
from prism.setup import daemon
from prism.transcript.events import Finished, ToolCall
from prismd.live import examine
from prismd.notices import Notices
from support.database import store
from support.failing import LINE, without_python
from support.hook import Chat

AGAIN = set(
    examine(Finished(ToolCall("Bash"), "python -V; echo done", "bash: python: command not found\ndone", "ok")).signs
)
OTHER = set(examine(Finished(ToolCall("Bash"), "jq .", "bash: jq: command not found", "failed")).signs)
DAY = 86400


@pytest.fixture
def known(database):
    store(*(without_python() for _ in range(3)))


def notices(paths, day=0):
    """As a daemon started on that day has them."""
    return Notices(paths, Muting(paths.muting_file), lambda: 1e9 + day * DAY)


def test_a_known_failure_is_named_once_a_week_in_its_own_project(known, paths):
    assert notices(paths).after_turn(OTHER, "/work/shop") is None
    assert notices(paths).after_turn(AGAIN, "/work/shopping") is None
    line = notices(paths).after_turn(AGAIN, "/work/shop/.worktrees/a")
    assert "`python` is not on the PATH" in line
    assert "/prism:fixes apply " in line
    assert [notices(paths, day).after_turn(AGAIN, "/work/shop") for day in (0, 6, 7, 8)] == [None, None, line, None]


def test_notices_can_be_muted(known, paths):
    mute_command(Muting(paths.muting_file), "fixes")
    assert notices(paths).after_turn(AGAIN, "/work/shop") is None
    mute_command(Muting(paths.muting_file), "--undo fixes")
    assert notices(paths).after_turn(AGAIN, "/work/shop")


def test_only_the_first_session_is_told_what_was_found(known, paths):
    note_opening(paths, load_settings())
    assert "Most worth changing: `python` is not on the PATH (" in notices(paths).greeting()
    note_opening(paths, load_settings())
    assert notices(paths).greeting() is None


def test_a_first_session_that_comes_too_soon_leaves_that_to_the_next(known, paths):
    assert "is reading your past sessions" in notices(paths).greeting()
    assert notices(paths).greeting() is None
    note_opening(paths, load_settings())
    assert notices(paths).greeting().startswith("Prism: $")
    assert notices(paths).greeting() is None


def test_someone_with_no_past_sessions_is_not_told_of_their_first(database, paths):
    assert notices(paths).greeting()
    store(without_python())
    note_opening(paths, load_settings())
    assert notices(paths).greeting() is None


def test_the_first_session_is_not_told_of_what_was_forgotten(known, paths, prism):
    note_opening(paths, load_settings())
    prism("forget", "--all", "--yes")
    assert "python" not in notices(paths).greeting()


def test_the_hook_greets_names_the_failure_at_the_turns_end_and_applies_its_fix(database, paths, home):
    chat = Chat(home, transcript=home / "live.jsonl")
    store(*(without_python(chat.cwd) for _ in range(3)))
    note_opening(paths, load_settings())
    daemon.start(paths)
    assert "`python` is not on the PATH" in chat.event("SessionStart")["systemMessage"]
    assert chat.event("Stop") is None
    without_python(chat.cwd, session_id="live").write(home)
    (notice,) = chat.event("Stop").values()
    command = notice[notice.index("/prism:fixes") :].removesuffix(" [fixes]")
    assert LINE in chat.command(command)
    assert not (paths.claude / "CLAUDE.md").exists()
    chat.command(f"{command} --yes")
    assert (paths.claude / "CLAUDE.md").read_text().endswith(f"- {LINE}\n")
    assert "/prism:fixes" in chat.command("/prism:help")


def test_damaged_files_stop_nothing(paths):
    paths.state.mkdir(parents=True, exist_ok=True)
    for name in ("known-fixes.json", "notices.json"):
        (paths.state / name).write_bytes(b'{"\xff')
    assert notices(paths).after_turn(AGAIN, "/work/shop") is None
    assert notices(paths).greeting().startswith("Prism is on, and is reading")
