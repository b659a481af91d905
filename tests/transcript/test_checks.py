"""Which commands count as a check, and how it came out, in whole transcripts."""

import json

import pytest

from prism.coach.conversation import replay
from prism.scoring.heuristic import score_session
from prism.transcript.events import Check, Commit, Edit
from prism.transcript.reader import read_session
from prism.transcript.shell import effects
from support.transcripts import Transcript

MOVED = "Command did not complete within its 120s timeout and was moved to the background (ID: b1)."


def changed(home):
    return Transcript(cwd=home).user("Round the total in cart.py").edit(f"{home}/cart.py")


def checks(home, made):
    return [(each.kind, each.passed) for turn in read_session(made.write(home)).turns for each in turn.all(Check)]


def test_a_run_that_passed_its_time_limit_has_no_known_outcome(home):
    assert checks(home, changed(home).bash("pytest", MOVED)) == [("test", None)]
    made = changed(home).bash("pytest", "collecting ...")
    made.records[-1]["toolUseResult"] = {"stdout": "", "timedOutAfterMs": 120000}
    assert checks(home, made) == [("test", None)]


@pytest.mark.parametrize(
    ("command", "output", "error"),
    [
        ("go test -run Nope ./...", "ok  \tshop/cart\t0.002s [no tests to run]", False),
        ("go test ./...", "?   \tshop\t[no test files]", False),
        ("pytest -k nope", "collected 9 items / 9 deselected\n===== 9 deselected in 0.01s =====", True),
        ("pytest docs", "===== no tests ran in 0.01s =====", True),
        ("jest --passWithNoTests", "No tests found, exiting with code 0", False),
        ("cargo test nope", "running 0 tests\n\ntest result: ok. 0 passed; 0 failed; 4 filtered out", False),
        ("npx jest -t nope", "Tests:       14 skipped, 14 total", False),
        ("swift test --filter x", "Executed 0 tests, with 0 failures", False),
        ("pytest", "Exit code 127\nzsh: command not found: pytest", True),
        ("python -m pytest | tail", "/usr/bin/python: No module named pytest", False),
        ("npm test", 'npm error Missing script: "test"', True),
        ("go test -list . ./...", "TestTotal\nok  \tshop\t0.01s", False),
        ("make clean-test", "", False),
        ("python -m unittest", "Ran 0 tests in 0.000s\n\nOK", False),
    ],
)
def test_a_run_of_no_tests_is_no_check(home, command, output, error):
    assert checks(home, changed(home).bash(command, output, error=error)) == []


@pytest.mark.parametrize(
    ("command", "output", "error", "outcome"),
    [
        ("go build ./... 2>&1 | head", "./a.go:3:2: undefined: y", False, ("build", False)),
        ("node --test | tail", "ℹ pass 2\nℹ fail 1", False, ("test", False)),
        ("pytest --color=yes | tail", "\x1b[31m1 failed\x1b[0m, 2 passed in 0.1s", False, ("test", False)),
        ("pytest >/tmp/o 2>&1; echo exit=$?", "exit=1", False, ("test", False)),
        ("pytest | tail", "WARNING 2 failed logins\n3 passed in 0.1s", False, ("test", True)),
        ("pytest -s | tail", "retry: 2 failed attempts\n3 passed in 0.1s", False, ("test", True)),
        ("npm test | tail", "There were 2 failed tests", False, ("test", False)),
        ("pytest && git push", "3 passed in 0.1s\nerror: failed to push some refs to 'x'", True, ("test", True)),
        ("mvn verify -DskipTests", "BUILD SUCCESS", False, ("build", True)),
        ("xcodebuild -scheme A test", "", False, ("test", True)),
    ],
)
def test_an_outcome_is_what_the_checker_itself_reported(home, command, output, error, outcome):
    assert checks(home, changed(home).bash(command, output, error=error)) == [outcome]


def test_tests_that_passed_are_not_blamed_for_the_check_beside_them(home):
    made = changed(home).bash("mypy . | tail -1; pytest | tail -1", "a.py:3: error: Bad type\n3 passed in 0.1s")
    assert checks(home, made) == [("types", False), ("test", True)]


def test_one_package_without_tests_does_not_undo_the_others(home):
    output = "?   \tshop\t[no test files]\nok  \tshop/cart\t0.4s\nok  \tshop/tax\t0.1s [no tests to run]"
    assert checks(home, changed(home).bash("go test ./...", output)) == [("test", True)]


