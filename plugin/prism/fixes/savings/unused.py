"""Skills, plugins and MCP servers that every session is told of, and that none has used for long."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from prism.fixes.savings.lever import Ends, Lever, Offer, Replayed, added_up
from prism.fixes.savings.patching import Tree
from prism.fixes.savings.settings_file import patch_of
from prism.fixes.savings.workload import Workload
from prism.project.instructions.extensions import extension_files
from prism.project.instructions.front_matter import read_front_matter
from prism.project.instructions.kinds import MANAGED
from prism.project.instructions.plugins import installed_plugins, only_waits_to_be_called
from prism.spend.cache import Sent
from prism.spend.replay import carrying
from prism.store import accounts
from prism.store.accounts import Recent
from prism.store.fixes import Choice
from prism.text.plural import plural
from prism.transcript.extensions import server_name

SKILLS, PLUGINS, SERVERS = "skillOverrides", "enabledPlugins", "deniedMcpServers"

_SESSIONS = 10
_KNOWN_FOR = timedelta(days=14)
_UNUSED_FOR = timedelta(days=30)
# Claude Code's own budget for such lists reckons with 4 characters a token for older models, and 3 for newer ones.
_MOST_CHARACTERS, _FEWEST_CHARACTERS = 4, 3
_WORDS = {
    SKILLS: ("skill", "stop listing", "You can still type each as a command."),
    PLUGINS: ("plugin", "turn off", "None of them has a hook or a language server. /plugin turns one on again."),
    SERVERS: ("MCP server", "turn off", "Their configuration stays."),
}


class _Extension(NamedTuple):
    key: str
    name: str

    def covers(self, recorded: str) -> bool:
        """Whether a name from a transcript is this, or a part of it."""
        if self.key != PLUGINS:
            return recorded == (f"skill:{self.name}" if self.key == SKILLS else server_name(self.name))
        name = self.name.partition("@")[0]
        return recorded.startswith((f"skill:{name}:", f"agent:{name}:", server_name(f"plugin:{name}:")))

    def size_in(self, given: Mapping[str, int]) -> int:
        return sum(size for recorded, size in given.items() if self.covers(recorded))


class Unused(Lever):
    keys = tuple(_WORDS)

    def __init__(self, workload: Workload) -> None:
        super().__init__(workload)
        self._database, self._claude = workload.history.database, workload.history.paths.claude
        self._carried: list[tuple[Recent, Ends]] = []
        self._listings = cache(
            lambda project, before: accounts.listings(self._database, project or None, before, _SESSIONS)
        )

    def replay(self, replayed: Replayed) -> None:
        if replayed.session.given:
            self._carried.append((replayed.session, _per_character(replayed.thread)))

    def offers(self) -> Iterator[Offer]:
        history = self._workload.history
        projects = sorted({session.home for session, _ in self._carried if history.is_there(session.home)})
        # An excluded project may be using what the others do not, so then nothing is turned off for all.
        for project in ["", *projects] if self._carried and not history.excluded else projects:
            by_key = defaultdict[str, list[_Extension]](list)
            for extension in self._unused(project):
                by_key[extension.key].append(extension)
            yield from (self._offer(key, found, project) for key, found in by_key.items())

    def saved(self, choice: Choice, session: Recent, thread: Sequence[Sent]) -> Ends | None:
        if not session.given:
            return None
        before = self._listings(choice.project, choice.at)
        gone = [each for each in _named_in(choice) if not any(map(each.covers, session.given))]
        size = sum(next(filter(None, map(each.size_in, before)), 0) for each in gone)
        low, high = _per_character(thread)
        return (size * low, size * high) if gone else None

    def _unused(self, project: str) -> Iterator[_Extension]:
        latest = self._listings(project, None)
        if len(latest) < _SESSIONS:
            return
        history, settings = self._workload.history, self._workload.settings(project)
        now = max(session.ended_at for session, _ in self._carried if project in ("", session.home))
        earlier = self._listings(project, now - _KNOWN_FOR)
        uses = {name for name, home, at in self._uses if at > now - _UNUSED_FOR and project in ("", home)}
        hooked = [project] if project else ["", *history.by_project]
        uses |= {server_name(name) for each in hooked for name in self._workload.settings(each).servers_in_hooks}
        if not project:  # the client's own count also covers transcripts that are gone
            since = (now - _UNUSED_FOR).timestamp() * 1000
            uses |= {f"skill:{name}" for name, use in settings.skill_uses.items() if use.last_used_at > since}
        chosen = {each for choice in history.choices.values() if _holds(choice, project) for each in _named_in(choice)}
        for each in self._installed(project) if earlier else ():
            # A server now and then fails to connect.
            is_given = sum(each.size_in(given) > 0 for given in latest) >= _SESSIONS - 1
            if not is_given or not any(map(each.size_in, earlier)) or each in chosen or _is_used(each, uses, latest):
                continue
            if each.key != PLUGINS or only_waits_to_be_called(each.name, self._claude):
                yield each

    def _installed(self, project: str) -> Iterator[_Extension]:
        """Those that are on, and that this project's settings, or with none the user's, are the place to turn off."""
        workload, settings = self._workload, self._workload.settings(project)
        takes_all = not project or bool(workload.history.excluded)
        for file in extension_files(Path(project or "/"), self._claude):
            is_free = not settings.deciding((SKILLS, file.name))
            is_free &= read_front_matter(file.text).text("user-invocable").lower() not in ("false", "no", "off", "0")
            if file.kind != "agent" and is_free and (takes_all or file.owner == "project"):
                yield _Extension(SKILLS, file.name)
        for name in installed_plugins(self._claude):
            source, _, is_on = settings.deciding((PLUGINS, name)) or (MANAGED, (), False)
            if is_on and not source.is_relative_to(MANAGED) and (takes_all or workload.target(project, source).project):
                yield _Extension(PLUGINS, name)
        servers = settings.mcp_servers - (set() if takes_all else workload.settings("").mcp_servers)
        yield from (_Extension(SERVERS, name) for name in sorted(servers))

    def _offer(self, key: str, found: Sequence[_Extension], project: str) -> Offer:
        latest = self._listings(project, None)
        sizes = {each: next(filter(None, map(each.size_in, latest))) for each in found}
        names = [each.name for each in sorted(sizes, key=lambda each: (-sizes[each], each.name))]
        sessions, ends = [], list[Ends]()
        for session, (low, high) in self._carried:
            if project in ("", session.home) and (size := sum(each.size_in(session.given) for each in sizes)):
                sessions.append(session)
                ends.append((size * low, size * high))
        noun, verb, remark = _WORDS[key]
        listed = ", ".join(f"{name} ({_tokens(sizes[_Extension(key, name)]):,})" for name in names)
        return Offer(
            self._workload.target(project),
            _patch(key, names),
            f"{verb} {plural(len(names), f'unused {noun}')}",
            added_up(ends),
            sessions,
            f"Every session starts with about {_tokens(sum(sizes.values())):,} tokens for these, and no stored session"
            f" of your last {_UNUSED_FOR.days} days of work used one: {listed}. {remark}",
            (key, *sorted(names)),
            lessens=("start",),
        )

    @cached_property
    def _uses(self) -> list[tuple[str, str, datetime]]:
        return accounts.last_uses(self._database)


def _is_used(extension: _Extension, uses: set[str], latest: Sequence[Mapping[str, int]]) -> bool:
    """A plugin's skill may be called without the plugin's name."""
    parts = {name for given in latest for name in given if name.startswith("skill:") and extension.covers(name)}
    return any(map(extension.covers, uses)) or any(f"skill:{each.rpartition(':')[2]}" in uses for each in parts)


def _holds(choice: Choice, project: str) -> bool:
    return choice.kind == "saving" and choice.project in ("", project)


def _named_in(choice: Choice) -> list[_Extension]:
    ((key, value),) = patch_of(choice.line).items()
    return [_Extension(key, each["serverName"] if key == SERVERS else each) for each in value] if key in _WORDS else []


def _patch(key: str, names: Sequence[str]) -> Tree:
    if key == SERVERS:
        return {key: [{"serverName": name} for name in names]}
    return {key: dict.fromkeys(names, "user-invocable-only" if key == SKILLS else False)}


def _per_character(thread: Sequence[Sent]) -> Ends:
    """The client may not give its lists again after a compaction."""
    low, high = (carrying(thread, past_compactions=each) for each in (False, True))
    return low / _MOST_CHARACTERS, high / _FEWEST_CHARACTERS


def _tokens(characters: int) -> int:
    return max(10, round(2 * characters // (_MOST_CHARACTERS + _FEWEST_CHARACTERS), -1))
