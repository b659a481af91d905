"""Where a session worked: its one home project, and every folder that counts for exclusion and `forget`."""

import os
import re
from dataclasses import dataclass

from msgspec.structs import replace

from prism.paths import Paths
from prism.project import mounts
from prism.project.identity import Place, is_home, locate
from prism.transcript.events import Edit, ToolCall
from prism.transcript.session import Session

_CHANGE_FOLDER = re.compile(r"""\b(?:cd|pushd|git -C) +(?:"([/~][^"]*)"|'([/~][^']*)'|([/~][^\s;&|)]*))""")
_MOST_LOOKED_UP = 200


@dataclass(frozen=True)
class Whereabouts:
    home: Place
    worked: tuple[Place, ...]
    """Where it ran commands or changed files, each as the transcript spells it and as the disk does."""

    @property
    def folders(self) -> tuple[str, ...]:
        return tuple(sorted({name for place in self.worked for name in (place.folder, place.project) if name}))


def whereabouts(session: Session, paths: Paths) -> Whereabouts:
    worked = dict.fromkeys((session.cwd, *session.folders))
    deeds = (event for turn in session.turns for event in turn.events if type(event) in (Edit, ToolCall))
    for event in dict.fromkeys(deeds):
        if isinstance(event, Edit):
            worked[_folder_of(event.path, session)] = None
        elif isinstance(event, ToolCall) and event.action == "edit":
            worked[_folder_of(event.target, session)] = None
        elif isinstance(event, ToolCall) and event.action == "shell":
            for found in _CHANGE_FOLDER.findall(event.target):
                worked[os.path.normpath(os.path.expanduser("".join(found)))] = None  # noqa: PTH111

    looked_up = list(worked)[:_MOST_LOOKED_UP]
    mounts.unanswering(looked_up)  # one child asks for them all
    located = {folder: locate(folder, paths) for folder in looked_up}

    def places(folders: dict[str, None]) -> tuple[Place, ...]:
        as_spelled = (Place(folder, folder, sure=True) for folder in folders)
        return (*as_spelled, *(located[folder] for folder in folders if folder in located))

    visited = [located[folder] for folder in (session.cwd, *session.folders) if folder in located]
    # A session that starts in the home and moves into a project is that project's.
    home = next((place for place in visited if not is_home(place.project)), visited[0])
    if not home.sure and session.worktree_of:
        home = replace(locate(session.worktree_of, paths), folder=home.folder)
    home = replace(home, repository=home.repository or session.repository.lower())
    return Whereabouts(home, (home, *places(worked)))


def _folder_of(file: str, session: Session) -> str:
    return os.path.normpath(os.path.join(session.cwd, file, "..")) if session.cwd.startswith("/") else session.cwd  # noqa: PTH118
