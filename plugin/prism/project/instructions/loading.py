"""Which files Claude Code loads for a session that starts in a folder.

All of this was seen in the requests of client 2.1.358, and the tests in tests/project compare the two.
"""

# The functions of os.path answer False where those of Path raise, as in a folder that may not be entered.
# ruff: noqa: PTH112, PTH113, PTH114, PTH208

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from prism.limits import FILE_BYTES
from prism.project.files import read_start
from prism.project.identity import find_root, main_checkout
from prism.project.instructions.excludes import Excludes
from prism.project.instructions.front_matter import read_front_matter
from prism.project.instructions.kinds import AGENTS_NAMES, CLAUDE_NAMES, EXTENSION_FOLDERS, MANAGED, FileKind
from prism.project.instructions.outline import find_imports, plain_lines, sent_text
from prism.project.instructions.settings import ClientSettings, is_on

Owner = Literal["managed", "user", "project"]
Loading = Literal["start", "demand", "approval"]
"""`demand`: when it is used, or a file in its folder or `paths` is read. `approval`: an import from outside."""
Withheld = Literal["off", "manual", "shadowed", "name_only", "budget"]
"""Why the model is not sent a description. With the last two, it is sent the name."""

DEEPEST_IMPORT = 4
MOST_FILES = 2000
_MOST_FOLDERS = 2000
_LOCAL = "CLAUDE.local.md"
_MEMORY_LINES, _MEMORY_CHARACTERS = 200, 25_000
_NOT_TEXT = frozenset((".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".gz", ".mp4", ".woff2"))


@dataclass(frozen=True)
class InstructionFile:
    path: Path
    """Where it was found, which may be a link."""
    kind: FileKind
    owner: Owner
    loading: Loading
    text: str
    """With `\\n` for line ends and no byte order mark."""
    imported_by: Path | None = None
    hops: int = 0
    """How many imports lead to it."""
    name: str = ""
    """What a skill or command is invoked by."""
    entry: str = ""
    """The line of a skill, command or agent in the list that the model is sent."""
    withheld: Withheld | None = None

    @property
    def start_text(self) -> str:
        """What every session is sent of it."""
        if self.kind in ("instructions", "rule"):
            return sent_text(self.text) if self.loading == "start" else ""
        return self.entry


@dataclass(frozen=True)
class Folder:
    """As a session that starts there finds it."""

    name: str
    """As the user wrote it."""
    root: Path
    loaded: dict[str, InstructionFile]
    """By the name to show, with the user's own files."""
    unloaded: tuple[str, ...]
    """An AGENTS.md that a CLAUDE.md switches off."""


def instruction_files(folder: Path, claude: Path | None = None) -> list[InstructionFile]:
    """The CLAUDE.md files, rules and imports of `folder` and those above it, each once. With `claude`, the client's
    configuration, also the user's and the organisation's. A file that cannot be read is passed over."""
    settings, chain, skipped = ClientSettings(folder, claude), folders_down_to(folder, claude), _skipped(folder)
    loader = Loader(settings)
    if claude:
        loader.add_folder([MANAGED / "CLAUDE.md"], MANAGED / ".claude", "managed", None)
        loader.add_folder([claude / "CLAUDE.md"], claude, "user", None)
    names = loader.names(chain, skipped)
    for each in chain:
        if each not in skipped:
            loader.add_folder([each / name for name in names], each / ".claude", "project", each)
        elif _LOCAL in names:
            loader.add(InstructionFile(each / _LOCAL, "instructions", "project", "start", ""), each)
    return loader.files


def nested_files(
    folder: Path, listed: Iterable[str], loaded: Iterable[InstructionFile], claude: Path | None = None
) -> list[InstructionFile]:
    """What loads once the agent reads a file in a subfolder. `listed` are the files under `folder`."""
    loader = Loader(ClientSettings(folder, claude), seen=(one.path for one in loaded))
    subfolders = {
        Path(path.partition("/.claude/")[0]) if "/.claude/" in path else Path(path).parent
        for path in listed
        if path.endswith((*CLAUDE_NAMES, *AGENTS_NAMES)) or "/.claude/" in path
    }
    outer, skipped = folders_down_to(folder, None), _skipped(folder)
    for each in sorted(folder / one for one in subfolders if one.parts and ".claude" not in one.parts):
        names = loader.names([*outer, each], skipped)
        loader.add_folder([each / name for name in names], each / ".claude", "project", folder)
        loader.add_extensions(each / ".claude", "project", "demand")
    return [replace(one, loading="demand") if one.loading == "start" else one for one in loader.files]


def memory_index(folder: Path, claude: Path) -> InstructionFile | None:
    """The part that is loaded of the notes that Claude Code keeps for itself about a repository."""
    settings = ClientSettings(folder, claude)
    if settings.value(bool, "autoMemoryEnabled") is False or is_on(
        settings.variable("CLAUDE_CODE_DISABLE_AUTO_MEMORY")
    ):
        return None
    usual = claude / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(settings.repository)) / "memory"
    chosen = settings.value(str, "autoMemoryDirectory") or ""
    path = (imported_path(chosen, usual) if chosen.startswith(("/", "~/")) else usual) / "MEMORY.md"
    text = "\n".join(read_start(path, _MEMORY_CHARACTERS).split("\n")[:_MEMORY_LINES])
    return InstructionFile(path, "instructions", "user", "start", text) if text else None


def file_for(project: Path, claude: Path | None = None) -> Path:
    """The file that a new line for this project belongs in. It may not exist yet.

    That is the AGENTS.md where the client reads that one, since a new CLAUDE.md would switch it off, and the imported
    file where CLAUDE.md does nothing but import it. A link is followed only inside the project.
    """
    read = Loader(ClientSettings(project, claude)).names(folders_down_to(project, claude), _skipped(project))
    names = (name for name in read if name != _LOCAL)
    file = next((project / name for name in names if os.path.isfile(project / name)), project / "CLAUDE.md")
    if not os.path.lexists(file) and any(os.path.isfile(project / name) for name in AGENTS_NAMES):
        file = project / _LOCAL  # AGENTS.md is off for this user, and a new CLAUDE.md would switch it off for the team
    text = plain_lines(read_start(file, FILE_BYTES))
    imports = list(find_imports(text))
    body = [line for line in sent_text(text).split("\n") if line.strip() and not line.startswith("#")]
    if len(imports) == 1 and [line.strip() for line in body] == [text[imports[0].start : imports[0].end]]:
        target = imported_path(imports[0].target, file)
        if target.suffix == ".md" and os.path.isfile(target) and real(target).is_relative_to(real(project)):
            file = target
    return project / real(file).relative_to(real(project)) if real(file).is_relative_to(real(project)) else file


def imported_path(target: str, by: Path) -> Path:
    """An import starts from the folder in which the importing file really is."""
    if target.startswith("~/"):
        return Path.home() / target[2:]
    return Path(os.path.normpath((real(by) if os.path.islink(by) else by).parent / target))


def real(path: Path) -> Path:
    """`Path.resolve` that does not raise on a loop of links."""
    return Path(os.path.realpath(path))


class Loader:
    """Gathers files with their imports, each once however many links or imports lead to it."""

    def __init__(self, settings: ClientSettings | None = None, seen: Iterable[Path] = ()) -> None:
        self.files: list[InstructionFile] = []
        self._settings, self._seen = settings, set(map(real, seen))
        self._excludes = Excludes(settings.strings("claudeMdExcludes") if settings else ())
        self._choice = settings.instruction_files if settings else ""

    def names(self, chain: Iterable[Path], skipped: set[Path]) -> tuple[str, ...]:
        """Unless the user chose otherwise, one CLAUDE.md that loads from these folders switches every AGENTS.md off."""
        if self._choice == "claude-md-and-agents-md":
            return CLAUDE_NAMES + AGENTS_NAMES
        files = (each / name for each in chain for name in ((_LOCAL,) if each in skipped else CLAUDE_NAMES))
        found = any(os.path.isfile(file) and not self._excludes.cover(file) for file in files)
        return CLAUDE_NAMES if found or self._choice == "claude-md" else AGENTS_NAMES

    def add_folder(self, files: Iterable[Path], settings: Path, owner: Owner, within: Path | None) -> None:
        for file in files:
            self.add(InstructionFile(file, "instructions", owner, "start", ""), within)
        for file in _markdown_under(settings / "rules"):
            self.add(InstructionFile(file, "rule", owner, "start", ""), within)

    def add_extensions(
        self, settings: Path, owner: Owner, loading: Loading, folders: Iterable[str] = EXTENSION_FOLDERS
    ) -> None:
        for folder in folders:
            for file, kind, name in _extensions_in(settings / folder):
                self.add(InstructionFile(file, kind, owner, loading, "", name=name), None)

    def add(self, file: InstructionFile, within: Path | None) -> None:
        """Reads `file` and what it imports. An import from outside the folder `within` waits for approval."""
        path = file.path
        if len(self.files) >= MOST_FILES or not os.path.isfile(path) or path.suffix.lower() in _NOT_TEXT:
            return
        excluded = file.kind in ("instructions", "rule") and file.owner != "managed" and self._leaves_out(path)
        if excluded or real(path) in self._seen:
            return
        self._seen.add(real(path))
        text = file.text or plain_lines(read_start(path, FILE_BYTES))
        confined = file.kind == "rule" and read_front_matter(text).paths
        self.files.append(replace(file, text=text, loading="demand" if confined else file.loading))
        if file.kind in ("instructions", "rule") and file.hops < DEEPEST_IMPORT:
            for target in dict.fromkeys(one.target for one in find_imports(text)):
                imported = imported_path(target, path)
                outside = within and os.path.isfile(imported) and not real(imported).is_relative_to(real(within))
                waits = outside and not (self._settings and self._settings.approves_outside_imports)
                loading: Loading = "approval" if waits else file.loading
                self.add(
                    InstructionFile(imported, "instructions", file.owner, loading, "", path, file.hops + 1), within
                )

    def _leaves_out(self, path: Path) -> bool:
        return self._choice == "managed-only" or self._excludes.cover(path)


def folders_down_to(folder: Path, claude: Path | None) -> list[Path]:
    """From the top down. The home folder's `.claude` is the user's, so that folder is no part of a project."""
    homes = {Path.home(), *([claude.parent] if claude and claude.name == ".claude" else [])}
    folders = (*reversed(folder.parents), folder) if folder.is_absolute() else ()
    return [each for each in folders if each not in homes or os.path.isfile(each / "CLAUDE.md")]


def _skipped(folder: Path) -> set[Path]:
    """The main checkout's folders above a worktree that lies inside it. Only their CLAUDE.local.md is read."""
    main = main_checkout(folder)
    return {each for each in find_root(folder).parents if real(each).is_relative_to(main)} if main else set()


def _extensions_in(top: Path) -> Iterator[tuple[Path, FileKind, str]]:
    if top.name == "skills":
        yield from ((top / name / "SKILL.md", "skill", name) for name in _listing(top))
        return
    for file in _markdown_under(top):
        if top.name == "agents":
            yield file, "agent", ""
        elif file.name == "SKILL.md":
            yield file, "command", ":".join(file.parent.relative_to(top).parts) or top.name
        elif not os.path.isfile(file.with_name("SKILL.md")):  # else it is one of that skill's own files
            yield file, "command", ":".join(file.relative_to(top).with_suffix("").parts)


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def _markdown_under(top: Path) -> Iterator[Path]:
    """Through linked folders too, which `rglob` does not enter."""
    folders, seen = [top], set[Path]()
    for folder in folders:
        if (names := _listing(folder)) and real(folder) not in seen and len(seen) < _MOST_FOLDERS:
            seen.add(real(folder))
            for name in names:
                if os.path.isdir(folder / name):
                    folders.append(folder / name)
                elif name.endswith(".md"):
                    yield folder / name
