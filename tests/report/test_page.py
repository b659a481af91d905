"""The page in real browsers."""

import random
import re
import zlib
from base64 import b64decode
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from prism.actions import report as lookup
from prism.config import load_settings
from prism.fixes.listing import ranked
from prism.ingest import inbox, sharing
from prism.ingest.rounds import do_rounds
from prism.paths import load_paths
from prism.scoring.rubric import MEANINGS
from prism.stats.figures import COMPOSITE
from prism.store import history, team
from prism.store.queue import Backlog
from prism.views import periods
from prism.views.report import labels
from released.test_stored import recorded, released  # noqa: F401
from support import demo, quotations, sessions
from support.browser import SETTLED, axe, opened_in
from support.database import PASSWORD, install, own_rows, session_of, store
from support.failing import without_python
from support.judge_api import JudgeAPI, scores
from support.transcripts import Transcript

MARKUP = "</script></p><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"
KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"


def awkward():
    for number in range(3):
        made = Transcript(f'"><b>&turn={number}', cwd=f"/work/<i onclick=x>{'long' * 40}")
        made.user(f"make it better {MARKUP}").edit().reply().user(f"Never use <blink> tags. My token is {KEY}")
        yield made.bash("env", f"TOKEN={KEY}").user("\u202e\x1b[31m" + "w" * 900).edit().reply()


def long_winded(**options):
    """The words that earn the point come late in a long prompt."""
    made = sessions.work(Transcript(**options).user(sessions.REQUEST))
    notes = "".join(f"Order {number} of the March batch has a discount.\n" for number in range(36))
    return made.user(f"{notes}Review the diff and then run the tests.").bash("git diff").reply()


def days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def test_every_quotation_is_the_scorers_and_is_marked_where_its_link_lands(database, paths, visit, monkeypatch):
    made = (sessions.sound, sessions.retry_storm, sessions.context_bloat, sessions.no_verification, long_winded)
    store(*(make() for make in made), *awkward(), *(without_python() for _ in range(3)))
    note = {
        "metric": "review",
        "turn": 2,
        "quote": "review the DIFF",
        "advice": "Read it.",
        "better_prompt": "Show it.",
    }
    with JudgeAPI(scores(review=1, notes=[note])) as api:
        api.turn_on(monkeypatch)
        inbox.note(paths, install(long_winded(session_id="judged")))
        do_rounds(paths)
    page, stored = visit(), {each.session_id: each for each in history.every_session(database)}
    links, breaches = quotations.follow(page, list(stored.values()))
    assert (breaches, stored["judged"].method) == ([], "llm")
    assert {link["section"] for link in links} == {"fixes", "habits", "session"}
    assert any("judged" in link["hash"] and link["quote"].startswith("Review the diff") for link in links)

    page.evaluate("location.hash = 'session=judged'")
    page.settle()
    assert all(f"Turn 1 shows the {name}." in page.inner_text(f"[data-metric={name}]") for name in MEANINGS)

    changes = page.written.report.changes
    assert [link["quote"] for link in links if link["section"] == "habits"] == [
        example.quote for change in changes for example in change.examples
    ]
    for change in changes:
        for example in change.examples:
            faults = [each.examples[0] for each in stored[example.session_id].reasons[change.metric] if each.advice]
            assert (example.turn, example.quote) in [(each.turn, each.quote) for each in faults]


@pytest.mark.parametrize("release", ["v1"])
def test_what_the_first_release_stored_opens_and_gets_no_advice_without_an_example(released, visit):  # noqa: F811
    page = visit()
    with lookup.connect(released, load_settings()) as database:
        stored = list(history.every_session(database))
    links, breaches = quotations.follow(page, stored)
    assert breaches == []
    assert (
        sum(link["section"] == "session" for link in links) == sum(bool(n.quote) for s in stored for n in s.notes) > 0
    )
    assert page.written.report.changes == ()
    assert page.text_content("#habits") == ""
    assert page.locator(".reasons li").count() >= 10


