"""Every fix with its state and, once its line stands in a file, the count of sessions before and since."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from prism.config import load_settings
from prism.fixes.fix import Fix, Kind
from prism.fixes.proof import Count
from prism.fixes.sources import Found, Sources
from prism.fixes.written import Standing, is_there
from prism.paths import Paths
from prism.project import mounts
from prism.project.git import run_git
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import Choice

_STATES = ("proposed", "applied", "dismissed")
_HOLDING_SESSIONS = 20
# Only for ranking what has no price beside what has.
_USD_A_TOKEN = 5e-7


def ranked(database: Database, paths: Paths, project: str | None = None, *, stale: bool = True) -> list[Fix]:
    """The open ones first, and of those the costliest. `project` is a session's `home`."""
    return of_kinds(database, paths, project, ("failure", "instruction", *(["stale"] if stale else [])))


def of_kinds(database: Database, paths: Paths, project: str | None, kinds: Collection[Kind | str]) -> list[Fix]:
    sessions, choices = fixes.projects(database), fixes.choices(database)
    mounts.unanswering(each for each in sessions if each.startswith("/"))  # one question for them all
    sources = Sources(database, paths.claude, sessions, choices)
    found: list[Found] = []
    if "failure" in kinds:
        found += sources.failures()
    if "instruction" in kinds:
        found += sources.instructions()
    if "stale" in kinds:
        found += sources.stale(
            [each for each in sessions if project in (None, each)], load_settings(paths).exclude_projects
        )
    listed = [_settled(database, fix, standing, choices.get(fix.id)) for fix, standing in found]
    listed += _no_longer_found({fix.id for fix in listed}, [each for each in choices.values() if each.kind in kinds])
    wanted = (fix for fix in listed if project is None or project in fix.projects)
    return sorted(wanted, key=_rank)


def remember(database: Database, fix: Fix, choice: Choice) -> None:
    """Sessions hold the choice, so that it is forgotten and expires with them."""
    holders = fix.shown_by[:_HOLDING_SESSIONS] or fixes.latest_sessions(database, fix.projects, _HOLDING_SESSIONS)
    fixes.save_choice(database, choice, holders)


def _settled(database: Database, fix: Fix, standing: Standing | None, choice: Choice | None) -> Fix:
    if choice and choice.state == "applied" and not standing and _can_see(choice.file):
        fixes.drop_choice(database, choice.id)  # the line was taken out again
        choice = None
    if standing and not choice:
        since = _there_since(standing)
        choice = Choice(fix.id, fix.kind, "applied", fix.title, fix.project, str(standing.file), fix.line, since)
        remember(database, fix, choice)
    if not choice:
        return fix
    for newest in fix.shown_by[:1] or fixes.latest_sessions(database, fix.projects, 1):
        fixes.hold_choice(database, choice.id, newest)
    if choice.state == "dismissed":
        return replace(fix, state="dismissed")
    since_then = Count(
        *fixes.begun_since(database, fix.projects, choice.at, fix.shown_by, of_failures=fix.kind == "failure")
    )
    before = Count(fix.sessions - since_then.sessions, fix.of - since_then.of)
    file = str(standing.file) if standing else choice.file
    return replace(
        fix, state="applied", file=file, line=choice.line, applied_at=choice.at, before=before, since=since_then
    )


def _no_longer_found(found: set[str], choices: list[Choice]) -> Iterator[Fix]:
    """What Prism wrote can be undone after its cause is gone, as a mended name's is at once."""
    for each in choices:
        if each.id not in found and each.written:
            yield Fix(
                id=each.id,
                kind=each.kind,
                title=each.title,
                project=each.project,
                file=each.file,
                line=each.line,
                state="applied",
                projects=(each.project,),
                applied_at=each.at,
            )


def _can_see(file: str) -> bool:
    return is_there(str(Path(file).parent))


def _there_since(standing: Standing) -> datetime:
    """The earliest time from which somebody else's line is known to have been there."""
    file, times = standing.file.resolve(), [datetime.now(UTC).timestamp()]
    with suppress(OSError):
        times.append(file.stat().st_mtime)
    words, name = standing.text.partition("\n")[0], f":(literal){file.name}"
    if run_git(file.parent, "grep", "-lF", "-e", words, "HEAD", "--", name, seconds=2):
        times += map(
            float, (run_git(file.parent, "log", "-1", "--format=%ct", f"-S{words}", "--", name) or b"").split()
        )
    return datetime.fromtimestamp(min(times), UTC)


def _rank(fix: Fix) -> tuple[int, float, int, bool, str, int, str]:
    cost = fix.tokens * _USD_A_TOKEN if fix.cost_usd is None else fix.cost_usd
    line = fix.place.line if fix.place else 0
    return _STATES.index(fix.state), -cost, -fix.sessions, not fix.line, fix.file, line, fix.id
