"""What every kind of fix can do. The defaults are those of a line in an instruction file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from prism.fixes import editing
from prism.fixes.exposure import Exposure
from prism.fixes.fix import Fix, Passage
from prism.fixes.history import History
from prism.fixes.savings.outcome import Outcome
from prism.fixes.verdict import Effect, effect_of
from prism.fixes.written import Standing, bare
from prism.store.fixes import Choice, Written
from prism.text.secrets import redact


class Found(NamedTuple):
    fix: Fix
    standing: Standing | None = None
    """The words of a file that already say it, whoever wrote them."""
    chances: Callable[[], Collection[str]] = frozenset
    """Gives the ids of the sessions in which it could have gone wrong."""
    is_current: bool = True
    """False where it has ended, and is of interest only while a fix for it is in force."""


class Kind(ABC):
    name: str
    is_slow = False
    """It reads whole projects, so it is found only where the user asks for all the fixes."""

    @abstractmethod
    def find(self, history: History) -> Iterator[Found]:
        """Those that are current, and those that were chosen or are written down and can still be counted."""

    def preview(self, fix: Fix) -> Written:
        """What `apply` would do now. Like `apply` and `undo`, it raises `InputError` where it cannot."""
        return editing.preview(fix)

    def apply(self, fix: Fix) -> Written:
        return editing.write(fix)

    def undo(self, choice: Choice, written: Written) -> Written | None:
        """Gives the heading or the new file that came with it, where other lines still need that."""
        return editing.revert(Path(choice.file), choice.project, written)

    def standing(self, choice: Choice, history: History) -> Standing | None:
        """What is in force of an applied fix. It may be on another branch for now, or have been taken out by hand."""
        return history.instructions.in_file(Path(choice.file), choice.line)

    def chosen(self, found: Found) -> Choice | None:
        """For what is in force and known to be Prism's own work, after the record of it has been forgotten."""
        return None

    def effect(
        self, found: Found, standing: Standing, choice: Choice | None, history: History
    ) -> tuple[datetime, Effect | Outcome | None]:
        """Since when it has been in force, and what it has changed."""
        exposure, struck = Exposure(standing, choice, history), set(found.fix.shown_by)
        if not struck:
            return exposure.since, None
        chances, before, since = found.chances(), list[bool](), list[bool]()
        for session in (each for each in history.sessions(found.fix.projects) if not each.is_fork):
            if exposure.had(session):
                # Without marks, only the sessions that it struck would be known to have had a chance.
                if session.client is not None and (session.id in chances or session.id in struck):
                    since.append(session.id in struck)
            elif session.started_at < exposure.since and session.failures_read:
                is_possible = session.id in chances or session.id in struck or session.client is None
                before += [session.id in struck] * is_possible
        return exposure.since, effect_of(before, since)


def no_longer_found(choice: Choice, projects: tuple[str, ...], shown_by: tuple[str, ...] = ()) -> Found:
    fix = Fix(id=choice.id, kind=choice.kind, title=choice.title, project=choice.project, file=choice.file)
    return Found(replace(fix, line=choice.line, projects=projects, shown_by=shown_by), is_current=False)


def pointing_at(fix: Fix, line: Standing, words: str, how: str) -> Fix:
    """A second line would only contradict this one, so the user is sent to it. `words` are those at fault in it."""
    place = Passage(line.number, max(0, line.text.find(words)) + 1, words or bare(line.text))
    note = f'Line {line.number} of {line.file} {how}: "{redact(bare(line.text))}" Change that line by hand'
    note += f", so that it agrees with this: {fix.line}" if fix.line else "."
    return replace(fix, file=str(line.file), line="", by=None, place=place, note=note)
