"""Applying, undoing and dismissing a fix, and the count that shows whether it helped."""

import json
import os
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from prism.actions.fixes import Chooser
from prism.config import load_settings
from prism.errors import InputError
from prism.fixes import editing
from prism.fixes import known as known_fixes
from prism.fixes.fix import Fix
from prism.fixes.listing import ranked
from prism.fixes.proof import Count, sessions_needed, verdict_of
from prism.fixes.written import is_there
from prism.store import forgetting
from prism.views.document import as_text
from prism.views.fixes import proof_text
from prismd.fixes_command import fixes_command
from support.database import own_rows, session_of, store
from support.failing import LINE, play, without_python
from support.transcripts import Transcript


@pytest.fixture
def shop(home):
    (folder := home / "shop").mkdir()
    return folder


@pytest.fixture
def fix(database, paths, shop):
    store(*(without_python(shop) for _ in range(3)))
    return ranked(database, paths)[0]


@pytest.fixture
def chooser(database, paths):
    return Chooser(paths, load_settings())


def apply(chooser, fix):
    return chooser.apply(chooser.preview(fix.id))


def line_for(shop):
    return Fix(id="1", kind="failure", title="", project=str(shop), file=str(shop / "CLAUDE.md"), line=LINE)


def soon():
    return datetime.now(UTC) + timedelta(minutes=1)


def git(folder, *arguments, **variables):
    identity = ("-c", "user.name=a", "-c", "user.email=a@example.com")
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, env=os.environ | variables)


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"", "- {}\n"),
        (b"# Shop\n", "\n- {}\n"),
        (b"# Shop\n\n", "- {}\n"),
        (b"# Shop", "\n\n- {}\n"),
        (b"\xef\xbb\xbf# Shop\r\n* Use tabs.\r\n", "* {}\r\n"),
        (b"caf\xe9\r- a", "\r- {}\r"),
    ],
)
def test_a_file_keeps_every_byte_and_undo_restores_it(shop, before, added):
    (file := shop / "CLAUDE.md").write_bytes(before)
    written = editing.write(line_for(shop))
    assert file.read_bytes() == before + added.format(LINE).encode()
    editing.revert(file, str(shop), written)
    assert file.read_bytes() == before


def test_links_and_the_mode_stay(shop, home):
    (real := home / "shared.md").write_text("- a\n")
    real.chmod(0o640)
    os.link(real, home / "twin.md")
    (shop / "CLAUDE.md").symlink_to(real)
    editing.write(line_for(shop))
    assert ((shop / "CLAUDE.md").is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert (home / "twin.md").read_text() == f"- a\n- {LINE}\n"


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        (".zshrc", b"export A=1\n", "not a Markdown file"),
        ("a.md", "# Shop\n".encode("utf-16"), "not UTF-8"),
        ("a.md", b"```sh\nmake\n", "not closed"),
    ],
)
def test_a_file_where_the_line_would_harm_or_be_lost_is_left_alone(shop, home, name, content, why):
    (home / name).write_bytes(content)
    (shop / "CLAUDE.md").symlink_to(home / name)
    with pytest.raises(InputError, match=why):
        editing.write(line_for(shop))
    assert (home / name).read_bytes() == content


def test_the_command_writes_only_on_a_yes(fix, shop, prism):
    refused = prism("fixes", "apply", fix.id)
    assert (refused.returncode, LINE in refused.stdout, list(shop.iterdir())) == (1, True, [])
    assert prism("fixes", "apply", fix.id, stdin="y\n").returncode == 0
    assert (shop / "CLAUDE.md").read_text() == f"- {LINE}\n"
    (listed,) = json.loads(prism("fixes", "--json", "--project", shop).stdout)["fixes"]
    assert (listed["state"], listed["sessions"], listed["since"]) == ("applied", 3, {"sessions": 0, "of": 0})
    assert prism("fixes", "undo", fix.id).returncode == 0
    assert list(shop.iterdir()) == []


def test_the_slash_command_needs_a_yes_too(fix, shop, paths):
    def run(arguments):
        return as_text(fixes_command(paths, load_settings(), arguments, str(shop)))

    assert LINE in run("--project .")
    assert f"apply {fix.id} --yes" in run(f"apply {fix.id}")
    assert list(shop.iterdir()) == []
    run(f"apply {fix.id} --yes")
    assert LINE in (shop / "CLAUDE.md").read_text()
    for arguments, why in [("apply", "Usage"), ("undo '", "not closed"), ("undo 0", "No fix has the id")]:
        with pytest.raises(InputError, match=why):
            run(arguments)


