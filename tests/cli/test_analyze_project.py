import json
from datetime import UTC, datetime, timedelta

import pytest

from prism.actions.analysis import analysis_document
from prism.lint.analysis import analyze
from prism.lint.survey import survey
from prism.paths import load_paths
from prism.text.prices import price_of
from prism.views import sarif
from prism.views.document import as_markdown
from support.database import database, server, session_of, store  # noqa: F401
from support.repositories import commit, git, write
from support.transcripts import Transcript

PROJECT = {
    "CLAUDE.md": "@AGENTS.md\n<!-- not sent -->\n",
    "AGENTS.md": "# Shop\n\nThe cart is in `src/cart.ts`. Use pnpm.\n",
    "src/basket.ts": "",
    "web/CLAUDE.md": "Use npm.\n",
    "admin/CLAUDE.md": "The admin is a plain form.\n",
    ".claude/rules/tools.md": "Use yarn.\n",
    ".claude/skills/ship/SKILL.md": "---\nnmae: ship\ndescription: Ships it.\n---\nRun `scripts/ship.sh`.\n",
    "README.md": "See `src/gone.ts`.\n",
}


def results(run):
    return {one["file"]: one for one in map(json.loads, run.stdout.splitlines())}


def codes(result):
    return [(finding["code"], finding["severity"]) for finding in result["findings"]]


def test_a_folder_gives_a_result_for_each_file_that_loads_and_the_tokens_at_the_start(prism, tmp_path, home):
    write(home, {".claude/CLAUDE.md": "Be brief with `src/mine.ts`."})
    found = results(prism("analyze", "--json", ".", cwd=write(tmp_path, PROJECT)))
    assert {name: codes(result) for name, result in found.items()} == {
        "CLAUDE.md": [],
        "AGENTS.md": [("stale_path", "warning")],
        ".claude/rules/tools.md": [],
        ".claude/skills/ship/SKILL.md": [("bad_front_matter", "warning"), ("stale_path", "warning")],
        "admin/CLAUDE.md": [],
        "web/CLAUDE.md": [],
    }
    assert (found["AGENTS.md"]["imported_by"], found["web/CLAUDE.md"]["loading"]) == ("CLAUDE.md", "demand")
    (startup,) = found["CLAUDE.md"]["startup"]
    assert [one["start_tokens"] for one in startup["files"]] == [7, 3, 12, 3, 5, 0, 0]
    assert (startup["tokens"], startup["last_month"]) == (30, None)
    assert not load_paths().data.exists()


def test_a_named_file_is_checked_against_the_project_that_holds_it(prism, tmp_path, home):
    commit(tmp_path, {**PROJECT, "AGENTS.md": "@docs/more.md", "docs/more.md": "Facts about `src/cart.ts`."})
    names = [tmp_path / name for name in ("CLAUDE.md", "docs/more.md", "README.md")]
    found = results(prism("analyze", "--json", *names, cwd=home))
    assert [(one["kind"], ("stale_path", "warning") in codes(one)) for one in found.values()] == [
        ("instructions", False),
        ("instructions", False),
        ("instructions", True),
        ("prompt", False),
    ]


def test_the_report_and_its_exit_status(prism, tmp_path):
    write(tmp_path, {**PROJECT, "CLAUDE.md": "Maybe read `src/baskets.ts`.\n", ".claude/agents/a.md": ""})
    run = prism("analyze", ".", "--fail-on", "stale_path", cwd=tmp_path)
    assert run.returncode == 1
    assert run.stdout.startswith("CLAUDE.md:1:13: warning stale_path")
    for words in ("perhaps src/basket.ts", "add 15 tokens", "AGENTS.md is not loaded"):
        assert words in run.stdout


