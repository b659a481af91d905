"""The report on a large history: its size, the time of /prism:report, and the time that the page takes to filter.

    python tests/bench/report.py [FOLDER_OF_TRANSCRIPTS] [--sessions 5000]
    python tests/bench/report.py [FOLDER_OF_TRANSCRIPTS] --evidence
    python tests/bench/report.py --picture docs/report.png

Without a folder the sessions are made up. They are copied up to the number wanted, all within the period that the page
opens on, so that every figure is drawn from all of them.
"""

import argparse
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.actions.report import write_report
from prism.config import load_settings
from prism.paths import settle_paths
from prism.setup import daemon
from prism.store import history
from prism.store.connection import connect
from support import demo, quotations
from support.browser import SETTLED, chromium, firefox
from support.database import own_rows, store
from support.failing import without_python
from support.hook import Chat, eventually
from support.measuring import scratch_home

DEADLINE_SECONDS, MOST_MEGABYTES, MOST_MILLISECONDS = 10, 25, 100
ROUNDS = 7

COPY = """INSERT INTO prism.{table}
    SELECT (jsonb_populate_record(original, jsonb_build_object('session_id', n || '+' || session_id))).*
    FROM prism.{table} original, generate_series(1, %s) n"""
# In an order that keeps a session's copies apart, where they would compress better than real sessions do.
SPREAD = """UPDATE prism.prism_scores s SET ended_at = now() - placed.share * interval '28 days'
    FROM (
        SELECT session_id, cume_dist() OVER (ORDER BY substring(session_id FROM '^\\d+\\+'), session_id) AS share
        FROM prism.prism_scores
    ) placed WHERE s.session_id = placed.session_id"""
# By way of another century, as a session has one row for a time at every moment.
REDATE = """UPDATE prism.costs SET at = at - interval '100 years';
    UPDATE prism.costs c SET at = s.ended_at - (own.last - c.at)
    FROM prism.prism_scores s, (SELECT session_id, max(at) AS last FROM prism.costs GROUP BY 1) own
    WHERE c.session_id = s.session_id AND c.session_id = own.session_id"""
# Of the copies, one in five keeps its limits, at its new end.
LIMITS = """DELETE FROM prism.limits WHERE abs(hashtext(session_id)) % 5 <> 0;
    UPDATE prism.limits l SET at = s.ended_at, resets_at = s.ended_at + interval '1 minute'
    FROM prism.prism_scores s WHERE s.session_id = l.session_id"""

# From the change of address until the page is laid out again. Each starts from the whole history.
FILTER = """async (address) => {
    const open = async (hash) => { location.hash = hash; await (SETTLED)(); return document.body.offsetHeight; };
    await open(address ? "" : "sort=oldest");
    await new Promise((done) => setTimeout(done, 100));
    const start = performance.now();
    await open(address);
    return performance.now() - start;
}""".replace("SETTLED", SETTLED)
OPENED = """async (ids) => {
    let count = 0;
    for (const id of ids) {
        history.replaceState(null, "", `#${new URLSearchParams({ session: id })}`);
        dispatchEvent(new PopStateEvent("popstate"));
        await (SETTLED)();
        const shown = document.getElementById("session"), has = (selector) => shown.querySelectorAll(selector).length;
        count += shown.textContent.includes(id) && has(".metric") === 10 && has(".turns > li") > 0;
    }
    return count;
}""".replace("SETTLED", SETTLED)


def follow_evidence():
    with connect(settle_paths(), load_settings()) as database:
        sessions = list(history.every_session(database))
    with chromium() as browser:
        page = browser.new_page(offline=True)
        page.goto(write_report(settle_paths(), load_settings()).file.as_uri())
        links, breaches = quotations.follow(page, sessions)
    print(f"{len(sessions):,} sessions: {len(links):,} quotations followed, {len(breaches)} wrong", *breaches, sep="\n")
    return not breaches


