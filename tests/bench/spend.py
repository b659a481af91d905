"""`prism spend` beside ccusage and codeburn, and on 5,000 sessions beside `prism score`.

    npm install --prefix /tmp/peers ccusage@20.0.24 codeburn@0.9.15 node@22
    PATH=/tmp/peers/node_modules/.bin:$PATH unshare --net python tests/bench/spend.py HISTORY...
    python tests/bench/spend.py --sessions 5000 HISTORY...

Each HISTORY is a folder of one person's transcripts, and is only read. To reach the number of sessions, they are
copied to earlier years, with their limits.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

import msgspec
from msgspec.structs import replace

from prism.config import load_settings
from prism.paths import load_paths
from prism.spend.cache import main_thread
from prism.spend.replay import DEFAULT_WINDOW, HEAVY, LIGHT, compacted
from prism.store import accounts
from prism.store.connection import connect
from support.database import own_rows
from support.measuring import scratch_home, timed

PRISM = [sys.executable, "-m", "prism"]
ROUNDS, YEAR_SECONDS = 5, 365 * 86400
TIMES = {"prism_scores": ("started_at", "ended_at"), "costs": ("at",), "limits": ("at", "resets_at")}
COPY = """INSERT INTO prism.{table}
    SELECT (jsonb_populate_record(original, jsonb_build_object('session_id', n || '+' || session_id{shifts}))).*
    FROM prism.{table} original, generate_series(1, %s) n"""


def imported(folders):
    for number, folder in enumerate(folders):
        shutil.copytree(folder, load_paths().transcripts / str(number))
    subprocess.run([*PRISM, "import"], capture_output=True)  # a file that is set aside makes it exit with 1


def ranges(total):
    """What each window saves against the default, as a share of what the default would cost."""
    with connect(load_paths(), load_settings()) as database:
        traces = accounts.traces(database, [each.id for each in accounts.spenders(database)])
        threads = [list(main_thread(traced)) for _, traced in traces]

    def cost(window, charges):
        return total + sum(compacted(each, window, DEFAULT_WINDOW, charges).usd for each in threads)

    for window in (300_000, 200_000):
        low, high = sorted(1 - cost(window, each) / cost(DEFAULT_WINDOW, each) for each in (HEAVY, LIGHT))
        yield f"window {window:,}: {low:.0%} to {high:.0%}"


def beside_peers(folder):
    with scratch_home():
        imported([folder])
        own_ms, printed = timed([*PRISM, "spend", "--json", "--since", "2020-01-01"])
        spent = json.loads(printed)
        total, causes = spent["total_usd"], spent["causes"]
        ccusage_ms, printed = timed(["ccusage", "claude", "session", "--offline", "--json", "--mode", "calculate"])
        ccusage = sum(each["totalCost"] for each in json.loads(printed)["sessions"])
        codeburn_ms, printed = timed(["codeburn", "report", "--from", "2020-01-01", "--format", "json"])
        codeburn = json.loads(printed)["overview"]["cost"]
        claim = json.loads(timed(["codeburn", "optimize", "--period", "all", "--format", "json"])[1])["summary"]
        print(f"{folder}\n  Prism ${total:,.0f}, ccusage ${ccusage:,.0f}, codeburn ${codeburn:,.0f}")
        print(f"  its time against theirs: {own_ms / ccusage_ms:.1f}, {own_ms / codeburn_ms:.2f}")
        print(
            f"  cache_lost {causes['cache_lost'] / total:.1%}, other {causes['other'] / total:.1%}",
            *ranges(total),
            sep="; ",
        )
        print(f"  codeburn would save {claim['potentialSavingsPercent']}% of ${claim['periodCostUSD']:,.0f}")


def multiply(wanted):
    originals = own_rows("SELECT session_id, requests FROM prism.accounts")
    copies = (wanted - 1) // len(originals)
    for table in ("prism_scores", "turns", "costs", "failures", "marks", "accounts", "items", "limits"):
        shifts = "".join(f", '{each}', {each} - n * interval '{YEAR_SECONDS} seconds'" for each in TIMES.get(table, ()))
        own_rows(COPY.format(table=table, shifts=shifts), copies)
    with connect(load_paths(), load_settings()) as database:
        for row in originals:
            trace = msgspec.msgpack.decode(row["requests"], type=accounts.Trace)
            for n in range(1, copies + 1):
                moved = replace(
                    trace, requests=[replace(each, at=each.at - n * YEAR_SECONDS) for each in trace.requests]
                )
                values = msgspec.msgpack.encode(moved), f"{n}+{row['session_id']}"
                database.connection.execute("UPDATE prism.accounts SET requests = %s WHERE session_id = %s", values)
    own_rows("VACUUM ANALYZE")
    return len(originals) * (copies + 1)


def beside_score(folders, wanted):
    with scratch_home():
        imported(folders)
        print(f"{multiply(wanted):,} sessions")
        for options in (
            ["--days", "36500"],
            ["--days", "36500", "--json"],
            ["--days", "180"],
            ["--days", "180", "--json"],
        ):
            rounds = [[timed([*PRISM, name, *options])[0] for name in ("spend", "score")] for _ in range(ROUNDS)]
            spend, score = map(median, zip(*rounds, strict=True))
            print(f"  {' '.join(options):20} spend {spend:5.0f} ms, score {score:5.0f} ms: {spend / score:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("histories", type=Path, nargs="+")
    parser.add_argument("--sessions", type=int)
    chosen = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    if chosen.sessions:
        beside_score(chosen.histories, chosen.sessions)
    else:
        for history in chosen.histories:
            beside_peers(history)
