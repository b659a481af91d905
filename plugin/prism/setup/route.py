"""Where Claude Code sends its own requests. Transcripts must not go elsewhere unless the user has said so."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from prism.errors import SetupError
from prism.gateway import ANTHROPIC, CLOUDS, HEADERS, TOKEN
from prism.paths import claude_folder, load_paths
from prism.project.instructions.settings import is_on
from prism.setup.claude_settings import read_settings

_MANAGED = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))


def detour(base_url: str) -> str | None:
    """The way that Claude Code takes, if that is not `base_url`, with where this is set. Empty is Anthropic's API."""
    for place, variables in _environments():
        for name, cloud in CLOUDS.items():
            if is_on(str(variables.get(name)).strip()):
                return f"{cloud} ({name} in {place})"
        if (url := str(variables.get("ANTHROPIC_BASE_URL") or "")) and _server(url) != _server(base_url):
            return f"a gateway (ANTHROPIC_BASE_URL in {place})"
    return None


def gateway_credentials() -> list[str]:
    """The names of those that Claude Code has, from this shell or its settings."""
    return [name for name in (TOKEN, HEADERS) if any(variables.get(name) for _, variables in _environments())]


def _environments() -> Iterator[tuple[str, Mapping[str, object]]]:
    yield "this shell", os.environ
    users = dict.fromkeys((claude_folder(), *load_paths().claude_folders))
    files = [folder / "settings.json" for folder in users]
    files += [Path(".claude", name).absolute() for name in ("settings.json", "settings.local.json")]
    for folder in _MANAGED:
        files += [folder / "managed-settings.json", *sorted(folder.glob("managed-settings.d/*.json"))]
    for file in files:
        with suppress(SetupError, OSError):  # Claude Code cannot read it either
            if isinstance(variables := read_settings(file).get("env"), dict):
                yield str(file), variables


def _server(url: str) -> str:
    return url.strip().rstrip("/").removeprefix(ANTHROPIC)
