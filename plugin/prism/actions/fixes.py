"""`prism fixes` and `/prism:fixes`: listing the fixes, and applying, undoing or dismissing one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from prism.config import Settings
from prism.errors import InputError
from prism.fixes import editing
from prism.fixes.fix import Fix
from prism.fixes.listing import of_kinds, ranked, remember
from prism.ingest.failures import note_known
from prism.paths import Paths
from prism.store import fixes, homes
from prism.store.connection import connect, is_set_up
from prism.store.database import Database
from prism.store.fixes import Choice, Written
from prism.text.clean import printable
from prism.text.secrets import redact
from prism.views.fixes import Change, Listing


def look_up(paths: Paths, settings: Settings, project: str | None = None) -> Listing:
    if not is_set_up(paths, settings):
        return Listing((), 0)
    with connect(paths, settings) as database:
        home = None if project is None else homes.home_named(database, project)
        sessions = fixes.projects(database)
        return Listing(ranked(database, paths, home), sum(sessions.values()) if home is None else sessions[home])


class Chooser:
    """Carries out what the user chooses. Each step raises `InputError` where it cannot."""

    def __init__(self, paths: Paths, settings: Settings) -> None:
        self._paths, self._settings = paths, settings

    def preview(self, id: str) -> Change:
        with self._database(id) as database:
            fix = self._find(database, id)
        if fix.state == "applied":
            raise InputError(f"{fix.file} has that line already.")
        if not fix.line:
            line = f", line {fix.place.line}," if fix.place else ""
            raise InputError(f"Prism is not sure what {fix.file}{line} should say. Edit it by hand.")
        return Change(fix, editing.preview(fix), os.path.realpath(fix.file))

    def apply(self, change: Change) -> Fix:
        with self._database(change.fix.id) as database:
            choice = _choice(change.fix, editing.write(change.fix))
            remember(database, change.fix, choice)
            note_known(database, self._paths)
        return replace(change.fix, state="applied", applied_at=choice.at)

    def dismiss(self, id: str) -> Fix:
        with self._database(id) as database:
            fix, choice = self._find(database, id), fixes.choices(database).get(id.strip().lower())
            if choice and choice.written:
                raise InputError(f"That line is in {fix.file}. Undo it first.")
            remember(database, fix, _choice(fix, None))
            note_known(database, self._paths)
        return replace(fix, state="dismissed")

    def undo(self, id: str) -> Fix:
        """Gives the fix as it was."""
        with self._database(id) as database:
            fix, choices = self._find(database, id), fixes.choices(database)
            if (choice := choices.get(fix.id)) is None:
                raise InputError(f"{fix.id} is neither applied nor dismissed, so there is nothing to undo.")
            if choice.written:
                following = editing.revert(Path(choice.file), choice.project, choice.written)
                _hand_on(database, choice, following, choices)
            elif choice.state == "applied":
                raise InputError(f"Prism did not write that line, so it leaves it. Remove it from {fix.file} by hand.")
            fixes.drop_choice(database, fix.id)
            note_known(database, self._paths)
        return fix

    def _find(self, database: Database, id: str) -> Fix:
        # The kinds that are quick to find come first.
        for kind in ("failure", "instruction", "stale"):
            for fix in of_kinds(database, self._paths, None, [kind]):
                if fix.id == id.strip().lower():
                    return fix
        raise _no_such_fix(id)

    @contextmanager
    def _database(self, id: str) -> Iterator[Database]:
        if not is_set_up(self._paths, self._settings):
            raise _no_such_fix(id)
        with connect(self._paths, self._settings) as database:
            yield database


def _choice(fix: Fix, written: Written | None) -> Choice:
    now = datetime.now(UTC)
    return Choice(
        fix.id,
        fix.kind,
        "applied" if written else "dismissed",
        fix.title,
        fix.project,
        fix.file,
        fix.line,
        now,
        written,
    )


def _hand_on(database: Database, undone: Choice, following: str, choices: dict[str, Choice]) -> None:
    """The blank line or new file that came with one line goes with the last of ours that stands there."""
    for choice in choices.values():
        ours, theirs = undone.written, choice.written
        if ours and theirs and following and (choice.file, theirs.added.strip()) == (undone.file, following):
            blank = ours.added.removesuffix(ours.added.lstrip())
            fixes.amend_choice(database, replace(choice, written=Written(blank + theirs.added, created=ours.created)))


def _no_such_fix(id: str) -> InputError:
    return InputError(f"No fix has the id {printable(redact(id))[:40]!r}. `prism fixes` lists them.")
