"""`prism score` and `/prism:score`."""

import json
from datetime import UTC, datetime, timedelta
from statistics import fmean

import pytest

from prism.actions.options import Scoring
from prism.actions.score import look_up
from prism.config import load_settings
from prism.errors import InputError
from prism.scoring.rubric import DIMENSIONS, METRICS, dimension_scores, level
from prism.store import embedded
from prism.views.document import as_text
from prism.views.score.parts import sparkline
from support.database import free_port, own_rows, session_of, store
from support.transcripts import Transcript


def ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def weak(**options):
    return Transcript(**options).user("make it better").edit().reply().user("no, that's wrong").edit().reply()


@pytest.fixture
def shown(paths):
    return lambda **options: as_text(look_up(paths, load_settings(), Scoring(**options)).view())


def test_with_no_rows_it_says_what_to_do_and_makes_no_database(paths, prism):
    assert "`prism import` reads past ones" in prism("score").stdout
    assert json.loads(prism("score", "--json").stdout)["sessions"] == []
    assert not embedded.exists(paths)


def test_with_no_database_it_says_what_to_do(prism):
    done = prism("score", env={"PRISM_DATABASE_URL": f"postgresql://127.0.0.1:{free_port()}/prism"})
    assert (done.returncode, "Check that its server is up" in done.stderr) == (2, True)


def test_the_overview(database, prism, shown):
    store(*(weak(start=ago(9)) for _ in range(3)), *(session_of(start=ago(2)) for _ in range(3)))
    result, text = json.loads(prism("score", "--json").stdout), shown()
    sessions = result["sessions"]
    assert sessions[0].keys() >= {"session_id", "composite", "metrics", "method", "notes", "anti_patterns"}
    assert result["composite"] == pytest.approx(fmean(each["composite"] for each in sessions), abs=0.006)
    efficiency = fmean(dimension_scores(each["metrics"])["IE"] for each in sessions)
    assert result["dimensions"]["IE"] == pytest.approx(efficiency, abs=0.006)
    assert "you have 6 in the last 30 days and 0 in the period before" in text
    assert f"\nPRISM {result['composite']:.1f} of 10, {level(result['composite'])}\n" in text
    assert "From 6 sessions in the last 30 days. Scored by the heuristic: the model is turned off." in text
    assert all(name in text for name in (*METRICS, *(dimension.name for dimension in DIMENSIONS)))
    assert "no_verification, in 3 of 6." in text
    assert "Notes" not in text


def test_notes_are_counted_and_sessions_are_placed_among_the_users_own(database, prism, shown):
    poor, dear = weak(session_id="poor").bash("git commit -am Work"), session_of(session_id="dear").reply(output=90_000)
    store(poor, dear, *(session_of() for _ in range(5)))
    result, text = json.loads(prism("score", "--json").stdout), shown()
    assert (result["worst"][0], result["costliest"][0]) == ("poor", "dear")
    assert "Logic committed unchecked, in 1 of 7." in text
    assert text.partition("Lowest scores")[2].splitlines()[1].split()[0] == "poor"
    assert [shown(**{flag: True}).splitlines()[1].split()[0] for flag in ("worst", "costliest")] == ["poor", "dear"]
    assert "Of your 6 other sessions, 0 scored lower" in shown(session="poor")
    assert json.loads(prism("score", "--json", "--session", "dear").stdout)["sessions"][0]["rank"]["cheaper"] == 6


@pytest.mark.parametrize(("earlier", "change"), [(weak, "  up "), (session_of, "  no clear change, ")])
def test_the_trend_is_against_the_period_before(database, shown, earlier, change):
    store(*(earlier(start=ago(9)) for _ in range(6)), *(session_of(start=ago(2)) for _ in range(5)))
    (line,) = (line for line in shown(days=7).splitlines() if line.startswith("Trend"))
    assert all(part in line for part in (change, "in the period before (6)", "in the last 7 days (5)"))


def test_the_reasons_for_heuristic_scores_add_up(database, shown):
    store(*(session_of() for _ in range(5)))
    own_rows("UPDATE prism.prism_scores SET fallback_reason = session_id")
    assert "(1); other reasons (2)." in shown()


def test_old_sessions_are_shown_until_there_are_enough_new_ones(database, paths, shown):
    store(session_of(start=ago(200)))
    assert "From your whole history" in shown()
    assert "Trend: Too few sessions to compare" in shown()
    assert shown(days=7).startswith("No session ended in the last 7 days. The latest was on ")
    assert "From 1 session in the last" in shown(days=10**30)
    store(*(session_of() for _ in range(10)))
    assert len(look_up(paths, load_settings()).sessions) == 10


def test_one_session_shows_evidence_adjustments_and_turns(database, shown):
    store(weak(session_id="abc", cwd="/work/\x1b[31mshop"), weak(session_id="abcd"))
    text = shown(session="abc")
    assert text.startswith("Session abc: ")
    assert "2 turns in shop" in text
    assert " to start\n" in text
    assert "-0.25 recovery: 1 correction (turn 2)" in text
    assert "no_verification, turn" in text
    assert "make it better\n" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"days": 0}, "1 or more"),
        ({"session": "\x00\ud800"}, "No stored session"),
        ({"session": "a", "team": True}, "neither"),
        ({"worst": True, "costliest": True}, "Choose one"),
    ],
)
def test_bad_options_are_named(database, shown, options, cause):
    with pytest.raises(InputError, match=cause):
        shown(**options)


def test_a_sparkline_does_not_make_a_change_of_noise():
    assert sparkline([2, 5, 9]) == "▁▄█"
    assert sparkline([7.0, 7.1, 7.0]) == "▄▅▄"


def test_a_gone_project_is_found_by_its_name_from_inside_another(database, shown, home, monkeypatch):
    (here := home / "shop" / ".git").mkdir(parents=True)
    store(session_of(cwd=str(here.parent)), session_of(cwd="/work/blog"))
    monkeypatch.chdir(here.parent)
    assert "1 session of /work/blog" in shown(project="blog")
    (here.parent / "blog").mkdir()
    assert f"1 session of {here.parent}" in shown(project="blog")


def test_a_name_that_two_gone_projects_share_is_refused_with_both(database, shown):
    store(session_of(cwd="/Users/ada/blog"), session_of(cwd="/home/ada/blog"))
    with pytest.raises(InputError, match="Give one of: /Users/ada/blog, /home/ada/blog"):
        shown(project="blog")
