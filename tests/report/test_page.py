"""The page in a real browser."""

import pytest

from prism.config import load_settings
from prism.views.report import write_report
from support import demo
from support.browser import chromium
from support.database import store
from support.transcripts import Transcript

MARKUP = "</p><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"
KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, database, paths):
    """Stores the transcripts, writes the report and opens it. The page's `asked` lists its requests."""
    context = browser.new_context(offline=True)

    def open_report(*transcripts):
        if transcripts:
            store(*transcripts)
        page = context.new_page()
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        page.goto(write_report(paths, load_settings()).file.as_uri())
        return page

    yield open_report
    context.close()


def awkward():
    for number in range(3):
        made = Transcript(f'"><b>{number}', cwd=f"/work/<i onclick=x>{'long' * 40}")
        made.user(f"make it better {MARKUP}").edit().reply().user(f"Never use <blink> tags. My token is {KEY}")
        yield made.bash("env", f"TOKEN={KEY}").user("\u202e\x1b[31m" + "w" * 900).edit().reply()


def test_the_sections_come_in_order_and_links_open_the_turn_they_cite(visit):
    page = visit(*demo.history(24, days=29))
    assert page.locator("section").evaluate_all("all => all.map(each => each.id)") == [
        *("changes", "repeats", "dimensions", "trends", "projects", "anti-patterns", "prompts", "tips", "sessions")
    ]
    assert page.locator("#changes li:has(blockquote)").count() == 3
    assert (page.locator(".radar circle").count(), page.locator(".session").count()) == (5, 24)
    assert page.locator("a").evaluate_all("all => all.filter(a => !document.querySelector(a.hash)).length") == 0

    quote = page.locator("#prompts blockquote").first.inner_text()
    page.locator("#prompts a").first.click()
    page.locator(":target").wait_for(state="visible")
    assert page.locator(":target p").first.inner_text() == quote


def test_it_loads_nothing_and_the_users_text_stays_text(visit):
    page = visit(*awkward())
    page.evaluate(OPEN_ALL)
    text = page.inner_text("body")
    assert page.asked == [page.url]
    assert page.locator("script, img, link, iframe, blink, [onclick], [onerror]").count() == 0
    assert (MARKUP in text, "Never use <blink> tags." in page.inner_text("#repeats")) == (True, True)
    assert "[redacted GitHub token]" in text
    assert not any(unwanted in page.content() for unwanted in (KEY[:12], "\u202e", "\x1b"))

    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None


def test_it_fits_a_phone_and_follows_the_colour_scheme(visit):
    page = visit(*demo.history(24), *awkward())
    page.evaluate(OPEN_ALL)
    for width in (320, 390, 800, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.locator(".card").evaluate_all("all => all.filter(e => e.scrollWidth > e.clientWidth).length") == 0

    def brightness(scheme, part):
        page.emulate_media(color_scheme=scheme)
        return int(page.evaluate(f"getComputedStyle(document.body).{part}.match(/\\d+/)[0]"))

    assert brightness("light", "backgroundColor") > 200 > 50 > brightness("light", "color")
    assert brightness("dark", "color") > 200 > 50 > brightness("dark", "backgroundColor")


def test_a_few_sessions_give_figures_but_no_trend(visit):
    assert "No session has been scored yet" in visit().inner_text("body")
    first, *others = demo.history(3, days=5)
    for added, basis in (([first], "1 session"), (others, "3 sessions")):
        page = visit(*added)
        assert f"A first impression only, from {basis}." in page.inner_text("#changes")
        assert "Too few sessions to compare" in page.inner_text("#trends")
        assert (page.locator(".trend").count(), page.locator(".radar").count()) == (0, 1)