def test_a_folder_with_no_instructions_says_so(prism, tmp_path):
    run = prism("analyze", ".", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (
        0,
        "Claude Code loads no instruction file here. Its /init writes a CLAUDE.md.\n",
    )


def test_a_private_file_that_a_project_imports_is_not_quoted(prism, tmp_path, home):
    write(home, {"notes.md": "Maybe tell nobody about the merger."})
    run = prism("analyze", "--json", ".", cwd=write(tmp_path, {"CLAUDE.md": "@~/notes.md"}))
    assert list(results(run)) == ["CLAUDE.md"]
    assert "merger" not in run.stdout


def test_the_cost_is_that_of_this_projects_requests_of_the_last_month(prism, tmp_path, database):  # noqa: F811
    commit(tmp_path, {"CLAUDE.md": "word " * 800})

    def session(cwd, days_ago, *usages):
        made = Transcript(cwd=cwd, start=datetime.now(UTC) - timedelta(days=days_ago)).user("Fix the total in cart.py")
        for read, written in usages:
            usage = made.reply().records[-1]["message"]["usage"]
            usage.update(cache_read_input_tokens=read, cache_creation_input_tokens=written)
        return made

    recent = session(tmp_path, 2, (15_000, 3000), (18_000, 100), (0, 19_000))
    store(recent, recent.fork(), session(tmp_path, 40, (1, 1)), session("/work/other", 2, (1, 1)))
    (startup,) = results(prism("analyze", "--json", ".", cwd=tmp_path))["CLAUDE.md"]["startup"]
    usd = price_of(recent.model).cost(cache_read=1000, cache_write=2000)
    assert (startup["last_month"]["requests"], startup["last_month"]["usd"]) == (3, pytest.approx(usd))


def test_the_files_tokens_stand_beside_the_measured_first_request(prism, tmp_path, database):  # noqa: F811
    commit(tmp_path, {"CLAUDE.md": "word " * 800})
    assert "That leaves out Claude Code's own prompt" in prism("analyze", ".", cwd=tmp_path).stdout

    def session(cwd, *sizes):
        made = Transcript(cwd=cwd).user("Fix the total in cart.py")
        for size in sizes:
            usage = made.reply().records[-1]["message"]["usage"]
            usage.update(input_tokens=10, cache_read_input_tokens=90, cache_creation_input_tokens=size - 100)
        return made

    large = session(tmp_path, 40_000, 41_000)
    store(session(tmp_path, 15_000, 16_000), session(tmp_path, 18_000, 900), large, large.fork(), session("/x", 500))
    (startup,) = results(prism("analyze", "--json", ".", cwd=tmp_path))["CLAUDE.md"]["startup"]
    assert startup["first_request"] == {"tokens": 18_000, "sessions": 3}
    shown = " ".join(prism("analyze", ".", cwd=tmp_path).stdout.split())
    assert "Instruction files and descriptions add 1,000 tokens" in shown
    assert "The whole first request was 18,000 tokens, at the median of 3 stored sessions." in shown


def test_a_worktree_inside_its_checkout_repeats_nothing(prism, tmp_path):
    files = {"CLAUDE.md": "Always store times with their zone.", ".claude/rules/a.md": "Round every fare to cents."}
    git(commit(tmp_path, files), "worktree", "add", ".claude/worktrees/x")
    for folder in (tmp_path / ".claude/worktrees/x", tmp_path):
        found = results(prism("analyze", "--json", ".", cwd=folder))
        assert {name: codes(result) for name, result in found.items()} == {name: [] for name in files}
        assert [one["file"] for one in found["CLAUDE.md"]["startup"][0]["files"]] == list(files)


def test_a_skill_that_a_sparse_checkout_leaves_out_is_no_error(prism, tmp_path):
    commit(tmp_path, {"CLAUDE.md": "A shop.", "kit/skills/a/SKILL.md": "Ship it.", "kit/CLAUDE.md": "A kit."})
    git(tmp_path, "sparse-checkout", "set", "web")
    run = prism("analyze", "--json", ".", cwd=tmp_path)
    assert (run.returncode, list(results(run))) == (0, ["CLAUDE.md"])


@pytest.mark.parametrize(
    ("line", "found"), [("autoCompactWindow: 200000", 0), ("observer: critic", 0), ("autoCompactWindow: 50000", 1)]
)
def test_an_agents_keys_are_those_that_the_client_applies(tmp_path, line, found):
    text = f"---\nname: a\ndescription: Reviews.\n{line}\n---\nReview the change."
    (target,) = survey([str(write(tmp_path, {".claude/agents/a.md": text}))]).targets
    findings = analyze(target.parsed, surroundings=target.surroundings).findings
    assert [one.code for one in findings].count("bad_front_matter") == found


def test_the_slash_command(tmp_path):
    shown = as_markdown(analysis_document([], str(write(tmp_path, PROJECT))))
    assert shown.startswith("**Instruction files and descriptions add 23 tokens")
    assert "AGENTS.md:3 Names a path that is not there: src/cart.ts" in shown
    assert "nothing.md cannot be read" in as_markdown(analysis_document(["nothing.md"], str(tmp_path)))


def test_many_stale_lines_are_critical(tmp_path):
    text = "".join(f"- `src/part{number}.ts`\n" for number in range(60))
    (target,) = survey([str(write(tmp_path, {"CLAUDE.md": text, "src/a.ts": ""}))]).targets
    analysis = analyze(target.parsed, surroundings=target.surroundings)
    assert (analysis.score, len(analysis.findings[0].places)) == (50, 60)


def test_sarif_keeps_the_gravest_results_within_its_limit(monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 1)
    (run,) = sarif.sarif_log({"a": analyze("Maybe list the planets in a table."), "b": analyze("Cats.")}, [])["runs"]
    assert [one["level"] for one in run["results"]] == ["error"]
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("Only the gravest 1 of")


def test_evidence_is_never_just_the_letter_of_a_list():
    assert {one.evidence for one in analyze("e. Cats sleep for long hours in warm sunny places").findings} == {
        "e. Cats sleep for long hours in warm sunny places"
    }


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("---\ndescription: Shows the board.\n---\nThe tickets of this sprint, by owner.", "missing_objective"),
        ("## Purpose\nThe tickets of this sprint, by owner.", "missing_objective"),
        ("Fill in the form.\n- name: max 20 words\n- summary: max 200 words", "contradictory_instructions"),
        ("Be concise.\n\n1. Gather a detailed description.", "contradictory_instructions"),
        ("Rate each migration.\n- risky: `DROP TABLE`", "destructive_operation"),
    ],
)
def test_a_command_is_not_held_to_what_only_a_stand_alone_prompt_needs(tmp_path, text, code):
    (target,) = survey([str(write(tmp_path, {".claude/commands/a.md": text}))]).targets
    assert code not in [one.code for one in analyze(target.parsed, surroundings=target.surroundings).findings]
    assert code in [one.code for one in analyze(text).findings]


