"""Records what the installed Prism stores, for the tests that open it with later releases.

Run it once for each release, before any new migration, with that release installed and a scratch home:
    PYTHONPATH=tests python tests/released/record.py tests/released/vN
"""

import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from prism.paths import pointer_file, settle_paths
from support import demo, sessions
from support.database import Server, rows, session_of
from support.failing import play, without_python
from support.transcripts import Transcript

START = datetime(2026, 11, 2, 3, tzinfo=UTC)
# Forms that some release stored unmasked.
LEAKS = ("log in to staging as admin / Maple" + "4240#mp", "heroku key " + "5c1e7a90-3b2d-4f6e-9a81-d07c42be13f5")


def run(*arguments):
    command = [sys.executable, "-m", "prism", *map(str, arguments)]
    return subprocess.run(command, input="", stdout=subprocess.PIPE, text=True, cwd=Path.home(), check=True).stdout


def made_up(project):
    original = session_of(session_id="original", start=START)
    yield from (*demo.history(8, 20), sessions.retry_storm(), sessions.no_verification(), sessions.sound(), original)
    yield original.fork("fork").user("Now do the same in refund.py").edit().reply()
    yield session_of(session_id="worktree", cwd="/work/shop/.claude/worktrees/rounding", start=START)
    yield session_of(session_id="unpriced", model="a-gateway-model", start=START)
    yield session_of("修复 cart.py 的舍入错误 🙂", session_id="chinese", start=START)
    leaky = session_of(f"To see it, {LEAKS[0]} and open the cart", session_id="leaky", start=START)
    leaky.bash("./deploy", f"error: {LEAKS[1]} was refused", error=True)
    yield leaky.user(f"still broken: {LEAKS[1]}").edit().reply().user(f"still broken: {LEAKS[1]}").edit().reply()
    yield session_of(session_id="forgotten", start=START)
    yield session_of(session_id="in-forgotten-project", cwd="/work/diary", start=START)
    steps = [
        ["git push origin feature", "error: src refspec feature does not match any", True],
        ["git push origin main"],
    ]
    for name in "abc":
        yield without_python(f"/work/{name}", start=START)
        yield play(Transcript(cwd=project, start=START).user("Publish the timetable"), steps)
        yield Transcript(start=START).user("Show the port").bash("yq .a", "bash: yq: command not found", error=True)


def choose_fixes():
    listed = {fix["id"]: fix["line"] for fix in json.loads(run("fixes", "--json"))["fixes"]}
    for id, line in listed.items():
        if "`python3`" in line or "`git push`" in line:
            run("fixes", "apply", id, "--yes")
        elif "`yq`" in line:
            run("fixes", "dismiss", id)


def dump(server, url):
    options = ("--inserts", "--no-owner", "--no-comments")
    text = subprocess.check_output([server.programs / "pg_dump", *options, url], text=True)
    return "".join(line for line in text.splitlines(True) if line.strip() and not line.startswith(("--", "\\")))


def main(folder):
    paths = settle_paths()
    (project := Path.home() / "ferry").mkdir()
    (project / "CLAUDE.md").write_text("# Ferry bookings\n")
    with Server("15") as server:
        own = os.environ["PRISM_DATABASE_URL"] = server.new_database()
        team = server.new_database()
        run("team", "init", "--url", team)
        member = json.loads(run("team", "add", "dev1", "--org", "acme", "--url", team, "--json"))["url"]
        os.environ["PRISM_TEAM_URL"] = member
        settings = {"org_id": "acme", "developer_id": "dev1", "exclude_projects": "~/clients/*,notes"}
        for name, value in (settings | {"hold_credentials": "false"}).items():
            run("config", "set", name, value)
        run("mute", "bundled")
        for transcript in made_up(project):
            transcript.install(paths.claude)
        run("import")
        run("forget", "--session", "forgotten")
        run("forget", "--project", "/work/diary", "--yes")
        run("team", "push", "--history")
        choose_fixes()
        paid = "method = 'llm', llm_model = 'claude-sonnet-5-5', llm_cost_usd = 0.02, llm_turns = 1, paid_turns = 1"
        rows(own, f"UPDATE prism.prism_scores SET {paid}, paid_fingerprint = fingerprint WHERE session_id = 'original'")
        recorded = {"own.sql": dump(server, own), "team.sql": dump(server, team), "export.jsonl": run("export")}
    recorded["pointer"] = pointer_file().read_text().replace(sys.executable, "{python}")
    recorded["user.md"] = (paths.claude / "CLAUDE.md").read_text()
    recorded["project.md"] = (project / "CLAUDE.md").read_text()
    for name, text in recorded.items():
        (folder / name).write_text(text.replace(str(Path.home()), "{home}"))
    for file in (paths.settings_file, paths.muting_file):
        shutil.copyfile(file, folder / file.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
