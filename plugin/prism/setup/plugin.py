"""Prism's own copy of the plugin, and its registration with Claude Code.

The copy is registered rather than the checkout: Claude Code runs a folder in place, so it would break when moved.
A `claude` argument is one of Claude Code's configuration folders; without it, this shell's is meant.
"""

import json
import os
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import prism
from prism.errors import SetupError
from prism.paths import Paths, claude_folder, claude_variable
from prism.private_files import write_atomically
from prism.program import is_newer
from prism.project.files import read_json, read_start

MARKETPLACE = "prism-coach"
PLUGIN = f"prism@{MARKETPLACE}"
HOW_TO_UPDATE = f"Run `claude plugin marketplace update {MARKETPLACE}`, then `claude plugin update {PLUGIN}`."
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


def register(paths: Paths, claude: Path | None = None) -> None:
    """A marketplace that the user added from git stays theirs."""
    ours, marketplace = plugin_folder(paths), _marketplace(claude)
    if marketplace and marketplace.get("source") == "directory" and Path(marketplace.get("path", "")) != ours:
        _claude(claude, "marketplace", "remove", MARKETPLACE)  # older clients add none over another
        marketplace = None
    if marketplace is None:
        _claude(claude, "marketplace", "add", str(ours))
    _claude(claude, "install", PLUGIN)
    if _installed_copies_that_are_old(claude or claude_folder()):
        with suppress(SetupError):  # a git marketplace may be out of reach; the caller asks for `old_copies`
            _claude(claude, "marketplace", "update", MARKETPLACE)
            _claude(claude, "update", PLUGIN)


def unregister(claude: Path | None = None) -> None:
    if registration(claude):
        _claude(claude, "uninstall", PLUGIN)
    if _marketplace(claude):
        _claude(claude, "marketplace", "remove", MARKETPLACE)


def remove_cached_copies(claude: Path) -> None:
    """The client keeps these after the plugin is removed, since an open session may still run one."""
    shutil.rmtree(claude / "plugins/cache" / MARKETPLACE, ignore_errors=True)


def registration(claude: Path | None = None) -> dict[str, Any] | None:
    """The plugin's entry in Claude Code's list."""
    return next((entry for entry in _listed(claude, "list") if entry.get("id") == PLUGIN), None)


def old_copies(paths: Paths) -> list[str]:
    """A sentence on each outdated copy that a client may run. Older clients run their own, from a cache."""
    folders = [plugin_folder(paths)] if _is_old(plugin_folder(paths)) else []
    for claude in dict.fromkeys((*paths.claude_folders, claude_folder())):
        folders += _installed_copies_that_are_old(claude)
    harm = " With Claude Code before 2.1.139 it runs your prompts as shell code."
    return [
        f"An old copy of the plugin, version {_version(folder)}, is in {folder}.{harm * _passes_arguments(folder)}"
        for folder in dict.fromkeys(folders)
    ]


def _installed_copies_that_are_old(claude: Path) -> list[Path]:
    """Read from the client's own record, which has every scope and needs no client on PATH."""
    try:
        entries = json.loads((claude / "plugins/installed_plugins.json").read_bytes())["plugins"][PLUGIN]
        return [folder for entry in entries if _is_old(folder := Path(entry["installPath"]))]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _is_old(folder: Path) -> bool:
    version = _version(folder)
    return version is not None and (is_newer(prism.__version__, version) or _passes_arguments(folder))


def _version(folder: Path) -> str | None:
    version = read_json(folder / ".claude-plugin/plugin.json", "version")
    return None if version is None else str(version)


def _passes_arguments(folder: Path) -> bool:
    return '"args"' in read_start(folder / "hooks/hooks.json")


def _marketplace(claude: Path | None) -> dict[str, Any] | None:
    return next((entry for entry in _listed(claude, "marketplace", "list") if entry.get("name") == MARKETPLACE), None)


def _listed(claude: Path | None, *arguments: str) -> list[dict[str, Any]]:
    try:
        return list(json.loads(_claude(claude, *arguments, "--json")))
    except ValueError as error:
        raise SetupError("This Claude Code cannot list its plugins as JSON. Update it.") from error


def _claude(claude: Path | None, *arguments: str) -> str:
    command, environment = ["claude", "plugin", *arguments], dict(os.environ)
    if claude and claude != claude_folder():
        environment.pop("CLAUDE_CONFIG_DIR", None)
        environment |= claude_variable(claude)
    try:
        done = subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=120,
        )
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"`{shlex.join(command)}` did not finish.") from error
    if done.returncode:
        raise SetupError(f"`{shlex.join(command)}` failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout
