"""The user's own Claude Code settings: the status line, and leaving the file as it was found."""

import hashlib
import json
import shlex
from pathlib import Path
from typing import Any

from prism.errors import SetupError
from prism.paths import Paths
from prism.private_files import write_atomically

# Claude Code adds these for a plugin, and leaves them behind empty.
_PLUGIN_KEYS = ("enabledPlugins", "extraKnownMarketplaces")
_STATUS_ARGUMENTS = " -I -m prism statusline"


def remember_shape(paths: Paths) -> None:
    """Note, at the first install, the entries' names and order, which Claude Code changes. Values may be secret."""
    if not _shape_file(paths).exists():
        shape = {"format": 1, "existed": _file(paths).exists(), "keys": list(_read(paths))}
        write_atomically(_shape_file(paths), json.dumps(shape).encode())


def restore_shape(paths: Paths) -> None:
    try:
        shape = json.loads(_shape_file(paths).read_bytes())
    except (OSError, ValueError):
        shape = {"existed": True, "keys": []}
    found = _read(paths)
    kept = {
        key: value
        for key, value in found.items()
        if not (key in _PLUGIN_KEYS and not value and key not in shape["keys"])
        and not (key == "statusLine" and _is_ours(value))
    }
    kept |= {key: {} for key in _PLUGIN_KEYS if key in shape["keys"] and key not in kept}
    kept = {key: kept[key] for key in shape["keys"] if key in kept} | kept
    if not kept and not shape["existed"]:
        _file(paths).unlink(missing_ok=True)
    elif list(kept) != list(found):
        _write(paths, kept)
    _shape_file(paths).unlink(missing_ok=True)


def has_our_status_line(paths: Paths) -> bool:
    return _is_ours(_read(paths).get("statusLine"))


def add_status_line(paths: Paths) -> bool:
    """False, with nothing changed, where the user has a status line of their own."""
    found = _read(paths)
    if "statusLine" in found and not _is_ours(found["statusLine"]):
        return False
    remember_shape(paths)
    command = shlex.quote(str(paths.python)) + _STATUS_ARGUMENTS
    _write(paths, {**found, "statusLine": {"type": "command", "command": command}})
    return True


def _is_ours(status_line: object) -> bool:
    if not isinstance(status_line, dict):
        return False
    command = str(status_line.get("command"))
    try:
        return command.endswith(_STATUS_ARGUMENTS) and len(shlex.split(command.removesuffix(_STATUS_ARGUMENTS))) == 1
    except ValueError:
        return False


def _file(paths: Paths) -> Path:
    return (paths.claude / "settings.json").resolve()  # dotfile managers make it a link


def _shape_file(paths: Paths) -> Path:
    """The first configuration's has no suffix."""
    suffix = "-" + hashlib.sha256(bytes(paths.claude)).hexdigest()[:8]
    return paths.data / f"claude-settings-shape{suffix if paths.claude != paths.claude_folders[0] else ''}.json"


def _read(paths: Paths) -> dict[str, Any]:
    return read_settings(_file(paths))


def read_settings(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8-sig").strip() or "{}"))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError) as error:
        raise SetupError(f"{file} is not a JSON object ({error}). Mend it and try again.") from error


def _write(paths: Paths, settings: dict[str, Any]) -> None:
    file = _file(paths)
    mode = file.stat().st_mode if file.exists() else 0o600
    write_atomically(file, (json.dumps(settings, indent=2, ensure_ascii=False) + "\n").encode())
    file.chmod(mode)
