"""Claude Code's own settings, as a session in a folder has them."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from prism.limits import MEGABYTE
from prism.project.files import read_json, read_start
from prism.project.identity import find_root, main_checkout
from prism.project.instructions.kinds import MANAGED

UP_TO_4_6 = re.compile(r"claude-(?:3|[a-z]+-4(?![-.][7-9](?!\d)))")
"""The models whose context holds 200,000 tokens, unless a larger one is asked for."""

_T = TypeVar("_T")
_LONGEST_STATE = 64 * MEGABYTE


class SkillUse(msgspec.Struct, rename="camel"):
    usage_count: float = 0
    last_used_at: float = 0
    """In milliseconds."""


class _Unread(msgspec.Struct):
    """It is enough to know that it is there."""


class _Project(msgspec.Struct, rename="camel"):
    has_claude_md_external_includes_approved: bool = False
    mcp_servers: dict[str, _Unread] = {}


class _State(msgspec.Struct, rename="camel"):
    """All that is taken from `.claude.json`, which also describes the user's account."""

    projects: dict[str, _Project] = {}
    skill_usage: dict[str, SkillUse] = {}
    mcp_servers: dict[str, _Unread] = {}
    auto_compact_enabled: bool = True
    oauth_account: _Unread | None = None
    resume_return_dismissed: bool = False


class ClientSettings:
    """`claude` is the client's configuration. Without it, only the project's own settings are read."""

    def __init__(self, folder: Path, claude: Path | None, variables: Mapping[str, str] = os.environ) -> None:
        self._claude, self._variables = claude, variables
        self.repository = main_checkout(folder) or find_root(folder)
        """Local settings, consents and the client's notes belong to this, in all of its folders and worktrees."""
        shared = [
            folder / ".claude/settings.json",
            *(top / ".claude/settings.local.json" for top in (folder, self.repository)),
        ]
        user = [claude / "settings.json"] if claude else []
        managed = [MANAGED / "managed-settings.json", *sorted(MANAGED.glob("managed-settings.d/*.json"))] * len(user)
        self.files = {file: read_json(file) for file in (*user, *shared, *managed)}
        """The weakest first."""
        self._personal = [self.files[file] for file in (*user, *managed)]
        self._layers = list(self.files.values())

    def value(self, kind: type[_T], *keys: str) -> _T | None:
        """That of the strongest file which has one."""
        return next(reversed(_found(self._layers, kind, keys)), None)

    def deciding(self, *paths: tuple[str, ...]) -> tuple[Path, tuple[str, ...], Any] | None:
        """The strongest file that has a value at any of these paths of keys, the first that it has, and the value."""
        for file, layer in reversed(self.files.items()):
            for path in paths:
                if values := [each for each in _found([layer], object, path) if each is not None]:
                    return file, path, values[0]
        return None

    def strings(self, *keys: str) -> list[str]:
        """Lists add up."""
        return [one for listed in _found(self._layers, list, keys) for one in listed if isinstance(one, str)]

    def variable(self, name: str) -> str:
        """The client takes a number or a boolean under `env` for its text."""
        value = self.value(object, "env", name)
        text = value if isinstance(value, str | None) else json.dumps(value)
        return text or self._variables.get(name, "")

    @property
    def instruction_files(self) -> str:
        """Which of CLAUDE.md and AGENTS.md are read. A project has no say in it."""
        keys = ("pluginConfigs", "agents-md@builtin", "options", "instructionFiles")
        return next(reversed(_found(self._personal, str, keys)), "")

    @property
    def approves_outside_imports(self) -> bool:
        return self._state.projects.get(str(self.repository), _Project()).has_claude_md_external_includes_approved

    @property
    def skill_uses(self) -> dict[str, SkillUse]:
        return self._state.skill_usage

    @property
    def compacts(self) -> bool:
        """By itself, when the context is full."""
        return self._state.auto_compact_enabled if (value := self.value(bool, "autoCompactEnabled")) is None else value

    @property
    def asks_before_resuming(self) -> bool:
        """A large conversation that has been idle for an hour. It does so on a subscription, until told not to."""
        return self._state.oauth_account is not None and not self._state.resume_return_dismissed

    @property
    def mcp_servers(self) -> set[str]:
        """The names of the user's and the project's, but not of a plugin's."""
        shared = _found([read_json(self.repository / ".mcp.json")], dict, ("mcpServers",))
        local = self._state.projects.get(str(self.repository), _Project()).mcp_servers
        return {*self._state.mcp_servers, *local, *(name for each in shared for name in each)}

    @property
    def servers_in_hooks(self) -> set[str]:
        return set(re.findall(r'"server": "([^"]+)"', json.dumps(_found(self._layers, dict, ("hooks",)))))

    @cached_property
    def _state(self) -> _State:
        # It stands beside the configuration, unless CLAUDE_CONFIG_DIR names that.
        folders = (self._claude, self._claude.parent)[: 1 + (self._claude.name == ".claude")] if self._claude else ()
        for folder in folders:
            with suppress(ValueError, RecursionError, msgspec.DecodeError):
                return msgspec.json.decode(read_start(folder / ".claude.json", _LONGEST_STATE), type=_State)
        return _State()


def is_on(value: str) -> bool:
    """As the client reads a switch in front matter or in a variable."""
    return value.lower() in ("true", "yes", "on", "1")


def _found(layers: list[Any], kind: type[_T], keys: tuple[str, ...]) -> list[_T]:
    for key in keys:
        layers = [layer.get(key) for layer in layers if isinstance(layer, dict)]
    return [value for value in layers if isinstance(value, kind)]
