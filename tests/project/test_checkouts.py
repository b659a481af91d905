"""Projects that are more than one plain checkout: inner repositories, and sparse or partial clones."""

import pytest

from prism.project.files import list_files
from prism.project.index_cache import IndexCache
from prism.project.instructions.stale import stale_lines
from support.repositories import commit, git, scanned, write

ENGINE = {
    "src/waitlist.py": "def promote_from_waitlist(sailing):\n    return sailing.waitlist.pop(0)\n",
    "src/tickets.py": "def print_ticket(booking):\n    return str(booking)\n",
    "Makefile": "smoke:\n\ttrue\n",
    "package.json": '{"scripts": {"bundle": "x"}}',
    ".gitignore": "reports/\n",
    "CLAUDE.md": "See `src/lost.py`.",
}
OUTER = {"Makefile": "site:\n\ttrue\n", "package.json": "{}", "src/site.py": "print('built')\n"}


def add_submodule(root, source, name):
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", str(source), name)
    commit(root, {})


def with_engine(tmp_path, sort):
    root = tmp_path.resolve() / "ferry"
    (write if sort == "beside" else commit)(root, OUTER)
    if sort in ("submodule", "empty"):
        add_submodule(root, commit(tmp_path / "origin", ENGINE), "engine")
    else:
        commit(root / "engine", ENGINE)
    if sort == "empty":
        git(root, "submodule", "deinit", "engine")
    elif sort == "ignored":
        write(root, {".gitignore": "engine/\n"})
    return root


def written(root, text, excluded=()):
    stale = stale_lines(write(root, {"CLAUDE.md": text}), excluded)
    return [one.written for one in stale]


@pytest.mark.parametrize("sort", ["submodule", "clone", "beside"])
def test_the_files_and_commits_of_an_inner_repository_are_indexed(tmp_path, sort):
    root = with_engine(tmp_path, sort)
    write(root, {"engine/reports/a.py": "walrus", "engine/src/tickets.py": "pass"})
    git(root / "engine", "commit", "-am", "Stop smudging the barcode")
    project = scanned(root)
    assert project.rank("Make promote_from_waitlist skip passengers")[0] == "engine/src/waitlist.py"
    assert project.rank("smudged barcode") == ("engine/src/tickets.py",)
    assert project.rank("walrus") == ()


def test_repositories_nest_and_a_worktree_of_the_project_itself_is_no_part_of_it(tmp_path):
    root = with_engine(tmp_path, "submodule")
    commit(root / "engine/lib", {"deep.py": ""})
    git(root, "worktree", "add", "trees/x")
    listing = list_files(root)
    assert listing.repositories == ["engine", "engine/lib"]
    assert [path for path in listing.files if path.endswith(("deep.py", "site.py"))] == [
        "src/site.py",
        "engine/lib/deep.py",
    ]


def test_a_submodule_whose_repository_is_damaged_is_read_as_a_folder(tmp_path):
    root = with_engine(tmp_path, "submodule")
    (root / "engine/.git").unlink()
    (root / "engine/.git").mkdir()
    assert {f"engine/{name}" for name in ENGINE} == {one for one in list_files(root).files if "engine/" in one}


@pytest.mark.parametrize("sort", ["submodule", "clone", "empty", "ignored"])
@pytest.mark.parametrize(
    "text",
    [
        "Run `make -C engine smoke`.",
        "```sh\ncd engine\nmake smoke\n```",
        "In `engine/`, run `make smoke`.",
        "## The engine\nRun `npm run bundle`.",
        "Run `npm --prefix=engine run bundle`.",
        "@engine/src/waitlist.py and `engine/src/tickets.py` write `engine/reports/day.py`.",
    ],
)
def test_what_an_inner_repository_has_is_not_stale(tmp_path, sort, text):
    assert written(with_engine(tmp_path, sort), text) == []


