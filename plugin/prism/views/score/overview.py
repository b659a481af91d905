"""A period: its summary, and then its scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from prism.scoring.rubric import DIMENSIONS, METRICS, level
from prism.spend.totals import Spend
from prism.stats import figures
from prism.stats.figures import COMPOSITE, Trend
from prism.stats.habits import Habit
from prism.stats.summary import Summary
from prism.store.history import DEFAULT_DAYS
from prism.store.queue import Backlog
from prism.store.rows import SessionRow
from prism.text.plural import plural
from prism.views import periods, shapes
from prism.views.backlog import backlog_view
from prism.views.document import Document, Heading, Paragraph
from prism.views.fixes import fix_json, instructions_json
from prism.views.savings import dollars
from prism.views.score import listing, parts
from prism.views.score.spend import spend_json, spend_view
from prism.views.summary import summary_json, summary_view

_LISTED = 5
_ANTI_PATTERNS = 3
_WORST = 3
_REASONS = 3


@dataclass(frozen=True)
class Overview:
    summary: Summary
    backlog: Backlog
    sessions: Sequence[SessionRow] = ()
    """The newest first."""
    trend: Trend | None = None
    anti_patterns: Counter[str] = field(default_factory=Counter)
    """In how many sessions each was seen. One that a fork merely copied does not count again."""
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    set_aside: int = 0
    automated: Sequence[SessionRow] = ()
    """Those whose prompts a program wrote. They count toward the spend alone."""
    spend: Spend = field(default_factory=Spend)

    @cached_property
    def _means(self) -> dict[str, float | None]:
        return {key: mean.value for key, mean in figures.means(self.sessions).items()}

    @property
    def composite(self) -> float | None:
        return self._means[COMPOSITE]

    @property
    def dimensions(self) -> dict[str, float | None]:
        return {dimension.code: self._means[dimension.code] for dimension in DIMENSIONS}

    @property
    def metrics(self) -> dict[str, float | None]:
        return {name: self._means[name] for name in METRICS}

    def json(self) -> dict[str, object]:
        return {
            "days": self.summary.period.days,
            "composite": self.composite,
            "level": None if self.composite is None else level(self.composite),
            "dimensions": self.dimensions,
            "metrics": self.metrics,
            "trend": self.trend,
            "anti_patterns": dict(self.anti_patterns.most_common()),
            "standing_instructions": instructions_json(self.summary.fixes),
            "waiting": self.backlog.to_score,
            "set_aside": self.set_aside,
            "sessions": list(map(shapes.session, self.sessions)),
            "worst": [each.session_id for each in listing.ordered(self.sessions, "worst")],
            "costliest": [each.session_id for each in listing.ordered([*self.sessions, *self.automated], "costliest")],
            "habits": self.summary.habits,
            "project": self.summary.home,
            "automated": list(map(shapes.session, self.automated)),
            "spend": spend_json(self.spend),
            "summary": summary_json(self.summary),
            "best_fix": next((fix_json(fix) for fix in self.summary.fixes if fix.is_open), None),
        }

    def view(self, prefix: str = "prism ") -> Document:
        top = [*backlog_view(self.backlog), *summary_view(self.summary, prefix)]
        if (composite := self.composite) is None or self.trend is None:
            nothing = (
                [] if top or self.automated else [Paragraph(periods.nothing(self.summary.period.days, self.latest))]
            )
            return [*top, *nothing, *self._money(), *self._set_aside()]
        return [
            *top,
            Heading(f"PRISM {composite:.1f} of 10, {level(composite)}{', so far' * bool(self.backlog.to_score)}"),
            Paragraph(f"{self._basis()} {self._methods()}"),
            parts.bars(self.dimensions, self.metrics),
            Paragraph(_trend_line(self.trend, self.summary.period.days)),
            *parts.anti_pattern_list(dict(self.anti_patterns.most_common(_ANTI_PATTERNS)), len(self.sessions)),
            *parts.section("Notes", [_habit_text(habit, len(self.sessions)) for habit in self.summary.habits]),
            *self._money(),
            *self._tables(),
            *self._set_aside(),
        ]

    def _money(self) -> Document:
        shown = spend_view(self.spend, {each.session_id: each for each in (*self.sessions, *self.automated)})
        if not self.automated:
            return shown
        cost = sum(each.cost_usd or 0 for each in self.automated)
        count, latest = plural(len(self.automated), "session"), self.automated[0].session_id[:8]
        apart = f"Run by programs, through the SDK or `claude -p`: {count}, for ${cost:,.2f}; the latest is {latest}."
        return [*shown, Paragraph(f"{apart} They count toward your spend, and not toward your scores.")]

    def _basis(self) -> str:
        count = plural(len(self.sessions), "session") + (f" of {self.summary.home}" if self.summary.home else "")
        if self.summary.period.days:
            return f"From {count} in the last {plural(self.summary.period.days, 'day')}."
        dates = periods.dates(self.sessions[-1].ended_at, self.sessions[0].ended_at)
        return f"From your whole history, as the last {DEFAULT_DAYS} days hold too little: {count}, {dates}."

    def _methods(self) -> str:
        reasons = Counter(session.fallback_reason for session in self.sessions if session.method == "heuristic")
        if not reasons:
            return "Scored by the model."
        told = reasons.most_common(_REASONS)
        if rest := reasons.total() - sum(count for _, count in told):
            told.append(("other reasons", rest))
        why = "; ".join(f"{reason} ({count})" if len(told) > 1 else f"{reason}" for reason, count in told)
        if by_model := len(self.sessions) - reasons.total():
            return f"The model scored {by_model}, and the heuristic {reasons.total()}: {why}."
        return f"Scored by the heuristic: {why}."

    def _tables(self) -> Document:
        latest = listing.table(self.sessions, "latest", _LISTED, "--session ID shows the evidence")
        if len(self.sessions) <= _LISTED:
            return latest
        return [*listing.table(self.sessions, "worst", _WORST, "--worst and --costliest list more"), *latest]

    def _set_aside(self) -> Document:
        count = plural(self.set_aside, "transcript")
        return [Paragraph(f"Set aside: {count}; `prism doctor` says why.")] if self.set_aside else []


def _habit_text(habit: Habit, sessions: int) -> str:
    example, cost = habit.examples[0], f", for {dollars(habit.usd)}" if habit.usd else ""
    lines = (
        f"{habit.title}, in {habit.sessions:,} of {sessions:,}{cost}. {habit.advice}".strip(),
        f"Session {example.session_id[:8]}, turn {example.turn}: “{example.quote}”",
        example.fact,
        example.better and f"Better: {example.better}",
    )
    return "\n    ".join(filter(None, lines))


def _trend_line(trend: Trend, days: int | None) -> str:
    line = f"{parts.sparkline([point.composite for point in trend.points])}  " if trend.points else ""
    shift, (later, earlier) = trend.shifts[COMPOSITE], periods.sides(days)
    if shift.change is None:
        return f"Trend: {line}{periods.too_few(trend, days)}"
    change = f"{'up' if shift.change > 0 else 'down'} {abs(shift.change):.1f}" if shift.clear else "no clear change"
    before = f"{shift.before.value:.1f} in {earlier} ({shift.before.sessions:,})"
    return f"Trend: {line}{change}, from {before} to {shift.after.value:.1f} in {later} ({shift.after.sessions:,})."
