"""Real roles on real servers over loopback."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from statistics import fmean

import psycopg
import pytest

from prism.config import Settings, load_settings
from prism.errors import DatabaseError
from prism.ingest import sharing
from prism.ingest.rounds import do_rounds
from prism.scoring.rubric import dimension_scores
from prism.store import outbox, team
from prism.store.connection import connect_to, parse_url
from prism.store.migrate import TEAM
from prism.store.team import Member
from support.database import PASSWORD, Server, everything, own_rows, programs, rows, session_of, store
from support.failing import without_python
from support.isolation import unavailable

INSERT = """INSERT INTO prism_team.prism_scores
    (org_id, developer_id, session_id, ended_at, turns, composite, review, method, scorer_version, anti_patterns)
    VALUES (%s, %s, gen_random_uuid(), %s, 1, %s, %s, 'heuristic', 1, %s)"""


@pytest.fixture(scope="module", params=["15", "18"])
def team_server(request):
    if programs(request.param) is None:
        unavailable(f"needs Postgres {request.param}")
    with Server(request.param) as running:
        yield running


@pytest.fixture
def admin(team_server):
    return team_server.new_database()


@pytest.fixture
def urls(admin):
    """Three developers of one org, and one of another."""
    found = {}
    with team.as_administrator(admin) as database:
        for org, name in [("acme", "dev1"), ("acme", "dev2"), ("acme", "dev3"), ("other", "dev4")]:
            found[name] = admin.replace(f"admin:{PASSWORD}", ":".join(team.add_member(database, Member(org, name))))
    return found


def add(urls, name, composite, weeks_ago=0, anti_patterns=()):
    when = datetime.now(UTC) - timedelta(weeks=weeks_ago)
    org = "other" if name == "dev4" else "acme"
    rows(urls[name], INSERT, org, name, when, composite, composite, json.dumps(anti_patterns))


def figures(url, days=None):
    return sharing.team_figures(Settings(team_url=url), days)


def test_the_commands_from_an_empty_database_to_the_teams_score(database, admin, urls, prism, monkeypatch):
    store(session_of())
    assert "acme: dev1" in prism("team", "init", "--url", admin).stdout
    odd_name = "o'dev\"; DROP %s"
    url = json.loads(prism("team", "add", odd_name, "--org", "acme", "--url", admin, "--json").stdout)["url"]
    monkeypatch.setenv("PRISM_TEAM_URL", url)
    assert "`prism team push --history` sends the 1 session from before" in prism("team").stdout
    assert prism("team", "push", "--history").stdout == "Sent 1 score to acme.\n"
    assert prism("team").stdout.startswith(f"You are {odd_name} in acme: 1 score sent, 0 waiting.")
    assert "once three developers" in prism("score", "--team").stdout
    add(urls, "dev1", 2, anti_patterns=["bundling"])
    add(urls, "dev2", 4)
    shown = prism("score", "--team").stdout
    assert "From 3 sessions by at least 3 developers" in shown
    assert ("bundling, in 1 of 3" in shown, "dev1" in shown) == (True, False)
    assert prism("team", "remove", odd_name, "--org", "acme", "--url", admin, "--scores").returncode == 0
    assert len(rows(admin, "TABLE prism_team.prism_scores")) == 2
    with pytest.raises(DatabaseError, match="cannot be reached"):
        figures(url)


def test_no_failure_goes_to_the_team(database, admin, urls, prism, monkeypatch):
    monkeypatch.setenv("PRISM_TEAM_URL", urls["dev1"])
    store(*(without_python() for _ in range(3)))
    prism("team", "push", "--history")
    shared = everything(lambda query: rows(admin, query))
    assert (len(shared["prism_team.prism_scores"]), len(own_rows("TABLE prism.failures"))) == (3, 3)
    assert [words for words in ("command not found", "python3", "no_program") if words in str(shared)] == []


def test_a_developer_reads_and_writes_only_their_own_rows(admin, urls):
    for name in urls:
        add(urls, name, 5)
    me = urls["dev1"]
    for table in ("prism_scores", "members"):
        assert rows(me, f"SELECT developer_id FROM prism_team.{table}") == [{"developer_id": "dev1"}]
    assert rows(me, "UPDATE prism_team.prism_scores SET composite = 0") == 1
    for refused in [
        (INSERT, "acme", "dev2", "now", 1, 1, "[]"),
        (INSERT, "other", "dev1", "now", 1, 1, "[]"),
        ("UPDATE prism_team.prism_scores SET developer_id = 'dev2'",),
        ("UPDATE prism_team.members SET developer_id = 'dev2'",),
        ("TRUNCATE prism_team.prism_scores",),
        ("TABLE prism_team.weekly",),
        ("TABLE prism_team.weekly_sums",),
        ("TABLE prism_team.weekly_changes",),
        ("TABLE prism_team.activity",),
        ("SELECT prism_team.tally('{}', 1)",),
        ("SELECT prism_team.add_member('acme', 'dev2', 'x')",),
    ]:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            rows(me, *refused)
    for composite, anti_patterns in [(float("nan"), []), (11, []), (5, ["<b>free text</b>"])]:
        with pytest.raises(psycopg.errors.CheckViolation):
            add(urls, "dev1", composite, anti_patterns=anti_patterns)
    assert rows(me, "DELETE FROM prism_team.prism_scores") == 1
    assert [row["composite"] for row in rows(admin, "TABLE prism_team.prism_scores")] == [5, 5, 5]


def test_the_wrong_role_is_told_which_is_needed(team_server, admin, urls):
    with pytest.raises(DatabaseError, match="role that ran `prism team init`"), team.as_administrator(urls["dev1"]):
        pass
    with pytest.raises(DatabaseError, match="not a developer's"):
        figures(admin)
    with pytest.raises(DatabaseError, match="must run `prism team init`"):
        figures(team_server.new_database())


def test_no_figure_rests_on_fewer_than_three_developers(urls):
    add(urls, "dev1", 2, weeks_ago=6)
    add(urls, "dev2", 4, weeks_ago=5)
    add(urls, "dev4", 10, weeks_ago=5)
    assert (figures(urls["dev1"]).team.sessions, figures(urls["dev1"]).own.composite) == (0, 2)
    add(urls, "dev3", 9, weeks_ago=4)
    add(urls, "dev3", 1, weeks_ago=1)
    answers = {
        (found.team.sessions, found.team.composite)
        for found in (figures(urls["dev1"], days) for days in range(1, 60, 3))
    }
    assert answers == {(0, None), (3, 5)}, "no two windows differ by one person's sessions"
    assert figures(urls["dev4"]).periods == ()


def test_the_running_sums_stay_true_under_concurrent_change(admin, urls):
    def churn(name):
        chance = random.Random(name)
        with psycopg.connect(urls[name], autocommit=True) as connection:
            for number in range(40):
                when, score = datetime.now(UTC) - timedelta(weeks=number % 4), chance.randrange(101) / 10
                connection.execute(INSERT, ("acme", name, when, score, chance.choice([score, None]), '["bundling"]'))
            connection.execute(
                "UPDATE prism_team.prism_scores SET composite = 10, anti_patterns = '[]' WHERE review > 7"
            )
            connection.execute("DELETE FROM prism_team.prism_scores WHERE composite < 2")

    with ThreadPoolExecutor() as pool:
        list(pool.map(churn, ["dev1", "dev2", "dev3"]))
    found, truth = figures(urls["dev1"]), rows(admin, "TABLE prism_team.prism_scores")
    assert found.team.sessions == len(truth)
    assert found.team.composite == pytest.approx(fmean(row["composite"] for row in truth), abs=0.006)
    assert found.team.metrics["review"] == pytest.approx(
        fmean(row["review"] for row in truth if row["review"]), abs=0.006
    )
    assert found.team.anti_patterns == {"bundling": sum(bool(row["anti_patterns"]) for row in truth)}
    assert [period.developers for period in found.periods] == [3] * 4


def test_no_text_or_path_leaves_unless_the_developer_opts_in(database, admin, urls, monkeypatch):
    monkeypatch.setenv("PRISM_TEAM_URL", urls["dev1"])
    monkeypatch.setenv("PRISM_DEVELOPER_ID", "dev2")
    store(session_of("make the zebra better", cwd="/work/clients/giraffe").edit().bash("git commit -am Work"))
    assert sharing.send(database, load_settings()) == 1
    (sent,), (own,) = rows(admin, "TABLE prism_team.prism_scores"), own_rows("TABLE prism.prism_scores")
    assert (sent["developer_id"], sent["composite"], sent["review"]) == ("dev1", own["composite"], own["review"])
    mine = figures(urls["dev1"]).own
    assert (mine.sessions, mine.dimensions) == (1, pytest.approx(dimension_scores(mine.metrics), abs=0.011))
    assert list(mine.anti_patterns) == sorted(own["anti_patterns"])
    dump = str(everything(lambda query: rows(admin, query)))
    assert not any(word in dump for word in ("zebra", "giraffe", "cart.py", own["coaching_notes"][:20]))
    outbox.add_history(database)
    sharing.send(database, Settings(team_share_text=True))
    (sent,) = rows(admin, "TABLE prism_team.prism_scores")
    assert (sent["project"], sent["coaching_notes"]) == ("giraffe", own["coaching_notes"])


def test_history_stays_home_until_asked_and_an_excluded_project_always(database, admin, urls, paths, monkeypatch):
    store(session_of(), session_of(cwd="/work/private"))
    monkeypatch.setenv("PRISM_TEAM_URL", urls["dev1"])
    monkeypatch.setenv("PRISM_EXCLUDE_PROJECTS", "private")
    assert do_rounds(paths)
    assert rows(admin, "TABLE prism_team.prism_scores") == []
    outbox.add_history(database)
    assert do_rounds(paths)
    assert len(rows(admin, "TABLE prism_team.prism_scores")) == 1


def test_scores_and_deletions_made_offline_arrive_later(database, team_server, admin, urls, paths, prism, monkeypatch):
    monkeypatch.setenv("PRISM_TEAM_URL", urls["dev1"])
    store(forgotten := session_of())
    assert do_rounds(paths)
    team_server.stop()
    try:
        store(offline := session_of())
        assert "is told once it is reached" in prism("forget", forgotten.id).stdout
        assert not do_rounds(paths)
    finally:
        team_server.start()
    assert do_rounds(paths)
    assert rows(admin, "SELECT session_id FROM prism_team.prism_scores") == [{"session_id": offline.id}]
    assert outbox.size(database) == 0


def test_an_open_transaction_holds_up_no_colleague_and_is_counted_once_committed(database, admin, urls, monkeypatch):
    monkeypatch.setenv("PRISM_TEAM_URL", urls["dev2"])
    store(session_of())
    with team.as_member(urls["dev1"]) as (slow, member), slow.transaction():
        team.take_turn(slow, member)
        slow.connection.execute(INSERT, ("acme", "dev1", "now", 1, 1, "[]"))
        assert sharing.send(database, load_settings()) == 1
        add(urls, "dev2", 3)
        add(urls, "dev3", 5)
    assert figures(urls["dev1"]).team.sessions == 4
    add(urls, "dev3", 5)
    assert (figures(urls["dev1"]).team.sessions, rows(admin, "TABLE prism_team.weekly_changes")) == (5, [])


def test_a_team_still_on_the_first_schema_takes_scores_and_keeps_its_sums_on_upgrade(admin):
    rows(admin, TEAM.steps[1] + b"INSERT INTO prism_team.migrations VALUES (1)")
    with connect_to(admin, "The team's database", "team_url") as database:
        logins = {name: team.add_member(database, Member("acme", name)) for name in ("dev1", "dev2", "dev3")}
    urls = {name: admin.replace(f"admin:{PASSWORD}", ":".join(login)) for name, login in logins.items()}
    for name in urls:
        add(urls, name, 5)
    before = figures(urls["dev1"])
    with team.as_administrator(admin):
        assert (before.team.sessions, figures(urls["dev1"])) == (3, before)


def test_a_server_that_takes_no_hash_gets_the_password(admin, urls):
    rows(admin, "ALTER FUNCTION prism_team.add_member RENAME TO add_plainly")
    rows(
        admin,
        """CREATE FUNCTION prism_team.add_member(org text, who text, secret text) RETURNS name LANGUAGE plpgsql AS $$
        BEGIN
            IF secret ^@ 'SCRAM' THEN RAISE 'Neon only supports being given plaintext passwords'; END IF;
            RETURN prism_team.add_plainly(org, who, secret);
        END $$""",
    )
    with team.as_administrator(admin) as database:
        login = ":".join(team.add_member(database, Member("acme", "dev5")))
    assert figures(admin.replace(f"admin:{PASSWORD}", login)).member.developer_id == "dev5"


def test_a_developers_url_trusts_what_the_administrators_does_and_has_none_of_their_keys(admin, prism):
    given = f"{admin}?sslmode=disable&sslrootcert=/certs/our%20ca.pem&sslcert=/certs/admin.pem&sslkey=/certs/admin.key"
    url = json.loads(prism("team", "add", "dev1", "--org", "acme", "--url", given, "--json").stdout)["url"]
    tls = {name: value for name, value in parse_url(url, "team_url").items() if name.startswith("ssl")}
    assert tls == {"sslmode": "disable", "sslrootcert": "/certs/our ca.pem"}
