"""`prism forget`."""

from pathlib import PurePath

from prism.cli.output import JsonFlag, complain, say, say_json
from prism.cli.terminal import confirm
from prism.config import Settings, load_settings
from prism.errors import DatabaseError, InputError
from prism.fixes import known
from prism.ingest import answers, discovery, sharing
from prism.paths import Paths, settle_paths
from prism.project.exclusion import is_excluded
from prism.project.identity import noted_projects
from prism.project.index_cache import IndexCache
from prism.stats.known import note_known
from prism.store import forgetting, history, homes, outbox
from prism.store.connection import connect
from prism.store.database import Database
from prism.store.scrubbing import scrub
from prism.text.plural import plural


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
        Every session that worked in this folder or below it, or in a worktree of it.
    all
        Every session.
    yes
        Do not ask first.
    """
    if [session is not None, project is not None, all].count(True) != 1 or project == "":
        raise InputError("Say what to forget: one of --session ID, --project FOLDER and --all.")
    paths = settle_paths()
    settings = load_settings(paths)
    named = homes.folder_named(project) if project else None
    with connect(paths, settings) as database:
        answers.deliver_leftovers(database, paths)
        if session is not None:
            forgetting.forget_sessions(database, [_session_id(database, paths, session)])
            count = 1
        else:
            homes.join(database)
            folders, any_case = (named.names, named.ignores_case) if named else ([None], False)
            doomed = {each for one in folders for each in forgetting.sessions_in(database, one, any_case=any_case)}
            if doomed and not (yes or confirm(f"Delete {plural(len(doomed), 'session')} for good?")):
                return 1
            count = sum(forgetting.forget_project(database, folder, any_case=any_case) for folder in folders)
            _forget_worktrees(paths, settings, named)
            IndexCache.of(paths).forget(named.names if named else None)
        paths.report_file.unlink(missing_ok=True)  # it quotes prompts
        note_known(database, paths)
        known.write_opening(paths, None)
        try:
            scrub(database)
            sharing.send(database, settings)
        except DatabaseError as error:
            complain(str(error))
        waiting = outbox.size(database)
    if json:
        say_json({"forgotten": count, "waiting_for_team": waiting})
    elif named and not count:
        say(f"No stored session ran in {named.names[0]}.")
    else:
        say(
            f"Forgot {plural(count, 'session')}."
            + (" The team's database is told once it is reached." if waiting else "")
        )
    return 1 if project and not count else 0


def _session_id(database: Database, paths: Paths, given: str) -> str:
    """A session that is still going on has no row yet, and can be forgotten beforehand."""
    if any(file.stem == given for file in discovery.own_transcripts(paths)):
        return given
    return history.find_session(database, given).session_id


def _forget_worktrees(paths: Paths, settings: Settings, named: homes.Folder | None) -> None:
    """An excluded project's notes stay: they are what keeps out the sessions of its deleted worktrees."""
    for note, project in noted_projects(paths).items():
        meant = named is None or any(map(PurePath(project).is_relative_to, named.names))
        if meant and not is_excluded(project, settings.exclude_projects):
            note.unlink(missing_ok=True)
