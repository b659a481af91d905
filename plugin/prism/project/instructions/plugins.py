"""The plugins that Claude Code has installed."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from prism.limits import FILE_BYTES, MEGABYTE
from prism.project.files import read_start

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
# What describes a plugin, or gives it something that the model must call. Any other key may make it act by itself.
_PASSIVE_KEYS = frozenset(
    """$schema name displayName version description author homepage repository license keywords category tags source
    strict skills commands agents mcpServers userConfig""".split()  # noqa: SIM905
)
_ACTIVE_PARTS = ("hooks", ".lsp.json", "bin", "monitors", "output-styles", "themes", "workflows", "settings.json")
_LONGEST_CATALOGUE = 16 * MEGABYTE


def installed_plugins(claude: Path) -> dict[str, list[Path]]:
    """Each `name@marketplace`, with its folders."""
    with suppress(*_UNREADABLE):
        installed = _read(claude / "plugins/installed_plugins.json")["plugins"].items()
        return {name: [Path(entry["installPath"]) for entry in entries] for name, entries in installed}
    return {}


def only_waits_to_be_called(plugin: str, claude: Path) -> bool:
    """False for one with hooks, a language server or the like, one that another needs, and one that cannot be read."""
    name, _, market = plugin.partition("@")
    installed = installed_plugins(claude)
    manifests = {folder: _manifest(folder) for folders in installed.values() for folder in folders}
    if not (folders := installed.get(plugin)) or any(
        name in str(each.get("dependencies", "")) for each in manifests.values()
    ):
        return False
    declared = {*_catalogued(name, market, claude), *(key for folder in folders for key in manifests[folder])}
    parts = (folder / part for folder in folders for part in _ACTIVE_PARTS)
    return declared <= _PASSIVE_KEYS and all(map(os.path.isdir, folders)) and not any(map(os.path.lexists, parts))


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        return dict(_read(folder / ".claude-plugin/plugin.json"))
    except _UNREADABLE:
        return {"unreadable": True}


def _catalogued(name: str, market: str, claude: Path) -> list[str]:
    """The keys of its entry in its marketplace, which may declare hooks and language servers too."""
    with suppress(*_UNREADABLE):
        place = Path(_read(claude / "plugins/known_marketplaces.json")[market]["installLocation"])
        entries = _read(place / ".claude-plugin/marketplace.json", _LONGEST_CATALOGUE)["plugins"]
        return [key for entry in entries if entry["name"] == name for key in entry]
    return []


def _read(file: Path, size: int = FILE_BYTES) -> Any:
    return json.loads(read_start(file, size) or "{}")
