"""Every fix with its state and, once it is in force, its effect."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from prism.fixes import editing
from prism.fixes.failures.kind import Failures
from prism.fixes.fix import Fix, Passage
from prism.fixes.history import History
from prism.fixes.hooks import FailingHooks
from prism.fixes.instructions.kind import RepeatedInstructions
from prism.fixes.kind import Found, Kind, no_longer_found
from prism.fixes.savings.kind import Savings
from prism.fixes.stale import StaleLines
from prism.fixes.titles import told_apart
from prism.fixes.written import saying
from prism.paths import Paths
from prism.store import fixes
from prism.store.database import Database
from prism.store.fixes import Choice

KINDS: dict[str, Kind] = {
    kind.name: kind for kind in (Failures(), FailingHooks(), RepeatedInstructions(), Savings(), StaleLines())
}
"""Those that are quick to find come first."""
QUICK = [name for name, kind in KINDS.items() if not kind.is_slow]

_STATES = ("proposed", "applied", "dismissed")
_HOLDING_SESSIONS = 20
# Only for ranking what has no price beside what has.
_USD_A_TOKEN = 5e-7


def ranked(
    database: Database,
    paths: Paths,
    project: str | None = None,
    kinds: Collection[str] = KINDS,
    variables: Mapping[str, str] = os.environ,
) -> list[Fix]:
    """Those that can be applied first, and of those the costliest. `project` is a session's `home`."""
    history = History(database, paths, project, variables)
    listed = (fix for fix, _ in settled(history, kinds))
    return sorted((fix for fix in listed if project is None or project in fix.projects), key=rank)


def settled(history: History, kinds: Collection[str]) -> Iterator[tuple[Fix, Choice | None]]:
    """Each with the choice that holds for it now."""
    obstacles: dict[tuple[str, str, Passage | None], str] = {}
    for kind in (KINDS[name] for name in kinds):
        found = {each.fix.id: each for each in kind.find(history)}
        # What Prism wrote can be undone after its cause is gone, as a mended name's is at once.
        ended = (each for each in history.choices.values() if each.kind == kind.name and each.id not in found)
        every = (*found.values(), *(no_longer_found(choice, (choice.project,)) for choice in ended))
        for each in told_apart(every, history.choices):
            fix, choice = _settled(kind, each, history)
            if fix.is_open and fix.by == "line":
                if (where := (fix.file, fix.project, fix.place)) not in obstacles:
                    obstacles[where] = editing.obstacle(fix)
                fix = replace(fix, by=None, note=obstacles[where]) if obstacles[where] else fix
            if each.is_current or fix.state != "proposed":
                yield fix, choice


def remember(history: History, fix: Fix, choice: Choice) -> None:
    """Sessions hold the choice, so that it is forgotten and expires with them."""
    holders = fix.shown_by or [each.id for each in reversed(history.sessions(fix.projects))]
    fixes.save_choice(history.database, choice, holders[:_HOLDING_SESSIONS])


def _settled(kind: Kind, found: Found, history: History) -> tuple[Fix, Choice | None]:
    fix, choice = found.fix, history.choices.get(found.fix.id) or kind.chosen(found)
    if choice and choice.state == "dismissed":
        return replace(fix, state="dismissed"), choice
    ours = kind.standing(choice, history) if choice else None
    if choice and not (ours or history.is_there(str(Path(choice.file).parent))) and choice.by == "line":
        return _applied(fix, choice), choice  # its folder is away
    if not (standing := ours or found.standing):
        return fix, None
    choice = choice if ours or (choice and not choice.written) else None
    at, effect = kind.effect(found, standing, choice, history)
    fix = _applied(fix, choice) if choice else replace(fix, state="applied", note="")
    if not ours and fix.by == "line" and not saying([standing], fix.line):
        fix = replace(fix, note=f"Line {standing.number} says so in other words.")
    return replace(fix, file=str(standing.file), applied_at=at, effect=effect), choice


def _applied(fix: Fix, choice: Choice) -> Fix:
    place = fix.place if choice.written and choice.written.line else None
    fix = replace(fix, project=choice.project, file=choice.file, line=choice.line, by=choice.by, note="", place=place)
    return replace(fix, state="applied", applied_at=choice.at, saving=None)


def stake(fix: Fix) -> float:
    """In dollars: what it has cost, or the least that it would save."""
    cost = fix.tokens * _USD_A_TOKEN if fix.cost_usd is None else fix.cost_usd
    return fix.saving.low_usd if fix.saving else cost


def rank(fix: Fix) -> tuple[int, bool, float, int, str, int, str]:
    has_no_remedy = not (fix.by or fix.place or fix.line)
    line = fix.place.line if fix.place else 0
    return _STATES.index(fix.state), has_no_remedy, -stake(fix), -fix.sessions - bool(fix.by), fix.file, line, fix.id