@pytest.mark.parametrize(
    "wrapper",
    ["nix develop -c", "nix develop .#ci --command", "direnv exec .", "mise exec --", "devbox run", "flox activate --"],
)
def test_a_check_inside_an_environment_counts(home, wrapper):
    assert checks(home, changed(home).bash(f"{wrapper} pytest -q", "...")) == [("test", True)]


def test_an_unknown_program_that_prints_a_test_summary_ran_tests_and_one_that_shows_a_log_did_not(home):
    assert checks(home, changed(home).bash("inenv suite | tail -3", "12 passed in 0.4s")) == [("test", True)]
    assert checks(home, changed(home).bash("cat ci.log", "12 passed in 0.4s").bash("gh run view 1", "12 passed")) == []


def test_a_passing_log_that_the_user_pastes_checks_the_last_change(home):
    made = changed(home).reply().user("Here is my run:\n....\n===== 12 passed in 0.4s =====\ncommit it").reply()
    session = read_session(made.write(home))
    assert checks(home, made) == [("test", True)]
    verdicts = replay(session)
    assert "unchecked" not in verdicts[-1].faults
    score = score_session(session, verdicts)
    assert "nothing checked" not in " ".join(score.evidence["validation"])
    assert checks(home, changed(home).reply().user("3 passed the review, and 2 failed it")) == []


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("bun run validate", "package.json", json.dumps({"scripts": {"validate": "tsc && bun test"}})),
        ("npm run all", "package.json", json.dumps({"scripts": {"all": "npm run u", "u": "vitest run"}})),
        ("cd web && make ready", "web/Makefile", "ready: a\n\t@echo ok\na:\n\t@pytest -q\n"),
        ("make ready", "Makefile", "PY = pytest\nready:\n\t$(PY) -q\n"),
        ("npm run ship", "package.json", json.dumps({"scripts": {"preship": "vitest run", "ship": "echo"}})),
        ("task gate", "Taskfile.yml", "tasks:\n  gate:\n    cmds:\n      - go test ./...\n"),
        ("pdm run gate", "pyproject.toml", '[tool.pdm.scripts]\ngate = {cmd = "pytest"}\n'),
        ("just ready", "justfile", "ready:\n    cargo test\n"),
        ("./scripts/pre.sh", "scripts/pre.sh", "#!/bin/sh\nset -e\ngo test ./...\n"),
    ],
)
def test_a_task_counts_as_what_its_script_runs(home, command, file, text):
    made = changed(home).bash(command, "done")
    assert ("test", True) not in checks(home, made)
    (home / file).parent.mkdir(exist_ok=True)
    (home / file).write_text(text)
    assert ("test", True) in checks(home, made)


def test_a_task_that_failed_before_its_tests_has_not_failed_them(home):
    (home / "package.json").write_text(json.dumps({"scripts": {"validate": "eslint . && bun test"}}))
    assert checks(home, changed(home).bash("bun run validate", "1 problem", error=True)) == [("lint", False)]


@pytest.mark.parametrize("enter", ["docker exec x", "sudo docker compose run --rm web", "kubectl exec p --", "ssh ci"])
def test_a_shell_in_a_container_is_not_the_local_one(enter):
    (check,) = effects(f"{enter} sh -c 'cd /app && pip install . && pytest'")
    assert (check.kind, check.via) == ("test", "container")
    assert not any(isinstance(each, Edit | Commit) for each in effects(f"{enter} bash -c 'echo 1 > a.py; git push'"))


@pytest.mark.parametrize(
    ("command", "skips_hooks"),
    [
        ("git commit -nm fix", True),
        ("git commit -anm fix", True),
        ("git -C web commit -m fix -n", True),
        ("git commit -m -n", False),
        ("git commit -mnew", False),
        ("git commit -uno -m '--no-verify'", False),
        ("git push --no-verify", True),
        ("git push -n", None),
        ("git push -un origin x", None),
        ("git commit --dry-run", None),
        ("git log -n 3 commit", None),
    ],
)
def test_gits_flags_are_read_as_git_reads_them(command, skips_hooks):
    assert effects(command) == (() if skips_hooks is None else (Commit(skips_hooks),))