def test_a_wrong_setting_is_named_though_the_tokens_are_counted_apart(prism, tmp_path):
    run = prism("analyze", ".", cwd=write(tmp_path, {"CLAUDE.md": "word " * 50_000}), env={"PRISM_PRICES": "cheap"})
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.startswith("prism: Wrong setting PRISM_PRICES")


def test_front_matter_nested_too_deep_is_a_finding_and_no_crash(tmp_path):
    (target,) = survey([str(write(tmp_path, {".claude/rules/a.md": f"---\n{'- ' * 15_000}a\n---\nBe brief."}))]).targets
    assert "bad_front_matter" in [one.code for one in analyze(target.parsed, surroundings=target.surroundings).findings]


PROSE = """Maybe use pnpm. If something fails, fix it somehow. Run `git reset --hard` to start again.
Always use tabs. Never use tabs. Run the linter before every commit. Run the linter before every commit.
Log in as buyer@shop.test, with AUTH_SECRET=fake-for-local-runs and the Signing Private Key (ed25519).
"""


def test_prose_is_left_alone_in_an_instruction_file_unless_asked_for_and_never_costs_points(prism, tmp_path):
    write(tmp_path, {"CLAUDE.md": PROSE, ".claude/commands/go.md": PROSE, "draft.md": PROSE})
    found = results(prism("analyze", "--json", ".", "draft.md", cwd=tmp_path))
    assert [(one["score"] == 100, bool(codes(one))) for one in found.values()] == [(True, False)] * 2 + [(False, True)]
    (asked,) = results(prism("analyze", "--json", "--wording", "CLAUDE.md", cwd=tmp_path)).values()
    assert (asked["score"], ("duplicate_instruction", "warning") in codes(asked)) == (100, True)
    assert prism("analyze", "CLAUDE.md", "--fail-on", "duplicate_instruction", cwd=tmp_path).returncode == 1


