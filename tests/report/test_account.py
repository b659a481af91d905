"""The summary and the account of spend, against what the commands print."""

import json
import re
from datetime import UTC, date, datetime, time, timedelta

import pytest

from prism.actions.options import Spending
from prism.actions.spend import look_up
from prism.config import load_settings
from prism.views.spend import CAUSE_NAMES
from prism.views.summary import Line, Part, story
from support.billing import Billed, ago, long_session, paused_session
from support.browser import PHONE, axe
from support.database import own_rows, store
from support.failing import without_python

ROWS = """(selector) => [...document.querySelectorAll(selector)].map((each) =>
    [each.id, each.querySelector("span").firstChild.textContent, each.querySelector("b").textContent])"""
A_CENT = 0.00501
FIRST = (date.today() - timedelta(days=60)).replace(day=1)


def usd(text):
    return 0 if text.endswith("under $0.01") else float(re.search(r"\$([\d,]+\.\d\d)", text)[1].replace(",", ""))


def across(moment, **options):
    """It works both before that moment and after it."""
    made = Billed(start=moment - timedelta(hours=1), **options).user("Move the pricing").reads("cart.py", 9_000)
    made.runs("pytest", 4_000).reply().wait(hours=2).user("Now the tax").reads("tax.py", 6_000)
    return made.reads("cart.py", 2_000).replies(3)


@pytest.fixture
def history(database):
    month = datetime.combine(FIRST, time()).astimezone(UTC)
    shop = [across(month), across(ago(days=30)), across(ago(days=7), session_id="untraced"), across(ago(days=2))]
    fork = shop[0].fork().user("Once more").reads("fork.py", 3_000).reply()
    store(*shop, fork, across(ago(days=7), cwd="/work/mail"), across(month, cwd="/work/mail").refused())
    store(across(ago(days=1), cwd="/work/mail").refused("You've hit your weekly limit"))
    own_rows("DELETE FROM prism.accounts WHERE session_id = 'untraced'")


def go(page, address):
    page.evaluate("(address) => location.hash = address", address)
    page.settle()


