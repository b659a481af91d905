"""From the files and folders that the user names to the texts to analyze, each in its surroundings."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from prism.errors import InputError
from prism.lint.files import STDIN, label, read_prompt
from prism.lint.reading import Reading
from prism.lint.surroundings import FACTS, Companion, Surroundings
from prism.project.identity import find_root
from prism.project.instructions.extensions import extension_files
from prism.project.instructions.kinds import AGENTS_NAMES, CLAUDE_NAMES, FileKind, kind_of
from prism.project.instructions.loading import (
    Folder,
    InstructionFile,
    Loader,
    instruction_files,
    memory_index,
    nested_files,
    real,
)
from prism.project.instructions.outline import find_imports, plain_lines
from prism.project.instructions.source import Source
from prism.project.instructions.tree import Tree
from prism.text.parse import Parsed, parse

_PLUGIN = ".claude-plugin/"


@dataclass(frozen=True)
class Target:
    name: str
    parsed: Parsed
    surroundings: Surroundings
    loading: str | None = None
    """When the client loads it, as in `InstructionFile`; None where it does not."""
    imported_by: str | None = None


@dataclass
class Survey:
    targets: list[Target] = field(default_factory=list)
    folders: list[Folder] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Why each file that cannot be analyzed cannot."""


@dataclass
class _Session:
    """What loads for a session that starts in `folder`."""

    folder: Path
    claude: Path | None
    tree: Tree

    @cached_property
    def files(self) -> dict[Path, InstructionFile]:
        return {real(one.path): one for one in instruction_files(self.folder, self.claude)}


def survey(names: Iterable[str], claude: Path | None = None, *, alone: bool = False) -> Survey:
    """`claude` is the client's configuration, whose files load with every project's. `alone` leaves imports out."""
    surveyor = _Surveyor(claude)
    names = list(dict.fromkeys(names))
    for name in names:
        if name != STDIN and os.path.isdir(name):  # noqa: PTH112 - Path's raises where a name is too long
            surveyor.add_folder(name)
        else:
            surveyor.add_file(name, with_imports=not alone)
    return surveyor.finish()


def shown(path: Path) -> str:
    """Relative to the working folder where it lies in that one's project, else absolute."""
    if path.is_relative_to(find_root(Path.cwd())) and not path.is_relative_to(Path.home() / ".claude"):
        return os.path.relpath(path)
    return str(path)


class _Surveyor:
    def __init__(self, claude: Path | None) -> None:
        self._claude, self._result = claude, Survey()
        self._trees: dict[Path, Tree] = {}
        self._sessions: dict[Path, _Session] = {}
        self._readings: dict[str, Reading] = {}
        # By name. A stand-alone prompt has only its text.
        self._found: dict[str, tuple[InstructionFile, _Session] | str] = {}
        self._named: set[str] = set()

    def add_file(self, name: str, *, with_imports: bool) -> None:
        if (text := self._read(name, may_be_empty=False)) is None:
            return
        if name == STDIN:
            self._found[label(name)] = text
            return
        path = Path(os.path.abspath(name))  # noqa: PTH100 - `resolve` would follow a link, and lose its name
        session = self._session(_governed(path))
        loaded = session.files.get(real(path))
        kind = _kind(path, text)
        if kind == "prompt" and not loaded:
            loaded = (top := self._session(session.tree.root)).files.get(real(path))
            session = top if loaded else session
        self._named.add(name)
        if kind == "prompt" and not loaded:
            self._found[name] = text
            return
        file = (
            replace(loaded, path=path, text=text) if loaded else InstructionFile(path, kind, "project", "start", text)
        )
        self._found[name] = (file, session)
        if with_imports:
            loader = Loader()
            loader.add(file, session.tree.root)
            self._add_found(loader.files[1:], session)

    def add_folder(self, name: str) -> None:
        folder = Path(os.path.abspath(name))  # noqa: PTH100
        session = self._session(folder)
        root = session.tree.root
        loaded = [*session.files.values(), *extension_files(folder, self._claude)]
        prefix = "".join(f"{part}/" for part in folder.relative_to(root).parts)
        listed = [path.removeprefix(prefix) for path in session.tree.own_files if path.startswith(prefix)]
        nested = nested_files(folder, listed, loaded, self._claude)
        seen = {real(one.path) for one in (*loaded, *nested)}
        plugins = tuple(one.rpartition(_PLUGIN)[0] for one in listed if _PLUGIN in one)
        offered = [
            InstructionFile(path, kind, "project", "demand", "")
            for path in (folder / one for one in sorted(listed) if _may_be_offered(one, plugins))
            if (kind := _kind(path, "")) in ("skill", "command", "agent") and real(path) not in seen
        ]
        is_own = bool(self._claude and folder == self._claude)
        mine = (one for one in (*loaded, *nested, *offered) if one.path.is_relative_to(root))
        self._add_found((one for one in mine if is_own or one.owner == "project"), session)
        memory = self._claude and memory_index(folder, self._claude)
        switched = any(one.owner == "project" and one.path.name in CLAUDE_NAMES for one in loaded)
        unseen = (folder / one for one in AGENTS_NAMES if one in listed and real(folder / one) not in seen)
        hidden = unseen if switched else ()
        everything = {shown(one.path): one for one in (*loaded, *([memory] if memory else []), *nested)}
        self._result.folders.append(Folder(name, root, everything, tuple(map(shown, hidden))))

    def finish(self) -> Survey:
        named = {os.path.realpath(name) for name in self._named}
        found = {
            name: one for name, one in self._found.items() if name in self._named or os.path.realpath(name) not in named
        }
        analyzed = {real(one[0].path) for one in found.values() if not isinstance(one, str)}
        for name, one in found.items():
            target = (
                Target(name, parse(one), Surroundings()) if isinstance(one, str) else self._place(name, *one, analyzed)
            )
            self._result.targets.append(target)
        return self._result

    def _add_found(self, files: Iterable[InstructionFile], session: _Session) -> None:
        """An imported manifest or source file is sent too, but it is no prose to judge."""
        for file in files:
            name = shown(file.path)
            is_prose = file.path.suffix.lower() in ("", ".md", ".mdx", ".mdc", ".markdown", ".txt", ".rst")
            wanted = is_prose and file.loading != "approval" and name not in self._found
            if wanted and (text := self._read(name, may_be_empty=True)) and text.strip():
                self._found[name] = (replace(file, text=text), session)

    def _place(self, name: str, file: InstructionFile, session: _Session, analyzed: set[Path]) -> Target:
        nearest = self._session(_governed(file.path)) if file.imported_by is None else session
        together = nearest.files if real(file.path) in nearest.files else session.files
        companions = self._companions(file, together, analyzed) if file.kind in FACTS else ()
        surroundings = Surroundings(file.kind, Source(file, session.tree), tuple(companions))
        is_loaded = file.kind not in FACTS or real(file.path) in together or file.loading == "demand"
        importer = shown(file.imported_by) if file.imported_by else None
        return Target(
            name, self._reading(file.text).parsed, surroundings, file.loading if is_loaded else None, importer
        )

    def _companions(
        self, file: InstructionFile, together: dict[Path, InstructionFile], analyzed: set[Path]
    ) -> Iterator[Companion]:
        """A pair is reported once: in the file that loads later, unless only the other is being analyzed."""
        if (own := real(file.path)) not in together:
            return
        file, is_later = together[own], False
        for path, other in together.items():
            is_later |= path == own
            reports_it = is_later and path in analyzed and file.loading == "start"
            if path != own and other.loading == "start" and other.path.suffix == ".md" and not reports_it:
                reach = {_reach(one, together) for one in (file, other) if one.owner == "project"}
                yield Companion(shown(other.path), self._reading(other.text), len(reach) < 2 and None not in reach)

    def _session(self, folder: Path) -> _Session:
        if folder not in self._sessions:
            root = _project_of(folder)
            self._sessions[folder] = _Session(folder, self._claude, self._trees.setdefault(root, Tree(root)))
        return self._sessions[folder]

    def _reading(self, text: str) -> Reading:
        return self._readings.setdefault(text, Reading(parse(text)))

    def _read(self, name: str, *, may_be_empty: bool) -> str | None:
        try:
            return plain_lines(read_prompt(name, may_be_empty=may_be_empty))
        except InputError as error:
            self._result.unread.append(str(error))
            return None


def _governed(path: Path) -> Path:
    """The folder that a file is for: its own, or the one that holds its `.claude`."""
    return next((above.parent for above in path.parents if above.name == ".claude"), path.parent)


def _project_of(folder: Path) -> Path:
    """Outside a repository, the working folder stands for the project if it has instructions and holds this one."""
    root, cwd = find_root(folder), Path.cwd()
    if os.path.lexists(root / ".git") or not folder.is_relative_to(cwd):
        return root
    return cwd if any(os.path.lexists(cwd / name) for name in (*CLAUDE_NAMES, *AGENTS_NAMES)) else root


def _reach(file: InstructionFile, together: dict[Path, InstructionFile]) -> Path | None:
    """The folder that it holds for, or None for a rule that is confined to some paths."""
    while file.imported_by and real(file.imported_by) in together:
        file = together[real(file.imported_by)]
    return _governed(file.path) if file.loading == "start" else None


def _may_be_offered(path: str, plugins: tuple[str, ...]) -> bool:
    """Whether it is in the skills or a plugin that the project publishes, and not its tests' or another tool's."""
    folders = path.split("/")[:-1] if path.endswith(".md") and path.startswith(("skills/", *plugins)) else []
    return bool({"skills", "commands", "agents"} & set(folders)) and not any(
        one.startswith(".") or "test" in one or one in ("fixtures", "vendor") for one in folders[:-1]
    )


def _kind(path: Path, text: str) -> FileKind:
    """By its path, its plugin's manifest, or its holding nothing but imports."""
    if (kind := kind_of(path)) != "prompt":
        return kind
    kinds: dict[str, FileKind] = {"commands": "command", "agents": "agent"}
    for above in path.parents[:2]:
        if above.name in kinds and path.suffix == ".md" and os.path.lexists(above.parent / ".claude-plugin"):
            return kinds[above.name]
    only_imports = text.startswith("@") and len(text.split()) == len(list(find_imports(text)))
    return "instructions" if only_imports else "prompt"
