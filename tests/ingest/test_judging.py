"""The model's stage, through the real SDK against the loopback mock."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from prism.coach.conversation import replay
from prism.config import load_settings
from prism.ingest import inbox, policy
from prism.ingest.rounds import do_rounds
from prism.judge import estimate
from prism.paths import load_paths
from prism.setup.settings import save_settings
from prism.store import scores, spending
from prism.text.prices import DEFAULT_MODEL, price_of
from prism.transcript.reader import read_session
from support import judge_api
from support.database import install, own_rows, session_of, store
from support.judge_api import INPUT_TOKENS, OUTPUT_TOKENS, JudgeAPI, cut, error, refusal, silence

COST = price_of(DEFAULT_MODEL).cost(INPUT_TOKENS, OUTPUT_TOKENS)


@pytest.fixture
def api(database, monkeypatch):
    with JudgeAPI() as mock:
        mock.turn_on(monkeypatch)
        yield mock


@pytest.fixture
def end(paths):
    """Sessions end, and the worker does its rounds."""

    def run(*transcripts):
        for transcript in transcripts:
            inbox.note(paths, install(transcript))
        return do_rounds(load_paths())

    return run


def row():
    (only,) = own_rows("TABLE prism.prism_scores")
    return only


def time_passes():
    own_rows("UPDATE prism.work SET due_at = now()")


def test_the_row_records_model_tokens_and_cost(api, end, database, prism):
    transcript = session_of()
    assert end(transcript)
    scored = row()
    assert (scored["method"], scored["fallback_reason"], scored["raw_metrics"]["review"]) == ("llm", None, 7)
    assert (scored["llm_model"], scored["llm_input_tokens"]) == (DEFAULT_MODEL, INPUT_TOKENS)
    assert scored["llm_cost_usd"] == spending.spent_today(database) == pytest.approx(COST)
    shown = prism("score", "--session", transcript.id).stdout
    assert f"Scored by {DEFAULT_MODEL}. Asking the model cost ${COST:.3f}" in shown
    assert "Turn 1 shows the review." in shown


@pytest.mark.parametrize(
    ("reply", "reason"),
    [(error(429) | {"headers": {}}, "HTTP 429"), (error(529), "HTTP 529"), (silence(), "timed out")],
)
def test_a_passing_fault_gives_a_heuristic_score_that_is_upgraded_later(api, end, monkeypatch, reply, reason):
    api.replies = [reply, judge_api.scores()]
    with monkeypatch.context() as impatient:
        impatient.setenv("PRISM_LLM_TIMEOUT_SECONDS", "0.5" if reason == "timed out" else "30")
        assert not end(session_of())
    assert (row()["method"], reason in row()["fallback_reason"], len(api.requests)) == ("heuristic", True, 1)
    time_passes()
    assert end()
    assert (row()["method"], row()["fallback_reason"]) == ("llm", None)


def test_retries_back_off_and_come_to_an_end(api, end):
    api.replies, waits = [error(529)], []
    end(session_of())
    while waiting := own_rows("SELECT due_at - now() AS wait FROM prism.work WHERE stage = 'judge'"):
        waits.append(waiting[0]["wait"].total_seconds())
        time_passes()
        end()
    assert waits[:5] == sorted(waits[:5])
    assert (waits[4] > 1000, max(waits) <= 6 * 3600, len(api.requests)) == (True, True, policy.MOST_FAULTS)


@pytest.mark.parametrize(
    ("reply", "reason", "cost"),
    [
        (error(401), "HTTP 401", 0),
        (refusal(), "refused", COST),
        (cut(), "cut off", COST),
        (judge_api.scores(review=11), "out of range", COST),
    ],
)
def test_a_lasting_fault_is_recorded_and_not_tried_again(api, end, database, reply, reason, cost):
    api.replies = [reply]
    transcript = session_of()
    assert end(transcript)
    time_passes()
    end(transcript)
    assert (row()["method"], reason in row()["fallback_reason"], len(api.requests)) == ("heuristic", True, 1)
    assert row()["llm_cost_usd"] == spending.spent_today(database) == pytest.approx(cost)


def test_a_server_that_is_down_is_not_asked_about_every_session(api, end, prism):
    api.replies = [error(529)]
    end(*(session_of() for _ in range(8)))
    assert len(api.requests) == 3
    assert "Scored by the heuristic: the API was overloaded (HTTP 529)." in prism("score").stdout


def test_without_the_key_the_session_waits_for_it(api, end, monkeypatch):
    with monkeypatch.context() as other_shell:
        other_shell.setenv("ANTHROPIC_API_KEY", "a-key-that-merely-turned-up")
        assert end(session_of())
    assert ("API key" in row()["fallback_reason"], api.requests) == (True, [])
    end()
    assert row()["method"] == "llm"


def test_turning_the_model_off_stops_what_was_waiting(api, end, monkeypatch):
    api.replies = [error(529), judge_api.scores()]
    end(session_of())
    time_passes()
    monkeypatch.setenv("PRISM_LLM", "off")
    assert end()
    assert (row()["fallback_reason"], len(api.requests)) == ("the model is turned off", 1)


def test_an_unchanged_session_is_never_paid_for_twice(api, end, home, paths, monkeypatch):
    end(transcript := session_of())
    end(transcript.record("last-prompt"))
    inbox.note(paths, transcript.write(home / "moved"))
    for module in (scores, policy):
        monkeypatch.setattr(module, "SCORER_VERSION", 999)
    end()
    assert (row()["method"], len(api.requests)) == ("llm", 1)


def test_a_growing_session_is_not_paid_for_at_every_turn(api, end, monkeypatch):
    end(transcript := session_of())
    for number in range(2, 15):
        end(transcript.user(f"Now do the same in module_{number}.py").reply())
        assert (row()["method"], row()["turns"]) == ("llm", number)
    assert (len(api.requests), row()["llm_turns"]) == (5, 12)
    monkeypatch.setattr(policy, "FINISHED_SECONDS", 0)
    time_passes()
    end()
    assert (row()["llm_turns"], row()["llm_cost_usd"]) == (14, pytest.approx(6 * COST))


def test_the_budget_holds_among_workers_and_the_rest_go_the_next_day(api, database, paths, monkeypatch):
    files = [install(session_of()) for _ in range(8)]
    store(*files)
    budget = estimate(read_session(files[0]), load_settings()).max_cost + 1.5 * COST
    monkeypatch.setenv("PRISM_DAILY_BUDGET_USD", str(budget))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(do_rounds, [paths] * 4))
    time_passes()
    do_rounds(paths)
    assert len(api.requests) == 2
    left = own_rows("SELECT fallback_reason FROM prism.prism_scores WHERE method = 'heuristic'")
    assert ["daily budget" in each["fallback_reason"] for each in left] == [True] * 6
    own_rows("UPDATE prism.spending SET day = day - 1")
    time_passes()
    do_rounds(paths)
    assert len(api.requests) == 4


def test_a_time_out_counts_against_the_budget_at_its_most(api, end, database, monkeypatch):
    api.replies = [silence()]
    monkeypatch.setenv("PRISM_LLM_TIMEOUT_SECONDS", "0.2")
    end(transcript := session_of())
    assert spending.spent_today(database) == estimate(read_session(install(transcript)), load_settings()).max_cost


def test_past_sessions_go_only_on_request_and_after_an_estimate(api, end, prism):
    os.utime(install(session_of()), (time.time() - 3 * 86400,) * 2)
    end()
    assert "prism import --llm" in row()["fallback_reason"]
    quote = json.loads(prism("import", "--estimate", "--json").stdout)["estimate"]
    assert (quote["sessions"], 0 < quote["likely_usd"] < quote["most_usd"], api.requests) == (1, True, [])
    lines = prism("import", "--llm").stdout.splitlines()
    assert lines[1].startswith("Estimate: sending 1 session")
    assert lines[2] == f"The model's score stands for 1 session. This run cost ${COST:.2f}."
    assert "none of these sessions is due" in prism("import", "--llm").stdout
    assert (row()["method"], len(api.requests)) == ("llm", 1)


def test_import_with_the_model_off_scores_and_says_how_to_turn_it_on(database, prism):
    install(session_of())
    assert "prism config set llm api" in prism("import", "--llm").stderr
    assert row()["fallback_reason"] == "the model is turned off"


def test_retry_after_holds_back_every_session(api, end):
    api.replies = [error(429)]
    end(session_of(), session_of())
    waits = [each["wait"].total_seconds() for each in own_rows("SELECT due_at - now() AS wait FROM prism.work")]
    assert (len(api.requests), waits) == (1, [pytest.approx(3600, abs=300)] * 2)


def test_an_answer_that_missed_the_schema_is_paid_for_at_most_twice(api, end):
    api.replies = [judge_api.message("", "schema_enforcement_failed")]
    end(session_of())
    for _ in range(2):
        time_passes()
        end()
    assert (len(api.requests), row()["llm_cost_usd"]) == (2, pytest.approx(2 * COST))
    assert "never matched" in row()["fallback_reason"]


def test_the_coachs_model_stays_off_while_a_session_is_judged(api, end, monkeypatch):
    monkeypatch.setenv("PRISM_COACH_MODEL", "false")
    asked = []
    monkeypatch.setattr("prism.ingest.judging.replay", lambda one, on: asked.append(on) or replay(one, on))
    assert end(session_of())
    assert (row()["method"], set(asked)) == ("llm", {False})


def test_a_past_session_that_is_only_resumed_is_not_sent_until_a_prompt_is_typed(api, end):
    made = session_of(start=datetime.now(UTC) - timedelta(days=3))
    end(made)
    made.time = datetime.now(UTC)
    end(made.user("<command-name>/exit</command-name>").user("<local-command-stdout>Bye</local-command-stdout>"))
    assert (row()["method"], api.requests) == ("heuristic", [])
    end(made.user("Now do the same in refund.py").reply())
    assert row()["method"] == "llm"


def test_turning_the_model_on_by_hand_sends_no_session_from_before(api, end, paths, monkeypatch):
    monkeypatch.delenv("PRISM_LLM")
    end(made := session_of())
    save_settings(paths, {"llm": "api"})
    end(made.user("<command-name>/exit</command-name>"))
    assert api.requests == []
    made.time = datetime.now(UTC)
    end(made.user("Now do the same in refund.py").reply())
    assert row()["method"] == "llm"
