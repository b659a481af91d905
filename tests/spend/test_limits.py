"""Usage limits: when, which, and what the window before went on."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from prism.fixes import known
from prism.setup import daemon
from prism.transcript.events import LimitHit
from prism.transcript.reader import read_session
from support.billing import Billed, ago
from support.database import install, store
from support.hook import Chat, eventually

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def working(start, **options):
    return Billed(start=start, **options).user("Fix the tables").reads("a.py", 8_000).replies(3)


def until(moment, kind="five_hour"):
    return {"quotaLimits": {"rateLimitType": kind, "resetsAt": moment.timestamp()}, "apiError": "usage_limit_reached"}


@pytest.fixture
def limits(database, prism):
    return lambda *options: json.loads(prism("spend", "--json", *options).stdout)["limits"]


@pytest.mark.parametrize(
    ("text", "fields", "kind", "hours"),
    [
        ("You've hit your session limit · resets 9:30am (America/Lima)", {}, "five_hour", 2.5),
        ("You've hit your limit · resets 1am (Asia/Tokyo)", {}, "unknown", 4),
        ("You've hit your weekly limit · resets Mar 5, 12pm (UTC)", {}, "seven_day", 72),
        ("You've hit your Opus limit · resets 3pm (Mars/Olympus)", {}, "seven_day_opus", None),
        ("You've hit your monthly spend limit · raise it in the settings", {}, "monthly_spend", None),
        ("You've hit your monthly spend limit", until(NOON + timedelta(hours=1)), "five_hour", 1),
        ("Any new wording", until(NOON + timedelta(days=2), "seven_day"), "seven_day", 48),
        ("You've hit your limit", {"quotaLimits": {"rateLimitType": [], "resetsAt": "soon"}}, "unknown", None),
    ],
)
def test_each_way_of_recording_one_is_read(home, text, fields, kind, hours):
    (hit,) = read_session(working(NOON).refused(text, **fields).write(home)).turns[0].all(LimitHit)
    assert (hit.kind, hit.resets_at) == (kind, hours and NOON + timedelta(hours=hours))


def test_a_busy_server_and_talk_of_limits_are_none(home):
    made = working(NOON).refused("API Error: Rate limit reached").reply("You've hit your limit of retries.")
    assert read_session(made.write(home)).turns[0].all(LimitHit) == []


def test_the_window_takes_in_every_session_and_project_and_nothing_outside_it(limits, prism):
    reset = until(NOON + timedelta(hours=1))
    early = working(NOON - timedelta(hours=4, minutes=30))
    outside = early.usd
    other = working(NOON - timedelta(hours=2), cwd="/work/mail")
    stopped = working(NOON).refused(**reset)
    inside = early.wait(hours=1).user("Go on").replies(2).usd - outside + other.usd + stopped.usd
    store(early, other, stopped.wait(hours=2).user("Go on").replies(2))
    (limit,) = limits()
    assert (limit["session_id"], limit["sessions"], limit["usd_before"]) == (stopped.id, 3, pytest.approx(inside))
    assert sum(limit["causes"].values()) == pytest.approx(inside)
    assert (limits("--project", "/work/shop"), limits("--project", "/work/mail")) == ([limit], [])
    said = prism("spend", env={"TZ": "Europe/Paris"}).stdout
    assert "13:00, the five-hour limit, until 14:00. In its window, from 09:00, 3 sessions of 2 projects spent" in said


def test_retries_forks_and_sessions_side_by_side_meet_one_limit(limits):
    first = working(NOON).refused().wait(minutes=40).user("continue").refused()
    beside = working(NOON + timedelta(seconds=20)).refused(**until(NOON + timedelta(hours=3)))
    fork = first.fork().wait(hours=4).user("Go on").replies(2).wait(hours=1).refused()
    store(first, beside, fork)
    assert [(each["session_id"], bool(each["resets_at"])) for each in limits()] == [(fork.id, False), (first.id, True)]


def test_limits_of_two_kinds_stay_apart_and_one_that_is_met_again_counts_once(limits):
    made, reset = working(NOON), NOON + timedelta(days=2)
    for kind, until_then in [
        ("seven_day_opus", reset),
        ("five_hour", NOON + timedelta(hours=4)),
        ("seven_day_opus", reset),
        ("seven_day", reset),
    ]:
        made.refused(**until(until_then, kind)).wait(hours=1).user("Go on").reply()
    store(made)
    assert [each["kind"] for each in limits()] == ["seven_day", "five_hour", "seven_day_opus"]


def test_a_session_that_starts_at_once_is_told_too_and_no_later_one(database, paths, home):
    daemon.start(paths)
    made = working(ago(minutes=5)).refused().wait(minutes=1).user("continue").refused()
    Chat(home, made.id, install(made)).event("SessionEnd", reason="clear")
    assert "You hit the five-hour limit" in Chat(home, "next").event("SessionStart", source="clear")["systemMessage"]
    assert eventually(lambda: (found := known.read(paths)) and found.limit)
    assert Chat(home, "later").event("SessionStart", source="startup") is None


def test_a_weekly_limit_looks_back_a_week_and_a_monthly_one_gives_the_month_too(limits):
    days_before, weekly = working(NOON + timedelta(days=1)), working(NOON + timedelta(days=4))
    monthly = working(NOON + timedelta(days=20)).refused("You've hit your monthly spend limit")
    store(days_before, weekly.refused("You've hit your weekly limit"), monthly)
    assert [(each["usd_before"], each["month_usd"]) for each in limits()] == [
        (pytest.approx(monthly.usd), pytest.approx(3 * monthly.usd)),
        (pytest.approx(2 * weekly.usd), None),
    ]


@pytest.mark.parametrize(("days", "lines"), [(0, 1), (30, 0)])
def test_the_next_session_says_once_where_to_look(database, paths, home, days, lines):
    store(working(ago(days=days, hours=1)).refused())
    daemon.start(paths)
    said = [Chat(home, name).event("SessionStart", source="startup") for name in "abc"]
    assert json.dumps(said[0]).count("You hit the five-hour limit") == json.dumps(said).count("/prism:spend") == lines
    assert all(list(each) == ["systemMessage"] for each in said if each)


def test_the_command_knows_of_a_limit_in_the_session_that_is_still_open(database, paths, home):
    daemon.start(paths)
    made = working(ago(minutes=5)).refused()
    chat = Chat(home, made.id, install(made))
    assert eventually(lambda: "A usage limit was hit once" in chat.command("/prism:spend"))  # it waits only so long
