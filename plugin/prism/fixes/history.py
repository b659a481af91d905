"""The stored sessions, as every kind of fix reads them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from heapq import merge
from pathlib import Path

from msgspec.structs import replace

from prism.config import load_settings
from prism.fixes.examples import example_of
from prism.fixes.fix import Fix
from prism.fixes.verdict import has_stopped
from prism.fixes.written import Instructions, is_there
from prism.paths import Paths
from prism.project import mounts
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import Past, Strike

_HOME = re.compile(r"/(?:Users|home)/[^/]+|/root\b")


class History:
    """It only reads, and keeps what it has read."""

    def __init__(
        self, database: Database, paths: Paths, project: str | None = None, variables: Mapping[str, str] = os.environ
    ) -> None:
        """`variables` are Claude Code's, as far as they are known."""
        self.database, self.paths, self.project, self.variables = database, paths, project, variables
        self.choices = fixes.choices(database)
        self.instructions = Instructions(paths.claude)
        self.by_project: dict[str, list[Past]] = defaultdict(list)
        """The oldest session first."""
        self.by_id = {each.id: each for each in fixes.sessions(database)}
        for session in self.by_id.values():
            self.by_project[session.project].append(session)
        self.by_project = dict(self.by_project)
        mounts.unanswering(each for each in self.by_project if each.startswith("/"))  # one question for them all
        self.is_there = cache(is_there)

    @cached_property
    def excluded(self) -> Sequence[str]:
        return load_settings(self.paths).exclude_projects

    def sessions(self, projects: Iterable[str]) -> list[Past]:
        """The oldest first."""
        return list(merge(*(self.by_project.get(each, ()) for each in projects), key=lambda each: each.started_at))

    @cached_property
    def own(self) -> set[str]:
        """The ids of the sessions that ran on this machine, and not in a container or at a colleague's.

        Only their folders tell. Where none of those is here, it is the machine whose home has the most sessions.
        """
        machines = {each.id: _machine(each.cwd) for each in self.by_id.values()}
        counts = Counter(machines.values())
        here = {_machine(each) for each in (str(Path.home()), *filter(self.is_there, self.by_project))} & counts.keys()
        if here:
            here |= {each for each in counts if not _HOME.match(each) and self.is_there(each)}
        else:
            here = counts.keys() - sorted(filter(_HOME.match, counts), key=counts.__getitem__)[:-1]
        return {id for id, machine in machines.items() if machine in here}

    @cached_property
    def client(self) -> str:
        """The version of Claude Code in the latest session here."""
        return next((each.client for each in reversed(self.by_id.values()) if each.id in self.own and each.client), "")

    def has_stopped(self, strikes: Sequence[Strike], chances: Collection[str] | None = None) -> bool:
        """`chances` are the later sessions in which it could have struck. Without them, any could."""
        read = [each for each in self.sessions({each.project for each in strikes}) if each.failures_read]
        later = [each for each in read if each.started_at > strikes[0].started_at]
        quiet = sum(not each.is_fork and (chances is None or each.id in chances) for each in later)
        struck = {each.session_id for each in strikes}
        return has_stopped([*(each.id in struck for each in read[: -len(later) - 1]), True], quiet)

    def counted(self, fix: Fix, strikes: Sequence[Strike]) -> Fix:
        """With the counts of these strikes, which come the newest first, and one of them as its example."""
        costs = [each.cost_usd for each in strikes if each.cost_usd is not None]
        projects = tuple(sorted({each.project for each in strikes}))
        return replace(
            fix,
            sessions=len(strikes),
            of=sum(each.failures_read for project in projects for each in self.by_project.get(project, ())),
            times=sum(each.times for each in strikes),
            cost_usd=sum(costs) if costs else None,
            tokens=sum(each.tokens for each in strikes),
            last_seen=strikes[0].started_at,
            example=example_of(self.database, strikes, self.project),
            projects=projects,
            signs=tuple(sorted({each.sign for each in strikes})),
            shown_by=tuple(each.session_id for each in strikes),
        )


def _machine(cwd: str) -> str:
    """The home that the folder lies in or, outside any, its top folder."""
    return found[0] if (found := _HOME.match(cwd)) else "/".join(cwd.split("/")[:2]).partition("\\")[0]
