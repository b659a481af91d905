"""Installing, upgrading and removing. Each step yields the line that tells the user of it."""

import contextlib
import os
import shutil
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from prism import __version__
from prism.config import load_settings, read_settings_file
from prism.errors import DatabaseError, SetupError
from prism.paths import Paths, claude_folder, load_paths, pointer_file, record_paths
from prism.private_files import private_folder, write_atomically
from prism.program import is_newer
from prism.setup import claude_settings, daemon, environments, plugin, route
from prism.setup.settings import choose_model, key_question, privacy_notice
from prism.store.connection import connect, is_set_up

# The interpreter of an uninstalled Prism. The pointer file stays, since it says where the data is.
UNINSTALLED = Path(os.devnull)


def install(*, use_model: bool = True, ask: Callable[[str], bool] | None = None) -> Iterator[str]:
    """`ask` puts a question to the user, where there is one."""
    paths = load_paths()
    settings = load_settings(paths)  # a broken file stops us before anything has changed
    if paths.python == UNINSTALLED:
        paths = replace(paths, installed_at=time.time(), claude=claude_folder(), all_claudes=())
    elif is_newer(paths.version, __version__) and paths.python.exists():
        raise SetupError(
            f"Prism {paths.version} is installed. Run `prism uninstall` before going back to {__version__}."
        )
    has_new_key = use_model and os.environ.get("ANTHROPIC_API_KEY") and not _has_chosen(paths)
    detour = route.detour(os.environ.get("ANTHROPIC_BASE_URL", "")) if has_new_key else None
    if ask and has_new_key and not detour:
        use_model = ask(key_question(settings))
    if paths.version != __version__:
        paths.report_file.unlink(missing_ok=True)  # it may quote what this version masks
    paths = _for_this_shell(replace(paths, python=Path(sys.executable), version=__version__))
    for folder in (paths.state, paths.data, paths.run):
        private_folder(folder)
    plugin.copy_plugin(paths)
    record_paths(paths)
    yield f"Prism {__version__} keeps its data in {paths.data}."

    if not use_model:
        paths = choose_model(paths, "off")
    elif detour:
        yield f"ANTHROPIC_API_KEY is set, but Claude Code goes through {detour}, so no model is turned on."
    elif has_new_key:
        if not ask:
            write_atomically(paths.unannounced, b"")
        paths = choose_model(paths, "api")
    yield privacy_notice(load_settings(paths))

    daemon.stop(paths)
    if is_set_up(paths, settings):
        # Migrating a long history takes longer than a command in Claude Code can wait. The worker tries again.
        with contextlib.suppress(DatabaseError), connect(paths, settings):
            pass
    daemon.start(paths)
    yield "The daemon is running, and your past sessions are being read on this machine in the background."

    for each in _configurations(paths):
        claude_settings.remember_shape(each)
        if claude_settings.has_our_status_line(each):
            claude_settings.add_status_line(each)  # it names the interpreter
        # In another configuration, the user may since have removed the plugin.
        if plugin.has_client() and (each.claude == paths.claude or plugin.registration(each.claude)):
            plugin.register(paths, each.claude)
    if plugin.has_client():
        yield "The plugin is registered. It is active in every Claude Code session that starts from now on."
    else:
        yield "\n    ".join(
            ["`claude` is not on PATH. Once it is, register the plugin:", *plugin.how_to_register(paths)]
        )
    for old in plugin.old_copies(paths):
        yield f"{old} {plugin.HOW_TO_UPDATE}"


def uninstall(*, purge: bool = False) -> Iterator[str]:
    paths = load_paths()
    if pointer_file().exists():
        record_paths(replace(paths, python=UNINSTALLED))  # first, so that no open session starts the daemon again
    daemon.stop(paths)
    yield "The daemon, the worker and the embedded database are stopped."

    if plugin.has_client():
        for each in _configurations(paths, claude_folder()):
            plugin.unregister(each.claude)
            if purge:
                plugin.remove_cached_copies(each.claude)
        yield "The plugin is removed from Claude Code."
    else:
        yield f"`claude` is not on PATH. To remove the plugin: claude plugin marketplace remove {plugin.MARKETPLACE}"
    for each in _configurations(paths):
        claude_settings.restore_shape(each)

    programs, link = environments.programs_folder(), environments.command_link()
    if link.is_symlink() and link.resolve().is_relative_to(programs.resolve()):
        link.unlink()
    if purge:
        _purge(paths)
        yield "Your scores and settings are deleted. A database of your own, or a team's, is left as it is."
        yield "Restart any Claude Code session that is open."
    else:
        yield f"Your scores and settings are kept, in {paths.data} and {paths.settings_file}."
    # The plugin's copy stays with the data: an open session would show an error at each prompt if it were gone.
    for folder in (paths.run, programs):
        shutil.rmtree(folder, ignore_errors=True)
    with contextlib.suppress(OSError):
        programs.parent.rmdir()


def _has_chosen(paths: Paths) -> bool:
    return "llm" in tomllib.loads(read_settings_file(paths))


def _for_this_shell(paths: Paths) -> Paths:
    """What another configuration holds by now are past sessions, which go to no model unasked."""
    if (claude := claude_folder()) == paths.claude:
        return paths
    installed_at = paths.installed_at if claude in paths.claude_folders else time.time()
    known = tuple(dict.fromkeys((*paths.claude_folders, claude)))
    return replace(paths, claude=claude, all_claudes=known, installed_at=installed_at)


def _configurations(paths: Paths, *others: Path) -> list[Paths]:
    """`paths` as it is for each Claude Code configuration. One that the user has deleted is not made again."""
    folders = dict.fromkeys((*paths.claude_folders, *others))
    return [
        replace(paths, claude=folder, all_claudes=paths.claude_folders)
        for folder in folders
        if folder == paths.claude or folder.is_dir()
    ]


def _purge(paths: Paths) -> None:
    for folder in (paths.data, paths.state, paths.cache):
        if folder.exists():
            shutil.rmtree(folder)
    paths.settings_file.unlink(missing_ok=True)
    pointer_file().unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # under PRISM_HOME it may hold other things
        paths.config.rmdir()
