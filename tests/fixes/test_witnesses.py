"""A line is proposed only while it is true: of this machine, of today's client, and of the repository."""

import json

import pytest

from prism.views.document import as_text
from prism.views.fixes import Listing
from support.database import session_of, store
from support.failing import GLOB, IN_WEB, LINE, WEB_LINE, days, failed, git, play, put, thrice, without_python
from support.transcripts import Transcript

NO_RYE = [failed("rye run pytest", "bash: rye: command not found"), ["uv run pytest", "3 passed"]]


def later(*steps, count=1, cwd="/work/shop", **options):
    return [play(Transcript(cwd=cwd, start=days(1), **options).user("Go on"), steps) for _ in range(count)]


@pytest.mark.parametrize(
    "then",
    [
        ["npx frob check", ""],
        ["npx frob check", "(Bash completed with no output)"],
        ['npx frob check; echo "exit $?"', "exit 0"],
        ["npx frob check", "npm warn exec The following package was not found and will be installed: frob@0.0.1"],
        ["npx frob check 2>/dev/null || true; ls", "a.py"],
        ["npx frob --version", "1.0"],
    ],
)
def test_silence_is_not_success(lines, then):
    store(*thrice(failed("frob check", "bash: frob: command not found"), then))
    assert lines() == [""]


@pytest.mark.parametrize(
    "command", ["docker exec app git status", "git status; docker compose run app git log", "ssh box 'git status'"]
)
def test_what_a_container_or_another_machine_lacks_is_not_missing_here(listed, command):
    store(*thrice(failed(command, "sh: 1: git: not found"), ["/usr/bin/git status", "clean"]))
    assert [(fix.line, "PATH" in fix.title) for fix in listed()] in ([], [("", False)])


def test_nor_is_what_whole_sessions_lack_on_another_machine(lines, shop):
    store(session_of(cwd=shop), *(without_python("/workspaces/shop") for _ in range(3)))
    assert lines() == [""]
    store(*(without_python(shop) for _ in range(3)))
    assert LINE in lines()


@pytest.mark.parametrize("cwd", ["/work/shop", "/work/other"])
def test_a_later_success_cancels_it(lines, cwd):
    store(*(without_python() for _ in range(3)))
    store(*later(["uv run python a.py", "1"], ["source .venv/bin/activate && python a.py", "1"], cwd=cwd))
    assert lines() == [LINE]
    store(*later(["python a.py", "1"], cwd=cwd))
    assert lines() == []


def test_what_works_in_another_project_all_along_is_said_of_one_project_alone(lines):
    store(without_python(start=days(-3)), play(Transcript(cwd="/work/b", start=days(-2)).user("Go"), [["python a.py"]]))
    store(without_python(), without_python())
    assert lines() == [f"In the `shop` project: {LINE}"]


def test_a_failure_that_many_later_runs_did_not_show_is_over(lines):
    store(*thrice(*IN_WEB), *later(["ls"], count=8))
    assert lines() == [WEB_LINE]
    store(*later(["npm test", "3 passed"], count=6))
    assert lines() == []


@pytest.mark.parametrize(
    "step",
    [
        failed("echo ===", "(eval):1: == not found"),
        failed("jq '.a != 1' a", "jq: error: syntax error, unexpected INVALID_CHARACTER"),
        failed("make soak", "Command timed out after 2m 0s"),
    ],
)
def test_a_client_that_no_longer_has_the_failure_cancels_it(listed, step):
    store(*thrice(step))
    assert len(listed()) == 1
    store(*later(["ls"], client="2.1.358"))
    assert listed() == []


def test_a_script_that_one_package_lacks_is_not_said_to_be_missing(lines, shop):
    put(shop, {"package.json": json.dumps({"scripts": {"lint": "eslint ."}})})
    error = 'ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT  None of the selected packages has a "lint" script'
    store(*thrice(failed("pnpm --filter api lint", error), ["pnpm lint", "0 problems"], cwd=shop))
    assert lines() == ["Run `pnpm lint` from the project's root."]


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("Bash:git merge-base a $(git log -1)", "Contains a nested command that could not be checked"),
        ("Bash:mkdir out", "mkdir in '/work/shop/out' was blocked. For security, Claude Code may only create"),
        ("ssh box ./run", "error: the job failed"),
    ],
)
def test_a_refusal_or_a_remote_status_is_only_counted(listed, command, error):
    store(*thrice(failed(command, error), ["ls"]))
    assert [(fix.line, "hook" in fix.title, "outside" in fix.title) for fix in listed()] in ([], [("", False, False)])


NPX = [failed("frob check", "bash: frob: command not found"), ["npx frob check", "all good"]]
YARN = [failed("yarn test", "bash: yarn: command not found"), ["pnpm test", "3 passed"]]
GENERATE = [failed("node a.js", "Error: Cannot find module './gen'"), ["npm run codegen"], ["node a.js"]]
TYPES = [failed("npm run typecheck", 'Missing script: "typecheck"'), ["npm run type-check"]]


def scripts(*names):
    return {"package.json": json.dumps({"scripts": dict.fromkeys(names, "x")})}


