"""A team's database with a million sessions against one with a thousand: `python tests/bench/team.py`.

Both have a thousand developers with real roles, and a year of sessions. A developer's calls go to the two in turn.
"""

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.scoring.rubric import DIMENSIONS, METRICS
from prism.store import binaries, history, team
from prism.store.team import Member
from support.database import PASSWORD, Server, rows

DEVELOPERS = 1_000
FEW = 1_000
BATCH = 50_000
ROUNDS = 100

COLUMNS = [*METRICS, *(dimension.code for dimension in DIMENSIONS)]
FILL = f"""
INSERT INTO prism_team.prism_scores
    (org_id, developer_id, session_id, ended_at, turns, method, scorer_version, anti_patterns, composite,
    {", ".join(COLUMNS)})
SELECT 'acme', 'dev' || mod(n, {DEVELOPERS}), gen_random_uuid(), now() - interval '365 days' * (1 - n / %s::float8),
    8, 'heuristic', 1, CASE WHEN random() < 0.2 THEN '["no_verification"]' ELSE '[]' END::jsonb,
    {", ".join(["round(random() * 100) / 10"] * (len(COLUMNS) + 1))}
FROM generate_series(%s::int, %s::int) AS n
"""


def prepare(server, sessions):
    """Gives the URL of the developer whose session is the latest. Rows go in through the triggers, as real ones do."""
    admin = server.new_database()
    with team.as_administrator(admin) as database:
        logins = [team.add_member(database, Member("acme", f"dev{number}")) for number in range(DEVELOPERS)]
    for first in range(1, sessions + 1, BATCH):
        rows(admin, FILL, sessions, first, min(first + BATCH - 1, sessions))
    rows(admin, "VACUUM ANALYZE")
    return admin.replace(f"admin:{PASSWORD}", ":".join(logins[sessions % DEVELOPERS]))


def measure(url, ask):
    """Seconds for the whole call, as the command makes it, and for its queries alone."""
    start = time.perf_counter()
    with team.as_member(url) as (database, member):
        connected = time.perf_counter()
        sessions = ask(database, member)
        end = time.perf_counter()
    return end - start, end - connected, sessions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=1_000_000)
    parser.add_argument("--postgres", default=binaries.NEWEST)
    options = parser.parse_args()
    month, year = history.last_days(30).since, history.last_days(365).since
    questions = {
        "own score, 30 days": lambda *caller: team.own_figures(*caller, month).sessions,
        "team score, 30 days": lambda *caller: team.figures(*caller, month).team.sessions,
        "team score, a year": lambda *caller: team.figures(*caller, year).team.sessions,
    }
    with Server(options.postgres) as server:
        urls = [prepare(server, sessions) for sessions in (FEW, options.sessions)]
        samples = defaultdict(list)
        for _ in range(ROUNDS):
            for name, ask in questions.items():
                for url in urls:
                    samples[name, url].append(measure(url, ask))
    print(f"Postgres {options.postgres}; medians of {ROUNDS}; {FEW:,} sessions against {options.sessions:,}")
    for name in questions:
        few, many = ([median(column) for column in zip(*samples[name, url], strict=True)] for url in urls)
        whole, queries = (
            f"{few[at] * 1e3:.1f} -> {many[at] * 1e3:.1f} ms ({many[at] / few[at]:.2f}x)" for at in (0, 1)
        )
        print(f"{name:20} whole call {whole}, queries alone {queries}, over {few[2]:,.0f} -> {many[2]:,.0f} sessions")


if __name__ == "__main__":
    main()