def test_every_cause_item_session_and_limit_is_what_prism_spend_gives(history, paths, visit):
    page, last = visit(), (FIRST + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    for address, options in (
        ("period=all", {"since": "2000-01-01"}),
        ("period=7", {"days": 7}),
        ("period=30&project=/work/shop", {"days": 30, "project": "/work/shop"}),
        (f"period={FIRST:%Y-%m}", {"since": str(FIRST), "until": str(last)}),
    ):
        spent = look_up(paths, load_settings(), Spending(all=True, **options)).json()
        go(page, address)
        assert usd(page.inner_text("#spend > p")) == pytest.approx(spent["total_usd"], abs=A_CENT)
        assert f"that {spent['sessions']} sessions" in page.inner_text("#spend > p")
        causes = {id.removeprefix("cause-"): usd(cost) for id, _, cost in page.evaluate(ROWS, "[id^=cause-]")}
        assert causes == pytest.approx({name: cost for name, cost in spent["causes"].items() if cost}, abs=A_CENT)
        windows = [usd(text) for text in page.locator("#limits h4 + p").all_inner_texts()]
        assert windows == pytest.approx([each["usd_before"] for each in spent["limits"]], abs=A_CENT)
        assert page.locator("#spend .limit").count() == len(windows)

        go(page, f"{address}&cause=files")
        files, shown = (
            [each for each in spent["items"] if each["cause"] == "files"],
            page.evaluate(ROWS, "[id^=items-]"),
        )
        assert [usd(cost) for *_, cost in shown] == pytest.approx([each["usd"] for each in files], abs=A_CENT)
        assert sorted(name for _, name, _ in shown) == sorted(each["name"] for each in files)
        go(page, f"{address}&cause=files&item={files[0]['project']}/{files[0]['name']}")
        sessions = [usd(cost) for *_, cost in page.evaluate(ROWS, "[id^=spenders-]")]
        assert len(sessions) == files[0]["sessions"]
        assert sum(sessions) == pytest.approx(files[0]["usd"], abs=A_CENT * len(sessions))


def test_a_period_that_cuts_a_session_has_one_total_in_every_command(history, prism):
    report, score, spent = (
        json.loads(prism(name, "--days", 7, "--json").stdout) for name in ("report", "score", "spend")
    )
    assert [report["spend"]["total_usd"], score["spend"]["total_usd"]] == pytest.approx([spent["total_usd"]] * 2)
    assert spent["total_usd"] < sum(each["cost_usd"] for each in score["sessions"])


def test_a_month_costs_the_same_in_the_chart_as_when_it_is_chosen(history, visit):
    page = visit(across(ago(days=600)))
    go(page, "period=all")
    (column,) = [text for text in page.locator("#spend g > title").all_text_contents() if f"{FIRST:%b %Y}:" in text]
    page.select_option("[name=period]", f"{FIRST:%Y-%m}")
    assert usd(page.inner_text("#spend > p")) == usd(column) > 0


def test_a_file_for_one_project_tells_of_its_limits_and_names_no_other(history, visit):
    page = visit(project="/work/mail")
    assert "hit twice" in page.inner_text("#limits")
    assert "shop" not in page.content() + page.text_content("#spend")


def test_the_keyboard_opens_a_cause_an_item_and_a_session_and_the_address_keeps_them(history, visit):
    page = visit()
    page.press("#top a:has-text('the starting context')", "Enter")
    assert page.get_attribute("#cause-start:focus", "aria-expanded") == "true"
    page.press("#cause-commands", "Enter")
    for _ in range(2):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    page.wait_for_selector("#filled:focus")
    assert "pytest" in page.inner_text("#filled")
    page.go_back()
    page.reload()
    page.wait_for_selector("#spenders-0:focus")
    assert page.locator("[aria-expanded=true]").evaluate_all("all => all.map(e => e.id)") == [
        "cause-commands",
        "items-0",
    ]
    page.evaluate(axe())
    assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == []


def test_a_session_shows_what_filled_its_context_and_in_which_turn(database, paths, visit):
    page = visit(across(ago(days=7), session_id="whole"), days=7)
    go(page, "session=whole")
    spent = look_up(paths, load_settings(), Spending(session="whole")).json()
    rows = dict(text.replace("\n", "").split("\t", 1) for text in page.locator("#filled tbody tr").all_inner_texts())
    for cause in (each for each, cost in spent["causes"].items() if cost):
        assert usd(rows[CAUSE_NAMES[cause].capitalize()]) == pytest.approx(spent["causes"][cause], abs=A_CENT)
    assert (rows["cart.py twice"][:4], rows["Files that were read"][:4]) == ("11K\t", "17K\t")
    assert "the largest part (6K) from tax.py" in page.inner_text("#turn-2")
    assert page.locator(".lanes.tall [data-turn] rect.files").count() == 2


def test_the_top_is_the_summary_of_prism_score_and_every_large_cause_has_a_remedy_or_none(database, visit, prism):
    sessions = [long_session(steps, window=400_000, start=ago(days=2)) for steps in (340, 560, 800)]
    page = visit(*sessions, paused_session(), *(without_python() for _ in range(3)))
    printed, told = (
        " ".join(prism("score").stdout.replace("`", "").split()),
        story(page.written.report.summary, "prism "),
    )
    lines = [" ".join(text.split()) for text in page.locator("#top :is(h2, li)").all_inner_texts()]
    assert len(lines) == 2 + len(told.parts) + len(told.changes) > 5
    assert [line for line in lines if line not in printed] == []

    for row in page.locator("#account > ul > li").all_inner_texts():
        assert int(re.search(r"(\d+)%", row)[1]) < 10 or re.search("Less with|No remedy|To trim it", row)
    page.click("#cause-agent ~ .remedy a")
    assert "ompact at" in page.inner_text(".fix:focus h3")
    assert "150,000" not in page.inner_text("main")


def test_the_longest_summary_fits_a_phones_first_screen(database, visit, monkeypatch):
    page = visit(*(without_python() for _ in range(3)), size=PHONE)
    told, (fix,) = story(page.written.report.summary, "prism "), page.written.report.fixes
    title = "Fix: a background session edits files outside the worktree that it was given"
    longest = told._replace(
        spent="$12,345.67 at list prices, 1,234 sessions of a-project-with-a-long-name, 2025-06-08 to 2026-08-22",
        parts=[
            Part("cache_lost", "lost caches", 1234.5, 0.17, "partly: /compact before a long break"),
            *[Part("agent", "prompts, plans and skills", 1234.5, 0.17, "partly: /compact between tasks")] * 5,
        ],
        limits="A usage limit was hit 27 times: prism spend shows what came before.",
        changes=[Line(fix, title, "would save $1,142 to $2,266 in 200 sessions", "prism fixes apply 27e57b")] * 3,
        applied=[Line(fix, title, "it did not help: in 20 of 139 sessions before, 12 of 80 since")] * 2,
        more_applied=3,
    )
    monkeypatch.setattr("prism.views.report.page.story", lambda *_: longest)
    page = visit(size=PHONE)
    box = page.locator("#top").bounding_box()
    assert page.locator("#top li").count() == 11
    assert box["y"] + box["height"] <= PHONE["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