@pytest.mark.parametrize(
    ("steps", "agreeing", "contradicting"),
    [
        (IN_WEB, {"web/package.json": "{}"}, {"app/package.json": "{}"}),
        (IN_WEB, {"web/package.json": "{}"}, {"web/package.json": "{}", "package.json": "{}"}),
        (NPX, {"package.json": '{"devDependencies": {"frob": "1"}}'}, scripts("test")),
        (YARN, {"pnpm-lock.yaml": ""}, {"yarn.lock": ""}),
        (GENERATE, scripts("codegen"), scripts("build")),
        (TYPES, scripts("type-check"), scripts("type-check", "typecheck")),
        ([failed("Skill:ship", "Unknown skill: ship"), ["git push"]], {"a": ""}, {".claude/commands/ship.md": "Go"}),
    ],
)
def test_the_repository_must_not_contradict_the_line(listed, home, steps, agreeing, contradicting):
    for name, files in (("yes", agreeing), ("no", contradicting)):
        store(*thrice(*steps, cwd=put(home / name, files)))
    assert [fix.projects for fix in listed() if fix.line] == [(str(home / "yes"),)]


def test_the_owner_comes_from_the_remote_whatever_was_guessed(lines, shop):
    git(shop, "init", "-q")
    git(shop, "remote", "add", "origin", "git@github.com:Acme/shop.git")
    for guess in ("dev", "me", "shop"):
        steps = [
            failed(f"gh api repos/{guess}/shop/pulls", "gh: Not Found (HTTP 404)"),
            ["gh api repos/Acme/shop/pulls"],
        ]
        store(play(Transcript(cwd=shop).user("Read the review"), steps))
    assert lines() == ["This project's repository on GitHub is `Acme/shop`."]
    git(shop, "remote", "set-url", "origin", "git@github.com:other/shop.git")
    assert lines() == [""]


def test_a_tool_of_several_packages_is_not_tied_to_one(lines):
    for package in ("web", "api", "web"):
        steps = [failed("npx vitest run", "sh: vitest: command not found"), [f"cd {package} && npx vitest run"]]
        store(play(Transcript().user("Test it"), steps))
    assert lines() == ["Run `npx vitest` in the package that it is meant for, not from the project's root."]


@pytest.mark.parametrize(
    ("steps", "files", "where", "line"),
    [
        (NO_RYE, {"a": ""}, ".claude", "In the `shop` project: `rye` is not on the PATH: use `uv`."),
        (NO_RYE, {"uv.lock": ""}, "shop", "This project is managed with `uv`: use it, not `rye`."),
        (IN_WEB, {"web/package.json": "{}"}, "shop", WEB_LINE),
    ],
)
def test_a_fact_of_one_machine_stays_out_of_the_teams_file(listed, shop, home, steps, files, where, line):
    store(*thrice(*steps, cwd=put(shop, files)))
    assert [(fix.file, fix.line) for fix in listed()] == [(str(home / where / "CLAUDE.md"), line)]


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        (NO_RYE, "Always use `rye`, never `uv`."),
        (NO_RYE, "Never use uv."),
        (NO_RYE, "```sh\nrye run pytest\n```"),
        ([failed("bd prime", "bash: bd: command not found")], "At the start of each session, run `bd prime`."),
        ([failed("Read:{}/docs/plan.md", "File does not exist.")], "Read docs/plan.md first."),
        ([failed("rtk bun test", "error: unrecognized subcommand 'bun'"), ["bun test"]], "Always prefix with `rtk`."),
        ([failed("frob sync", "error: no profile")], "- `frob sync` fetches the data"),
    ],
)
def test_a_line_that_causes_the_failure_is_pointed_at(listed, shop, steps, text):
    put(shop, {"CLAUDE.md": f"# Shop\n\n{text}\n"})
    store(*thrice(*([step[0].format(shop), *step[1:]] for step in steps), cwd=shop))
    (fix,) = (fix for fix in listed() if fix.kind == "failure")
    number = 3 + text.startswith("```")
    assert (fix.state, fix.by, fix.line, fix.file, fix.place.line) == (
        "proposed",
        None,
        "",
        f"{shop}/CLAUDE.md",
        number,
    )
    assert f"Line {number} of {shop}/CLAUDE.md" in as_text(Listing([fix], 3).view())


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Always use python3, never python.", "applied"),
        ("`python` is not installed; use `python3`.", "applied"),
        ("Install `python3` and `python`.", "proposed"),
        ("The code is python. Test it with `uv run python -m pytest`.", "proposed"),
        ("<!-- Use python3, never python. -->", "proposed"),
    ],
)
def test_somebody_elses_words_count_only_if_they_say_the_same(listed, shop, text, state):
    put(shop, {"CLAUDE.md": text})
    store(*(without_python(shop) for _ in range(3)))
    assert [(fix.state, fix.line) for fix in listed()] == [(state, LINE)]


