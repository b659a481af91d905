"""An instruction file in its project, and what can be wrong between the two."""

import posixpath
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from prism.project.files import holders
from prism.project.instructions.loading import InstructionFile, real
from prism.project.instructions.mentions import Command, Mention, find_mentions
from prism.project.instructions.tree import Tree

StaleCode = Literal["stale_path", "dead_command", "broken_import"]
_LOCK = "skills-lock.json"


class Stale(NamedTuple):
    start: int
    end: int
    note: str
    replacement: str | None = None
    """What to write in place of the text from `start` to `end`."""
    sure: bool = False
    """Whether the replacement is a fact, such as a move that git recorded, and no guess."""


@dataclass(frozen=True)
class Source:
    file: InstructionFile
    tree: Tree

    @cached_property
    def folder(self) -> str:
        """Of the file, from the project's root, which is the empty string."""
        folder, root = real(self.file.path).parent, real(self.tree.root)
        return "/".join(folder.relative_to(root).parts) if folder.is_relative_to(root) else ""

    @cached_property
    def bases(self) -> tuple[str, ...]:
        """The folders that a path in the file may start from, the likeliest first."""
        governed = f"/{self.folder}/".partition("/.claude/")[0].strip("/")
        return tuple(dict.fromkeys((governed, "", self.folder)))

    @property
    def is_portable(self) -> bool:
        """Skills, commands and agents are often written for any project, so their paths are mostly examples."""
        return self.file.kind in ("skill", "command", "agent")

    @cached_property
    def is_a_plugins(self) -> bool:
        """What a plugin's files say of data and documents is mostly about the projects of those who install it."""
        manifests = (joined(folder, ".claude-plugin/plugin.json") for folder in ("", *holders(f"{self.folder}/")))
        return not self.folder.startswith(".claude/") and any(path in self.tree.present.files for path in manifests)

    @cached_property
    def is_installed(self) -> bool:
        """It is somebody else's skill, which a lock file keeps as it came."""
        is_locked = self.file.kind == "skill" and _LOCK in self.tree.present.files
        return is_locked and f'"{posixpath.basename(self.folder)}"' in (self.tree.read(_LOCK) or "")

    def in_project(self, path: Path) -> str:
        """A path on the disk, from the root. It starts with `..` where it leaves the project."""
        return posixpath.relpath(path if "\0" in str(path) else real(path), real(self.tree.root))

    @property
    def mentions(self) -> list[Mention]:
        return self._written[0]

    @property
    def commands(self) -> list[Command]:
        return self._written[1]

    @cached_property
    def _written(self) -> tuple[list[Mention], list[Command]]:
        return find_mentions(self.file.text)


def joined(*parts: str) -> str:
    """A path from the project's root. It starts with `..` where it leaves the project."""
    return posixpath.normpath(posixpath.join(*(part.lstrip("/") for part in parts)) or ".")
