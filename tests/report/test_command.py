import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from prism.config import load_settings
from prism.habits import report as gathering
from prism.scoring import DIMENSIONS
from prism.store import team
from prism.views.report import labels, write_report
from prism.views.score import look_up
from prism.work import sharing
from support import demo, sessions
from support.database import PASSWORD, free_port, own_rows, store
from support.transcripts import Transcript


def test_by_default_it_goes_to_the_data_folder_for_its_owner_alone(prism, paths):
    done = prism("report")
    file = paths.data / "report.html"
    assert (done.returncode, file.stat().st_mode & 0o777) == (0, 0o600)
    assert str(file) in done.stdout
    assert "`prism import` scores your past ones" in done.stdout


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
    assert report["trend"]["shifts"]["composite"]["before"]["sessions"] == 12
    assert sum(project["means"]["composite"]["sessions"] for project in report["projects"]) == 12


def test_a_period_with_no_sessions_says_when_the_last_one_was(database, prism):
    store(Transcript(start=datetime.now(UTC) - timedelta(days=9)).user("Add a footer").reply())
    assert "No session ended in the last 2 days. The latest was on" in prism("report", "--days", 2).stdout


def test_a_fork_adds_no_repeat_no_tip_and_no_cost(database, paths):
    original = sessions.work(sessions.vague_prompts().user("Never use floats for money"))
    store(original)
    alone = write_report(paths, load_settings()).report
    store(original.fork().wait(minutes=5).user("thanks").reply())
    forked = write_report(paths, load_settings()).report
    assert (len(forked.sessions), forked.standing_instructions) == (2, [])
    assert (forked.tips, forked.anti_patterns) == (alone.tips, alone.anti_patterns)
    counts = look_up(paths, load_settings(), None, None, False).anti_patterns
    assert counts == {use.name: use.sessions for use in forked.anti_patterns}

    store(Transcript().user("Add refunds. Never use floats for money.").reply())
    (proposal,) = write_report(paths, load_settings()).report.standing_instructions
    assert (proposal.line, proposal.sessions) == ("Never use floats for money.", 2)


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


def test_an_unknown_price_is_not_shown_as_nothing(database, paths):
    store(Transcript(model="no-such-model").user(sessions.REQUEST).edit().reply())
    written = write_report(paths, load_settings())
    assert [(use.name, use.output_tokens, use.unpriced) for use in written.report.anti_patterns] == [
        ("no_verification", 100, 1)
    ]
    assert ("price unknown" in written.file.read_text(), "$0.00" in written.file.read_text()) == (True, False)


def test_a_long_history_lists_every_session_and_quotes_the_latest(database, paths, monkeypatch):
    monkeypatch.setattr(gathering, "_TURNS_IN_FULL", 2)
    store(*(sessions.sound() for _ in range(20)))
    written = write_report(paths, load_settings())
    page = written.file.read_text()
    assert page.count('class="session"') == 20
    assert page.count('class="turns"') == len(written.report.turns) < 10
    assert written.report.sessions[0].session_id in written.report.turns


def test_the_teams_figures_name_nobody(database, server, paths, monkeypatch):
    store(*demo.history(12, days=28))
    admin = server.new_database()
    for name in ("dev-one", "dev-two", "dev-three"):
        with team.as_administrator(admin) as remote:
            login = ":".join(team.add_member(remote, team.Member("<acme>", name)))
        monkeypatch.setenv("PRISM_TEAM_URL", admin.replace(f"admin:{PASSWORD}", login))
        assert "once three developers" in write_report(paths, load_settings()).file.read_text()
        own_rows("INSERT INTO prism.outbox (session_id) SELECT session_id FROM prism.prism_scores")
        sharing.send(database, load_settings())
    page = write_report(paths, load_settings()).file.read_text()
    section = page.partition('<section id="team">')[2].partition("</section>")[0]
    assert all(part in section for part in ("&lt;acme&gt;", "by at least 3 developers", "radar", "No verification"))
    found = sharing.team_figures(load_settings())
    for dimension in DIMENSIONS:
        cells = (f"<td>{labels.score(each.dimensions[dimension.code])}</td>" for each in (found.team, found.own))
        assert f"<th>{dimension.name}</th>{''.join(cells)}" in section
    assert ('class="trend"' in section, "dev-" in page) == (True, False)


def test_a_team_that_cannot_be_reached_costs_only_its_section(database, prism, paths):
    store(sessions.sound())
    done = prism("report", env={"PRISM_TEAM_URL": f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/team"})
    page = (paths.data / "report.html").read_text()
    assert (done.returncode, "The team's figures are left out" in done.stdout) == (0, True)
    assert ("cannot be reached" in page, "Five dimensions" in page, PASSWORD in page) == (True, True, False)