def test_a_count_without_a_line_is_shown_last_and_cannot_be_applied(listed, prism):
    store(*thrice(failed("git branch -d a", "error: the branch 'a' is not fully merged"), *GLOB))
    cure, count = listed()
    text = prism("fixes").stdout
    assert text.startswith("1 open fix")
    assert text.index(cure.id) < text.index("has no line for it") < text.index(count.id) < text.index("not fully")
    refused = prism("fixes", "apply", cure.id, count.id, "--yes")
    assert (refused.returncode, [fix.state for fix in listed()]) == (2, ["proposed"] * 2)


@pytest.mark.parametrize(
    "command", ['chroot /mnt sh -c "python a.py"', 'nix-shell --pure --run "python a.py"', "PATH=/tmp/x python a.py"]
)
def test_what_is_missing_among_other_programs_is_not_missing_here(lines, command):
    store(*thrice(failed(command, "sh: 1: python: not found"), ["python3 a.py", "1"]))
    assert not any(lines())


@pytest.mark.parametrize(
    "steps",
    [
        [failed("npm start", "Error: listen EADDRINUSE :::3000"), ["npm run format"], ["npm start"]],
        [failed("cargo test", "error: Connection reset by peer"), ["cargo build"], ["cargo test"]],
        [failed("node a", "Error: Cannot find module 'zod'"), ["git switch main"], ["npm run build"], ["node a"]],
        [failed("git commit", "error: a secret. Or run make gen-baseline"), ["make gen-baseline"], ["git commit"]],
    ],
)
def test_a_step_gets_no_credit_for_a_second_try_or_for_accepting_what_a_check_found(lines, steps):
    store(*thrice(*steps))
    assert not any(lines())


@pytest.mark.parametrize(
    ("steps", "files"),
    [
        (GENERATE, {"package.json": '{"scripts": {"codegen": "tsc && firebase deploy"}}'}),
        (GENERATE, {"package.json": '{"scripts": {"codegen": "tsc", "postcodegen": "npm publish"}}'}),
        (YARN, {"pnpm-lock.yaml": "", "yarn.lock": ""}),
        (
            [failed("pytest --cov=src", "pytest: error: unrecognized arguments: --cov=src"), ["pytest", "3 passed"]],
            {"pyproject.toml": '[project]\ndependencies = ["pytest-cov"]'},
        ),
    ],
)
def test_the_repository_may_show_a_repair_to_be_unsafe_or_unsure(lines, shop, steps, files):
    store(*thrice(*steps, cwd=put(shop, files)))
    assert lines() == [""]


def test_one_package_of_several_is_only_an_example(lines, shop):
    store(*thrice(*IN_WEB, cwd=put(shop, {"web/package.json": "{}", "api/package.json": "{}"})))
    assert lines() == ["Run `npm` in its package's folder, such as `web`: the root has none."]


NO_PYTHON = [failed("python a.py", "zsh: command not found: python"), ["python3 a.py", "1"]]
NO_MASTER = [failed("git diff master", "fatal: ambiguous argument 'master': unknown"), ["git diff main", "a.py"]]


@pytest.mark.parametrize(
    ("steps", "text", "is_at_fault"),
    [
        (NO_MASTER, "Never push to `main`.", False),
        (NO_MASTER, "Review with `git diff master`.", True),
        (YARN, "Never run `pnpm publish`.", False),
        (YARN, "Never commit without running `yarn test`.", True),
        (YARN, "`yarn test` was replaced.", False),
        (NO_PYTHON, "Use python type hints everywhere.", False),
        (NO_PYTHON, "In the Docker image, run `python a.py`.", False),
        (NO_PYTHON, "CI runs `python a.py` on every push.", False),
        (NO_PYTHON, "In `docs/` only, use `python3`, not `python`.", False),
        (IN_WEB, "Run `npm test` from the repo root.", True),
    ],
)
def test_only_a_line_that_orders_the_failure_is_blamed(listed, shop, steps, text, is_at_fault):
    store(*thrice(*steps, cwd=put(shop, {"CLAUDE.md": text, "web/package.json": "{}"})))
    found = [(fix.state, bool(fix.place), bool(fix.line)) for fix in listed() if fix.kind == "failure"]
    assert found == [("proposed", is_at_fault, not is_at_fault)]


@pytest.mark.parametrize(
    ("asked", "is_stated"),
    [
        (["git remote get-url origin", "https://github.com/acme/shop.git"], True),
        (["git push", "To github.com:acme/shop.git"], True),
        (["gh repo view --json nameWithOwner", '{"nameWithOwner":"acme/shop"}'], True),
        (["gh repo view acme/shop --json nameWithOwner", '{"nameWithOwner":"acme/shop"}'], False),
        (["git remote -v", "upstream\tgit@github.com:acme/shop.git (fetch)"], False),
    ],
)
def test_without_the_folder_the_owner_must_have_been_printed_as_the_projects_own(lines, asked, is_stated):
    store(*thrice(failed("gh api repos/dev/shop", "gh: Not Found (HTTP 404)"), asked, ["gh api repos/acme/shop"]))
    assert lines() == ["This project's repository on GitHub is `acme/shop`." * is_stated]
