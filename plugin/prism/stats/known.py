"""Leaving word for the daemon of what the stored sessions show."""

from prism.fixes import known
from prism.fixes.dismissals import note_dismissals
from prism.fixes.failures.kind import Failures
from prism.fixes.history import History
from prism.fixes.known import Known, KnownFix, KnownLimit
from prism.fixes.listing import QUICK, rank, settled
from prism.paths import Paths
from prism.spend.limits import limits_hit
from prism.store import accounts, fixes
from prism.store.database import Database

_MOST_KNOWN = 200


def note_known(database: Database, paths: Paths) -> None:
    """Call it whenever sessions or choices have changed. It leaves word of the open fixes for the daemon."""
    history = History(database, paths)
    note_dismissals(paths, history.choices.values())
    kinds = {Failures.name, *(each.kind for each in history.choices.values())}
    listed = sorted((fix for fix, _ in settled(history, kinds.intersection(QUICK))), key=rank)
    shown = {fix.id: fix.shown_by for fix in listed}
    for choice in history.choices.values():
        # What no session shows lasts only while it is a change that can be undone, or is about a project's files.
        lasts = choice.written or choice.kind not in QUICK
        latest = [each.id for each in history.by_project.get(choice.project, ())[-1:] if lasts]
        for newest in shown.get(choice.id, ())[:1] or latest:
            fixes.hold_choice(database, choice.id, newest)
    found = (fix for fix in listed if fix.is_open and fix.kind == Failures.name)
    open_ones = [
        KnownFix(
            fix.id,
            fix.signs,
            fix.title,
            fix.projects[0] * (len(fix.projects) == 1),
            fix.sessions,
            fix.of,
            fix.by == "shell",
        )
        for fix in found
    ]
    limit = next((KnownLimit(each.at, each.kind) for each in limits_hit(database)[-1:]), None)
    known.write(paths, Known(tuple(open_ones[:_MOST_KNOWN]), limit, accounts.read_rates(database)))
