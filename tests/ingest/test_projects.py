"""Exclusion, `forget` and `--project` mean the same by a project."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from prism.config import load_settings
from prism.ingest import discovery
from prism.ingest.health import health
from prism.ingest.rounds import do_rounds
from prism.paths import load_paths
from prism.project import identity, mounts
from prism.project.joining import Sighted, homes
from support.database import install, own_rows, session_of, store
from support.isolation import unavailable
from support.transcripts import Transcript


def git(*arguments):
    who = ("-c", "user.name=dev", "-c", "user.email=dev@example.com")
    subprocess.run(["git", *who, *map(str, arguments)], check=True, capture_output=True)


@pytest.fixture
def acme(home):
    """A repository, with a worktree at `~/elsewhere/fix` and a link at `~/shortcut`."""
    git("init", folder := home / "clients/acme")
    git("-C", folder, "commit", "--allow-empty", "-m", "Start")
    git("-C", folder, "remote", "add", "origin", "git@example.com:Acme/shop.git")
    git("-C", folder, "worktree", "add", home / "elsewhere/fix")
    (folder / "api").mkdir()
    (home / "shortcut").symlink_to(folder)
    return folder


def stored():
    return {row["session_id"]: row["home"] for row in own_rows("TABLE prism.prism_scores")}


def ways_into(acme, home):
    moved = Transcript("moved", cwd=home).user("Look at the acme project")
    moved.cwd = str(acme / "api")
    pulled = session_of(session_id="pull request", cwd="/gone/checkout").record("pr-link", prRepository="acme/shop")
    folders = {"below": acme / "api", "worktree": home / "elsewhere/fix", "link": home / "shortcut/api"}
    folders |= {"gone worktree": acme / ".claude/worktrees/x", "pool": home / "conductor/workspaces/acme/oslo"}
    return [moved.reply(), pulled, *(session_of(session_id=name, cwd=cwd) for name, cwd in folders.items())]


def from_outside(acme, home):
    made = Transcript("edited", cwd=home / "notes").user("Fix the rounding").edit(acme / "cart.py")
    return [made, Transcript("ran", cwd=home).user("Run the tests").bash(f'cd "{acme}" && pytest')]


def test_every_way_into_a_project_has_it_as_home_and_forget_finds_them_all(database, acme, home, prism):
    store(*ways_into(acme, home))
    assert set(stored().values()) == {str(acme)}
    store(*from_outside(acme, home), session_of(session_id="other", cwd=home / "clients/acme-two"))
    shutil.rmtree(home / "elsewhere")
    assert len(json.loads(prism("score", "--project", home / "shortcut/api", "--json").stdout)["sessions"]) == 7
    assert prism("forget", "--project", home / "shortcut", "--yes").stdout == "Forgot 9 sessions.\n"
    assert list(stored()) == ["other"]
    assert identity.noted_projects(load_paths()) == {}


@pytest.mark.parametrize("pattern", ["~/clients/*", "~/shortcut", "~/clients/acme/"])
def test_no_way_into_an_excluded_project_is_stored(database, acme, home, monkeypatch, pattern):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", pattern)
    cased = session_of(session_id="cased", cwd=home / "Clients/Acme")
    store(*ways_into(acme, home), *from_outside(acme, home), cased, session_of(session_id="other"))
    assert list(stored()) == ["other"]


def test_an_excluded_worktree_stays_out_once_it_is_gone(database, acme, home, monkeypatch):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/clients/*")
    store(made := session_of(cwd=home / "elsewhere/fix"))
    git("-C", acme, "worktree", "remove", home / "elsewhere/fix")
    assert store(made.user("And the refunds").reply()).left_out == 1


def test_leaving_out_one_folder_keeps_the_rest_of_its_repository(database, acme, monkeypatch):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/clients/acme/api")
    store(session_of(session_id="top", cwd=acme), session_of(cwd=acme / "api"))
    assert list(stored()) == ["top"]


def test_a_disk_that_ignores_case_gives_one_spelling(home, monkeypatch):
    (home / "Clients/Acme").mkdir(parents=True)
    assert not identity.ignores_case(str(home / "Clients/Acme"))
    monkeypatch.setattr(identity, "ignores_case", lambda folder: True)  # Linux seldom has such a disk
    assert identity.locate(str(home / "clients/ACME")).project == str(home / "Clients/Acme")


@pytest.mark.parametrize(
    ("folder", "project"),
    [
        ("/src/shop/.worktrees/feat/audio/lib", "/src/shop"),
        ("/src/shop.worktrees/audio", "/src/shop"),
        ("/src/shop-worktrees/audio", "/src/shop"),
        ("/Users/dev/.warp/worktrees/shop/feat/audio", "/Users/dev/.warp/worktrees/shop"),
        ("/Users/dev/.worktrees/shop/audio", "/Users/dev/.worktrees/shop"),
        ("/Users/dev/.codex/worktrees/a1b2/shop/api", "/Users/dev/.codex/worktrees/a1b2/shop"),
        ("/src/worktrees", "/src/worktrees"),
    ],
)
def test_what_a_path_alone_shows(folder, project):
    assert identity.by_path(folder).project == project


def test_gone_folders_are_joined_only_where_that_is_not_a_guess():
    def gone(project, repository="", in_git=True):
        return Sighted(project, False, in_git, repository, 1)

    apart = [gone("/a/api"), gone("/b/api"), gone("/x/worktrees/api"), gone("/a", in_git=False), gone("/home/dev")]
    apart += [gone("/home/dev/blog"), *(Sighted(clone, True, True, "acme/two", 1) for clone in ("/one", "/two"))]
    joined = [gone("/a/shop", "acme/shop"), gone("/a/shop/web"), gone("/x/worktrees/shop"), gone("/0", "acme/shop")]
    expected = {each.project: each.project for each in apart} | {each.project: "/a/shop" for each in joined}
    assert homes([*apart, *joined]) == homes([*joined[::-1], *apart]) == expected


def test_transcripts_are_found_through_a_linked_folder_once(paths, home):
    file = session_of().write(home / "shared/shop")
    paths.transcripts.mkdir(parents=True)
    (paths.transcripts / "-work-shop").symlink_to(file.parent)
    (file.parent / "loop").symlink_to(paths.transcripts)
    assert [each.resolve() for each in discovery.own_transcripts(paths)] == [file]


@pytest.mark.isolated
def test_a_mount_that_never_answers_holds_up_nothing(paths, home, prism, monkeypatch):
    if os.geteuid() or not Path("/dev/fuse").exists():
        unavailable("needs root and FUSE")
    (dead := home / "nas").mkdir()
    with Path("/dev/fuse").open("r+b", buffering=0) as unserved:
        options = f"fd={unserved.fileno()},rootmode=40000,user_id=0,group_id=0"
        subprocess.run(
            ["mount", "-i", "-t", "fuse", "-o", options, "nas", dead], pass_fds=[unserved.fileno()], check=True
        )
        monkeypatch.setattr(mounts, "PATIENCE_SECONDS", 2)
        monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/nas/private/*")
        monkeypatch.setenv("PRISM_SESSION_IDLE_SECONDS", "0.001")
        for cwd in (dead / "shop", dead / "shop/.worktrees/a", dead / "private/diary", home / "blog"):
            install(session_of(cwd=cwd))
        (paths.transcripts / "linked").symlink_to(dead / "transcripts")
        do_rounds(paths)
        assert sorted(stored().values()) == [str(home / "blog"), str(dead / "shop"), str(dead / "shop")]
        assert health(paths, load_settings()).unanswering == (str(dead / "shop"),)
        for command in (["score", "--project", dead / "shop"], ["report"], ["forget", "--project", dead, "--yes"]):
            assert prism(*command).returncode == 0
    subprocess.run(["umount", "-l", dead], check=True)
