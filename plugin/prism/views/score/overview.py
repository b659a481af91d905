"""The scores of a period."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from prism.habits import Proposal, figures
from prism.habits.figures import COMPOSITE, Trend
from prism.scoring import DIMENSIONS, METRICS, level
from prism.store.history import DEFAULT_DAYS, Period
from prism.store.rows import SessionRow
from prism.text.plural import plural
from prism.views import periods
from prism.views.document import Document, Heading, Paragraph, Verbatim
from prism.views.habits import proposals_view
from prism.views.score import parts

_LISTED = 5
_ANTI_PATTERNS = 3
_NOTES = 2
_REASONS = 3


@dataclass(frozen=True)
class Overview:
    period: Period
    sessions: Sequence[SessionRow] = ()
    """The newest first."""
    trend: Trend | None = None
    anti_patterns: Counter[str] = field(default_factory=Counter)
    """In how many sessions each was seen. One that a fork merely copied does not count again."""
    standing_instructions: Sequence[Proposal] = ()
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    waiting: int = 0
    set_aside: int = 0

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
            "days": self.period.days,
            "composite": self.composite,
            "level": None if self.composite is None else level(self.composite),
            "dimensions": self.dimensions,
            "metrics": self.metrics,
            "trend": self.trend,
            "anti_patterns": dict(self.anti_patterns.most_common()),
            "standing_instructions": self.standing_instructions,
            "waiting": self.waiting,
            "set_aside": self.set_aside,
            "sessions": self.sessions,
        }

    def view(self) -> Document:
        if (composite := self.composite) is None or self.trend is None:
            return [Paragraph(periods.nothing(self.period.days, self.latest)), *self._backlog()]
        return [
            Heading(f"PRISM {composite:.1f} of 10, {level(composite)}"),
            Paragraph(f"{self._basis()} {self._methods()}"),
            parts.bars(self.dimensions, self.metrics),
            Paragraph(_trend_line(self.trend, self.period.days)),
            *parts.anti_pattern_list(dict(self.anti_patterns.most_common(_ANTI_PATTERNS)), len(self.sessions)),
            *self._notes(),
            *proposals_view(self.standing_instructions),
            Heading("Latest sessions (--session ID shows the evidence)"),
            Verbatim(tuple(map(_line, self.sessions[:_LISTED]))),
            *self._backlog(),
        ]

    def _basis(self) -> str:
        count = plural(len(self.sessions), "session")
        if self.period.days:
            return f"From {count} in the last {plural(self.period.days, 'day')}."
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

    def _notes(self) -> Document:
        """The latest advice on the weakest dimension or, failing that, on any."""
        scores = {code: score for code, score in self.dimensions.items() if score is not None}
        weakest = min((each for each in DIMENSIONS if each.code in scores), key=lambda each: scores[each.code])
        for title, codes in [
            (f"Notes on {weakest.name.lower()}, your weakest dimension", [weakest.code]),
            ("Notes", list(scores)),
        ]:
            for session in self.sessions:
                if notes := [note for note in session.notes if note.dimension in codes]:
                    where = f"Session {session.session_id[:8]}, "
                    return parts.section(title, [parts.note_text(note, where) for note in notes[:_NOTES]])
        return []

    def _backlog(self) -> Document:
        waiting = f"Still to be scored: {plural(self.waiting, 'transcript')}. " if self.waiting else ""
        aside = f"Set aside: {plural(self.set_aside, 'transcript')}; `prism doctor` says why." if self.set_aside else ""
        return [Paragraph((waiting + aside).strip())] if waiting or aside else []


def _line(session: SessionRow) -> str:
    size = plural(session.turns, "turn")
    start = f"{session.session_id[:8]:8}  {periods.day(session.ended_at)}  {session.composite:4.1f}"
    return f"{start}  {session.method:9}  {size:>9}  {parts.project_name(session)[:30]}"


def _trend_line(trend: Trend, days: int | None) -> str:
    line = f"{parts.sparkline([point.composite for point in trend.points])}  " if trend.points else ""
    shift, (later, earlier) = trend.shifts[COMPOSITE], periods.sides(days)
    if shift.change is None:
        return f"Trend: {line}{periods.too_few(trend, days)}"
    change = f"{'up' if shift.change > 0 else 'down'} {abs(shift.change):.1f}" if shift.clear else "no clear change"
    before = f"{shift.before.value:.1f} in {earlier} ({shift.before.sessions:,})"
    return f"Trend: {line}{change}, from {before} to {shift.after.value:.1f} in {later} ({shift.after.sessions:,})."
