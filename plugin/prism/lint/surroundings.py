"""Where a text stands: the kind of file that it is, its project, and the files that load with it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from prism.project.instructions.kinds import FileKind

if TYPE_CHECKING:
    from prism.lint.reading import Reading
    from prism.project.instructions.source import Source

STAND_ALONE: frozenset[FileKind] = frozenset({"prompt"})
FACTS: frozenset[FileKind] = frozenset({"instructions", "rule"})
"""Files that describe a project, and set no task."""
TASKS: frozenset[FileKind] = frozenset({"prompt", "command", "agent"})
CLIENT_FILES: frozenset[FileKind] = FACTS | {"skill", "command", "agent"}
EVERY_KIND = STAND_ALONE | CLIENT_FILES


class Companion(NamedTuple):
    name: str
    reading: "Reading"
    same_reach: bool = True
    """False where one of the two is for only a part of the project, and so may overrule the other on purpose."""


@dataclass(frozen=True, eq=False)
class Surroundings:
    kind: FileKind = "prompt"
    source: "Source | None" = None
    """The same text, in its project."""
    companions: tuple[Companion, ...] = ()
    dismissed: frozenset[tuple[str, int, int]] = frozenset()
    """The code, line and column of each finding that the user does not want to hear of again."""

    def with_text(self, text: str) -> "Surroundings":
        """For a rewrite of the same file."""
        if self.source is None or self.source.file.text == text:
            return self
        return replace(self, source=replace(self.source, file=replace(self.source.file, text=text)))
