"""Spend and fixes are stored first, and the scores follow."""

import json
import os

import pytest

from prism.actions import fixes, score, spend
from prism.actions.options import Scoring, Spending
from prism.config import load_settings
from prism.errors import InputError
from prism.ingest import discovery, passes, policy, scoring
from prism.ingest.importing import Import
from prism.ingest.rounds import do_rounds
from prism.locks import hold
from prism.store import queue
from prism.views.document import as_text
from support.billing import ago, paused_session
from support.database import everything, install, own_rows, session_of, store
from support.failing import without_python
from support.transcripts import Transcript


def corrected(**options):
    made = Transcript(**options).user("Add a total to the cart").edit().bash("sed -i s/a/b/ cart.py").reply()
    return made.user("No, don't use npm, we use pnpm here").edit().bash("pytest", "1 failed", error=True).reply()


@pytest.fixture
def files(database):
    # So old that the period is all history, whose start does not move with the clock.
    made = [
        kind(start=ago(days=day)) for day in (103, 102, 101) for kind in (without_python, paused_session, corrected)
    ]
    for path, transcript in zip(written := list(map(install, made)), made, strict=True):
        os.utime(path, (transcript.time.timestamp(),) * 2)
    return written


@pytest.fixture
def take(database, paths, files):
    """Queues the files, and takes so many of them through a pass."""
    queue.offer(database, discovery.sight(files, paths, load_settings()), policy.recipe(load_settings()))

    def take(which, count=99):
        return sum(passes.take_next(database, load_settings(), which) for _ in range(count))

    return take


def answers(paths):
    settings = load_settings()
    return score.look_up(paths, settings), spend.look_up(paths, settings, Spending()), fixes.look_up(paths, settings)


def first_lines(paths):
    scores, spent, listed = answers(paths)
    return [as_text(view).partition("\n")[0] for view in (scores.view(), spent.view("prism fixes"), listed.view())]


def test_spend_and_fixes_are_final_after_the_first_pass_which_judges_no_prompt(paths, take, monkeypatch):
    with monkeypatch.context() as without:
        without.setattr(scoring, "replay", None)
        assert take("read") == 9
    _, *early = (each.json() for each in answers(paths))
    assert {fix["kind"] for fix in early[1]["fixes"] if fix["cost_usd"]} >= {"failure", "instruction"}
    assert take("score") == 9
    assert [each.json() for each in answers(paths)[1:]] == early


def test_the_newest_are_read_first_and_all_are_read_before_any_is_scored(paths, files):
    seen = []

    def progress(stage, done, total):
        rows = own_rows("SELECT composite, started_at FROM prism.prism_scores")
        seen.append((stage, done, total, sum(row["composite"] is not None for row in rows)))
        assert len(seen) > 3 or min(row["started_at"] for row in rows) > ago(days=101.5)

    Import(paths, load_settings(), files).score(progress)
    assert seen == [("read", n, 9, 0) for n in range(1, 10)] + [("score", n, 9, n) for n in range(1, 10)]


def test_a_session_without_a_score_is_shown_with_none(paths, take, prism):
    take("read")
    take("score", 2)
    shown = answers(paths)[0]
    assert (len(shown.json()["sessions"]), shown.json()["waiting"]) == (2, 7)
    assert ", so far\nFrom your whole history" in as_text(shown.view())
    exported = [json.loads(line) for line in prism("export").stdout.splitlines()]
    waiting = [each for each in exported if each["composite"] is None]
    assert (len(exported), len(waiting), {each["method"] for each in waiting}) == (9, 7, {None})
    assert len(prism("export", "--format", "csv").stdout.splitlines()) == 10
    with pytest.raises(InputError, match="has no score yet"):
        score.look_up(paths, load_settings(), Scoring(session=waiting[0]["session_id"]))
    assert spend.look_up(paths, load_settings(), Spending(session=waiting[0]["session_id"])).statement.total_usd > 0


def test_each_answer_says_how_far_the_import_has_come(paths, take):
    take("read", 4)
    assert set(first_lines(paths)) == {"Not read yet: 5 of 9 transcripts. `prism import` reads them."}
    assert hold(paths.worker_lock)
    paths.worker_lock.write_text("99999999\n")  # or the test's end would stop this process
    assert set(first_lines(paths)) == {"Still reading, newest first: 4 of 9 transcripts. Figures will change."}
    take("read")
    take("score", 1)
    scores, *others = first_lines(paths)
    assert scores == "Still scoring: 1 of 9 transcripts. Spend and fixes are complete."
    assert not any("transcripts" in line for line in others)
    take("score")
    assert "transcripts" not in first_lines(paths)[0]
    paths.worker_lock.unlink()


def test_before_there_is_a_database_the_answers_count_the_transcripts(paths):
    os.utime(install(session_of()), (1e9, 1e9))
    assert hold(paths.daemon_lock)
    paths.daemon_lock.write_text("99999999\n")
    lines = first_lines(paths)
    paths.daemon_lock.unlink()
    assert set(lines) == {"Still reading, newest first: 0 of 1 transcript. Figures will change."}


def test_a_stop_between_the_passes_gives_the_rows_of_one_pass_over_a_known_session(paths, take, files):
    def rows():
        own_rows("UPDATE prism.prism_scores SET scored_at = 'epoch'")
        return {name: rows for name, rows in everything().items() if name not in ("prism.work", "prism.clock")}

    take("read")
    assert do_rounds(paths)
    in_two = rows()
    own_rows("UPDATE prism.work SET recipe = ''")
    assert store(*files).scored == 9
    assert rows() == in_two
    assert own_rows("SELECT sum(checks_failed) FROM prism.turns") == [{"sum": 3}]


def test_a_scored_session_that_grows_is_never_without_its_score(database, paths):
    store(made := session_of())
    path = install(made.user("no, that's wrong").edit().reply())
    queue.offer(database, discovery.sight([path], paths, load_settings()), policy.recipe(load_settings()))
    assert passes.take_next(database, load_settings(), "read")
    assert not queue.backlog(database).to_score
    assert [row["kind"] for row in own_rows("SELECT kind FROM prism.turns ORDER BY number")] == ["task", "correction"]


def test_between_the_passes_a_transcript_may_grow_vanish_or_be_forgotten(database, paths, prism):
    grown, gone, forgotten = (session_of(session_id=name) for name in ("grown", "gone", "forgotten"))
    files = list(map(install, (grown, gone, forgotten)))
    queue.offer(database, discovery.sight(files, paths, load_settings()), policy.recipe(load_settings()))
    while passes.take_next(database, load_settings(), "read"):
        pass
    install(grown.user("Now add a test for it").reply())
    files[1].unlink()
    assert prism("forget", "--session", "forgotten").returncode == 0
    while passes.take_next(database, load_settings(), "score"):
        pass
    rows = own_rows("SELECT session_id, turns, method, cost_usd > 0 AS paid FROM prism.prism_scores ORDER BY 1")
    assert [tuple(row.values()) for row in rows] == [("gone", 1, None, True), ("grown", 2, "heuristic", True)]
    assert not queue.backlog(database).to_score
