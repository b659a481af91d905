"""Everything that the report says, before it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

import msgspec

from prism.fixes.fix import Example, Fix
from prism.fixes.listing import KINDS, QUICK, rank, ranked
from prism.paths import Paths
from prism.spend.totals import Spend, spend_of
from prism.stats import figures, prompts
from prism.stats.figures import AntiPatternUse, Mean, Project, Trend
from prism.stats.habits import Habit
from prism.stats.ledger import Ledger, ledger_of
from prism.stats.prompts import TipResult, WeakPrompt
from prism.stats.summary import Summary, summary_of
from prism.store import costs, history
from prism.store import report as stored
from prism.store.database import Database
from prism.store.history import Period
from prism.store.report import AntiPatternRow, Scored, Stored

ALL_HISTORY = Period(None, None)
_RECENT_DAYS = (7, 30, 90, 365)


@dataclass(frozen=True)
class Scope:
    """Which sessions a report is about."""

    period: Period = ALL_HISTORY
    """What its figures cover, until the reader chooses otherwise."""
    held: Period = ALL_HISTORY
    """What the file holds: all history, unless the user named a period."""
    home: str | None = None
    stored: Sequence[Stored] = ()
    """The newest first. With those of the period before `held`, which the trend compares."""

    @cached_property
    def listed(self) -> list[Stored]:
        return [each for each in self.stored if self.held.holds(each.ended_at)]

    @cached_property
    def recent(self) -> list[Period]:
        """The last so many days that the reader can choose, the shortest first."""
        counts = {days for days in (*_RECENT_DAYS, self.period.days) if days and days <= (self.held.days or days)}
        return [self.period if days == self.period.days else history.last_days(days) for days in sorted(counts)]


@dataclass(frozen=True)
class Report:
    """The figures are those of the period."""

    scope: Scope
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    summary: Summary = field(default_factory=Summary)
    fixes: Sequence[Fix] = ()
    examples: dict[str, dict[str, Example]] = field(default_factory=dict)
    """By fix, and then by project. The fix's own comes first."""
    spent_by_project: dict[str, float] = field(default_factory=dict)
    """Over all history, as the cost of a fix is."""
    opened: dict[str, Stored] = field(default_factory=dict)
    """Those whose turns the file holds, by id: the listed ones, and any older one that a fix quotes."""
    ledger: Ledger = Ledger()  # noqa: RUF009 - it is a tuple
    anti_pattern_rows: Sequence[AntiPatternRow] = ()
    """Of all that the file holds."""
    weakest_prompts: Sequence[WeakPrompt] = ()
    tips: Sequence[TipResult] = ()

    @property
    def days(self) -> int | None:
        return self.scope.period.days

    @cached_property
    def within(self) -> list[Stored]:
        """The newest first."""
        return [each for each in self.scope.stored if self.scope.period.holds(each.ended_at)]

    @cached_property
    def sessions(self) -> list[Scored]:
        return _scored(self.within)

    @property
    def automated(self) -> list[Stored]:
        return [each for each in self.within if each.automated]

    @property
    def unscored(self) -> int:
        return len(self.within) - len(self.automated) - len(self.sessions)

    @cached_property
    def means(self) -> dict[str, Mean]:
        return figures.means(self.sessions) if self.sessions else {}

    @property
    def changes(self) -> Sequence[Habit]:
        return self.summary.habits

    @cached_property
    def trend(self) -> Trend | None:
        period = self.scope.period
        both = Period(period.before, None)
        compared = [each for each in _scored(self.scope.stored) if both.holds(each.ended_at)]
        return figures.trend(compared, period.since) if self.sessions else None

    @property
    def projects(self) -> Sequence[Project]:
        return figures.projects(self.sessions)

    @property
    def spend(self) -> Spend:
        return spend_of([row for row in self.ledger.costs if self.scope.period.holds(row.at)])

    @property
    def anti_patterns(self) -> Sequence[AntiPatternUse]:
        ids = {each.session_id for each in self.sessions}
        return figures.anti_pattern_use(each for each in self.anti_pattern_rows if each.session_id in ids)


def scope_of(database: Database, days: int | None, home: str | None = None) -> Scope:
    period = history.choose_period(database, days, home)
    held = ALL_HISTORY if days is None else period
    return Scope(period, held, home, stored.every_session(database, held.before, home))


def gather(database: Database, paths: Paths, scope: Scope) -> Report:
    home, held, since = scope.home, scope.held, scope.period.since
    latest = history.extent(database, home=home).latest
    if not scope.listed:
        return Report(scope, latest)
    summary = summary_of(database, paths, scope.period, home)
    found = (*summary.fixes, *ranked(database, paths, home, [name for name in KINDS if name not in QUICK]))
    fixes = sorted((fix for fix in found if fix.state != "dismissed"), key=rank)
    opened = {each.session_id: each for each in scope.listed}
    examples = {fix.id: _examples(database, fix, home, opened) for fix in fixes if fix.state == "proposed"}
    cuts = sorted(each.since for each in scope.recent if each.since)
    # A session that opens shows its whole account, though it began before the period. One stored since is left out.
    ids = {each.session_id for each in scope.stored} | opened.keys()
    rows = [row for row in costs.since(database, None, home, cuts) if row.session_id in ids]
    ids = opened.keys() | {row.session_id for row in rows if held.holds(row.at)}
    rows = [row for row in rows if row.session_id in ids]
    weakest = prompts.weakest(stored.weak_turns(database, since, home, prompts.WEAK_TIPS))
    return Report(
        scope,
        latest,
        summary,
        fixes,
        examples,
        stored.spent_by_project(database),
        opened,
        ledger_of(database, rows, cuts, list(opened.values()), held, home),
        stored.anti_pattern_rows(database, held.before, home),
        tuple(map(prompts.rewritten, weakest)),
        prompts.tip_results(stored.after_tips(database, since, home)),
    )


def _scored(sessions: Sequence[Stored]) -> list[Scored]:
    """Those that count toward a person's scores."""
    return [each for each in sessions if isinstance(each, Scored) and not each.automated]


def _examples(database: Database, fix: Fix, home: str | None, opened: dict[str, Stored]) -> dict[str, Example]:
    """One from each project that the file is about. Their sessions join those that are `opened`."""
    found = [fix.example] if fix.example.session_id else []
    if len(fix.projects) > 1:
        found += [Example(telling=each.quote, session_id=each.session_id, turn=each.turn) for each in fix.sources]
        found += msgspec.convert(stored.latest_failures(database, fix.shown_by, fix.signs), list[Example])
    missing = [each.session_id for each in found if each.session_id not in opened]
    older = {each.session_id: each for each in stored.every_session(database, None, home, missing)} if missing else {}
    chosen: dict[str, Example] = {}
    for example in found:
        if (session := opened.get(example.session_id) or older.get(example.session_id)) and session.home not in chosen:
            chosen[session.home], opened[session.session_id] = example, session
    return chosen
