"""What was spent and on what, the changes most worth making, and what the applied ones have done.

`prism score`, the first session's line and the report all open with it.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from prism.fixes.fix import Fix
from prism.fixes.listing import QUICK, ranked, stake
from prism.paths import Paths
from prism.scoring.notes import KINDS
from prism.spend.account import Accountant, Span, Statement
from prism.spend.limits import limits_within
from prism.stats.habits import Habit, habits
from prism.store import accounts, report
from prism.store.database import Database
from prism.store.history import Period
from prism.transcript.filling import Cause

Change = Fix | Habit

_MOST_CHANGES = 3


@dataclass(frozen=True)
class Summary:
    period: Period = Period(None, None)  # noqa: RUF009 - it is frozen
    home: str | None = None
    statement: Statement = field(default_factory=Statement)
    limits_hit: int = 0
    fixes: Sequence[Fix] = ()
    """As `ranked` gives them. They go by all history, whatever the period."""
    habits: Sequence[Habit] = ()

    @cached_property
    def options(self) -> list[Change]:
        """All that the user could change, with the most at stake first."""
        fixes = [fix for fix in self.fixes if fix.state == "proposed" and not fix.is_only_a_count]
        habits = [habit for habit in self.habits if habit.usd and habit.kind]
        return sorted((*fixes, *habits), key=lambda each: -(each.usd if isinstance(each, Habit) else stake(each)))

    @property
    def changes(self) -> list[Change]:
        """One habit at most: only a fix can be applied, and then be shown to have helped."""
        spare = [each for each in self.options if isinstance(each, Habit)][1:]
        return [each for each in self.options if each not in spare][:_MOST_CHANGES]

    @property
    def applied(self) -> list[Fix]:
        """One that did not help comes first, since it wants a decision."""
        measured = [(fix, fix.effect.verdict) for fix in self.fixes if fix.state == "applied" and fix.effect]
        order = ("did_not_help", "helped", "too_few")
        return [fix for fix, _ in sorted(measured, key=lambda each: (order.index(each[1]), each[0].kind != "saving"))]

    def remedies(self, cause: Cause) -> list[Change]:
        return [each for each in self.options if cause in _lessens(each)]


def summary_of(
    database: Database, paths: Paths, period: Period, home: str | None = None, variables: Mapping[str, str] = os.environ
) -> Summary:
    span = Span(period.since)
    sessions = [each for each in accounts.spenders(database, period.since) if home in (None, each.home)]
    return Summary(
        period,
        home,
        Accountant(database).statement(sessions, span, 0),
        len(limits_within(database, period, home)),
        ranked(database, paths, home, QUICK, variables),
        habits([each for each in report.sessions(database, period.since, home) if not each.automated]),
    )


def _lessens(change: Change) -> Sequence[Cause]:
    if isinstance(change, Habit):
        return KINDS[change.kind].lessens
    return change.saving.lessens if change.saving else ()