def test_the_figures_follow_the_filter_and_are_those_that_the_command_gives(database, paths, visit):
    page = visit(*demo.history(32))
    for project, days in ((None, 30), ("/home/dev/storefront", 90), ("/home/dev/billing-api", 30)):
        page.select_option("[name=period]", str(days))
        page.select_option("[name=project]", project or "*")
        page.settle()
        report = lookup.write_report(paths, load_settings(), paths.data / "other.html", days, project).report
        shown = page.evaluate("[...document.querySelectorAll('[data-score]')].map(e => [e.dataset.score, e.innerText])")
        expected = {key: labels.score(mean.value) for key, mean in report.means.items()}
        assert dict(shown) == expected
        assert page.inner_text("#spend > p").startswith(labels.dollars(report.spend.total_usd))
        shift, answer = report.trend.shifts[COMPOSITE], page.inner_text("#trend .answer")
        if shift.change is None:
            assert answer.startswith("Nothing to compare")
        else:
            assert answer.startswith(periods.verdict(report.trend, days).partition(" in the last")[0])
            assert f"against {shift.before.value:.1f} for {shift.before.sessions} in" in answer
        assert page.evaluate(TEXTS, "#habits h3") == [change.title for change in report.changes]
        assert page.locator("#sessions .entry").count() == len(report.sessions)
        assert page.locator("#fixes .fix:visible").count() == len(report.fixes)
    text = page.inner_text("body")
    assert (all(meaning in text for meaning in MEANINGS.values()), "PQ" in text) == (True, False)


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_reader_searches_sorts_opens_a_session_and_goes_back(database, visit, name):
    page = visit(*demo.history(16, days=20), long_winded())
    with opened_in(name, page) as opened:
        explore(opened)


def explore(page):
    def texts(selector):
        page.evaluate(SETTLED)
        return page.evaluate(TEXTS, selector)

    assert texts("#overview > section:not([hidden]) > h2")[:4] == ["Spend", "Fixes", "Habits", "Scores"]
    page.select_option("#sort", "costliest")
    costs = [float(re.match(r"\$(\d+\.\d\d)", text)[1]) for text in texts(".entry .cost")]
    assert (len(costs), costs) == (17, sorted(costs, reverse=True))
    page.select_option("#sort", "lowest")
    assert texts(".entry .cell") == sorted(texts(".entry .cell"), key=float)

    page.select_option("[name=pattern]", "retry_storm")
    assert 0 < len(texts(".entry")) < 17
    assert all("Retry storm" in text for text in texts(".entry"))
    page.go_back()
    assert len(texts(".entry")) == 17

    page.type("[name=q]", "march DISCOUNT")
    assert texts(".entry mark")[:2] == ["March", "discount"]
    page.reload()
    assert (len(texts(".entry")), texts("#sort :checked")) == (1, ["Lowest score"])
    page.click("a.entry")
    assert (len(texts(".metric")), texts(".target mark")[0]) == (10, "March")
    assert texts(".timeline b") == ["Context", "Added to it", "Cost", "Edits", "Checks", "Unsuccessful"]
    page.click("[data-metric=review] figure a")
    page.reload()
    assert texts(".target mark") == ["Review the diff and then run the tests."]
    assert page.evaluate("() => document.querySelector('.target mark').getBoundingClientRect().bottom < innerHeight")
    for _ in range(3):
        page.go_back()
        page.evaluate(SETTLED)
    assert (len(texts(".entry")), texts("#sort :checked")) == (17, ["Lowest score"])


