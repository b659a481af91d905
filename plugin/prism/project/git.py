"""Asking git about a repository that may be anyone's."""

import os
import subprocess
from pathlib import Path

# A repository's own settings can name programs: to watch files, check signatures, draw a diff or fetch an object.
_SETTINGS = ("core.fsmonitor=false", "core.hooksPath=/dev/null", "log.showSignature=false", "core.quotePath=false")
_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv")
_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}


def run_git(root: Path, *arguments: str, seconds: float = 10, stdin: bytes = b"") -> bytes | None:
    """What a git command prints; None where git is missing, fails or takes too long.

    Give it no command that compares the working files (`status`, `diff`), since those run the repository's filters.
    """
    name, *rest = arguments
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    plain = _PLAIN_DIFF if name in ("log", "show") else ()
    command = ["git", "--no-pager", "-C", str(root), *settings, name, *plain, *rest]
    # Where an inner repository's `.git` is damaged, git would answer for the one around it.
    ceiling = {"GIT_CEILING_DIRECTORIES": os.path.realpath(root / "..")} if os.path.lexists(root / ".git") else {}
    # Inside a git hook, variables such as GIT_DIR name the hook's repository.
    kept = {key: value for key, value in os.environ.items() if key[:4] != "GIT_" or key.startswith("GIT_CONFIG_")}
    try:
        done = subprocess.run(
            command, input=stdin, capture_output=True, timeout=seconds, env=kept | _VARIABLES | ceiling
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    # For `check-ignore` and `grep`, 1 means that nothing matched.
    return done.stdout if done.returncode <= (name in ("check-ignore", "grep")) and done.returncode >= 0 else None
