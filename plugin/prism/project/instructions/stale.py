"""Every line of a project's instruction files that names something which is gone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from prism.project.instructions.broken_imports import broken_imports
from prism.project.instructions.dead_commands import dead_commands
from prism.project.instructions.extensions import extension_files
from prism.project.instructions.loading import instruction_files, nested_files, real
from prism.project.instructions.silence import find_silences
from prism.project.instructions.source import Source, Stale, StaleCode
from prism.project.instructions.stale_paths import stale_paths
from prism.project.instructions.tree import Tree
from prism.project.instructions.wrong_folder import commands_further_in, paths_further_in

_FINDERS: dict[StaleCode, tuple[Callable[[Source], Iterable[Stale]], ...]] = {
    "stale_path": (stale_paths, paths_further_in),
    "dead_command": (dead_commands, commands_further_in),
    "broken_import": (broken_imports,),
}


@dataclass(frozen=True)
class StaleLine:
    """Nothing in it is masked. Lines and columns count from 1, after any byte order mark."""

    file: Path
    line: int
    column: int
    code: StaleCode
    written: str
    replacement: str | None
    sure: bool
    note: str
    text: str
    """The whole line."""

    @property
    def mended(self) -> str | None:
        """The whole line after a sure rename."""
        if not (self.sure and self.replacement):
            return None
        return self.text[: self.column - 1] + self.replacement + self.text[self.column - 1 + len(self.written) :]


def find_stale(code: StaleCode, source: Source) -> list[Stale]:
    """In order, and each place once."""
    finders = () if source.is_installed else reversed(_FINDERS[code])
    found = {one.start: one for find in finders for one in find(source)}
    return [found[start] for start in sorted(found)]


def stale_lines(root: Path, excluded: Sequence[str] = ()) -> list[StaleLine]:
    """In the files of the project itself that the client loads, less the silenced lines. `excluded` is the setting
    `exclude_projects`."""
    tree = Tree(root, excluded)
    files = instruction_files(root) + extension_files(root)
    files += nested_files(root, tree.own_files, files)
    inside = (one for one in files if real(one.path).is_relative_to(real(root)))
    seen = (one for one in inside if not tree.is_out_of_sight(str(real(one.path).relative_to(real(root)))))
    return [line for file in seen for line in stale_lines_in(Source(file, tree))]


def stale_lines_in(source: Source) -> Iterator[StaleLine]:
    text = source.file.text
    silences, lines = find_silences(text), text.split("\n")
    for code in _FINDERS:
        for start, end, note, replacement, sure in find_stale(code, source):
            line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
            if not silences.cover(line, code):
                written, whole = text[start:end], lines[line - 1]
                yield StaleLine(source.file.path, line, column, code, written, replacement, sure, note, whole)