def test_a_fix_is_copied_by_keyboard_and_shows_what_it_changed(database, visit, prism, home):
    (shop := home / "shop").mkdir()
    page = visit(*(without_python(shop, start=days_ago(20 + at)) for at in range(6)), session_of(cwd=shop), days=7)
    (fix,) = page.written.report.fixes
    total = labels.dollars(sum(each.cost_usd for each in history.every_session(database)))
    assert f"{labels.dollars(fix.cost_usd)} of the {total} spent in this project" in page.inner_text(".fix")
    assert page.inner_text(".fix .file") == "~/.claude/CLAUDE.md"
    page.focus(".fix .cite")
    for expected in (fix.line, f"prism fixes apply {fix.id}"):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.evaluate("navigator.clipboard.readText()") == expected

    page.press(".fix .cite", "Enter")
    assert page.inner_text(".target:focus mark") == "zsh: command not found: python"
    page.go_back()
    page.wait_for_selector(".fix .cite:focus")
    assert page.locator("#sessions .entry").count() == 1

    assert prism("fixes", "apply", fix.id, "--yes").returncode == 0
    page = visit(*(session_of(cwd=shop, start=days_ago(-0.01)).bash("python3 a.py") for _ in range(8)))
    assert "Before: 6 of 6 sessions that gave it a chance; since: 0 of 8. It helped." in page.inner_text("#applied")
    assert "No fix to propose" in page.inner_text("#fixes")


def all_that_it_holds(page):
    packed = page.evaluate(TEXTS, "script[type*=octet]")
    return page.written.file.read_text() + b"".join(zlib.decompress(b64decode(each)) for each in packed).decode()


def test_a_fix_quotes_the_chosen_project_and_a_file_for_one_holds_no_other(database, visit):
    def globbing(project, days):
        made = Transcript(cwd=f"/work/{project}", start=days_ago(days)).user(sessions.REQUEST)
        return made.bash(f"ls {project}/*.py", f"(eval):1: no matches found: {project}/*.py", error=True).reply()

    store(*(globbing("shop", 9), globbing("shop", 8)), *(globbing("farm", days) for days in (3, 2, 1)))
    page = visit()
    assert [name in page.inner_text("#fixes") for name in ("farm/*.py", "shop/*.py")] == [True, False]
    page.select_option("[name=project]", "/work/shop")
    assert [name in page.inner_text("#fixes") for name in ("farm", "shop/*.py")] == [False, True]
    page.click(".fix .cite:visible")
    assert page.inner_text(".target mark") == "(eval):1: no matches found: shop/*.py"
    page = visit(project="/work/shop")
    assert ("5 of 5 sessions" in page.inner_text("#fixes"), "farm" in all_that_it_holds(page)) == (True, False)
    assert "shop/*.py" in page.inner_text("#fixes")


def test_a_habit_leads_to_its_sessions_and_a_reason_names_each_turn_once(database, visit):
    page = visit(sessions.sound(), sessions.retry_storm(), sessions.no_verification(), sessions.no_verification())
    change = page.written.report.changes[0]
    page.click(f"#habits li:first-child >> text={change.sessions} of 4 sessions")
    page.reload()
    page.settle()
    assert page.locator(".entry").count() == change.sessions < 4
    assert page.inner_text("[name=pattern] :checked") == change.title
    page.select_option("[name=pattern]", "retry_storm")
    page.click("a.entry")
    page.settle()
    said = page.evaluate(TEXTS, ".reasons div > p:first-child")
    assert "Starting value" in said
    assert [text for text in said if re.search(r"\(turns? \d[^)]*\)$", text)] == []


def test_a_file_for_one_period_or_project_holds_no_other_prompt(database, visit):
    older, elsewhere = session_of("Rename the walrus", start=days_ago(10)), session_of("Feed the yak", cwd="/work/farm")
    page = visit(session_of(), older, elsewhere, days=7, project="/work/shop")
    held = all_that_it_holds(page)
    assert [word in held for word in ("rounding", "walrus", "yak", "farm")] == [True, False, False, False]
    assert page.written.report.trend.shifts[COMPOSITE].before.sessions == 1


