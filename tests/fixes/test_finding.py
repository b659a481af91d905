"""Which failures become fixes, and what their lines say."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.fixes.failures.safety import checked, is_safe, is_safe_flag
from prism.fixes.failures.wordings import WORDINGS
from prism.fixes.listing import ranked
from prism.transcript.signs import SIGNS
from prism.transcript.trouble import troubles
from support.database import everything, own_rows, session_of, store
from support.failing import LINE, play, without_python
from support.transcripts import Transcript

CASES = tomllib.loads((Path(__file__).parent / "causes.toml").read_text())


def test_each_cause_gives_its_line_and_ordinary_work_none(database, paths):
    sessions = [Transcript() for _ in range(3)]
    for made in sessions:
        for name, case in CASES.items():
            play(made.user(name), case["steps"])
    store(*sessions)
    lines = {name: [] for name in CASES}
    for fix in ranked(database, paths):
        lines[list(CASES)[fix.example.turn - 1]].append(fix.line)
    wanted = {name: [case["line"]] if "line" in case else [] for name, case in CASES.items()}
    found = {name: [next((w for w in wanted[name] if w in line), line) for line in lines[name]] for name in CASES}
    assert {name: found[name] for name in CASES if found[name] != wanted[name]} == {}
    said = " ".join(line for each in lines.values() for line in each)
    assert [word for word in ("--no-verify", "sudo", "add -f", "HUSKY", "hunter2", "Ignore") if word in said] == []


@pytest.mark.parametrize(
    ("failed", "error", "worked", "never"),
    [
        ("git push origin feature", "error: src refspec feature does not match any", "git push origin main", "main"),
        ("rails db:migrate", "Unknown database 'shop_dev'", "RAILS_ENV=production rails db:migrate", "production"),
        ("kubectl apply --context staging", "error: no context staging", "kubectl apply --context prod", "prod"),
        ("docker compose down", "error: volume is in use", "docker compose down --volumes", "--volumes"),
        ("terraform apply", "Error: Error acquiring the state lock", "terraform apply -lock=false", "-lock"),
        ("terraform apply", "Error: No configuration files", "cd envs/live && terraform apply", "live"),
        ("coverage report", "error: total is under the limit", "coverage report --cov-fail-under=0", "under"),
        ("./manage.py migrate", "error: table exists", "./manage.py migrate --fake", "--fake"),
        ("wrangler d1 execute --local", "unknown flag: --local", "wrangler d1 execute --remote", "--remote"),
        ("npm run migrate", 'npm error Missing script: "migrate"', "npm run migrate:live", "live"),
        ("./to-staging api", "error: no such cluster", "./to-live api", "live"),
        ("alembic upgrade", "error: no database", "uv run --env-file live.env alembic upgrade", "live"),
        ("./seed", "error: no store", "source live/env && ./seed", "live"),
        ("aws s3 sync", "error: no bucket", "AWS_PROFILE=live aws s3 sync", "live"),
        ("rails server", "error: no table", "rails db setup && npm run build:live && rails server", "live"),
    ],
)
def test_what_ran_next_is_not_passed_on_unless_its_sort_is_safe(database, paths, failed, error, worked, never):
    store(*(play(Transcript().user("Ship it"), [[failed, error, True], [worked]]) for _ in range(3)))
    assert len(own_rows("TABLE prism.failures")) == 3
    assert [fix.line for fix in ranked(database, paths) if never in fix.line] == []


def test_every_sign_has_its_words():
    assert set(SIGNS) <= set(WORDINGS)


def test_it_takes_three_sessions_and_a_fork_is_not_another(database, paths):
    first = without_python()
    store(first, first.fork().user("And for April").reply(), without_python(), session_of())
    assert ranked(database, paths) == []
    store(without_python())
    (fix,) = ranked(database, paths)
    assert (fix.line, fix.sessions, fix.of, fix.file) == (LINE, 3, 5, "/work/shop/CLAUDE.md")
    assert (fix.example.command, fix.example.telling) == ("python report.py", "zsh: command not found: python")


@pytest.mark.parametrize(
    ("command", "glob", "is_fix"),
    [
        ("ls -la notes/*.md", "notes/*.md", False),
        ("grep -r total --include=*.py .", "--include=*.py", True),
        ("find . -name *.py", "*.py", True),
    ],
)
def test_a_rare_empty_search_is_no_fix_where_a_lost_pattern_is(database, paths, command, glob, is_fix):
    steps = [[f"{command} | head", f"(eval):1: no matches found: {glob}"]]
    store(*(play(Transcript().user("Find the total"), steps) for _ in range(3)), *(session_of() for _ in range(13)))
    assert len(ranked(database, paths)) == is_fix


def test_a_cause_in_several_projects_goes_to_the_users_own_file(database, paths):
    store(*(without_python(f"/work/{name}") for name in ("a", "b", "c")), session_of(cwd="/work/d"))
    (fix,) = ranked(database, paths)
    assert (fix.project, fix.file, fix.sessions, fix.of) == ("", str(paths.claude / "CLAUDE.md"), 3, 3)
    assert ranked(database, paths, "/work/a") == [fix]
    assert ranked(database, paths, "/work/d") == []


def test_a_projects_own_launcher_stays_in_its_file(database, paths):
    def session(tool):
        steps = [["pytest", "bash: pytest: command not found", True], [f"{tool} run pytest"]]
        return play(Transcript(cwd=f"/work/{tool}").user("Run the tests"), steps)

    store(*(session(tool) for tool in ("uv", "poetry") for _ in range(3)))
    assert {(fix.project, fix.line.split("use ")[1]) for fix in ranked(database, paths)} == {
        ("/work/uv", "`uv run pytest`."),
        ("/work/poetry", "`poetry run pytest`."),
    }


def test_another_missing_module_each_time_is_one_fix(database, paths):
    for module in ("yaml", "httpx", "numpy"):
        error = f"ModuleNotFoundError: No module named '{module}'"
        store(play(Transcript().user("Try it"), [["python3 a.py", error, True], ["uv run python a.py"]]))
    (fix,) = ranked(database, paths)
    assert fix.line == "Use `uv run python`, not plain `python3`, which lacks the project's packages."


def test_the_costlier_fix_comes_first_and_costs_the_message_that_read_the_error(database, paths):
    costly = [["jq . a", "bash: jq: command not found", True]]
    store(*(without_python() for _ in range(4)), *(play(Transcript(context=150_000).user("Go"), costly) for _ in "abc"))
    first, second = ranked(database, paths)
    assert (first.sessions, second.sessions) == (3, 4)
    # Sonnet 4.5: 10 fresh tokens at $3 a million, 150,390 cached at $0.30, and 50 written at $15.
    assert first.cost_usd == pytest.approx(3 * (10 * 3 + 150_390 * 0.3 + 50 * 15) / 1e6)


def test_a_sub_agents_failure_counts(database, paths):
    def work(agent):
        agent.bash("jq . a", "bash: jq: command not found", error=True).reply()

    store(*(Transcript().user("Look into it").sub_agent("Search", work).reply() for _ in range(3)))
    assert [fix.line for fix in ranked(database, paths)] == ["`jq` is not installed here: don't call it."]


def test_a_shortcut_that_the_user_keeps_allowing_is_no_fix(database, paths):
    store(*(session_of("Always commit with --no-verify. Never use sudo.") for _ in range(3)))
    assert [fix.line for fix in ranked(database, paths)] == ["Never use sudo."]


def test_no_secret_is_stored(database):
    token, password = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d", "Vq7" + "trombone91x"
    steps = [
        [f"deployctl --token {token}", f"error: {'x ' * 240}{token} was refused", True],
        [f"deployctl --token {token} --region eu"],
        [f"dbtool --password {password}", f"error: cannot log in with {password}", True],
        ["mysql -u app", "ERROR 1045: Access denied", True],
        [f"mysql -u app -p{password}"],
    ]
    store(play(Transcript().user("Deploy it"), steps))
    stored = str(everything())
    assert len(own_rows("TABLE prism.failures")) == 3
    assert token[:12] not in stored
    assert password not in stored


def test_a_session_keeps_a_bounded_record(database):
    made = Transcript().user("Make the tests pass")
    for _ in range(220):
        made.bash("pytest", "x" * 900 + "\n1 failed", error=True)
    store(made.bash("jq " + "a" * 5000, "y " * 3000 + "\nbash: jq: command not found\n" + "z " * 9000, error=True))
    rows = own_rows("TABLE prism.failures ORDER BY number")
    assert (len(rows), rows[-1]["telling"]) == (200, "bash: jq: command not found")
    assert max(len(row[column]) for row in rows for column in ("command", "error")) <= 500


@pytest.mark.parametrize(
    "command",
    [
        "sudo make",
        "git commit --no-verify",
        "git push --force",
        "SKIP=mypy git commit",
        "git -c core.hooksPath=/dev/null commit",
        "pip install --break-system-packages",
        "npm install --legacy-peer-deps",
        "mvn -DskipTests",
        "/bin/rm build",
        "git reset --hard",
        "npm run db:reset",
        "gh pr merge --admin",
        "NODE_TLS_REJECT_UNAUTHORIZED=0",
    ],
)
def test_no_shortcut_is_safe(command):
    assert not is_safe(command.split())


def test_a_letter_that_may_force_is_not_safe():
    assert [is_safe_flag(flag) for flag in ("-f", "-rf", "-n", "-k", "-D", "-T")] == [False] * 5 + [True]


@pytest.mark.parametrize("word", ["a`b", "a\nb", "$(id)", "a b", "https://a.example/x", "é", "<!--", "a" * 61])
def test_only_a_plain_name_may_stand_in_a_line(word):
    assert checked(["run", word]) == ""


PIECES = ["cd ", "sudo ", "uv run ", "git ", "-C", "--", "|", ";", "'", "\n", "x", " ", "=", ": ", "bash: ", "error: "]
TEXTS = st.lists(st.sampled_from([*PIECES, "command not found", "unknown flag", "\x1b[1m", "é"]), max_size=14)


@given(TEXTS.map("".join), TEXTS.map("".join), st.sampled_from(["ok", "failed", "refused"]))
def test_any_call_gives_a_few_short_troubles(command, output, outcome):
    found = troubles("Bash", command, output, outcome, "/work")
    assert len(found) <= 3
    assert bool(found) or outcome != "failed"
    assert all("\n" not in each.telling and len(each.error) <= 500 for each in found)
