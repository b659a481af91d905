"""Everything that the report says, before it is drawn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from prism.fixes.fix import Fix
from prism.fixes.listing import ranked
from prism.paths import Paths
from prism.spend.totals import Spend, spend_of
from prism.stats import figures, prompts
from prism.stats.figures import AntiPatternUse, Mean, Project, Trend
from prism.stats.habits import Habit, habits
from prism.stats.prompts import TipResult, WeakPrompt
from prism.store import costs, history
from prism.store import report as stored
from prism.store.costs import CostRow
from prism.store.database import Database
from prism.store.history import Period
from prism.store.report import AfterTip, AntiPatternRow, Scored, WeakTurn

ALL_HISTORY = Period(None, None)
_PROJECTS_WITH_REWRITES = 8


@dataclass(frozen=True)
class Scope:
    """Which sessions a report is about."""

    period: Period = ALL_HISTORY
    """What its figures cover, until the reader chooses otherwise."""
    held: Period = ALL_HISTORY
    """What the file holds: all history, unless the user named a period."""
    home: str | None = None
    stored: Sequence[Scored] = ()
    """The newest first. With those of the period before `held`, which the trend compares."""

    @cached_property
    def listed(self) -> list[Scored]:
        return [each for each in self.stored if self.held.holds(each.ended_at)]


@dataclass(frozen=True)
class Report:
    """The fields are rows of all that the file holds. The properties are the figures of the period."""

    scope: Scope
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    fixes: Sequence[Fix] = ()
    spent_by_project: dict[str, float] = field(default_factory=dict)
    """Over all history, as the cost of a fix is."""
    cited: Sequence[Scored] = ()
    """The sessions before `scope.held` that a fix quotes."""
    costs: Sequence[CostRow] = ()
    anti_pattern_rows: Sequence[AntiPatternRow] = ()
    after_tips: Sequence[AfterTip] = ()
    weakest_prompts: Sequence[WeakPrompt] = ()
    """Of the period."""
    other_weak_prompts: Sequence[WeakPrompt] = ()
    """The weakest of the whole file and of single projects, for the reader who chooses those."""

    @property
    def days(self) -> int | None:
        return self.scope.period.days

    @cached_property
    def sessions(self) -> list[Scored]:
        """A person's, the newest first."""
        return [each for each in self.scope.stored if each.session_id in self._within and not each.automated]

    @cached_property
    def automated(self) -> list[Scored]:
        return [each for each in self.scope.stored if each.session_id in self._within and each.automated]

    @cached_property
    def opened(self) -> dict[str, Scored]:
        """Those whose turns the file holds, by id."""
        return {each.session_id: each for each in (*self.scope.listed, *self.cited)}

    @cached_property
    def means(self) -> dict[str, Mean]:
        return figures.means(self.sessions) if self.sessions else {}

    @cached_property
    def changes(self) -> Sequence[Habit]:
        return habits(self.sessions)

    @cached_property
    def trend(self) -> Trend | None:
        period = self.scope.period
        both = Period(period.before, None)
        compared = [each for each in self.scope.stored if both.holds(each.ended_at) and not each.automated]
        return figures.trend(compared, period.since) if self.sessions else None

    @property
    def projects(self) -> Sequence[Project]:
        return figures.projects(self.sessions)

    @cached_property
    def spend(self) -> Spend:
        return spend_of([row for row in self.costs if row.session_id in self._within])

    @property
    def anti_patterns(self) -> Sequence[AntiPatternUse]:
        return figures.anti_pattern_use(each for each in self.anti_pattern_rows if each.session_id in self._within)

    @property
    def tips(self) -> Sequence[TipResult]:
        return prompts.tip_results([each for each in self.after_tips if each.session_id in self._within])

    @cached_property
    def _within(self) -> set[str]:
        return {each.session_id for each in self.scope.stored if self.scope.period.holds(each.ended_at)}


def scope_of(database: Database, days: int | None, home: str | None = None) -> Scope:
    period = history.choose_period(database, days, home)
    held = ALL_HISTORY if days is None else period
    return Scope(period, held, home, stored.sessions(database, held.before, home))


def gather(database: Database, paths: Paths, scope: Scope) -> Report:
    home, held = scope.home, scope.held
    latest = history.extent(database, home=home).latest
    if not scope.listed:
        return Report(scope, latest)
    fixes = [fix for fix in ranked(database, paths, home) if fix.state != "dismissed"]
    quoted = {fix.example.session_id for fix in fixes} - {each.session_id for each in scope.listed} - {""}
    weakest, others = _weak_prompts(database, scope)
    return Report(
        scope,
        latest,
        fixes,
        stored.spent_by_project(database),
        cited=stored.sessions(database, None, home, sorted(quoted)) if quoted else (),
        costs=costs.since(database, held.since, home),
        anti_pattern_rows=stored.anti_pattern_rows(database, held.before, home),
        after_tips=stored.after_tips(database, held.since, home),
        weakest_prompts=tuple(map(prompts.rewritten, weakest)),
        other_weak_prompts=tuple(map(prompts.rewritten, others)),
    )


def _weak_prompts(database: Database, scope: Scope) -> tuple[list[WeakTurn], list[WeakTurn]]:
    """The weakest of the period, and the others that get a rewrite. Each rewrite runs the coach, so they are few."""
    found = [
        stored.weak_turns(database, period.since, scope.home, prompts.WEAK_TIPS)
        for period in dict.fromkeys((scope.period, scope.held))
    ]
    by_project = defaultdict(list)
    for turn in dict.fromkeys(turn for turns in found for turn in turns):
        by_project[turn.home].append(turn)
    busiest = sorted(by_project.values(), key=len, reverse=True)[:_PROJECTS_WITH_REWRITES]
    weakest = prompts.weakest(found[0])
    others = dict.fromkeys(turn for turns in (found[-1], *busiest) for turn in prompts.weakest(turns))
    return weakest, [turn for turn in others if turn not in weakest]
