"""Made-up sessions in which the same thing goes wrong."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

from support.transcripts import Transcript

LINE = "`python` is not on the PATH: use `python3`."
_SUBJECTS = {"Bash": "command", "Skill": "skill", "Read": "file_path", "Write": "file_path", "Edit": "file_path"}
_SUBJECTS |= {"Monitor": "command", "EnterWorktree": "name"}


def without_python(cwd="/work/shop", **options):
    made = Transcript(cwd=cwd, **options).user("Print the sales report for March")
    return (
        made.bash("python report.py", "zsh: command not found: python", error=True)
        .bash("python3 report.py", "March: 12")
        .reply()
    )


def play(made, steps):
    """A step is a command or `Tool:target`, then its output, then whether it failed."""
    for target, *rest in steps:
        output, failed = [*rest, *("ok", False)[len(rest) :]]
        tool, _, subject = target.partition(":")
        if key := _SUBJECTS.get(tool):
            made.tool(tool, {key: subject}, output, error=failed)
        else:
            made.bash(target, output, error=failed)
    return made.reply()


def thrice(*steps, cwd="/work/shop", **options):
    return [play(Transcript(cwd=cwd, **options).user("Go on with the cart"), steps) for _ in range(3)]


def failed(command, error):
    return [command, error, True]


def git(folder, *arguments, at=None):
    """`at` is when it happened, for the commit and the reflog."""
    identity = ("-c", "user.name=a", "-c", "user.email=a@example.com")
    dates = {"GIT_COMMITTER_DATE": at.isoformat()} if at else {}
    subprocess.run(
        ["git", "-C", folder, *identity, *arguments], check=True, env=os.environ | dates, capture_output=True
    )


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def days(number):
    """From now."""
    return datetime.now(UTC) + timedelta(days=number)


# A fact of the project, which goes into its own file.
IN_WEB = [failed("npm test", "npm error enoent Could not read package.json"), ["cd web && npm test", "3 passed"]]
WEB_LINE = "Run `npm` from the project's `web` folder."
GLOB = [failed("grep -r total --include=*.py .", "(eval):1: no matches found: --include=*.py")]
