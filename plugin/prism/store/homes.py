"""Each stored session's home project."""

import os
from pathlib import PurePath

from msgspec import Struct

from prism.errors import InputError
from prism.project import joining
from prism.project.identity import ignores_case, is_pool, locate
from prism.store.database import Database
from prism.text.clean import clean


class Folder(Struct, frozen=True):
    """A folder that the user named, in each of its spellings."""

    names: tuple[str, ...]
    ignores_case: bool = False


def join(database: Database) -> None:
    """Give each session whose folder was gone the project that the other sessions show it to belong to."""
    with database.writing():
        homes = joining.homes(database.all(joining.Sighted, "homes.sighted"))
        database.run("homes.assign", bases=list(homes), homes=list(homes.values()))


def folder_named(given: str) -> Folder:
    """A worktree stands for its whole project. Any other folder stands for itself and all below it."""
    path = os.path.abspath(os.path.expanduser(given))  # noqa: PTH100, PTH111 - Path's would touch the disk
    place = locate(path)
    is_worktree = place.sure and os.path.isfile(f"{place.folder}/.git")  # noqa: PTH113
    names = (path, place.folder, place.project) if is_worktree else (path, place.folder)
    return Folder(tuple(dict.fromkeys(map(clean, names))), ignores_case(path))


def home_named(database: Database, given: str) -> str:
    """The stored project that `--project DIR` means. Raises `InputError` where there is none."""
    path = os.path.abspath(os.path.expanduser(given))  # noqa: PTH100, PTH111
    place, rows = locate(path), database.rows("homes.known")
    fold = str.casefold if ignores_case(path) else str
    homes = {fold(row[key]): row["home"] for key in ("project", "base", "home") for row in rows}
    above = () if place.sure else PurePath(path).parents
    in_git = {fold(row["base"]) for row in rows if row["in_git"] or is_pool(row["base"])}
    # A project's folder may be long gone, and its name is what `prism score` shows.
    named = {home for home in homes.values() if PurePath(home).name == PurePath(path).name}
    by_name = list(named) if len(named) == 1 and not (place.sure and os.path.lexists(path)) else []
    if by_name and place.sure:  # which only says in whose checkout the name was typed
        return str(by_name[0])
    for name in map(fold, (place.project, path, *(str(each) for each in above if fold(str(each)) in in_git))):
        if name in homes:
            return str(homes[name])
    if by_name:
        return str(by_name[0])
    if len(named) > 1 and not os.path.lexists(path):
        raise InputError(f"Several projects have that name. Give one of: {', '.join(sorted(named)[:5])}")
    raise InputError(f"No stored session belongs to {path}. `prism score` lists the projects.")


def folders_of(database: Database, sessions: list[str]) -> dict[str, list[str]]:
    """Every folder that each of these sessions worked in, and its home project."""
    return {row["session_id"]: row["folders"] for row in database.rows("homes.folders", sessions=sessions)}
