"""`prism forget`."""

import os

from prism.cli.output import JsonFlag, complain, say, say_json
from prism.cli.terminal import confirm
from prism.config import load_settings
from prism.errors import DatabaseError, InputError
from prism.paths import Paths, settle_paths
from prism.store import Database, connect, forgetting, history, outbox
from prism.text.plural import plural
from prism.work import answers, discovery, sharing


def command(
    session: str | None = None,
    *,
    project: str | None = None,
    all: bool = False,
    yes: bool = False,
    json: JsonFlag = False,
) -> int:
    """Delete sessions, here and in the team's database. No rescan brings them back.

    Claude Code's own transcripts stay. To keep a project out from now on, set `exclude_projects`.

    Parameters
    ----------
    session
        One session's id, or the start of it.
    project
        Every session run in this folder or below it.
    all
        Every session.
    yes
        Do not ask first.
    """
    if [session is not None, project is not None, all].count(True) != 1 or project == "":
        raise InputError("Say what to forget: one of --session ID, --project FOLDER and --all.")
    paths = settle_paths()
    settings = load_settings(paths)
    with connect(paths, settings) as database:
        answers.deliver_leftovers(database, paths)
        if session is not None:
            forgetting.forget_sessions(database, [_session_id(database, paths, session)])
            count = 1
        else:
            folders = _spellings(project) if project else [None]
            doomed = {each for folder in folders for each in forgetting.sessions_in(database, folder)}
            if doomed and not (yes or confirm(f"Delete {plural(len(doomed), 'session')} for good?")):
                return 1
            count = sum(forgetting.forget_project(database, folder) for folder in folders)
        (paths.data / "report.html").unlink(missing_ok=True)  # it quotes prompts
        try:
            forgetting.scrub(database)
            sharing.send(database, settings)
        except DatabaseError as error:
            complain(str(error))
        waiting = outbox.size(database)
    if json:
        say_json({"forgotten": count, "waiting_for_team": waiting})
    elif project and not count:
        say(f"No stored session ran in {_spellings(project)[0]}.")
    else:
        say(
            f"Forgot {plural(count, 'session')}."
            + (" The team's database is told once it is reached." if waiting else "")
        )
    return 1 if project and not count else 0


def _session_id(database: Database, paths: Paths, given: str) -> str:
    """A session that is still going on has no row yet, and can be forgotten beforehand."""
    if any(file.stem == given for file in discovery.transcripts_in(paths.transcripts)):
        return given
    return history.find_session(database, given).session_id


def _spellings(folder: str) -> list[str | None]:
    """As given and with links followed, since the transcript may have either."""
    path = os.path.abspath(os.path.expanduser(folder))  # noqa: PTH100, PTH111
    return list(dict.fromkeys((path, os.path.realpath(path))))
