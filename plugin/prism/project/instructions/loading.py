"""Which files Claude Code loads for a session that starts in a folder.

All of this was seen in the requests of client 2.1.358, and tests/project/test_instructions.py compares the two.
"""

# The functions of os.path answer False where those of Path raise, as in a folder that may not be entered.
# ruff: noqa: PTH112, PTH113, PTH114, PTH208

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from prism.limits import FILE_BYTES
from prism.project.files import read_start
from prism.project.instructions.front_matter import read_front_matter
from prism.project.instructions.kinds import AGENTS_NAMES, CLAUDE_NAMES, FOLDER_KINDS, FileKind
from prism.project.instructions.outline import find_imports, plain_lines, sent_text

Owner = Literal["managed", "user", "project"]
Loading = Literal["start", "demand", "approval"]
"""`demand`: when it is used, or a file in its folder or `paths` is read. `approval`: an import from outside."""

DEEPEST_IMPORT = 4
MOST_FILES = 2000
_MOST_FOLDERS = 2000
_LONGEST_LISTING = 1536
_MEMORY_LINES, _MEMORY_CHARACTERS = 200, 25_000
_MANAGED = Path("/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code")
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

    @property
    def start_text(self) -> str:
        """What every session is sent of it. Of a skill, command or agent, that is its line in a list."""
        if self.kind in ("instructions", "rule"):
            return sent_text(self.text) if self.loading == "start" else ""
        matter = read_front_matter(self.text)
        description = matter.text("description")
        if self.loading != "start":
            return ""
        if self.kind == "agent":
            return f"- {matter.text('name')}: {description}" if matter.text("name") and description else ""
        if matter.paths or matter.text("disable-model-invocation").lower() == "true":
            return ""
        parts = (description or sent_text(self.text).partition("\n")[0][:100], matter.text("when_to_use"))
        name = self.path.parent.name if self.kind == "skill" else self.path.stem
        return f"- {name}: {' - '.join(filter(None, parts))[:_LONGEST_LISTING]}"


def instruction_files(folder: Path, claude: Path | None = None) -> list[InstructionFile]:
    """The CLAUDE.md files, rules and imports of `folder` and those above it, each once. With `claude`, the client's
    configuration, also the user's and the organisation's. A file that cannot be read is passed over."""
    chain = _chain(folder, claude)
    loader = Loader(_excluded(folder, claude))
    if claude:
        loader.add_folder([_MANAGED / "CLAUDE.md"], _MANAGED / ".claude", "managed", None)
        loader.add_folder([claude / "CLAUDE.md"], claude, "user", None)
    names = _names(chain)
    for each in chain:
        loader.add_folder([each / name for name in names], each / ".claude", "project", each)
    return loader.files


def extension_files(folder: Path, claude: Path | None = None) -> list[InstructionFile]:
    """The skills, commands and agents that a session in `folder` is offered, other than those of plugins."""
    chain = _chain(folder, claude)
    top = max((place for place, each in enumerate(chain) if os.path.lexists(each / ".git")), default=0)
    loader = Loader()
    if claude:
        loader.add_extensions(claude, "user", "start")
    for each in chain[top:]:
        loader.add_extensions(each / ".claude", "project", "start")
    return loader.files


def nested_files(
    folder: Path, listed: Iterable[str], loaded: Iterable[InstructionFile], claude: Path | None = None
) -> list[InstructionFile]:
    """What loads once the agent reads a file in a subfolder. `listed` are the files under `folder`."""
    loader = Loader(_excluded(folder, claude), seen=(one.path for one in loaded))
    subfolders = {
        Path(path.partition("/.claude/")[0]) if "/.claude/" in path else Path(path).parent
        for path in listed
        if path.endswith((*CLAUDE_NAMES, *AGENTS_NAMES)) or "/.claude/" in path
    }
    outer = _chain(folder, None)
    for each in sorted(folder / one for one in subfolders if one.parts and ".claude" not in one.parts):
        names = _names([*outer, each])
        loader.add_folder([each / name for name in names], each / ".claude", "project", folder)
        loader.add_extensions(each / ".claude", "project", "demand")
    return [replace(one, loading="demand") if one.loading == "start" else one for one in loader.files]


