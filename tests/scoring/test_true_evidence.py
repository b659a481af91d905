"""What a score says of a session must be so, and what cannot be known is called "not seen"."""

import msgspec
import pytest

from prism.coach.conversation import replay
from prism.scoring.adjustments import find_claude_md
from prism.scoring.cues import find_cues
from prism.scoring.heuristic import score_session
from prism.transcript.reader import read_session
from support.sessions import REQUEST, work
from support.transcripts import Transcript

COMMITTED = "[main 1a2b3c4] Round half up\n 1 file changed, 2 insertions(+)"
HOOKS = {
    "pre-commit": "trim trailing whitespace.......Passed\npytest.........................Passed",
    "husky": "$ bun test src/\n 12 pass\n 0 fail\n$ tsc --noEmit",
    "npm": "> shop@1.0.0 test\n> jest\n\nTests:       9 passed, 9 total",
    "lint-staged": "[STARTED] eslint --fix\n[COMPLETED] eslint --fix",
    "lefthook": "summary: (done in 2.1 seconds)\n✔️ lint (0.4 seconds)\n✔️ test (1.7 seconds)",
    "plain": "Running checks\n=========== 9 passed in 0.31s ===========",
}


def signals(score, metric):
    return {reason.signal: reason for reason in score.reasons[metric]}


def names(score):
    return {found.name for found in score.anti_patterns}


def changed():
    return Transcript().user(REQUEST).edit()


@pytest.mark.parametrize("output", HOOKS.values(), ids=HOOKS)
def test_a_check_that_a_git_hook_ran_counts(score, output):
    found = score(changed().bash("git commit -am Round", f"{output}\n{COMMITTED}"))
    assert "by a hook" in signals(found, "validation")["checked"].text
    assert not {"unchecked", "failing"} & set(signals(found, "validation"))
    assert names(found) == set()


@pytest.mark.parametrize(
    "output",
    [
        COMMITTED,
        "[main 1a2b3c4] pytest: 9 passed",
        f"check yaml.........Passed\npytest...(no files)Skipped\n{COMMITTED}",
    ],
)
def test_a_commit_that_shows_no_check_is_none(score, output):
    found = score(changed().bash("git commit -am Round", output))
    assert signals(found, "validation")["unchecked"].text == "no check was seen after the last change (turn 1)"


@pytest.mark.parametrize(
    ("ending", "failing"),
    [
        (lambda made: made, True),
        (lambda made: made.bash("git commit -am Round", f"{HOOKS['husky']}\n{COMMITTED}"), False),
        (lambda made: made.bash("git commit -am Round", COMMITTED), False),
        (lambda made: made.bash("git commit --no-verify -am Round", COMMITTED), True),
    ],
)
def test_a_hook_that_failed_stands_until_it_lets_a_commit_through(score, ending, failing):
    refused = "$ bun test\n 11 pass\n 1 fail\nhusky - pre-commit script failed (code 1)"
    found = score(ending(changed().bash("git commit -am Round", refused, error=True)))
    assert ("failing" in signals(found, "validation")) is failing


def test_a_hook_puts_right_the_agents_own_failed_run(score):
    made = changed().bash("pytest", "1 failed", error=True).bash("git commit -am x", HOOKS["pre-commit"])
    assert "failing" not in signals(score(made), "validation")


def inline_agent(made, *, in_progress):
    for record in Transcript().bash("pytest", "9 passed").records:
        if in_progress:
            made.record("progress", data={"type": "agent_progress", "message": record})
        else:
            made.records.append(record | {"isSidechain": True})
    return made


@pytest.mark.parametrize(
    ("check", "place"),
    [
        (lambda made: made.sub_agent("Test it", lambda agent: agent.bash("pytest")), "a sub-agent"),
        (lambda made: inline_agent(made, in_progress=True), "a sub-agent"),
        (lambda made: inline_agent(made, in_progress=False), "a sub-agent"),
        (lambda made: made.tool("mcp__ci__run_tests"), "an MCP tool"),
        (lambda made: made.tool("mcp__shell__execute_command", {"command": "npm test"}, "9 passed"), "an MCP tool"),
        (lambda made: made.tool("mcp__pw__browser_navigate", {"url": "http://localhost:3000"}), "an MCP tool"),
        (lambda made: made.bash("docker compose -f dev.yml run --rm web python -m pytest"), "a container"),
        (lambda made: made.bash("kubectl exec api-0 -- go test ./..."), "a container"),
        (lambda made: made.hook("npm test"), "a hook"),
    ],
)
def test_a_check_counts_wherever_it_ran(score, check, place):
    found = score(check(changed()).reply())
    assert f"by {place}" in signals(found, "validation")["checked"].text
    assert names(found) == set()


@pytest.mark.parametrize(
    "other",
    [
        lambda made: made.tool("mcp__ci__list_tests"),
        lambda made: made.hook("./hooks/check-command.sh"),
        lambda made: made.bash("docker exec db ls /tests"),
        lambda made: made.bash("pytest --collect-only", "9 tests collected"),
        lambda made: made.bash("gh api user | python3 -c 'import json'"),
    ],
)
def test_what_only_looks_like_a_check_is_none(score, other):
    assert names(score(other(changed()).reply())) == {"no_verification"}


