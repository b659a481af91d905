import os
import shutil
import subprocess
import threading
import time

import pytest

from prism import limits
from prism.coach.conversation import Conversation
from prism.coach.projects import Projects
from prism.paths import load_paths
from prism.project.index_cache import IndexCache
from prism.transcript.events import Prompt
from support.hook import eventually
from support.labelled import converse
from support.repositories import scanned


def verdict_in(folder, text):
    return converse(text, project=scanned(folder)).last


@pytest.fixture
def projects():
    projects = Projects()
    yield projects
    projects.close()
    assert not [thread for thread in threading.enumerate() if thread.name == "project"]


@pytest.mark.parametrize("repository", [False, True])
def test_ignore_rules_are_respected(folder, repository):
    (folder / "src/.gitignore").write_bytes(b"\xef\xbb\xbfsecret*.py\r\n!secret_kept.py\r\n")
    for name in ("src/secret.py", "src/secret_kept.py", "src/run.log"):
        (folder / name).touch()
    if repository:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    project = scanned(folder / "src" if repository else folder)
    assert project.root == folder
    names = ("login.py", "secret_kept.py", "secret.py", "run.log", "generated.py", "index.js")
    assert [name for name in names if project.locate(name)] == ["login.py", "secret_kept.py"]


def test_loops_pipes_and_odd_names_do_not_stop_the_index(folder):
    (folder / "src/loop").symlink_to(folder)
    os.mkfifo(folder / "src/pipe.py")
    (folder / "src/\x1b[2Jlogin.py").touch()
    assert scanned(folder).rank("login") == ("src/auth/login.py", "tests/test_login.py")


def test_the_index_keeps_the_shallowest_files_up_to_the_limit(folder, monkeypatch):
    monkeypatch.setattr(limits, "PROJECT_FILES", 3)
    project = scanned(folder)
    assert len(project.index) == 3
    assert project.locate("pyproject.toml")


def test_the_home_is_no_project(home):
    (home / "notes.py").touch()
    assert len(scanned(home).index) == 0


@pytest.mark.parametrize(
    ("files", "language", "command"),
    [
        ({"a.py": "", "pytest.ini": "", "uv.lock": ""}, "Python", "uv run pytest"),
        (
            {"a.ts": "", "package.json": '\ufeff{"scripts": {"test": "vitest"}}', "pnpm-lock.yaml": ""},
            "TypeScript",
            "pnpm test",
        ),
        ({"a.js": "", "package.json": '{"scripts": {"test": "echo no test specified"}}'}, "JavaScript", ""),
        ({"a.js": "", "package.json": "[1"}, "JavaScript", ""),
        ({"a.go": "", "go.mod": "", "Makefile": "all:\ntest: all\n"}, "Go", "make test"),
        ({"a.rs": "", "b.rs": "", "Cargo.toml": "", "c.py": "", "pytest.ini": ""}, "Rust", "cargo test"),
    ],
)
def test_language_and_test_command(tmp_path, files, language, command):
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    project = scanned(tmp_path)
    assert (project.languages[0], project.test_command) == (language, command)


@pytest.mark.parametrize("text", ["{} is broken", "{} doesn't work"])
def test_a_weak_request_is_offered_a_file_only_by_what_that_alone_defines(folder, text):
    def tip_on(name):
        return converse(text.format(name), project=scanned(folder)).judged.judgement.tips[0].text

    assert tip_on("check_password").endswith("Is it src/auth/login.py?")
    assert "Is it" not in tip_on("the login")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("src/auth/logn.py", "src/auth/login.py"),
        ("`src/auht/login.py:12`", "src/auth/login.py"),
        ("@src/login.py", "src/auth/login.py"),
        ("setings.py", "src/settings.py"),
        ("lgoin.py", "src/auth/login.py"),
        ("src/shopping/cart.py", "src/cart.py"),
    ],
)
@pytest.mark.parametrize("text", ["remove the debug print from {}", "add a docstring to {}", "what does {} do?"])
def test_a_mistyped_path_gets_did_you_mean(folder, text, typed, meant):
    tip = verdict_in(folder, text.format(typed)).tip
    assert tip.code == "wrong_path"
    assert tip.text.endswith(f"Did you mean {meant}?")


@pytest.mark.parametrize(
    "text",
    [
        "create src/carts.py with a list of saved carts",
        "add src/auth/logins.py for the audit trail",
        "rename src/cart.py to src/carts.py",
        "put the helpers in a new file, src/setting.py",
        "src/carts.py を作成して",
        "remove the print from src/step2.py",
        "remove the print from auth/login.py",
        "remove the print from build/generated.py",
        "remove the print from src/invoices.py",
    ],
)
def test_a_file_to_come_or_one_like_no_other_is_left_alone(folder, text):
    assert "wrong_path" not in verdict_in(folder, text).faults


@pytest.mark.parametrize(("real", "invented"), [("src/cart.py", "src/zebra.py"), ("`check_password`", "`frob_widget`")])
def test_a_name_that_exists_counts_for_more(folder, real, invented):
    texts = [f"add a docstring to {name}" for name in (real, invented)]
    gains = [verdict_in(folder, t).specificity - Conversation().coach(Prompt(text=t)).specificity for t in texts]
    assert gains[0] > 0 >= gains[1]


def test_the_index_fills_in_the_background_and_follows_changes(folder, projects):
    project = projects.get(folder)
    eventually(lambda: project.locate("cart.py"))
    (folder / "src/billing").mkdir()
    (folder / "src/billing/invoice.py").touch()
    (folder / "src/cart.py").unlink()
    eventually(lambda: project.locate("invoice.py") and not project.locate("cart.py"))
    assert projects.get(folder) is project


def test_a_missing_folder_gives_an_empty_project(tmp_path, projects):
    assert projects.get(tmp_path / "gone").rank("login") == ()


def test_a_project_that_was_closed_opens_from_disk_with_no_new_build(folder, projects, monkeypatch):
    monkeypatch.setattr("prism.coach.projects._MOST_PROJECTS", 1)
    first, index_cache = projects.get(folder, 60), IndexCache.of(load_paths())
    while index_cache.load(folder)[0].is_due(folder, 0):
        index_cache.refresh(folder, 60)
    projects.get(folder / "tests")
    again = projects.get(folder, 60)
    assert again is not first
    assert again.locate("cart.py")
    assert not again.index.is_due(folder, time.time())


def test_a_forgotten_index_comes_back_only_when_the_project_is_used(folder, projects):
    project, index_cache = projects.get(folder, 60), IndexCache.of(load_paths())
    index_cache.forget()
    eventually(lambda: not len(project.index))
    assert not index_cache.has(folder)
    eventually(lambda: projects.get(folder).locate("cart.py"))


@pytest.mark.parametrize(
    ("typed", "is_wrong"),
    [("src/components/NavBar.tsx", True), ("NavBar.tsx", True), ("navbar.tsx", False), ("Readme.md", False)],
)
def test_a_path_in_the_wrong_letter_case(folder, typed, is_wrong):
    (folder / "src/components").mkdir()
    for name in ("src/components/Navbar.tsx", "README.md"):
        (folder / name).touch()
    if (folder / "readme.md").exists():
        pytest.skip("this disk ignores letter case")
    assert (
        "wrong_path" in verdict_in(folder, f"fix {typed} so that the logo links to the home page").faults
    ) == is_wrong
