"""`prism spend`, over stored sessions."""

import json
from datetime import UTC, datetime

import pytest

from prism.actions.options import Spending
from prism.actions.spend import look_up
from prism.config import load_settings
from prism.errors import InputError
from prism.ingest.rounds import do_rounds
from prism.setup.settings import save_settings
from prism.views.document import as_text
from support.billing import Billed, ago, paused_session
from support.database import everything, own_rows, store

pytestmark = pytest.mark.usefixtures("database")

MARCH = datetime(2026, 3, 1, 22, tzinfo=UTC)
TOKEN = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d"


@pytest.fixture
def spent(paths):
    def look(**options):
        found = look_up(paths, load_settings(), Spending(**options)).json()
        assert sum(found["causes"].values()) == pytest.approx(found["total_usd"])
        assert sum(each["usd"] for each in found["items"]) == pytest.approx(found["total_usd"])
        return found

    return look


@pytest.fixture
def said(paths):
    return lambda **options: as_text(look_up(paths, load_settings(), Spending(**options)).view("prism fixes"))


def reading(path="lib/markdown.ts", **options):
    return Billed(**options).user("Fix the tables").reads(path, 8_000).reads(path, 8_000).replies(3)


def test_items_are_named_in_plain_words_and_outlive_the_transcripts(spent, said, paths, prism):
    store(*(made := [reading(), reading(), paused_session()]))
    for file in paths.transcripts.glob("*/*.jsonl"):
        file.unlink()
    do_rounds(paths)
    assert spent()["total_usd"] == pytest.approx(sum(each.usd for each in made))
    assert spent()["total_usd"] == pytest.approx(json.loads(prism("score", "--json").stdout)["spend"]["total_usd"])
    assert "`lib/markdown.ts`, read 4 times in 2 sessions" in said()
    assert "caches lost after a pause, 6 times in 1 session" in said()
    costs = [each["usd"] for each in json.loads(prism("spend", "--json").stdout)["items"]]
    assert costs == sorted(costs, reverse=True)


def test_a_project_and_a_session_can_be_chosen_and_namesakes_stay_apart(spent, said):
    store(shop := reading(), mail := reading(cwd="/work/mail"))
    assert spent(project="/work/mail")["total_usd"] == pytest.approx(mail.usd)
    assert [each["session_id"] for each in spent(session=shop.id[:8])["by_session"]] == [shop.id]
    assert "`lib/markdown.ts` in mail, read twice in 1 session" in said()
    store(reading(cwd="/backup/mail"))
    assert "`lib/markdown.ts` in /work/mail, read twice" in said()


def test_a_period_cuts_a_session_at_the_users_own_midnight(prism):
    made = reading(start=MARCH)
    evening = made.usd
    store(made.wait(hours=3).user("And the lists").replies(2))

    def total(zone, *period):
        return json.loads(prism("spend", "--json", *period, env={"TZ": zone}).stdout)["total_usd"]

    assert total("UTC", "--since", "2026-03-01", "--until", "2026-03-01") == pytest.approx(evening)
    assert total("UTC", "--since", "2026-03-02") == pytest.approx(made.usd - evening)
    assert total("Asia/Kathmandu", "--since", "2026-03-02") == pytest.approx(made.usd)
    assert total("America/Lima", "--since", "2026-03-02") == 0


@pytest.mark.parametrize("is_traced", [True, False])
def test_the_parts_of_a_period_add_up_to_the_whole(spent, is_traced):
    store(made := paused_session(start=MARCH), made.fork().user("Try it another way").reply())
    if not is_traced:
        own_rows("DELETE FROM prism.accounts")
    cut = "2026-03-01T22:23:00+00:00"
    parts, whole = (spent(until=cut), spent(since=cut)), spent()
    assert all(each["total_usd"] > 0 for each in parts)
    for cause, usd in whole["causes"].items():
        assert sum(each["causes"][cause] for each in parts) == pytest.approx(usd)
    assert (whole["causes"]["other"] == pytest.approx(whole["total_usd"])) is not is_traced


def test_what_a_fork_copied_counts_once_and_passes_to_it_when_the_first_is_forgotten(spent, prism):
    fork = (first := reading()).fork().user("Try it another way").replies(2)
    store(fork)
    store(first)
    assert spent()["total_usd"] == pytest.approx(fork.usd)
    assert spent(session=fork.id)["total_usd"] == pytest.approx(fork.usd - first.usd)
    assert prism("forget", "--session", first.id).returncode == 0
    assert spent()["total_usd"] == pytest.approx(fork.usd)


def test_what_cannot_be_priced_is_not_known(spent, said):
    silent = reading()
    for record in silent.records:
        record["message"].pop("usage", None)
    store(silent, reading(model="house-model"))
    assert (spent()["total_usd"], spent()["sessions_without_usage"], spent()["unpriced_tokens"] > 0) == (0, 1, True)
    assert said().startswith("Spend: not known")
    assert "$" not in said()
    store(known := reading())
    assert spent()["total_usd"] == pytest.approx(known.usd)
    assert "The cost of 1 session is not known" in said()


def test_sub_agents_that_left_no_record_are_said_to_be_missing(spent, said):
    made = reading().sub_agent("Find the tables").reply()
    store(made.takes("Agent", {"subagent_type": "Explore"}, 5_000).reply())
    assert spent()["unrecorded_agents"] == 1
    assert all(
        each in said() for each in ("the reports of Explore sub-agents", "The requests of 1 sub-agent are in no")
    )


def test_names_are_masked_exported_and_forgotten(prism, said):
    store(made := reading(f"notes/\x1b[2J{TOKEN}.txt").runs(f"{TOKEN} run", 900).reply().refused())
    assert TOKEN not in repr(everything()) + said()
    exported = json.loads(prism("export").stdout)
    assert sum(each["usd"] for each in exported["account"]["items"]) == pytest.approx(made.usd)
    assert [each["kind"] for each in exported["limits"]] == ["five_hour"]
    assert prism("forget", "--all").returncode == 0
    assert [everything()[f"prism.{name}"] for name in ("accounts", "items", "limits")] == [[], [], []]


def test_exclusion_and_retention_cover_it(paths, spent):
    store(reading(start=ago(days=100)).refused())
    save_settings(paths, {"exclude_projects": ["/work/client"], "retention_days": 50})
    store(reading(cwd="/work/client").refused(), kept := reading())
    assert (spent(days=365)["total_usd"], spent(days=365)["limits"]) == (pytest.approx(kept.usd), [])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"since": "last week"}, "such as 2026-03-01"),
        ({"since": "2026-03-02", "until": "2026-03-01"}, "must come after"),
        ({"days": 3, "since": "2026-03-02"}, "either --days"),
        ({"days": 0}, "1 or more"),
        ({"until": "9999-12-31T23:59-12:00"}, "such as 2026-03-01"),
    ],
)
def test_a_period_that_makes_no_sense_is_refused(spent, options, complaint):
    with pytest.raises(InputError, match=complaint):
        spent(**options)


def test_an_empty_period_says_when_the_last_session_was(said):
    assert said().startswith("No session has been read yet.")
    store(reading(start=MARCH.replace(hour=12)))
    assert "The latest session ended on 2026-03-0" in said(days=1)
