"""Prism's dollars beside ccusage's, on the same transcripts.

    npm install --prefix /tmp/peer ccusage@20.0.24
    python tests/bench/costs.py /tmp/peer/node_modules/.bin/ccusage PROJECTS

PROJECTS is laid out as `~/.claude/projects` is, with a folder of transcripts for each project. It is only read.
Each session that differs by more than 1% is priced again without what ccusage leaves out. What is left is listed.
"""

import json
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.ingest.costs import priced_messages
from prism.paths import load_paths
from prism.transcript.reader import read_session
from support.database import own_rows
from support.measuring import scratch_home, timed

PRISM = [sys.executable, "-m", "prism"]


def alone(lines, scratch):
    scratch.write_bytes(b"".join(lines))
    session = read_session(scratch)
    return sum(row.cost_usd or 0 for row in priced_messages(session, {})) if session else 0


def close(one, other):
    return abs(one - other) <= max(0.01 * other, 0.005)


def explain(file, ours, theirs, scratch):
    if ours is None:
        return "a file with no request, which is no session"
    lines = file.read_bytes().splitlines(keepends=True)
    if close(alone([line for line in lines if b'"type":"progress"' not in line], scratch), theirs):
        return "sub-agents in progress records, which ccusage skips"
    return None


def main(ccusage, folder):
    with scratch_home() as home:
        shutil.copytree(folder, projects := load_paths().transcripts, dirs_exist_ok=True)
        _, printed = timed([ccusage, "claude", "session", "--offline", "--json", "--mode", "calculate"])
        subprocess.run([*PRISM, "import"], stdout=subprocess.DEVNULL)  # a file that is set aside makes it exit with 1
        files = {file.stem: file for file in projects.rglob("*.jsonl")}
        theirs = Counter()
        for row in json.loads(printed)["sessions"]:
            theirs[row["sessionId"]] += row["totalCost"]
        query = "SELECT path, (SELECT sum(usd) FROM prism.costs c WHERE c.session_id = w.session_id) FROM prism.work w"
        ours = {Path(row["path"].decode()).stem: row["sum"] or 0 for row in own_rows(query) if row["path"]}
        causes, unexplained = defaultdict(list), []
        for name in sorted(set(ours) | set(theirs)):
            if not close(ours.get(name, 0), theirs[name]):
                cause = explain(files[name], ours.get(name), theirs[name], home / "scratch.jsonl")
                causes[cause or "not explained"].append(ours.get(name, 0) - theirs[name])
                unexplained += [] if cause else [f"  {name}: ${ours[name]:.2f} against ${theirs[name]:.2f}"]
    print(f"{len(files)} transcripts: Prism ${sum(ours.values()):,.2f}, ccusage ${theirs.total():,.2f}")
    for cause, differences in causes.items():
        print(f"{len(differences):4} sessions, {sum(differences):+9.2f}: {cause}")
    print(*unexplained, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
