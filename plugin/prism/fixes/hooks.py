"""A fix for a hook of the user's that keeps failing. Prism says which and where, and does not edit it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from prism.fixes.failures.detection import masked_output, telling_line
from prism.fixes.failures.names import checked
from prism.fixes.fix import SESSIONS, Fix, fix_id
from prism.fixes.history import History
from prism.fixes.kind import Found, Kind
from prism.fixes.known import digest, mark
from prism.project.files import read_json
from prism.project.instructions.kinds import MANAGED
from prism.project.instructions.plugins import installed_plugins
from prism.project.instructions.settings import ClientSettings
from prism.store import fixes
from prism.store.fixes import FailureRow, Strike
from prism.text.clean import clean
from prism.text.secrets import redact
from prism.transcript.events import HookFailure
from prism.transcript.invocations import invocations
from prism.transcript.session import Session

_MOST_ROWS = 100
# A hook often calls a service whose key is part of its address, or one long word under a name of its own.
_MAY_BE_A_KEY = re.compile(r"https?://[^/\s]+/([^\s'\"]{8,})|\b((?=[A-Za-z]*\d)[A-Za-z\d]{16,})\b")
_SCRIPT = re.compile(r"[\w.-]+\.(?:sh|py|[cm]?[jt]s|rb|ps1)\b")


def hook_rows(session: Session) -> list[FailureRow]:
    turns = [(1, session.opening), *((turn.number, turn.events) for turn in session.turns)]
    failed = [(number, event) for number, events in turns for event in events if isinstance(event, HookFailure)]
    rows = []
    for turn, hook in failed[:_MOST_ROWS]:
        key, event = digest(f"hook\t{hook.event}\t{hook.command}"), "".join(filter(str.isalpha, clean(hook.event)))
        # A program may repeat a password that only its command shows to be one.
        command, error = (
            _shown(hook.command),
            clean(masked_output(_without_keys(hook.error, hook.command), hook.command)),
        )
        telling, tool = telling_line(error)[:200] or "It printed nothing.", checked([hook.tool])
        rows.append(
            FailureRow(
                turn, "hook", "hook_failed", key, key, event, tool, command, telling, error, False, "", "", "", 0, None
            )
        )
    return rows


def _shown(command: str) -> str:
    return clean(redact(_without_keys(command, command)))[:400]


def _without_keys(text: str, command: str) -> str:
    for path, word in _MAY_BE_A_KEY.findall(command):
        for key in (path or word, *re.findall(r"[\w-]{16,}", path)):
            text = text.replace(key, "…")
    return text


class FailingHooks(Kind):
    name = "hook"

    def find(self, history: History) -> Iterator[Found]:
        by_hook: dict[str, dict[str, list[Strike]]] = defaultdict(lambda: defaultdict(list))
        for strike in fixes.strikes(history.database, SESSIONS, of_hooks=True):
            by_hook[strike.key][strike.project].append(strike)
        for key, by_project in by_hook.items():
            # One of the user's own fails in every project, and is still one hook.
            by_file: dict[tuple[str, str], list[Strike]] = defaultdict(list)
            for project, strikes in by_project.items():
                if (file := _configured_in(project, strikes[0], history)) is not None:
                    by_file[project if file.startswith(f"{project}/.claude/settings") else "", file] += strikes
            for (project, file), strikes in by_file.items():
                strikes.sort(key=lambda each: each.started_at, reverse=True)
                tools = [mark("used", each.subject) for each in strikes if each.subject]
                chances = fixes.marked(history.database, tools) if tools else None
                if len(strikes) >= SESSIONS and not history.has_stopped(strikes, chances):
                    yield Found(self._fix(fix_id(self.name, project, key), project, file, strikes, history))

    def _fix(self, id: str, project: str, file: str, strikes: list[Strike], history: History) -> Fix:
        fix = history.counted(Fix(id=id, kind=self.name, title="", project=project, file=file), strikes)
        fix = replace(fix, title=_title(strikes[0].task, fix.example.command))
        if plugin := _plugins_hooks(history.paths.claude).get(Path(file)):
            return replace(
                fix, note=f"It comes with the plugin {plugin} ({file}). Update or disable that with /plugin."
            )
        if file:
            return replace(fix, note=f"It is configured in {file}. Mend it or take it out there: Prism edits no hook.")
        unknown = "Prism did not find where it is configured"
        unknown = unknown if fix.example.command else "The transcripts do not say which hook it is"
        where = history.project if history.project in fix.projects else fix.projects[0]
        return replace(fix, note=f"{unknown}. /hooks in Claude Code, in {where}, lists them all.")


def _title(event: str, command: str) -> str:
    """A hook is known by its script or else by the last program that it runs."""
    programs = [step.name for step in invocations(command) if not step.only_looks]
    name = checked(_SCRIPT.findall(command)[:1] or programs[-1:])
    return " ".join((f"the {event} hook `{name}` keeps failing" if name else f"a {event} hook keeps failing").split())


def _configured_in(project: str, latest: Strike, history: History) -> str | None:
    """Empty where that is not known, and None where the hook has been taken out since."""
    if not (row := fixes.failure(history.database, latest)):
        return None
    claude, is_there = history.paths.claude, history.is_there(project)
    settings = [Path(project, ".claude", name) for name in ("settings.local.json", "settings.json") if is_there]
    settings += [folder / "settings.json" for folder in history.paths.claude_folders]
    if is_there and ClientSettings(Path(project), claude).value(bool, "disableAllHooks"):
        return None
    files = (*settings, MANAGED / "managed-settings.json", *_plugins_hooks(claude))
    configured = {command: file for file in reversed(files) for command in _commands(file, row.task)}
    if row.command and row.command in configured:
        return str(configured[row.command])
    ended = latest.started_at.timestamp()
    is_edited = any(os.path.isfile(file) and file.stat().st_mtime > ended for file in settings)  # noqa: PTH113
    is_missing = "CLAUDE_PLUGIN_ROOT" not in row.command if row.command else not configured
    return None if is_there and is_edited and is_missing else ""


def _commands(file: Path, event: str) -> list[str]:
    with suppress(LookupError, TypeError, AttributeError):
        groups = read_json(file, "hooks", event)
        return [_shown(str(hook.get("command", ""))) for group in groups for hook in group["hooks"]]
    return []


def _plugins_hooks(claude: Path) -> dict[Path, str]:
    """Each with its plugin's name."""
    return {
        folder / "hooks/hooks.json": name for name, folders in installed_plugins(claude).items() for folder in folders
    }
