import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from prism.actions.report import write_report
from prism.actions.score import look_up
from prism.config import load_settings
from prism.setup import daemon
from prism.views.document import as_text
from prism.views.fixes import instructions_json
from prismd import report_command
from support import demo, sessions
from support.database import PASSWORD, free_port, own_rows, session_of, store
from support.hook import Chat, eventually
from support.transcripts import Transcript


def test_by_default_it_goes_to_the_data_folder_for_its_owner_alone(prism, paths):
    done = prism("report")
    file = paths.data / "report.html"
    assert (done.returncode, file.stat().st_mode & 0o777) == (0, 0o600)
    assert str(file) in done.stdout
    assert "`prism import` reads past ones" in done.stdout


def test_output_may_be_a_file_or_a_folder(prism, home):
    (home / "old.html").write_text("old")
    for output, file in (("old.html", "old.html"), (".", "report.html"), ("~/new/a b.html", "new/a b.html")):
        assert json.loads(prism("report", "--output", output, "--json", cwd=home).stdout)["file"] == str(home / file)
        assert (home / file).read_text().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--days", "0"], "--days must be 1 or more"),
        (["--output", "pipe"], "not an ordinary file"),
        (["--output", "notes/report.html"], "cannot be written"),
    ],
)
def test_bad_arguments_get_a_message_and_lose_nothing(prism, home, arguments, cause):
    os.mkfifo(home / "pipe")
    (home / "notes").write_text("mine")
    done = prism("report", *arguments, cwd=home)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert ((home / "pipe").is_fifo(), (home / "notes").read_text()) == (True, "mine")


def test_the_figures_agree_with_prism_score_and_the_period_before(database, prism):
    store(*demo.history(24))
    report, score = (json.loads(prism(command, "--days", 30, "--json").stdout) for command in ("report", "score"))
    assert report["sessions"] == len(score["sessions"]) == 12
    expected = {"composite": score["composite"], **score["dimensions"], **score["metrics"]}
    assert {key: report["means"][key]["value"] for key in expected} == expected
    assert {each["name"]: each["sessions"] for each in report["anti_patterns"]} == score["anti_patterns"]
    assert (report["trend"]["shifts"], report["trend"]["points"]) == (
        score["trend"]["shifts"],
        score["trend"]["points"],
    )
    assert report["spend"]["total_usd"] == pytest.approx(score["spend"]["total_usd"])
    assert report["trend"]["shifts"]["composite"]["before"]["sessions"] == 12
    assert sum(project["means"]["composite"]["sessions"] for project in report["projects"]) == 12


def test_a_period_with_no_sessions_says_when_the_last_one_was(database, prism):
    store(Transcript(start=datetime.now(UTC) - timedelta(days=9)).user("Add a footer").reply())
    assert "No session ended in the last 2 days. The latest was on" in prism("report", "--days", 2).stdout


def test_a_fork_adds_no_repeat_no_tip_and_no_cost(database, paths):
    original = sessions.work(sessions.vague_prompts().user("Never use floats for money"))
    store(original.edit().bash("git commit -am Work"))
    alone = write_report(paths, load_settings()).report
    store(original.fork().wait(minutes=5).user("thanks").reply())
    forked = write_report(paths, load_settings()).report
    assert (len(forked.sessions), instructions_json(forked.fixes)) == (2, [])
    assert (forked.tips, forked.anti_patterns) == (alone.tips, alone.anti_patterns)
    assert {change.sessions for change in forked.changes} == {1}
    counts = look_up(paths, load_settings()).anti_patterns
    assert counts == {use.name: use.sessions for use in forked.anti_patterns}

    store(Transcript().user("Add refunds. Never use floats for money.").reply())
    (proposal,) = instructions_json(write_report(paths, load_settings()).report.fixes)
    assert (proposal["line"], proposal["sessions"]) == ("Never use floats for money.", 2)


def test_tips_are_judged_by_the_next_request_and_weak_prompts_are_rewritten(database, paths):
    mended = sessions.work(sessions.vague_prompts().user("thanks").reply().user(sessions.REQUEST))
    store(mended, sessions.vague_prompts())
    report = write_report(paths, load_settings()).report
    (tip,), (weak,) = report.tips, report.weakest_prompts
    assert (tip.shown, tip.sessions, tip.followed, tip.better) == (2, 2, 1, 1)
    assert weak.quote == "make it better"
    assert weak.rewrite.startswith("make it better. ")
    assert "<" in weak.rewrite


def test_a_slash_commands_arguments_are_no_weak_prompt(database, paths):
    store(sessions.vague_prompts())
    own_rows("UPDATE prism.turns SET source = 'command'")
    assert write_report(paths, load_settings()).report.weakest_prompts == ()


def test_project_narrows_the_report_and_an_unknown_one_is_refused(database, prism):
    store(*demo.history(8, days=20))
    found = json.loads(prism("report", "--project", "/home/dev/storefront", "--json").stdout)
    assert [each["path"] for each in found["projects"]] == [found["project"]] == ["/home/dev/storefront"]
    assert [each["project"] for each in found["spend"]["by_project"]] == ["/home/dev/storefront"]
    done = prism("report", "--project", "/nowhere")
    assert (done.returncode, "No stored session belongs to /nowhere" in done.stderr) == (2, True)


def test_the_slash_command_takes_a_project_from_where_the_user_stands(database, home, paths):
    daemon.start(paths)
    chat = Chat(home)
    store(session_of(cwd=chat.cwd), session_of(), session_of())
    assert f"1 session of {chat.cwd} in" in chat.command("/prism:report --project . --output here.html")
    assert (chat.cwd / "here.html").read_text().startswith("<!doctype html>")
    assert "No stored session belongs to /nowhere" in chat.command("/prism:report --project /nowhere")


def test_the_slash_command_answers_while_a_slow_report_is_still_being_written(database, paths, monkeypatch):
    store(session_of())
    monkeypatch.setattr(report_command, "PATIENCE_SECONDS", 0.01)
    with database.connection.transaction():
        database.connection.execute("LOCK prism.prism_scores")
        said = as_text(report_command.report_command(paths, load_settings(), None, None, None))
        file = paths.data / "report.html"
        assert ("still being written" in said, str(file) in said, file.exists()) == (True, True, False)
    eventually(file.exists)
    assert "Fix the rounding" in file.read_text()


def test_a_team_that_cannot_be_reached_costs_only_its_section(database, prism, paths):
    store(sessions.sound())
    done = prism("report", env={"PRISM_TEAM_URL": f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/team"})
    page = (paths.data / "report.html").read_text()
    assert (done.returncode, "The team's figures are left out" in done.stdout) == (0, True)
    assert ("cannot be reached" in page, "Latest sessions" in page, PASSWORD in page) == (True, True, False)
