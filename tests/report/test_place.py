"""The reader's place and focus, through all that draws the page again."""

import pytest

from support import demo
from support.billing import ago
from support.browser import DESKTOP, PHONE, SETTLED, opened_in
from support.database import session_of, store

PLACE = "() => [Math.round(scrollY), document.activeElement.id || document.activeElement.textContent]"
# The element's top is on the screen, and not under the filter.
IN_VIEW = """(selector) => {
    const element = document.querySelector(selector), box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 10));
}"""


def place(page):
    page.evaluate(SETTLED)
    return page.evaluate(PLACE)


def in_view(page, selector):
    page.evaluate(SETTLED)
    return page.evaluate(IN_VIEW, selector)


def stand_at(page, selector):
    page.evaluate(SETTLED)
    page.evaluate(
        "(s) => { const e = document.querySelector(s); e.scrollIntoView({block: 'center'}); e.focus() }", selector
    )
    return place(page)


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_reload_back_forward_and_all_sessions_return_to_the_place(database, visit, name):
    long = session_of("Keep totals in cents.\n" * 40, start=ago(days=15)).user("Now the tax").edit().reply()
    page = visit(*demo.history(12, days=10), long)
    with opened_in(name, page) as opened:
        wander(opened)


def wander(page):
    in_list = stand_at(page, "#rows-12")
    page.reload()
    assert place(page) == in_list
    assert in_list[0] > 1000

    page.click("#rows-12")
    stand_at(page, ".unfold")
    page.click(".unfold")
    in_session = stand_at(page, "[data-metric]:nth-child(6) a")
    page.go_back()
    assert place(page) == in_list
    page.go_forward()
    assert place(page) == in_session
    page.reload()
    assert place(page) == in_session
    assert page.evaluate("() => document.querySelector('.unfold').textContent") == "Show less"

    page.click(".back")
    assert place(page) == in_list


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_searching_filtering_and_showing_more_leave_the_list_and_the_focus_in_view(database, visit, size):
    page = visit(*demo.history(44, days=40), size=size)
    stand_at(page, "#more-rows")
    page.keyboard.press("Enter")
    assert (place(page)[1], in_view(page, ":focus")) == ("rows-20", True)

    for name, value in (("period", "90"), ("project", "/home/dev/storefront"), ("pattern", "no_verification")):
        stand_at(page, "#rows-8")
        page.evaluate("(name) => document.querySelector(`[name=${name}]`).focus({preventScroll: true})", name)
        page.select_option(f"[name={name}]", value)
        assert (in_view(page, "#rows-0"), place(page)[1]) == (True, f"choose-{name}")

    page.select_option("[name=period]", "30")
    page.click("[name=q]")
    page.keyboard.type("coupon")
    assert (in_view(page, "#choose-q:focus"), in_view(page, "#sessions h2")) == (True, True)
    for link, control in (("Look in all history", "period"), ("Clear the filter", "project")):
        page.press(f"text={link}", "Enter")
        assert in_view(page, f"#choose-{control}:focus")

    page.select_option("[name=period]", "all")
    before = stand_at(page, "#sort")
    page.select_option("#sort", "costliest")
    assert place(page) == before


def test_a_filter_keeps_the_section_that_is_being_read_and_opening_a_cause_its_row(database, visit):
    page = visit(*demo.history(24, days=25))
    page.click("nav >> text=Scores")
    top = page.locator("#scores").bounding_box()["y"]
    page.focus("[name=project]")
    page.select_option("[name=project]", "/home/dev/storefront")
    assert page.locator("#scores").bounding_box()["y"] == pytest.approx(top, abs=1)

    page.click("#account > ul > li:first-child > a")
    stand_at(page, last := "#account > ul > li:last-child > a")
    top = page.locator(last).bounding_box()["y"]
    page.keyboard.press("Enter")
    assert page.locator(f"{last}:focus[aria-expanded=true]").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_showing_all_fixes_moves_the_focus_to_the_first_new_one(database, visit):
    rules = ("Never use floats for money.", "Always write dates in UTC.", "Never push to main.", "Use pnpm, not npm.")
    store(*(session_of(cwd=f"/work/{at}").user(rule).reply() for at, rule in enumerate(rules) for _ in range(3)))
    page = visit()
    stand_at(page, "#more-fixes")
    page.keyboard.press("Enter")
    assert (place(page)[1], in_view(page, ":focus")) == (f"fix-{page.written.report.fixes[3].id}", True)
    page.press("text=Show fewer", "Enter")
    assert (place(page)[1], in_view(page, ":focus")) == ("Fixes", True)