def test_what_is_saved_while_the_question_is_open_or_before_undo_is_kept(fix, shop, chooser):
    (file := shop / "CLAUDE.md").write_text("- a\n")
    change = chooser.preview(fix.id)
    (shop / "draft").write_text("- b\n- a\n")
    (shop / "draft").replace(file)
    chooser.apply(change)
    file.write_text(file.read_text() + "- c\n")
    assert file.read_text() == f"- b\n- a\n- {LINE}\n- c\n"
    with pytest.raises(InputError, match="already"):
        chooser.apply(change)
    chooser.undo(fix.id)
    assert file.read_text() == "- b\n- a\n- c\n"


def test_two_lines_undone_in_any_order_leave_nothing(fix, shop, chooser, database, paths):
    store(*(play(Transcript(cwd=shop).user("Go"), [["jq .", "sh: jq: not found", True]]) for _ in range(3)))
    both = [apply(chooser, each) for each in ranked(database, paths)]
    assert (shop / "CLAUDE.md").read_text().count("\n") == 2
    for each in both:
        chooser.undo(each.id)
    assert list(shop.iterdir()) == []


def test_a_lone_agents_md_gets_the_line_and_a_gone_folder_none(fix, shop, chooser):
    shop.rmdir()
    with pytest.raises(InputError, match="is gone"):
        apply(chooser, fix)
    shop.mkdir()
    (shop / "AGENTS.md").write_text("- a\n")
    apply(chooser, fix)
    assert {file.name: file.read_text() for file in shop.iterdir()} == {"AGENTS.md": f"- a\n- {LINE}\n"}


def test_a_dismissed_fix_stays_dismissed_until_undone(fix, shop, chooser, database, paths):
    assert [known.id for known in known_fixes.read(paths).fixes] == [fix.id]
    chooser.dismiss(fix.id)
    store(without_python(shop))
    assert ([each.state for each in ranked(database, paths)], known_fixes.read(paths).fixes) == (["dismissed"], ())
    chooser.undo(fix.id)
    assert [each.state for each in ranked(database, paths)] == ["proposed"]


def test_sessions_since_show_whether_it_helped(fix, shop, chooser, database, paths):
    apply(chooser, fix)
    store(session_of(cwd=shop, start=soon()), session_of(cwd="/work/other", start=soon()))
    assert proof_text(ranked(database, paths)[0]).startswith("Before: 3 of 3 sessions; since: 0 of 1. Too few")
    store(*(session_of(cwd=shop, start=soon()) for _ in range(4)))
    assert proof_text(ranked(database, paths)[0]) == "Before: 3 of 3 sessions; since: 0 of 5. It helped."
    store(*(without_python(shop, start=soon()) for _ in range(5)))
    assert "since: 5 of 10. It did not help" in proof_text(ranked(database, paths)[0])


def test_somebody_elses_line_counts_from_its_commit_and_until_it_is_removed(fix, shop, chooser, database, paths):
    (file := shop / "CLAUDE.md").write_text("Install `python3` and `python`.\n")
    assert ranked(database, paths)[0].state == "proposed"
    file.write_text("Always use python3, never python.\n")
    git(shop, "init", "-q")
    git(shop, "add", ".")
    git(shop, "commit", "-qm", "a", GIT_COMMITTER_DATE=(datetime.now(UTC) - timedelta(hours=1)).isoformat())
    store(session_of(cwd=shop, start=datetime.now(UTC) - timedelta(minutes=30)))
    (found,) = ranked(database, paths)
    assert (found.state, found.before, found.since) == ("applied", Count(3, 3), Count(0, 1))
    with pytest.raises(InputError, match="did not write"):
        chooser.undo(fix.id)
    file.write_text("")
    assert ranked(database, paths)[0].state == "proposed"


@pytest.mark.parametrize(
    ("before", "since", "verdict"),
    [
        ((43, 90), (0, 14), "helped"),
        ((43, 90), (0, 4), "too_few"),
        ((3, 90), (0, 14), "too_few"),
        ((43, 90), (6, 14), "did_not_help"),
        ((0, 0), (3, 9), "did_not_help"),
        ((2000, 4000), (10, 1000), "helped"),
    ],
)
def test_a_verdict_needs_more_than_chance(before, since, verdict):
    assert verdict_of(Count(*before), Count(*since)) == verdict
    assert not before[0] or verdict_of(Count(*before), Count(0, sessions_needed(Count(*before)))) == "helped"


