"""`prism fixes` and `/prism:fixes`: listing the fixes, and applying, undoing or dismissing them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from msgspec.structs import replace

from prism.config import Settings
from prism.errors import InputError, PrismError
from prism.fixes import known, markdown
from prism.fixes.fix import Fix
from prism.fixes.history import History
from prism.fixes.listing import KINDS, ranked, remember, settled
from prism.fixes.savings.kind import can_replay
from prism.ingest.backlog import backlog
from prism.paths import Paths
from prism.stats.known import note_known
from prism.store import fixes, history, homes
from prism.store.connection import connect, is_set_up
from prism.store.fixes import Choice, Written
from prism.text.clean import printable
from prism.text.secrets import redact
from prism.views.fixes import Listing, Proposal


def look_up(
    paths: Paths, settings: Settings, project: str | None = None, variables: Mapping[str, str] = os.environ
) -> Listing:
    if not is_set_up(paths, settings):
        return Listing((), 0, backlog(paths, settings, None))
    with connect(paths, settings) as database:
        left = backlog(paths, settings, database)
        home = None if project is None else homes.home_named(database, project)
        found, sessions = ranked(database, paths, home, KINDS, variables), history.extent(database, home=home).sessions
        return Listing(found, sessions, left, is_replayed=home is None and can_replay(database))


class Chooser:
    """Carries out what the user chooses. Each step raises `InputError` where it cannot."""

    def __init__(self, paths: Paths, settings: Settings, variables: Mapping[str, str] = os.environ) -> None:
        self._paths, self._settings, self._variables = paths, settings, variables

    def preview(self, ids: Sequence[str]) -> list[Proposal]:
        """If any of them cannot be applied, none is."""
        if not ids:
            raise InputError("Name a fix by its id. `prism fixes` lists them.")
        with self._history(ids[0]) as past:
            found = {fix.id: fix for fix, _ in _find(past, ids)}.values()
        for fix in found:
            if fix.state == "applied":
                raise InputError(f"{fix.id} is applied already, in {fix.file}.")
            if not fix.by:
                raise InputError(f"{fix.id} cannot be applied. {fix.note}")
        return [Proposal(fix, KINDS[fix.kind].preview(fix), os.path.realpath(fix.file)) for fix in found]

    def apply(self, proposal: Proposal) -> Fix:
        fix = proposal.fix
        with self._history(fix.id) as past:
            # Noted first: a kill between the two must not leave a line that cannot be undone.
            if is_new := fix.id not in past.choices:
                remember(past, fix, _choice(fix, proposal.written))
            try:
                choice = _choice(fix, KINDS[fix.kind].apply(fix))
            except (PrismError, OSError):
                if is_new:
                    fixes.drop_choice(past.database, fix.id)
                raise
            remember(past, fix, choice)
            self._note(past)
        return replace(fix, state="applied", applied_at=choice.at)

    def dismiss(self, id: str) -> Fix:
        with self._history(id) as past:
            ((fix, choice),) = _find(past, [id])
            if choice and choice.written:
                raise InputError(f"{fix.id} is applied, in {fix.file}. Undo it first.")
            remember(past, fix, _choice(fix, None))
            self._note(past)
        return replace(fix, state="dismissed")

    def undo(self, id: str) -> Fix:
        """Gives the fix as it was."""
        with self._history(id) as past:
            ((fix, choice),) = _find(past, [id])
            if choice and choice.written:
                if left := KINDS[fix.kind].undo(choice, choice.written):
                    _hand_on(past, choice, left)
            elif (earlier := past.choices.get(fix.id)) and earlier.written:
                raise InputError(f"That line is not in {earlier.file} now. It was edited, or is on another branch.")
            elif fix.state == "applied":
                raise InputError(f"Prism did not write that line, so it leaves it. Remove it from {fix.file} by hand.")
            elif not choice:
                raise InputError(f"{fix.id} is neither applied nor dismissed, so there is nothing to undo.")
            fixes.drop_choice(past.database, fix.id)
            self._note(past)
        return fix

    def _note(self, past: History) -> None:
        note_known(past.database, self._paths)
        known.write_opening(self._paths, None)

    @contextmanager
    def _history(self, id: str) -> Iterator[History]:
        if not is_set_up(self._paths, self._settings):
            raise _no_such_fix(id)
        with connect(self._paths, self._settings) as database:
            yield History(database, self._paths, None, self._variables)


def _find(past: History, ids: Sequence[str]) -> list[tuple[Fix, Choice | None]]:
    wanted, found = [id.strip().lower() for id in ids], {}
    for fix, choice in settled(past, KINDS):
        found[fix.id] = fix, choice
        if found.keys() >= set(wanted):
            return [found[id] for id in wanted]
    raise _no_such_fix(next(id for id in wanted if id not in found))


def _choice(fix: Fix, written: Written | None) -> Choice:
    choice = Choice(fix.id, fix.kind, "dismissed", fix.title, fix.project, fix.file, fix.line, datetime.now(UTC))
    baseline = fix.saving.baseline if fix.saving else 0
    return (
        replace(choice, state="applied", written=written, by=fix.by or "line", baseline=baseline) if written else choice
    )


def _hand_on(past: History, undone: Choice, left: Written) -> None:
    """The heading or new file that came with one line goes with the last of ours that stands there."""
    for choice in past.choices.values():
        if choice.id != undone.id and choice.file == undone.file and choice.written and not choice.written.line:
            opening, item = markdown.split(choice.written.added)
            written = Written((opening or left.added) + item, created=choice.written.created or left.created)
            fixes.amend_choice(past.database, replace(choice, written=written))


def _no_such_fix(id: str) -> InputError:
    return InputError(f"No fix has the id {printable(redact(id))[:40]!r}. `prism fixes` lists them.")