def test_a_credential_of_a_known_shape_is_still_critical(prism, tmp_path):
    write(tmp_path, {"CLAUDE.md": "Push with gh" + "p_Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2."})
    assert codes(results(prism("analyze", "--json", ".", cwd=tmp_path))["CLAUDE.md"]) == [
        ("sensitive_data", "critical")
    ]


def test_one_cause_is_one_finding(prism, tmp_path):
    pages = {f".claude/agents/guide/{number}.md": f"---\nsidebar: {number}\n---\nText." for number in range(30)}
    twice = "Read `src/gone.py`.\n\nMore.\n\nAnd `src/gone.py` again."
    write(tmp_path, {**pages, "src/app.py": "", "CLAUDE.md": twice})
    found = results(prism("analyze", "--json", ".", cwd=tmp_path))
    assert sum(len(one["findings"]) for one in found.values()) == 2
    lines = [line for line in prism("analyze", ".", cwd=tmp_path).stdout.splitlines() if " warning " in line]
    assert [line.rpartition("; ")[2] for line in lines] == [
        "also on line 5",
        "the same in 29 other files under .claude/agents/guide/",
    ]


def test_a_dismissed_line_is_left_out_and_counted_even_with_the_database_down(prism, tmp_path, database):  # noqa: F811
    shop = commit(tmp_path / "shop", {"CLAUDE.md": "See `src/tax.ts`.\n\nSee `src/cart.ts`.\n", "src/a.ts": ""})
    git(shop, "worktree", "add", "-q", str(tmp_path / "other"))
    store(session_of(cwd=shop))
    tax, _ = json.loads(prism("fixes", "--json").stdout)["fixes"]
    assert prism("fixes", "dismiss", tax["id"]).returncode == 0
    write(shop, {"CLAUDE.md": "# Shop\n\nSee `src/tax.ts`.\n\nSee `src/cart.ts`.\n"})
    down = {"PRISM_DATABASE_URL": f"postgresql:///prism?host={tmp_path}"}
    runs = [prism("analyze", ".", cwd=shop, env=down), prism("analyze", "CLAUDE.md", "--brief", cwd=tmp_path / "other")]
    for shown in (*(run.stdout for run in runs), as_markdown(analysis_document([], str(shop)))):
        assert ("src/tax.ts" in shown, "src/cart.ts" in shown) == (False, True)
        assert "Left out: 1 finding that you dismissed." in shown
    result = results(prism("analyze", ".", "--json", cwd=shop))["CLAUDE.md"]
    assert (result["dismissed"], len(result["findings"][0]["places"])) == (1, 1)
    assert prism("fixes", "undo", tax["id"]).returncode == 0
    shown = prism("analyze", ".", "--brief", cwd=shop).stdout
    assert ("src/tax.ts" in shown, "Left out" in shown) == (True, False)


@pytest.mark.parametrize(("sentences", "is_said"), [(30, True), (5, False)])
def test_a_saving_that_is_worth_the_time_is_pointed_to(prism, tmp_path, sentences, is_said):
    block = "".join(f"- Column {number} of the export holds an amount in cents.\n" for number in range(sentences))
    write(tmp_path, {"CLAUDE.md": f"## Export\n\n{block}\n## Import\n\n{block}"})
    line = "`prism optimize CLAUDE.md` shows how to save about 50% of that file's tokens."
    assert (line in prism("analyze", ".", cwd=tmp_path).stdout) == is_said
    assert ("prism optimize" in as_markdown(analysis_document([], str(tmp_path)))) == is_said
    assert "prism optimize" in prism("analyze", "CLAUDE.md", cwd=tmp_path).stdout
    assert "prism optimize" not in prism("analyze", ".", "--brief", cwd=tmp_path).stdout
    assert "You could save" in prism("optimize", "CLAUDE.md", cwd=tmp_path).stderr