def test_a_repeated_request_is_a_fix_with_its_own_count(shop, chooser, database, paths):
    asked = "Add paging to the list and update the changelog. Do not hallucinate."
    store(*(session_of(asked, cwd=shop) for _ in range(3)))
    (fix,) = ranked(database, paths)
    assert (fix.kind, fix.line, fix.sessions) == ("instruction", "Update the changelog with each change.", 3)
    apply(chooser, fix)
    store(session_of("commit, then update the changelog", cwd=shop, start=soon()), session_of(cwd=shop, start=soon()))
    (found,) = ranked(database, paths)
    assert (found.id, found.state, found.since) == (fix.id, "applied", Count(1, 2))


def test_an_instruction_of_several_projects_goes_to_the_users_own_file(chooser, database, paths):
    store(*(session_of("Never use emojis.", cwd=f"/work/{name}") for name in "aabb"))
    (fix,) = ranked(database, paths)
    apply(chooser, fix)
    assert (paths.claude / "CLAUDE.md").read_text() == "- Never use emojis.\n"
    assert [(each.id, each.state, each.sessions) for each in ranked(database, paths)] == [(fix.id, "applied", 4)]


def test_a_sure_rename_is_applied_and_undone(shop, chooser, database, paths):
    (shop / "src").mkdir()
    for name in ("cart", "tax", "mail"):
        (shop / f"src/{name}.py").write_text(f"{name} = 1\n" * 9)
    before = "\ufeff# Shop\r\nTotals: `src/cart.py`, café.\r\nTax is in `src/tax.py`.\r\n".encode()
    (file := shop / "CLAUDE.md").write_bytes(before)
    for step in (
        "init -q",
        "add .",
        "commit -qm a",
        "mv src/cart.py src/basket.py",
        "rm -q src/tax.py",
        "commit -qm b",
    ):
        git(shop, *step.split())
    store(session_of(cwd=shop))
    sure, unsure = ranked(database, paths)
    assert (sure.kind, sure.line, unsure.line) == ("stale", "Totals: `src/basket.py`, café.", "")
    with pytest.raises(InputError, match="by hand"):
        apply(chooser, unsure)
    apply(chooser, sure)
    assert file.read_bytes() == before.replace(b"cart", b"basket")
    assert [(each.id, each.state) for each in ranked(database, paths)] == [
        (unsure.id, "proposed"),
        (sure.id, "applied"),
    ]
    chooser.undo(sure.id)
    assert file.read_bytes() == before


def test_export_and_forget_cover_failures_and_choices(fix, shop, chooser, paths, prism):
    apply(chooser, fix)
    exported = json.loads(prism("export").stdout.splitlines()[0])
    assert (exported["failures"][0]["worked"], exported["fix_choices"][0]["line"]) == ("python3 report.py", LINE)
    assert prism("forget", "--project", shop, "--yes").returncode == 0
    assert own_rows("TABLE prism.failures") == own_rows("TABLE prism.fix_choices") == []
    assert known_fixes.read(paths) == known_fixes.Known(0, ())


def test_an_excluded_projects_failures_are_not_stored(database, paths, shop, monkeypatch):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", str(shop))
    store(*(without_python(shop) for _ in range(3)))
    assert (own_rows("TABLE prism.failures"), ranked(database, paths)) == ([], [])


def test_a_choice_expires_with_the_last_session_that_holds_it(fix, shop, chooser, database):
    chooser.dismiss(fix.id)
    store(without_python(shop, start=soon()))
    forgetting.expire(database, datetime.now(UTC))
    assert len(own_rows("TABLE prism.failures")) == len(own_rows("TABLE prism.fix_choices")) == 1
    forgetting.expire(database, soon() + timedelta(days=1))
    assert own_rows("TABLE prism.fix_choices") == []


def test_the_score_leads_with_the_best_fix(fix, prism):
    assert prism("score").stdout.startswith("Best fix: `python` is not installed\n")


def test_a_folder_that_cannot_be_looked_at_counts_as_gone(tmp_path):
    assert is_there(str(tmp_path))
    assert not is_there(str(tmp_path / ("a" * 300)))  # an error other than "not found", even for root
