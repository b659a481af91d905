"""Every route by which a session from elsewhere reaches an excluded folder."""

import re
import subprocess

import pytest

from prism.config import Settings, load_settings
from prism.ingest import sharing
from prism.ingest.leaving_out import excluded_folder
from prism.project.exclusion import is_excluded
from prism.transcript.reader import read_session
from support.database import own_rows, store
from support.installing import repository
from support.transcripts import Transcript


def shell(command, output=""):
    return lambda made, home: made.bash(command.replace("HERE", str(home)), output)


def tool(name, result="ok", **given):
    return lambda made, home: made.tool(name, {key: value(home) for key, value in given.items()}, result)


def secret(home):
    return f"{home}/clients/acme/pay.py"


ROUTES = {
    "mention": lambda made, home: made.user("Compare it with @../clients/acme/pay.py, please"),
    "attachment": lambda made, home: made.record("attachment", attachment={"type": "file", "filename": secret(home)}),
    "editor": lambda made, home: made.user(
        f"<ide_opened_file>opened the file {secret(home)} in it</ide_opened_file>Go"
    ),
    "own shell": lambda made, home: made.user("<bash-input>cd .. && cat clients/acme/pay.py</bash-input>"),
    "cat": shell("cat ~/clients/acme/pay.py"),
    "relative cd": shell("cd ../clients/acme && make"),
    "two steps": shell("cd .. && cd clients && cd acme && make"),
    "sed": shell("sed -i s/a/b/ 'HERE/clients/acme/pay.py'"),
    "flag": shell('make --file="$HOME"/clients/acme/Makefile'),
    "variable": shell('D=~/clients; cat "${D}/acme/pay.py"'),
    "unknown variable": shell("cat $WORK/clients/acme/pay.py"),
    "glob": shell("cat ~/cli*/a*/pay.py"),
    "braces": shell("cat ~/{shop,clients}/acme/pay.py"),
    "inline script": shell("python3 - <<E\nprint(open('../clients/acme/pay.py').read())\nE"),
    "volume": shell("docker run -v ~/clients/acme:/src img"),
    "end of a long command": shell("echo " + "word " * 3000 + "; cat ~/clients/acme/pay.py"),
    "link": shell("cat borrowed.py"),
    "linked folder": shell("cat vendor/new.py"),
    "link behind a wildcard": shell("cat ven*/pay.py"),
    "joined in a script": shell("python3 - <<E\nprint((Path.home() / 'clients' / 'acme' / 'pay.py').read_text())\nE"),
    "search from above": shell("grep -rh total ~"),
    "search's results": shell("rg -L total", "vendor/pay.py:1:total"),
    "grep": tool("Grep", pattern=lambda home: "total", path=lambda home: f"{home}/clients/acme"),
    "grep from above": tool("Grep", pattern=lambda home: "total", path=str),
    "mcp": tool("mcp__fs__read", batch=lambda home: [{"uri": "file://" + secret(home).replace(" ", "%20")}]),
    "mcp search from above": tool("mcp__fs__search_files", path=str),
    "attached flag": shell("make -C../clients/acme"),
    "substitution": shell('cat "$(git rev-parse --show-toplevel)/../clients/acme/pay.py"'),
    "database's address": shell("DB=sqlite:///../clients/acme/db.sqlite make; sqlite3 sqlite:///HERE/clients/acme/db"),
    "volume from above": shell("docker run -v ~:/all img"),
    "traceback": lambda made, home: made.bash("python app.py", f'  File "{secret(home)}", line 3', error=True),
    "refusal": lambda made, home: made.refuse("Edit", {"file_path": "a.py"}, "do it as in ../clients/acme/pay.py"),
    "no spaces": lambda made, home: made.user("参考~/clients/acme的写法"),
    "curly quotes": lambda made, home: made.user("See “../clients/acme”—it does this"),
    "a shell's prompt": lambda made, home: made.user("ada@mac:~/clients/acme$ npm test"),
    "its memory": lambda made, home: made.read(
        f"{home}/.claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', f'{home}/clients/acme')}/memory/MEMORY.md"
    ),
    "sub-agent": lambda made, home: made.sub_agent("Look", lambda agent: agent.read(secret(home))),
    "sub-agent's progress": lambda made, home: made.record(
        "progress", data={"message": Transcript(cwd=made.cwd).read(secret(home)).records[0]}
    ),
}
NEAR_MISSES = {
    "words": lambda made, home: made.user("Our clients, acme above all, want it").bash("git commit -m 'for clients'"),
    "namesakes": shell("cat src/clients/api.py ~/clients-old/acme/a.py; curl https://shop.test/clients/acme"),
    "own search": shell("grep -rn total . && find . -name '*.py'", "./cart.py:1:total"),
    "a pattern, a destination": shell("rg / src; grep -rn '..' src; cp -r src .."),
    "a file that names it": tool("Read", "See ~/clients/acme", file_path=lambda home: f"{home}/shop/README.md"),
    "a diff of its own": shell("git diff", "+++ b/clients/acme/api.py"),
    "other variables": shell('cat "$TMPDIR/out.log" ${f}'),
    "code": tool("Write", content=lambda home: "/** a */ get(`/${a}/${b}/${c}/${d}/${e}`) // x / y"),
    "a rule that names it": lambda made, home: made.record(
        "attachment", attachment={"type": "instructions", "files": [{"content": "Stay out of ~/clients/acme"}]}
    ),
}


