"""What a release stored opens whole, with the transcripts gone."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from prism.coach.muting import Muting
from prism.config import load_settings
from prism.ingest.rounds import do_rounds
from prism.paths import load_paths, pointer_file
from prism.store import team
from prism.store.team import Member
from support.database import PASSWORD, everything, rows, session_of, store
from support.failing import LINE, without_python

HERE = Path(__file__).parent
# v1 was written by commit 461b168, and v2 by b37bb76.
VERSIONS = {"v1": "0.1.0", "v2": "0.2.0"}
LEAKS = {"v1": ("f3Kq9ZpL2xVb7TnR", "Zx81kQp04LmWc7Hs"), "v2": ("4240#mp", "d07c42be13f5")}


def only(name):
    return pytest.mark.parametrize("release", [name])


@pytest.fixture(params=VERSIONS)
def release(request):
    return request.param


@pytest.fixture
def recorded(release, home):
    def read(name):
        return (HERE / release / name).read_text().replace("{home}", str(home)).replace("{python}", sys.executable)

    return read


@pytest.fixture
def then(recorded):
    return [json.loads(line) for line in recorded("export.jsonl").splitlines()]


@pytest.fixture
def released(release, recorded, home, server, monkeypatch):
    """A home as that release left it."""
    pointer_file().parent.mkdir()
    pointer_file().write_text(recorded("pointer"))
    paths = load_paths()
    for file in (paths.settings_file, paths.muting_file):
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(HERE / release / file.name, file)
    for name, folder in (("user.md", paths.claude), ("project.md", home / "ferry")):
        if (HERE / release / name).exists():
            folder.mkdir()
            (folder / "CLAUDE.md").write_text(recorded(name))
    rows(url := server.new_database(), recorded("own.sql"))
    monkeypatch.setenv("PRISM_DATABASE_URL", url)
    return paths


def holds(now, then):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def exported(prism):
    return {line["session_id"]: line for line in map(json.loads, prism("export").stdout.splitlines())}


def test_every_session_is_exported_as_it_was_even_after_the_worker_has_run(released, then, prism):
    do_rounds(released)
    now = exported(prism)
    assert list(now) == [each["session_id"] for each in then]
    assert [each["session_id"] for each in then if not holds(now[each["session_id"]], each)] == ["leaky"]
    assert {each["format"] for each in now.values()} == {1}
    assert now["worktree"]["home"] == "/work/shop"


def test_secrets_that_it_let_through_are_masked_and_other_words_stay(released, release, recorded, then, prism):
    assert all(leak in recorded("own.sql") for leak in LEAKS[release])
    assert not any(leak in repr(everything()) for leak in LEAKS[release])
    before = next(each for each in then if each["session_id"] == "leaky")["prompts"][0]["text"]
    after = exported(prism)["leaky"]["prompts"][0]["text"]
    assert (after[:21], after[-16:]) == (before[:21], before[-16:])


@only("v2")
def test_applied_and_dismissed_fixes_keep_their_state_and_can_be_undone(released, home, prism):
    def chosen():
        return [fix for fix in json.loads(prism("fixes", "--json").stdout)["fixes"] if fix["state"] != "proposed"]

    assert [fix["id"] for fix in chosen() if fix["state"] == "dismissed"] == ["cad4d7"]
    applied = {fix["line"]: fix for fix in chosen() if fix["state"] == "applied"}
    assert set(applied) == {LINE, "With `git push`, use `main`, not `feature`."}
    assert applied[LINE]["before"]["sessions"] >= 3
    for fix in applied.values():
        assert prism("fixes", "undo", fix["id"]).returncode == 0
    assert (home / "ferry/CLAUDE.md").read_text() == "# Ferry bookings\n"
    assert "use `main`" not in prism("fixes").stdout


@only("v1")
def test_its_costs_are_estimates_until_their_transcripts_are_read_again(released, then, prism):
    spend = json.loads(prism("score", "--days", 36500, "--json").stdout)["spend"]
    assert spend["total_usd"] == spend["estimated_usd"] == pytest.approx(sum(each["cost_usd"] or 0 for each in then))
    store(session_of(session_id="worktree", cwd="/work/shop/.claude/worktrees/rounding"))
    assert [name for name, each in exported(prism).items() if not each["cost_estimated"]] == ["worktree"]


@only("v1")
def test_a_session_whose_failures_were_never_read_does_not_count_as_one_without_any(released, prism):
    def counts():
        (fix,) = (fix for fix in json.loads(prism("fixes", "--json").stdout)["fixes"] if fix["line"] == LINE)
        return fix["sessions"], fix["of"]

    for _ in range(3):
        store(without_python("/work/shop"))
    assert counts() == (3, 3)
    store(session_of(session_id="worktree", cwd="/work/shop/.claude/worktrees/rounding"))
    assert counts() == (3, 4)


def test_its_spend_counts_as_other_until_a_transcript_is_read_again(released, then, prism):
    def spent():
        return json.loads(prism("spend", "--days", 36500, "--json").stdout)

    before = spent()
    total = json.loads(prism("score", "--days", 36500, "--json").stdout)["spend"]["total_usd"]
    assert (before["total_usd"], before["causes"]["other"]) == pytest.approx((total, total))
    store(session_of(session_id="worktree", cwd="/work/shop/.claude/worktrees/rounding"))
    assert 0 < spent()["causes"]["other"] < total


def test_the_commands_read_it(released, then, prism, home):
    assert len(json.loads(prism("score", "--days", 36500, "--json").stdout)["sessions"]) == len(then)
    for name in ("original", "fork", "unpriced", "leaky"):
        done = prism("score", "--session", name)
        assert (done.returncode, done.stderr, "specificity" in done.stdout) == (0, "", True)
    assert prism("report", "--days", 36500, "--output", home / "page.html").returncode == 0
    assert "storefront" in (home / "page.html").read_text()


def test_settings_mutes_and_the_pointer_keep_their_meaning(released, release, home):
    settings = load_settings(released)
    assert (settings.org_id, settings.exclude_projects) == ("acme", ("~/clients/*", "notes"))
    assert settings.hold_credentials is (release == "v1")  # the second one turned it off
    assert Muting(released.muting_file).is_muted("bundled")
    assert (released.version, released.transcripts) == (VERSIONS[release], home / ".claude/projects")


def test_what_was_forgotten_stays_forgotten(released):
    assert store(session_of(session_id="forgotten")).left_out == 1


def test_the_teams_database_keeps_its_scores_and_takes_new_ones(released, recorded, then, server, prism, monkeypatch):
    rows(admin := server.new_database(), recorded("team.sql"))
    assert prism("team", "init", "--url", admin).returncode == 0
    with team.as_administrator(admin) as database:
        login = ":".join(team.add_member(database, Member("acme", "dev1")))
    monkeypatch.setenv("PRISM_TEAM_URL", member := admin.replace(f"admin:{PASSWORD}", login))
    sent = rows(member, "SELECT session_id, composite FROM prism_team.prism_scores")
    assert sorted(row["composite"] for row in sent) == pytest.approx(sorted(each["composite"] for each in then))
    store(session_of())
    assert prism("team", "push").stdout == "Sent 2 scores to acme.\n"  # and the one that was masked again


@only("v2")
def test_what_only_ran_next_in_its_rows_bears_out_no_line(released, prism):
    listed = json.loads(prism("fixes", "--json").stdout)["fixes"]
    assert prism("fixes", "undo", "7afffe").returncode == 0
    after = {fix["id"]: fix for fix in json.loads(prism("fixes", "--json").stdout)["fixes"]}
    assert (after["7afffe"]["line"], after["7afffe"]["sessions"]) == (
        "",
        next(f for f in listed if f["id"] == "7afffe")["sessions"],
    )