def multiply(wanted):
    count = len(own_rows("SELECT 1 FROM prism.prism_scores"))
    for table in ("prism_scores", "turns", "reasons", "costs", "failures", "messages", "accounts", "items", "limits"):
        own_rows(COPY.format(table=table), (wanted - 1) // count)
    own_rows(SPREAD)
    surplus = "SELECT session_id FROM prism.prism_scores ORDER BY ended_at DESC OFFSET %s"
    own_rows(f"DELETE FROM prism.prism_scores WHERE session_id IN ({surplus})", wanted)
    own_rows(REDATE)
    own_rows(LIMITS)
    own_rows("VACUUM ANALYZE")


def time_command(home):
    """Through the real hook. The first call finds a daemon that has written no report yet."""
    daemon.start(paths := settle_paths())
    seconds, file = [], paths.data / "report.html"
    for _ in range(3):
        file.unlink(missing_ok=True)
        start = perf_counter()
        assert str(file) in Chat(home).command("/prism:report")
        eventually(file.exists)  # a slow one is answered for before it is there
        seconds.append(perf_counter() - start)
    megabytes, share = file.stat().st_size / 1e6, max(seconds) / DEADLINE_SECONDS
    print(f"/prism:report: {', '.join(f'{each:.1f} s' for each in seconds)}; at worst {share:.2f} x its deadline")
    print(f"the file: {megabytes:.1f} MB, {megabytes / MOST_MEGABYTES:.2f} x its limit")
    return file


def time_filters(name, page, file):
    (busiest,) = own_rows("SELECT home FROM prism.prism_scores GROUP BY 1 ORDER BY count(*) DESC LIMIT 1")
    choices = {
        "no filter": {},
        "project": {"project": busiest["home"]},
        "period": {"period": "all"},
        "anti-pattern": {"pattern": "no_verification"},
        "sort": {"sort": "costliest"},
        "a cause, opened": {"cause": "files"},
        "search, one letter": {"q": "e"},
        "search, two words": {"q": "the test"},
    }
    start = perf_counter()
    page.goto(file.as_uri())
    page.evaluate(SETTLED)
    print(f"{name}: drawn {perf_counter() - start:.1f} s after opening")
    page.evaluate(FILTER, "q=unpacks+every+prompt")
    print(f"{name}: searchable {perf_counter() - start:.1f} s after opening")
    for choice, address in choices.items():
        times = [page.evaluate(FILTER, urlencode(address)) for _ in range(ROUNDS)]
        ratio = median(times) / MOST_MILLISECONDS
        print(f"  {choice:20} median {median(times):4.0f} ms, worst {max(times):4.0f} ms  {ratio:.2f} x the limit")


def measure(home, wanted):
    multiply(wanted)
    file = time_command(home)
    with firefox() as page:
        time_filters("Firefox", page, file)
    with chromium() as browser:
        page = browser.new_page(offline=True)
        time_filters("Chromium", page, file)
        ids = [row["session_id"] for row in own_rows("SELECT session_id FROM prism.prism_scores")]
        print(f"{page.evaluate(OPENED, ids):,} of {len(ids):,} sessions open to ten metrics and their turns")


def photograph(picture):
    days = (datetime.now(UTC) - timedelta(days=count) for count in range(2, 50, 7))
    store(*(without_python("/home/dev/billing-api", start=day) for day in days))
    store(*demo.long_days())
    file = write_report(settle_paths(), load_settings()).file
    with chromium("--disable-lcd-text") as browser:
        page = browser.new_page(viewport={"width": 1120, "height": 800}, device_scale_factor=0.75, offline=True)
        page.goto(f"{file.as_uri()}#cause=commands")
        page.evaluate(SETTLED)
        page.evaluate("scrollTo(0, 0)")
        last = page.locator("#account").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1120, "height": last["y"] + last["height"] + 10}
        page.screenshot(path=picture, full_page=True, clip=clip)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--sessions", type=int, default=5000)
    parser.add_argument("--evidence", action="store_true", help="follow every quotation to its turn, and time nothing")
    parser.add_argument("--picture", type=Path, help="take the manual's picture, of made-up sessions")
    options = parser.parse_args()
    if options.picture and options.folder:
        parser.error("the picture is of made-up sessions only")
    sys.stdout.reconfigure(line_buffering=True)
    with scratch_home() as home:
        store(*(sorted(options.folder.rglob("*.jsonl")) if options.folder else demo.history(50)))
        if options.picture:
            photograph(options.picture)
        elif options.evidence:
            sys.exit(not follow_evidence())
        else:
            measure(home, options.sessions)


if __name__ == "__main__":
    main()