@pytest.fixture
def shop(home):
    (home / "clients/acme").mkdir(parents=True)
    (home / "clients/acme/pay.py").touch()
    (folder := home / "shop").mkdir()
    (folder / "borrowed.py").symlink_to(secret(home))
    (folder / "vendor").symlink_to(home / "clients/acme")
    return folder


def by(route, shop, name=None):
    return route(Transcript(name, cwd=shop).user("Round the total"), shop.parent).reply()


@pytest.mark.parametrize("pattern", ["~/clients/*", "~/clients/acme"])
def test_every_route_counts_and_nothing_else_does(shop, home, paths, pattern):
    def is_left_out(route):
        file = by(route, shop).write(home / "made")
        return bool(excluded_folder(read_session(file), file, paths, Settings(exclude_projects=[pattern])))

    assert [name for name, route in ROUTES.items() if not is_left_out(route)] == []
    assert [name for name, route in NEAR_MISSES.items() if is_left_out(route)] == []


def test_a_folder_named_without_its_place_is_left_out_anywhere(database, shop, monkeypatch):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "acme")
    store(*(by(route, shop) for route in (ROUTES["cat"], ROUTES["link"])), by(NEAR_MISSES["words"], shop, "kept"))
    assert own_rows("SELECT session_id FROM prism.prism_scores") == [{"session_id": "kept"}]


def test_a_row_from_before_the_exclusion_stays_home_and_forget_finds_it(database, shop, home, prism, monkeypatch):
    store(made := by(ROUTES["cat"], shop))
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/clients/*")
    assert sharing._has_reached_one(database, made.id, Settings())
    assert store(made).left_out == 1
    assert prism("forget", "--project", home / "clients/acme", "--yes").stdout == "Forgot 1 session.\n"


def test_a_row_that_an_earlier_release_stored_against_the_exclusion_is_deleted(database, shop, monkeypatch):
    store(made := by(ROUTES["cat"], shop))
    own_rows("UPDATE prism.prism_scores SET routes_checked = false")
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/clients/*")
    store(made)
    assert own_rows("TABLE prism.turns") == []


def test_a_session_that_was_stored_and_then_goes_there_is_deleted(database, shop, monkeypatch):
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "~/clients/*")
    made = by(NEAR_MISSES["words"], shop)
    assert store(made).scored == 1
    store(made.user("Now the payment").read(secret(shop.parent)).reply())
    assert own_rows("TABLE prism.turns") == []


def test_a_folder_of_a_repository_is_reached_through_git_and_in_a_worktree(home, paths):
    (home / "mono/packages/nda").mkdir(parents=True)
    (home / "mono/packages/nda/a.py").touch()
    subprocess.run(["git", "worktree", "add", "../side"], cwd=repository(home / "mono"), check=True)

    def is_left_out(folder, command, output=""):
        file = Transcript(cwd=home / folder).user("Round the total").bash(command, output).write(home / "made")
        settings = Settings(exclude_projects=["~/mono/packages/nda"])
        return bool(excluded_folder(read_session(file), file, paths, settings))

    assert is_left_out("mono", "git diff", "diff --git a/packages/nda/a.py b/packages/nda/a.py")
    assert is_left_out("side/packages/nda", "make")
    assert is_left_out("side", "cat packages/nda/a.py")
    assert not is_left_out("side", "git diff packages/ui", "+++ b/packages/ui/calendar.py")


@pytest.mark.parametrize("pattern", [".", "../acme", "$HOME/clients", "x,~/{clients,y}"])
def test_a_pattern_means_what_it_would_to_a_shell(shop, home, paths, prism, pattern):
    assert prism("config", "set", "exclude_projects", pattern, cwd=home / "clients/acme").returncode == 0
    patterns = load_settings(paths).exclude_projects
    assert (is_excluded(home / "clients/acme", patterns), is_excluded(shop, patterns)) == (True, False)


@pytest.mark.parametrize(("pattern", "cause"), [('["~/clients"]', "no brackets"), ("$UNSET/acme", "not set")])
def test_a_pattern_that_could_match_nothing_is_refused(prism, pattern, cause):
    assert cause in prism("config", "set", "exclude_projects", pattern).stderr
