"""The report's time and size as the history grows, and the picture of it in the README. All data is made up.

python tests/bench/report.py [--sessions 5000] [--picture docs/report.png]
"""

import argparse
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.config import load_settings
from prism.paths import settle_paths
from prism.views.report import write_report
from support import demo
from support.browser import chromium
from support.database import Server, own_rows, store
from support.measuring import scratch_home

COPY = """INSERT INTO prism.{table}
    SELECT (jsonb_populate_record(original, jsonb_build_object('session_id', n || session_id, {moved}))).*
    FROM prism.{table} original, generate_series(1, %s) n"""


def measure():
    start = time.perf_counter()
    written = write_report(settle_paths(), load_settings(), days=60)
    seconds, megabytes = time.perf_counter() - start, written.file.stat().st_size / 1e6
    print(f"{len(written.report.sessions):6,} sessions  {seconds:5.2f} s  {megabytes:5.2f} MB")


def photograph(picture):
    file = write_report(settle_paths(), load_settings()).file
    with chromium("--disable-lcd-text") as browser:
        page = browser.new_page(viewport={"width": 1120, "height": 800}, device_scale_factor=0.75, offline=True)
        page.goto(file.as_uri())
        last = page.locator("#dimensions").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1120, "height": last["y"] + last["height"] + 24}
        page.screenshot(path=picture, full_page=True, clip=clip)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=5000)
    parser.add_argument("--picture", type=Path, help="take the picture, and measure nothing")
    options = parser.parse_args()
    with scratch_home(), Server() as server:
        os.environ["PRISM_DATABASE_URL"] = server.new_database()
        store(*demo.history(50))
        if options.picture:
            photograph(options.picture)
            return
        measure()
        for table, time_column in (("prism_scores", "ended_at"), ("turns", "at")):
            moved = f"'{time_column}', {time_column} - n * interval '1 second'"
            own_rows(COPY.format(table=table, moved=moved), options.sessions // 50 - 1)
        own_rows("ANALYZE")
        measure()


if __name__ == "__main__":
    main()