def memory_index(root: Path, claude: Path) -> InstructionFile | None:
    """The part that is loaded of the notes that Claude Code keeps for itself about a repository."""
    path = claude / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(root)) / "memory" / "MEMORY.md"
    choices = [one["autoMemoryEnabled"] for one in _settings(root, claude) if "autoMemoryEnabled" in one]
    text = "\n".join(read_start(path, _MEMORY_CHARACTERS).split("\n")[:_MEMORY_LINES])
    return InstructionFile(path, "instructions", "user", "start", text) if text and choices[-1:] != [False] else None


def file_for(project: Path, claude: Path | None = None) -> Path:
    """The file that a new line for this project belongs in. It may not exist yet.

    That is the AGENTS.md where the client reads that one, since a new CLAUDE.md would switch it off, and the imported
    file where CLAUDE.md does nothing but import it. A link is followed only inside the project.
    """
    names = (name for name in _names(_chain(project, claude)) if name != "CLAUDE.local.md")
    file = next((project / name for name in names if os.path.isfile(project / name)), project / "CLAUDE.md")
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

    def __init__(self, excluded: Iterable[str] = (), seen: Iterable[Path] = ()) -> None:
        self.files: list[InstructionFile] = []
        self._excluded, self._seen = list(excluded), set(map(real, seen))

    def add_folder(self, files: Iterable[Path], settings: Path, owner: Owner, within: Path | None) -> None:
        for file in files:
            self.add(InstructionFile(file, "instructions", owner, "start", ""), within)
        for file in _markdown_under(settings / "rules"):
            self.add(InstructionFile(file, "rule", owner, "start", ""), within)

    def add_extensions(self, settings: Path, owner: Owner, loading: Loading) -> None:
        for name in _listing(settings / "skills"):
            self.add(InstructionFile(settings / "skills" / name / "SKILL.md", "skill", owner, loading, ""), None)
        for name in ("commands", "agents"):
            for file in _markdown_under(settings / name):
                self.add(InstructionFile(file, FOLDER_KINDS[name], owner, loading, ""), None)

    def add(self, file: InstructionFile, within: Path | None) -> None:
        """Reads `file` and what it imports. An import from outside the folder `within` waits for approval."""
        path = file.path
        if len(self.files) >= MOST_FILES or not os.path.isfile(path) or path.suffix.lower() in _NOT_TEXT:
            return
        excluded = file.owner != "managed" and any(fnmatchcase(str(path), pattern) for pattern in self._excluded)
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
                loading: Loading = "approval" if outside else file.loading
                self.add(
                    InstructionFile(imported, "instructions", file.owner, loading, "", path, file.hops + 1), within
                )


def _chain(folder: Path, claude: Path | None) -> list[Path]:
    """From the top down. The home folder's `.claude` is the user's, so that folder is no part of a project."""
    homes = {Path.home(), *([claude.parent] if claude and claude.name == ".claude" else [])}
    folders = (*reversed(folder.parents), folder) if folder.is_absolute() else ()
    return [each for each in folders if each not in homes or os.path.isfile(each / "CLAUDE.md")]


def _names(chain: Iterable[Path]) -> tuple[str, ...]:
    """One CLAUDE.md in the folder or above it switches every AGENTS.md off."""
    found = any(os.path.isfile(each / name) for each in chain for name in CLAUDE_NAMES)
    return CLAUDE_NAMES if found else AGENTS_NAMES


def _excluded(folder: Path, claude: Path | None) -> list[str]:
    return [
        pattern
        for settings in _settings(folder, claude)
        if isinstance(listed := settings.get("claudeMdExcludes"), list)
        for pattern in listed
        if isinstance(pattern, str)
    ]


def _settings(folder: Path, claude: Path | None) -> Iterator[dict[str, Any]]:
    """The weakest first."""
    own = (folder / ".claude" / name for name in ("settings.json", "settings.local.json"))
    for file in (*([claude / "settings.json"] if claude else []), *own):
        try:
            settings = json.loads(read_start(file, FILE_BYTES))
        except (ValueError, RecursionError):
            continue
        if isinstance(settings, dict):
            yield settings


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
