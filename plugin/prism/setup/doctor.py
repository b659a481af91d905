"""Diagnosis. Each check says what it found and, for a problem, what to do."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prism import __version__
from prism.coach.model import trial
from prism.config import Settings, load_settings
from prism.errors import PrismError
from prism.ingest.health import health, team_problem
from prism.limits import MEGABYTE
from prism.locks import holder
from prism.paths import Paths, load_paths, pointer_file
from prism.program import is_newer
from prism.setup import daemon, plugin, route
from prism.setup.install import UNINSTALLED
from prism.setup.settings import NAME_SERVER, privacy_notice
from prism.text.vocabulary import is_present, vocabulary_folder

_REINSTALL = "Run `prism install`."
_RESTART = "Run `prism daemon stop`, then `prism daemon start`."
_LEAST_FREE_BYTES = 50 * MEGABYTE


@dataclass(frozen=True)
class Finding:
    check: str
    found: str
    remedy: str | None = None
    """None where all is well."""


Found = Iterator[tuple[str, str | None]]


def diagnose() -> list[Finding]:
    paths = load_paths()
    findings = _run("program", _program, paths) + _run("folders", _folders, paths)
    findings += _run("plugin", _plugin, paths) + _run("daemon", _daemon, paths)
    try:
        settings = load_settings(paths)
    except PrismError as error:
        return [*findings, Finding("settings", str(error), "Until it is mended, Prism neither coaches nor scores.")]
    findings.append(Finding("settings", f"Coaching is set to {settings.coaching}."))
    for name, check in (("coach", _coach), ("database", _database), ("model", _model), ("team", _team)):
        findings += _run(name, check, paths, settings)
    return findings + _run("tokens", _tokens) + _run("console", _console)


def _run(name: str, check: Callable[..., Found], *arguments: object) -> list[Finding]:
    try:
        return [Finding(name, *found) for found in check(*arguments)]
    except (PrismError, OSError) as error:
        return [Finding(name, str(error), "Prism carries on by itself once that is mended.")]


def _program(paths: Paths) -> Found:
    if not pointer_file().exists() or paths.python == UNINSTALLED:
        yield "Prism is not installed.", _REINSTALL
    elif not os.access(paths.python, os.X_OK):
        yield f"The environment of {paths.python} was deleted or moved.", "Run install.sh or `prism install`."
    elif is_newer(__version__, paths.version):
        yield f"This is Prism {__version__}, but the upgrade from {paths.version} is not finished.", _REINSTALL
    else:
        yield f"Prism {paths.version}, run by {paths.python}.", None


def _folders(paths: Paths) -> Found:
    for folder in (paths.state, paths.data):
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        if shutil.disk_usage(nearest).free < _LEAST_FREE_BYTES:
            yield f"The disk of {folder} is full.", "Free some space. Sessions wait, and are scored afterwards."
            return
        try:
            tempfile.TemporaryFile(dir=nearest).close()
        except OSError:
            yield f"{nearest} is read-only.", "Make it writable, or set PRISM_HOME elsewhere and run `prism install`."
            return
    if os.path.lexists(paths.run) and (paths.run.is_symlink() or paths.run.lstat().st_uid != os.geteuid()):
        yield f"{paths.run} is a link or belongs to another user.", "Have it removed, or set PRISM_HOME elsewhere."
    else:
        yield f"Data is in {paths.data}, and logs are in {paths.logs}.", None


def _plugin(paths: Paths) -> Found:
    if old_copies := plugin.old_copies(paths):
        for old in old_copies:
            yield old, f"{_REINSTALL} If it came from a git marketplace: {plugin.HOW_TO_UPDATE}"
    elif not plugin.has_client():
        yield "`claude` is not on PATH, so the plugin's registration was not checked.", None
    elif (entry := plugin.registration()) is None:
        yield "Claude Code does not have the plugin.", _REINSTALL
    elif entry.get("errors") or not (plugin.plugin_folder(paths) / "hooks/launch").exists():
        yield "Claude Code cannot load the plugin: its folder was moved, deleted or damaged.", _REINSTALL
    elif not entry.get("enabled", True):
        yield "The plugin is disabled.", f"Run `claude plugin enable {plugin.PLUGIN}`."
    else:
        yield "Registered with Claude Code.", None


def _daemon(paths: Paths) -> Found:
    pid = holder(paths.daemon_lock)
    if running := daemon.status(paths):
        outdated = is_newer(__version__, running["version"])
        yield f"Prism {running['version']} answers, as process {running['pid']}.", _RESTART if outdated else None
    elif pid and paths.socket.exists() and stat.S_ISSOCK(paths.socket.lstat().st_mode):
        yield f"Process {pid} does not answer: it is stopped or stuck. Prompts pass uncoached.", _RESTART
    elif pid:
        yield f"Process {pid} has no socket: it is starting, or the socket's folder was deleted.", _RESTART
    else:
        stale = " The socket and lock that the last one left stop nothing." if paths.socket.exists() else ""
        yield f"Not running. It starts with your next prompt, or with `prism daemon start`.{stale}", None


def _coach(paths: Paths, settings: Settings) -> Found:
    if settings.coach_model and (fault := trial.fault()):
        yield (
            f"The coach judges by its patterns alone, since its model does not run here: {fault}.",
            "Install Prism again. If that does not help, run `prism config set coach_model false`.",
        )


def _database(paths: Paths, settings: Settings) -> Found:
    state = health(paths, settings)
    which = "Your own Postgres" if settings.database_url else "The embedded Postgres"
    yield f"{which}. Sessions scored: {state.sessions}. Waiting: {state.waiting}.", None
    for problem in state.set_aside[:5]:
        yield f"Set aside ({len(state.set_aside)} in all): {problem}", "Mend or remove it, then run `prism import`."
    for folder in state.unanswering:
        yield (
            f"{folder} does not answer, so its sessions are scored without it.",
            "Mount its disk again, or unmount it.",
        )
    if settings.llm != "off":
        yield f"Spent today: ${state.spent_today_usd:.2f}. Waiting for the model: {state.waiting_for_model}.", None
    if state.outbox:
        yield f"Waiting to go to the team: {state.outbox}.", None


def _model(paths: Paths, settings: Settings) -> Found:
    unchosen = settings.llm == "api" and not settings.llm_base_url and route.detour("")
    yield privacy_notice(settings), NAME_SERVER if unchosen else None
    if settings.llm == "api" and (running := daemon.status(paths)) and not running["has_key"]:
        yield (
            "The daemon was started without the recorded API key, so the heuristic is scoring.",
            "In a shell that has ANTHROPIC_API_KEY, run `prism config set llm api`.",
        )


def _team(paths: Paths, settings: Settings) -> Found:
    if settings.team_url:
        problem = team_problem(settings)
        yield problem or "The team's database answers.", problem and "Scores wait here until it does answer."


def _tokens() -> Found:
    if is_present("o200k_base", vocabulary_folder()):
        yield "Counted with tiktoken.", None
    else:
        yield "Estimated from characters, since tiktoken's vocabulary has not been fetched.", None


def _console() -> Found:
    if sys.stdout.encoding.lower().replace("-", "") != "utf8":
        yield f"This console is {sys.stdout.encoding}, so some characters show as `?`.", "Set LANG to a UTF-8 locale."