def test_what_a_submodule_lacks_is_stale_only_where_it_is_checked_out(tmp_path):
    root = with_engine(tmp_path, "submodule")
    text = "`make -C engine smok`, `make sit`, `engine/src/no.py`, `src/no.py`, `pnpm -F core run x:y` @engine/no.md"
    assert written(root, text) == ["engine/src/no.py", "src/no.py", "smok", "sit", "x:y", "engine/no.md"]
    git(root, "submodule", "deinit", "engine")
    assert written(root, text) == ["src/no.py", "sit"]
    assert written(root, "The engine keeps its queue in `src/waitlist.py`.") == []
    assert written(write(root, {"Makefile": "include engine/rules.mk\n"}), "`make smoke`") == []


@pytest.mark.parametrize("sort", ["submodule", "clone", "beside", "folder", "worktree"])
def test_nothing_of_an_excluded_part_is_stored(tmp_path, sort):
    root, excluded = tmp_path.resolve() / "ferry", tmp_path.resolve() / "ferry/engine"
    if sort == "folder":
        commit(commit(root, OUTER), {f"engine/{name}": text for name, text in ENGINE.items()})
    elif sort == "worktree":
        commit(root, OUTER)
        git(excluded := commit(tmp_path.resolve() / "client", ENGINE), "worktree", "add", str(root / "engine"))
    else:
        with_engine(tmp_path, sort)
    index_cache = IndexCache(tmp_path / "indexes")

    def stored():
        return b"".join(file.read_bytes() for file in index_cache.folder.rglob("*") if file.is_file())

    index_cache.refresh(root, 60)
    assert b"waitlist" in stored()
    segments = set(index_cache.folder.rglob("*.term"))
    index_cache.refresh(root, 60, [str(excluded)])
    assert segments - set(index_cache.folder.rglob("*.term")) == segments != set()
    assert b"waitlist" not in stored()
    assert index_cache.load(root)[0].find("name", "site.py") == ["src/site.py"]
    assert written(root, "`make -C engine smok` @engine/CLAUDE.md", [str(excluded)]) == []


def test_forgetting_an_inner_repository_deletes_the_index_that_holds_it(tmp_path):
    root, index_cache = with_engine(tmp_path, "clone"), IndexCache(tmp_path / "indexes")
    index_cache.refresh(root, 60)
    index_cache.forget([str(root / "engine")])
    assert not index_cache.has(root)


SPARSE = {
    **OUTER,
    **{f"engine/{name}": text for name, text in ENGINE.items()},
    "engine/crew book.md": "a",
    "engine/export.py": "open('engine/fares.csv', 'w')",
}
SOUND = """Run `make -C engine smoke` and `npm run bundle`. See `engine/src/tickets.py`, @engine/src/waitlist.py and
@engine/crew\\ book.md. Look at `engine/reports/day.py` and `engine/fares.csv`.
"""


@pytest.mark.parametrize("options", [(), ("--sparse-index",), ("--no-cone", "/*", "!/engine/")])
def test_a_sparse_checkout_has_the_findings_of_a_whole_one(tmp_path, options):
    git(commit(tmp_path, SPARSE), "sparse-checkout", "set", *options, "web")
    assert not (tmp_path / "engine").exists()
    assert written(tmp_path, SOUND) == []
    assert written(tmp_path, "`engine/src/no.py` `make smok` @engine/no.md") == [
        "engine/src/no.py",
        "smok",
        "engine/no.md",
    ]


def test_a_manifest_that_a_partial_clone_has_not_fetched_may_define_anything(tmp_path):
    git(origin := commit(tmp_path / "origin", SPARSE), "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--sparse", "--filter=blob:none", f"file://{origin}", "clone")
    packs = set((tmp_path / "clone/.git/objects/pack").iterdir())
    assert written(tmp_path / "clone", f"{SOUND}\n`make smok`") == []
    assert set((tmp_path / "clone/.git/objects/pack").iterdir()) == packs