def test_it_loads_nothing_and_the_users_text_stays_text(database, visit):
    page = visit(*awkward())
    assert "Never use <blink> tags." in page.inner_text("#fixes")
    page.click("a.entry")
    text = page.inner_text(".turns")
    assert page.asked == [page.written.file.as_uri()]
    assert page.locator("main script, img, link, iframe, blink, [onclick], [onerror]").count() == 0
    assert (MARKUP in text, "[redacted GitHub token]" in text) == (True, True)
    assert not any(unwanted in page.content() for unwanted in (KEY[:12], "\u202e", "\x1b"))

    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None

    for address, said in (
        ("session=gone", "No such session"),
        ("project=/gone&q=(%5B%25", "No session in the last 30 days matches"),
        ("period=-1&sort=constructor&rows=x&at=%22&by=__proto__", "3 sessions in the last 30 days"),
    ):
        page.evaluate("(address) => location.hash = address", address)
        page.settle()
        assert said in page.inner_text("main")


def test_it_passes_axe_and_fits_a_phone_in_light_and_dark(database, visit):
    page = visit(*demo.history(12, days=50), *awkward(), *(without_python() for _ in range(3)))
    page.evaluate(axe())
    for address in ("period=all&fixes=all&cause=start&item=x", "session=00000001-demo&turn=1&why=note.run"):
        page.evaluate("(address) => location.hash = address", address)
        page.settle()
        for width, scheme in ((1280, "light"), (320, "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate("axe.run({resultTypes: ['violations'], rules: {'target-size': {enabled: true}}})")
            assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
            assert page.evaluate("document.documentElement.scrollWidth") == width
            red = int(page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))
            assert (red > 200) == (scheme == "light")
        targets = page.locator(":is(a, button):not(#top *):visible")
        heights = targets.evaluate_all("all => all.map(each => each.offsetHeight)")
        assert min(heights) >= 44


def test_without_script_the_fixes_the_summary_and_the_latest_sessions_read(database, visit):
    page = visit(*demo.history(24), script=False)
    report, text = page.written.report, page.inner_text("body")
    expected = (report.fixes[0].line, report.changes[0].advice, periods.verdict(report.trend, 30))
    assert all(part in text for part in (*expected, labels.dollars(report.spend.total_usd), report.sessions[0].opening))
    assert page.locator(":is(a, button, select):not(#top *):visible").count() == 0


def test_an_empty_page_says_what_to_do_and_a_program_is_shown_apart(database, visit, monkeypatch):
    assert visit().locator("#empty code").all_inner_texts() == ["prism import", "prism report"]
    with monkeypatch.context() as patched:
        patched.setattr(lookup, "backlog", lambda *_: Backlog(9, 9, 9, is_tended=True))
        text = visit().inner_text("main")
    assert ("Still reading" in text, "prism import" in text) == (True, False)
    program = session_of("Summarise the nightly log")
    for record in program.records:
        record["entrypoint"] = "sdk-py"
    assert "Summarise the nightly log" in visit(program).inner_text("#sessions")
    page = visit(sessions.no_verification())
    assert ("Summarise" in page.inner_text("main"), "2 sessions made" in page.inner_text("#spend")) == (False, True)
    page.click("text=Run by programs (1)")
    assert "Summarise the nightly log" in page.inner_text("#sessions")


def test_a_trend_says_which_side_lacks_sessions_and_which_sessions_it_is_about(database, visit):
    page = visit(*(session_of(start=days_ago(day)) for day in (*range(1, 21), 40, 41, 100, 101)))
    lacking = "Nothing to compare: that takes 5 sessions on each side, and the 30 days before had 2 sessions."
    assert page.inner_text("#trend .answer") == lacking
    page.click("text=Compare the two halves of all 24 sessions")
    assert "for the later 12 sessions, against" in page.inner_text("#trend .answer")
    page.select_option("[name=project]", "/work/shop")
    page.fill("[name=q]", "rounding")
    page.settle()
    assert "for the later 12 matching sessions of shop, against" in page.inner_text("#trend .answer")
    assert "your sessions" not in page.inner_text("#trend") + page.inner_text("#scores")


def test_a_mean_is_drawn_by_the_sessions_that_it_rests_on(database, visit):
    months = {3: 2, 6: 5, 11: 20}
    days = [datetime(2024, month, 15, 12, tzinfo=UTC) for month, count in months.items() for _ in range(count)]
    page = visit(*(session_of(start=day) for day in days))
    radii = page.locator("#trend .ring").evaluate_all("all => all.map(each => each.r.baseVal.value)")
    assert sorted(radii) == [6, 12]
    slopes = page.locator("#trend .level").evaluate_all("all => all.map(e => e.y2.baseVal.value - e.y1.baseVal.value)")
    assert (page.inner_text("#trend .answer").startswith("No clear change"), slopes) == (True, [0, 0])


def test_a_search_takes_phrases_spares_ids_and_says_what_it_could_not_look_at(database, visit):
    padding = "Keep every total in cents. " * 60
    page = visit(
        session_of("The export is a\nbad idea", session_id="11111111-aaaa"),
        session_of("An idea: drop the bad rows", session_id="22222222-aaaa"),
        session_of(f"Start here. {padding} walrus {padding}", session_id="33bad333-aaaa"),
    )

    def found(query):
        page.fill("[name=q]", query)
        page.settle()
        return sorted(page.locator("a.entry").evaluate_all("all => all.map(e => /session=(.)/.exec(e.hash)[1])"))

    assert [found(each) for each in ("bad", "bad idea", "aaaa", "33BAD333", "33bad333-aaaa")] == [
        ["1", "2"],
        ["1", "2"],
        [],
        ["3"],
        ["3"],
    ]
    assert [found(each) for each in ('"bad idea" rows', '"bad ide', "“Bad idea”")] == [[], ["1"], ["1"]]
    assert page.evaluate(TEXTS, ".entry mark") == ["bad idea"]
    assert found("walrus") == []
    assert "Not searched: the middle of long prompts in 1 other session" in page.inner_text("#sessions")
    assert (found("start here"), "Not searched" in page.inner_text("#sessions")) == (["3"], False)


def test_a_session_with_no_note_names_a_turn_and_no_count_has_two_values(database, visit):
    made = Transcript("errors").user(sessions.REQUEST).edit().reply().user("Now add refunds to refunds.py")
    for number in range(7):
        made.tool("Read", {"file_path": f"/work/shop/{number}.py"}, "File does not exist.", error=True)
    for _ in range(12):
        made.edit().bash("pytest", "1 failed", error=True)
    page = visit(made.bash("pytest", "3 passed").reply())
    page.click("a.entry")
    page.settle()
    assert page.written.report.sessions[0].notes == ()
    assert "7 of 33 calls failed or were refused" in page.inner_text(".findings")
    page.click(".findings figure a")
    assert "32 tool calls, 19 unsuccessful" in page.inner_text("#turn-2.target")
    assert re.findall(r"\b19 (?:of \d+ )?(?:tool )?(?:calls )?failed", page.text_content("#session")) == []


@pytest.mark.parametrize(
    ("command", "output", "shown"),
    [
        ("bun run verify", "$ turbo run lint\nPackages in scope: 3", "Packages in scope: 3"),
        ("git add docs", "The following paths are ignored by one of your .gitignore files:\ndocs", "are ignored by"),
    ],
)
def test_an_echo_of_the_command_is_not_marked_as_its_error(database, visit, monkeypatch, command, output, shown):
    store(*(without_python() for _ in range(3)))
    (fix,) = ranked(database, load_paths())
    echo = next(line for line in output.splitlines() if line.startswith("$") or line in command)
    example = replace(fix.example, command=command, error=output, telling=echo)
    monkeypatch.setattr("prism.stats.summary.ranked", lambda *_: [replace(fix, example=example)])
    page = visit()
    assert (page.inner_text(".fix blockquote"), shown in page.inner_text(".fix figcaption")) == (command, True)
    page.click(".fix .cite")
    assert page.inner_text(".target mark") == command


def test_a_session_that_is_not_scored_yet_counts_in_spend_and_in_no_score(database, visit, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("prism.ingest.importing.PASSES", ("read",))
        store(*(without_python() for _ in range(3)))
    page = visit()
    assert page.inner_text("#progress").startswith("Not scored yet: 3 of 3 transcripts.")
    assert [page.is_visible(each) for each in ("#account", ".fix", "#scores", "#trend")] == [True, True, False, False]
    assert page.evaluate(TEXTS, ".entry .cell") == ["–"] * 3
    page.click("a.entry")
    assert ("Not scored yet" in page.inner_text("#session"), page.is_visible("#filled")) == (True, True)
    assert page.locator(".total, .metric, .findings, .verdict").count() == 0

    page = visit(sessions.sound(), sessions.retry_storm())
    report = page.written.report
    assert (len(report.sessions), report.unscored, report.means[COMPOSITE].sessions) == (2, 3, 2)
    assert "is the mean of 2 sessions. It leaves out 3 with no score yet." in page.inner_text("#scores")
    assert page.inner_text("[data-score=composite]") == labels.score(report.means[COMPOSITE].value)
    assert "5 sessions made" in page.inner_text("#spend")
    for sort in ("lowest", "highest"):
        page.select_option("#sort", sort)
        assert page.evaluate(TEXTS, ".entry .cell")[2:] == ["–"] * 3


def test_an_unknown_price_is_not_shown_as_nothing(database, visit):
    page = visit(Transcript(model="no-such-model").user(sessions.REQUEST).edit().reply())
    assert [(use.name, use.unpriced) for use in page.written.report.anti_patterns] == [("no_verification", 1)]
    assert ("tokens is not known" in page.inner_text("#spend"), "$0.00" in page.inner_text("main")) == (True, False)


def test_a_history_too_large_is_shortened_and_every_session_still_opens(database, visit, monkeypatch):
    monkeypatch.setattr(lookup, "_SESSIONS_A_BUNDLE", 1)
    store(*(long_winded(start=days_ago(at + 1)) for at in range(3)))
    noise = random.Random(1).randbytes(600).hex()
    own_rows("UPDATE prism.turns SET text = %s || ' ' || text WHERE number = 2", noise)
    whole = sum(len(each.packed) for each in lookup._bundles(database, lookup.scope_of(database, None).listed))
    monkeypatch.setattr(lookup, "_MOST_PACKED_BYTES", whole - 1500)
    page = visit()
    assert sum(map(len, page.evaluate(TEXTS, "script.bundle"))) <= whole - 1500
    assert quotations.follow(page, list(history.every_session(database)))[1] == []
    page.evaluate("(words) => location.hash = `q=${words}`", noise[-20:])
    page.settle()
    assert (page.locator("a.entry").count(), "were shortened" in page.inner_text("#sessions")) == (1, True)


def test_the_teams_figures_name_nobody(database, server, paths, visit, monkeypatch):
    store(*demo.history(12, days=28))
    admin = server.new_database()
    for name in ("dev-one", "dev-two", "dev-three"):
        with team.as_administrator(admin) as remote:
            login = ":".join(team.add_member(remote, team.Member("<acme>", name)))
        monkeypatch.setenv("PRISM_TEAM_URL", admin.replace(f"admin:{PASSWORD}", login))
        assert "once three developers" in lookup.write_report(paths, load_settings()).file.read_text()
        own_rows("INSERT INTO prism.outbox (session_id) SELECT session_id FROM prism.prism_scores")
        sharing.send(database, load_settings())
    page = visit()
    found, text = page.written.team, page.inner_text("#team")
    assert all(part in text for part in ("<acme>", "by at least 3 developers", "No verification"))
    assert f"Score\t{labels.score(found.team.composite)}\t{labels.score(found.own.composite)}" in text
    assert page.locator("#team-trend .ring").count() == len(found.periods)
    assert (page.locator("#team .radar").count(), "dev-" in page.content()) == (1, False)
