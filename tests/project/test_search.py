import os
import subprocess

import pytest

from prism.project import index_cache
from prism.project.index_cache import IndexCache
from prism.project.lookup import Project, paths_in
from prism.project.precedents import Precedents, precedents_of
from prism.project.terms import terms_of
from support.repositories import scanned

FILES = {
    "src/summary.py": "def headline(report):\n    return round(round(report.mean, 2), 1)\n",
    "src/rounds.py": "def next_job(queue):\n    return queue.pop()\n",
    "src/net.py": "def parseHTTPHeader(line):\n    return line.split(':')\n",
    "src/mail.py": "# 发送邮件\ndef deliver(message):\n    pass\n",
    "tests/test_net.py": "def test_parse_http_header():\n    assert parseHTTPHeader('a:b')\n",
    "README.md": "To install, unpack the archive.\n",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def git(root, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


@pytest.fixture
def root(tmp_path):
    write(root := tmp_path.resolve() / "my shop", FILES)
    return root


@pytest.fixture
def stored(tmp_path):
    return IndexCache(tmp_path / "indexes")


def refreshed(stored, root, seconds=60):
    stored.refresh(root, seconds)
    project = Project(root)
    project.use(*stored.load(root))
    return project


@pytest.mark.parametrize(
    ("request_", "file"),
    [
        ("the report rounds the headline twice", "src/summary.py"),
        ("parsing an HTTP header drops the port", "src/net.py"),
        ("发送邮件很慢", "src/mail.py"),
        ("explain in the readme how to unpack the archive", "README.md"),
    ],
)
def test_a_file_is_found_by_what_it_contains(root, request_, file):
    assert scanned(root).rank(request_)[0] == file


def test_tests_come_after_code_unless_they_are_asked_for(root):
    project = scanned(root)
    assert project.rank("parse http header")[:2] == ("src/net.py", "tests/test_net.py")
    assert project.rank("the test of the header has no assert")[0] == "tests/test_net.py"


def test_one_stray_word_or_a_tie_is_still_listed(root):
    write(root, {"src/a.py": "def export_invoice(): pass", "src/b.py": "def export_invoice(): pass"})
    project = scanned(root)
    assert project.rank("show the dark theme banner above the queue") == ("src/rounds.py",)
    assert project.rank("export the invoice") == ("src/a.py", "src/b.py")
    assert project.rank('please fix it: ") OR * \0') == ()


def test_a_commit_subject_leads_to_its_file_and_git_runs_nothing_of_the_repositorys(root):
    git(root, "init", "-q")
    git(root, "add", "src/rounds.py")
    git(root, "commit", "-m", "Stop the worker from starving old sessions")
    script = root.parent / "program"
    script.write_text(f'#!/bin/sh\ntouch "{root.parent}/ran"\n')
    script.chmod(0o700)
    write(root, {".gitattributes": "* filter=x diff=x\n", "src/rounds.py": "changed"})
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean", "gpg.program"):
        git(root, "config", key, str(script))
    git(root, "config", "log.showSignature", "true")
    assert scanned(root).rank("old sessions starve") == ("src/rounds.py",)
    assert not (root.parent / "ran").exists()


def test_the_index_holds_no_text_and_nothing_of_secrets_or_ignored_files(root, stored):
    write(root.parent, {"outside.py": "walrus"})
    (root / "src/link.py").symlink_to(root.parent / "outside.py")
    write(root, {".gitignore": "local.py\n", "local.py": "badger", ".env": "A=otter", "id_rsa": "heron"})
    write(root, {"config/secrets.yaml": "a: lemur", "src/db.py": 'URL = "postgres://app:Gecko-7Tapir@db/shop"'})
    project = refreshed(stored, root)
    assert project.rank("walrus badger otter heron lemur gecko") == ()
    assert project.rank("postgres") == ("src/db.py",)
    assert b"headline" not in b"".join(file.read_bytes() for file in stored.folder.rglob("*") if file.is_file())
    assert stored.folder.stat().st_mode & 0o077 == 0


def test_a_refresh_follows_edits_and_the_watch_sees_each_coming(root, stored):
    def after(change):
        while (index := refreshed(stored, root).index).is_due(root, 0):
            pass
        change()
        assert index.is_due(root, 0)
        return refreshed(stored, root).rank("count the zebra stripes")

    (root / "src/zoo").mkdir()
    assert after(lambda: write(root, {"src/net.py": "zebra_stripes = 1"})) == ("src/net.py",)
    assert after((root / "src/net.py").unlink) == ()
    assert after(lambda: write(root, {"src/zoo/a.py": "zebra_stripes = 1"})) == ("src/zoo/a.py",)


def test_an_index_cut_short_is_never_sure_and_the_next_pass_goes_on(root, stored):
    project = refreshed(stored, root, seconds=0)
    assert (project.state, project.index.unread) == ("indexing", len(FILES) - 1)
    assert (project.rank("deliver the message"), project.sure_file("`deliver`")) == (("src/mail.py",), None)
    assert refreshed(stored, root, seconds=0).index.unread == len(FILES) - 2
    assert refreshed(stored, root).sure_file("`deliver` is slow") == "src/mail.py"


@pytest.mark.parametrize("damaged", ["names", "notes", "contents/meta.json", "contents/*.idx", "contents/*.term"])
def test_a_damaged_index_is_built_again(root, stored, damaged):
    stored.refresh(root, 60)
    for file in stored.folder.glob(f"*/{damaged}"):
        os.truncate(file, 5)
    assert refreshed(stored, root).sure_file("`deliver` is slow") == "src/mail.py"


def test_indexes_keep_within_a_size_and_can_be_forgotten(root, stored, monkeypatch):
    stored.refresh(root / "src", 60)
    stored.refresh(root / "tests", 60)
    stored.forget([str(root / "tests")])
    assert (stored.has(root / "src"), stored.has(root / "tests")) == (True, False)
    monkeypatch.setattr(index_cache, "MOST_BYTES", 1)
    stored.refresh(root, 60)
    assert (stored.has(root / "src"), stored.has(root)) == (False, True)


def test_an_excluded_folder_inside_a_project_is_not_read(root, stored):
    stored.refresh(root, 60, [str(root / "src")])
    index, contents = stored.load(root)
    assert (len(index), contents.defines("deliver")) == (2, False)


def test_a_name_and_its_words_are_the_same_terms():
    assert terms_of("parseHTTPHeaders") == terms_of("parse_http_header") == terms_of("parsing the HTTP header")


def test_paths_are_found_in_prose_but_not_in_addresses():
    text = "See `src/a.py:12`, (b.ts) and @./c.md. Not https://x.dev/d.js, /etc/e.py, me@f.py, g.json() or Node.js"
    assert paths_in(text) == [(path, text.index(path)) for path in ("src/a.py", "b.ts", "c.md")]


def test_the_files_of_the_likest_commits_share_their_votes():
    subjects = {"retry the upload": [1], "retry the upload of a photo": [1, 2], "rename the tabs": [3], "": [4]}
    votes = precedents_of([(terms_of(text), files) for text, files in subjects.items()]).votes(terms_of("upload"))
    assert list(votes) == [1, 2]
    assert votes[1] > 3 * votes[2]
    assert precedents_of([]).votes(terms_of("upload")) == Precedents().votes(terms_of("upload")) == {}


def test_of_two_files_alike_the_one_in_a_language_that_still_changes_comes_first(root, stored):
    write(root, {"a/ledger.sql": "refund balance", "b/ledger.py": "refund balance"})
    git(root, "init", "-q")
    git(root, "add", "src")
    git(root, "commit", "-m", "Start")
    assert refreshed(stored, root).rank("refund balance") == ("b/ledger.py", "a/ledger.sql")


@pytest.mark.parametrize(
    ("request_", "file"),
    [
        ("parseHTTPHeader drops the port", "src/net.py"),
        ("make next_job fair", "src/rounds.py"),
        ("headline() rounds twice", "src/summary.py"),
        ("`mail.deliver` is slow", "src/mail.py"),
        ("give OrderList a header", "web/OrderList.vue"),
        ("the report rounds the headline twice", None),
        ("fix the failing CI", None),
        ("add a column for the due date to the orders table", None),
        ("export_invoice is slow", None),
        ("call next_job from parseHTTPHeader", None),
        ("show it on GitHub", None),
        ("Add a coupon field, but leave next_job alone", None),
        ("Add dark mode. Don't touch next_job.", None),
        ("Speed up the page. I checked, it is not next_job.", None),
        ("next_job does not pop the oldest", "src/rounds.py"),
    ],
)
def test_a_file_is_sure_only_by_its_name_or_by_what_it_alone_defines(root, request_, file):
    write(root, {"src/a.py": "def export_invoice(): pass", "src/b.py": "def export_invoice(): pass"})
    write(root, {"web/OrderList.vue": "<ul/>", "web/github.ts": "const gitHub = 1"})
    write(root, {"migrations/0001_orders.sql": "CREATE TABLE orders (id int, due date); -- add a column"})
    assert scanned(root).sure_file(request_) == file
