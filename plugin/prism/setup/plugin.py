"""Prism's own copy of the plugin, and its registration with Claude Code.

The copy is registered rather than the checkout: Claude Code runs a folder in place, so it would break when moved.
"""

import json
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import prism
from prism.errors import SetupError
from prism.paths import Paths, write_atomically

MARKETPLACE = "prism-coach"
PLUGIN = f"prism@{MARKETPLACE}"
_FOLDERS = (".claude-plugin", "commands", "hooks")


def plugin_folder(paths: Paths) -> Path:
    return paths.data / "plugin"


def copy_plugin(paths: Paths) -> None:
    """File by file, since open sessions are running the old copy."""
    package = Path(prism.__file__).parent
    source = package / "bundle" if (package / "bundle").is_dir() else package.parents[1]
    for name in _FOLDERS:
        files = {file.name: file for file in (source / name).iterdir() if file.is_file()}
        target = plugin_folder(paths) / name
        for file in files.values():
            write_atomically(target / file.name, file.read_bytes())
        for old in target.iterdir():
            if old.is_file() and old.name not in files:
                old.unlink()


def has_client() -> bool:
    return shutil.which("claude") is not None


def how_to_register(paths: Paths) -> list[str]:
    return [
        f"claude plugin marketplace add {shlex.quote(str(plugin_folder(paths)))}",
        f"claude plugin install {PLUGIN}",
    ]


def register(paths: Paths) -> None:
    marketplace = _marketplace()
    # One that the user added from git stays theirs, and Claude Code updates it.
    if marketplace is None or marketplace.get("source") == "directory":
        _claude("marketplace", "add", str(plugin_folder(paths)))
    _claude("install", PLUGIN)


def unregister() -> None:
    if registration():
        _claude("uninstall", PLUGIN)
    if _marketplace():
        _claude("marketplace", "remove", MARKETPLACE)


def registration() -> dict[str, Any] | None:
    """The plugin's entry in Claude Code's list."""
    return next((entry for entry in _listed("list") if entry.get("id") == PLUGIN), None)


def _marketplace() -> dict[str, Any] | None:
    return next((entry for entry in _listed("marketplace", "list") if entry.get("name") == MARKETPLACE), None)


def _listed(*arguments: str) -> list[dict[str, Any]]:
    try:
        return list(json.loads(_claude(*arguments, "--json")))
    except ValueError as error:
        raise SetupError("This Claude Code cannot list its plugins as JSON. Update it.") from error


def _claude(*arguments: str) -> str:
    command = ["claude", "plugin", *arguments]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace", timeout=120
        )
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"`{shlex.join(command)}` did not finish.") from error
    if done.returncode:
        raise SetupError(f"`{shlex.join(command)}` failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout
