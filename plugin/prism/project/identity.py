"""What a project is: a repository with all its worktrees or, outside any repository, a folder."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from msgspec import Struct

from prism.paths import Paths
from prism.private_files import write_atomically
from prism.project import mounts

# A worktree is deleted when its work is done, and then only its path tells whose it was. Some tools keep worktrees in
# or beside the project, and others in a pool of their own that bears the project's name.
_BESIDE = re.compile(r"(.+?)(?:/\.claude/worktrees|/\.worktrees|/\.trees|/\.conductor|[^/\w]worktrees)/.+")
_POOL = re.compile(r"(.+?/(?:\.codex/worktrees/[^/]+|worktrees|conductor/workspaces|wt)/[^/]+)(?:/.+)?")
_HOME = re.compile(r"/|/root|/(?:Users|home)(?:/[^/]+)?")
_WORKTREE_LINK = re.compile(r"gitdir: (.+)/worktrees/[^/]+?/?\s*")
_ORIGIN = re.compile(r'\[remote "origin"\][^\[]*?\burl\s*=\s*\S*?([\w.-]+/[\w.-]+?)(?:\.git)?/?\s*$', re.MULTILINE)


class Place(Struct, frozen=True):
    """Where a folder belongs."""

    folder: str
    """With links followed, and in the disk's own letter case."""
    project: str
    """The top of the main checkout."""
    sure: bool = False
    """The disk showed it. Otherwise it rests on the path alone."""
    repository: str = ""
    """`owner/name` of its origin, in lower case."""


def find_root(cwd: Path) -> Path:
    """The top of the checkout or worktree that holds `cwd`, or else `cwd`. The folder must answer."""
    root = next((each for each in _upwards(str(cwd)) if os.path.lexists(f"{each or '.'}/.git")), None)
    return cwd if root is None or is_everything(Path(root)) else Path(root)


def is_everything(folder: Path) -> bool:
    """Whether a folder is the home or above it. That is no project, and macOS would ask the user to let us read it."""
    return Path.home().is_relative_to(folder)


def _upwards(folder: str) -> Iterator[str]:
    """It and those above it. pathlib would take most of the time that finding a session's projects does."""
    while True:
        yield folder
        if folder == (folder := os.path.dirname(folder)):  # noqa: PTH120
            return


def locate(folder: str, paths: Paths | None = None) -> Place:
    """Never hangs. With `paths`, what is seen of a worktree or a link is noted, and still known once it is gone."""
    if not folder.startswith("/") or "\0" in folder or not mounts.answers(folder):
        return recall(folder, paths) or by_path(folder)
    real = _real(folder)
    if os.path.isdir(real):  # noqa: PTH112 - Path's raises where the name is too long or the way is barred
        root = find_root(Path(real))
        place = _in_checkout(real, root)
        if paths and not PurePath(folder).is_relative_to(place.project):
            with suppress(OSError):
                write_atomically(_note(str(root) if real == folder else folder, paths), os.fsencode(place.project))
        return place
    if noted := recall(folder, paths) or recall(real, paths):
        return noted
    guess = by_path(real)
    root = find_root(Path(real if is_pool(guess.project) else guess.project))
    return _in_checkout(real, root) if os.path.lexists(root / ".git") else guess


def main_checkout(folder: Path) -> Path | None:
    """The one behind a linked worktree. None unless `folder` is in one. A bare repository has no checkout."""
    if not os.path.isfile(find_root(folder) / ".git"):  # noqa: PTH113 - Path's raises where the way is barred
        return None
    main = Path(locate(str(folder)).project)
    return main if os.path.isdir(main / ".git") else None  # noqa: PTH112


def by_path(folder: str) -> Place:
    """What the path alone shows. It touches no disk."""
    found = _BESIDE.fullmatch(folder) or _POOL.fullmatch(folder)
    if found and is_home(found[1]):  # the home's own `.worktrees` is a pool
        found = re.fullmatch(rf"({re.escape(found[1])}/.*?worktrees/[^/]+).*", folder)
    return Place(folder, found[1] if found else folder)


def is_pool(project: str) -> bool:
    """Whether this is no checkout but a tool's folder of worktrees, named after the project that they belong to."""
    return bool(re.search(r"(?:worktrees|/conductor/workspaces|/wt|/\.codex/worktrees/[^/]+)/[^/]+$", project))


def is_home(folder: str) -> bool:
    """This user's home or above it, or what looks like another machine's."""
    return bool(_HOME.fullmatch(folder)) or is_everything(Path(folder))


def ignores_case(folder: str) -> bool:
    """Whether the disk that holds the folder, or held it, takes `Shop` and `shop` for one name."""
    if mounts.answers(folder):
        for above in map(Path, filter(os.path.exists, _upwards(folder))):
            with suppress(OSError, ValueError):
                if above.name != above.name.swapcase():
                    twin = above.with_name(above.name.swapcase())
                    return twin.exists() and twin.samefile(above) and not (twin.is_symlink() or above.is_symlink())
    return False


def noted_projects(paths: Paths) -> dict[Path, str]:
    """Each note that `locate` has left, with the project that it names."""
    return {note: os.fsdecode(note.read_bytes()) for note in (paths.state / "worktrees").glob("[!.]*")}


def _real(folder: str) -> str:
    real = os.path.realpath(folder)
    if not ignores_case(real):
        return real
    spelled = Path("/")
    for part in PurePath(real).parts[1:]:
        names = []
        with suppress(OSError):
            names = [each.name for each in spelled.iterdir() if each.name.casefold() == part.casefold()]
        spelled /= names[0] if len(names) == 1 else part
    return str(spelled)


def _in_checkout(folder: str, root: Path) -> Place:
    git = root / ".git"
    if link := _WORKTREE_LINK.fullmatch(_read(git)):
        git = Path(os.path.normpath(root / link[1]))
        if mounts.answers(git):
            git = Path(_real(str(git)))
        # A bare repository is the project itself, unless it hides in a folder as `.git` does.
        root = git.parent if git.name.startswith(".") else git
    origin = _ORIGIN.search(_read(git / "config")) if mounts.answers(root) else None
    return Place(folder, str(root), True, origin[1].lower() if origin else "")


def _read(file: Path) -> str:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return os.fsdecode(stream.read(65536))
    return ""


def _note(folder: str, paths: Paths) -> Path:
    return paths.state / "worktrees" / hashlib.sha256(folder.encode(errors="replace")).hexdigest()[:32]


def recall(folder: str, paths: Paths | None) -> Place | None:
    for above in _upwards(str(PurePath(folder))) if paths and (paths.state / "worktrees").exists() else ():
        if paths and (project := _read(_note(above, paths))):
            return Place(folder, project, True)
    return None