def test_a_sub_agent_that_is_not_on_record_may_have_checked(score):
    found = score(changed().tool("Agent", {"description": "Finish up"}).reply())
    assert "not seen" in signals(found, "validation")["hidden"].text
    assert (names(found), [note for note in found.notes if note.metric == "validation"]) == (set(), [])


def test_a_check_whose_result_is_not_written_yet_counts(score):
    made = changed().assistant({"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "pytest"}})
    assert names(score(made)) == set()


def test_a_run_before_the_first_change_did_not_check_it(score):
    found = score(Transcript().user(REQUEST).bash("pytest", "9 passed").edit().reply())
    assert not {"checked", "tested"} & set(signals(found, "validation"))


def test_a_version_noted_after_the_check_does_not_undo_it(score):
    assert "unchecked" not in signals(score(work(Transcript().user(REQUEST)).edit("/p/package.json")), "validation")
    assert "unchecked" in signals(score(Transcript().user(REQUEST).edit("/p/package.json")), "validation")


@pytest.mark.parametrize(
    ("failed", "passed", "stands"),
    [
        ("pytest", "pytest tests/test_cart.py", True),
        ("pytest", "pytest -k total", True),
        ("go test ./...", "go test ./cart -run TestTotal", True),
        ("npm test", "npm test -- cart", True),
        ("pytest tests/test_tax.py", "pytest tests/test_cart.py", True),
        ("pytest", "pytest -q tests/", False),
        ("pytest tests/unit/test_cart.py::test_total", "pytest tests/unit", False),
        ("pytest -k total", "pytest -x -k total", False),
    ],
)
def test_a_failed_run_is_put_right_only_by_one_as_wide(score, failed, passed, stands):
    found = signals(score(changed().bash(failed, "1 failed", error=True).bash(passed, "1 passed")), "validation")
    assert ("failing" in found) is stands


@pytest.mark.parametrize(
    "prompt",
    [
        "I allow you to commit with --no-verify",
        "don't run the tests, just commit",
        "No need to verify it",
        "commit without running tests",
        "Don't plan it first or deep review, just do it",
        "CI passed",
        "the tests pass now",
        "when I run the tests I get a timeout",
        "Add email verification and validate the address",
        "Build the audit log and the review form",
        "不要测试",
    ],
)
def test_these_ask_for_no_check_or_review(prompt):
    assert not {"asks_check", "asks_review"} & set(find_cues(prompt))


@pytest.mark.parametrize(
    "prompt",
    [
        "Fix it and run the tests",
        "don't forget to run the linter",
        "make sure the build passes",
        "All tests must pass",
        "Do not commit. Verify the fix first",
        "Add a parser, with unit tests",
    ],
)
def test_these_ask_for_a_check(prompt):
    assert "asks_check" in find_cues(prompt)


def test_the_words_that_earned_a_point_are_quoted(score):
    made = work(Transcript().user(f"{REQUEST}.\n" + "It is used at checkout. " * 200 + "Then run the tests, please."))
    assert signals(score(made), "validation")["asked"].examples[0].quote == "Then run the tests, please."


@pytest.mark.parametrize("first", ["command-name", "command-message"])
def test_the_clients_plan_command_is_plan_mode_and_nothing_more(score, first):
    tags = {"command-name": "/plan", "command-message": "plan", "command-args": REQUEST}
    text = "".join(f"<{tag}>{tags[tag]}</{tag}>" for tag in sorted(tags, key=lambda tag: tag != first))
    found = score(Transcript().user(text).sub_agent("Look around").reply())
    assert "plan_mode" in signals(found, "configuration")
    assert not {"commands", "custom_command"} & set(signals(found, "configuration"))
    assert not {"asked", "commands"} & set(signals(found, "delegation"))


@pytest.mark.parametrize("news", ["CI passed", "#12 CI completed", "the build is green", "merged"])
def test_news_is_no_other_work_whatever_the_coach_took_it_for(tmp_path, news):
    made = work(Transcript().user(REQUEST)).reply(context=250_000)
    session = read_session(work(made.user(news), "/work/shop/tax.py").write(tmp_path))
    found = score_session(session, [msgspec.structs.replace(each, kind="task") for each in replay(session)])
    assert not {"bloated", "topics"} & set(signals(found, "context"))
    assert names(found) == set()


def test_a_folder_that_is_gone_says_nothing_of_its_instructions(score, tmp_path):
    (project := tmp_path / "shop").mkdir()
    assert (find_claude_md(str(project)), find_claude_md(str(tmp_path / "gone"))) == (False, None)
    (project / "AGENTS.md").write_text("Use uv.")
    assert find_claude_md(str(project)) is True
    found = score(work(Transcript().user(REQUEST)), None)
    assert "not seen" in signals(found, "configuration")["unknown_instructions"].text
    assert not any("CLAUDE.md" in note.text for note in found.notes)


@pytest.mark.parametrize(
    ("sign", "shown"),
    [
        (lambda made: made.read("/work/shop/CLAUDE.md"), True),
        (lambda made: made.record("attachment", attachment={"type": "nested_memory"}), True),
        (lambda made: made.tool("Read", {"file_path": "/work/shop/CLAUDE.md"}, "No such file", error=True), False),
        (lambda made: made.read("/work/other/CLAUDE.md"), False),
    ],
)
def test_the_transcript_may_show_the_instructions(score, sign, shown):
    assert ("claude_md" in signals(score(sign(Transcript().user(REQUEST)), None), "configuration")) is shown
