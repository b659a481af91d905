"""The scores of a period."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from prism.habits import Proposal
from prism.scoring import DIMENSIONS, METRICS, dimension_scores, level
from prism.scoring.signals import plural
from prism.store.history import DEFAULT_DAYS, Period
from prism.store.rows import SessionRow
from prism.views.document import Document, Heading, Paragraph, Verbatim
from prism.views.habits import proposals_view
from prism.views.score import parts

_LISTED = 5
_ANTI_PATTERNS = 3
_NOTES = 2
_TREND_POINTS = 12
_SESSIONS_A_POINT = 3


@dataclass(frozen=True)
class Overview:
    period: Period
    sessions: Sequence[SessionRow] = ()
    """The newest first."""
    standing_instructions: Sequence[Proposal] = ()
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    waiting: int = 0
    set_aside: int = 0

    @property
    def composite(self) -> float | None:
        return _mean([session.composite for session in self.sessions])

    @property
    def dimensions(self) -> dict[str, float | None]:
        """Session by session, or a metric that only one of them has would count as much as one that all have."""
        scores = [dimension_scores(session.metrics) for session in self.sessions]
        return {dimension.code: _mean([each[dimension.code] for each in scores]) for dimension in DIMENSIONS}

    @property
    def metrics(self) -> dict[str, float | None]:
        return {name: _mean([session.metrics[name] for session in self.sessions]) for name in METRICS}

    @property
    def anti_patterns(self) -> Counter[str]:
        return Counter(name for session in self.sessions for name in session.anti_patterns)

    @property
    def trend(self) -> list[float]:
        """The mean composite of equal runs of sessions, the oldest first. Empty where there are too few."""
        scores = [session.composite for session in reversed(self.sessions)]
        points = min(_TREND_POINTS, len(scores) // _SESSIONS_A_POINT)
        runs = [scores[at * len(scores) // points : (at + 1) * len(scores) // points] for at in range(points)]
        return [round(fmean(run), 2) for run in runs] if points > 1 else []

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
        if (composite := self.composite) is None:
            return [Paragraph(self._nothing()), *self._backlog()]
        return [
            Heading(f"PRISM {composite:.1f} of 10, {level(composite)}"),
            Paragraph(f"{self._basis()} {self._methods()}"),
            parts.bars(self.dimensions, self.metrics),
            Paragraph(self._trend()),
            *parts.anti_pattern_list(dict(self.anti_patterns.most_common(_ANTI_PATTERNS)), len(self.sessions)),
            *self._notes(),
            *proposals_view(self.standing_instructions),
            Heading("Latest sessions (--session ID shows the evidence)"),
            Verbatim(tuple(map(_line, self.sessions[:_LISTED]))),
            *self._backlog(),
        ]

    def _nothing(self) -> str:
        if self.latest is None:
            return (
                "No session has been scored yet. One is scored when it ends, and `prism import` scores your past ones."
            )
        period = plural(self.period.days or DEFAULT_DAYS, "day")
        latest = f"The latest was on {parts.day(self.latest)}: leave out --days to see it."
        return f"No session ended in the last {period}. {latest}"

    def _basis(self) -> str:
        count = plural(len(self.sessions), "session")
        if self.period.days:
            return f"From {count} in the last {plural(self.period.days, 'day')}."
        first, last = parts.day(self.sessions[-1].ended_at), parts.day(self.sessions[0].ended_at)
        dates = first if first == last else f"{first} to {last}"
        return f"From your whole history, as the last {DEFAULT_DAYS} days hold too little: {count}, {dates}."

    def _methods(self) -> str:
        reasons = Counter(session.fallback_reason for session in self.sessions if session.method == "heuristic")
        if not reasons:
            return "Scored by the model."
        why = "; ".join(
            f"{reason} ({count})" if len(reasons) > 1 else f"{reason}" for reason, count in reasons.most_common(3)
        )
        if by_model := len(self.sessions) - reasons.total():
            return f"The model scored {by_model}, and the heuristic {reasons.total()}: {why}."
        return f"Scored by the heuristic: {why}."

    def _trend(self) -> str:
        if not (trend := self.trend):
            return f"Trend: it takes {2 * _SESSIONS_A_POINT} sessions to show one."
        half = len(self.sessions) // 2
        later, earlier = (fmean(each.composite for each in run) for run in (self.sessions[:half], self.sessions[half:]))
        halves = f"{earlier:.1f} in the earlier {len(self.sessions) - half} sessions, {later:.1f} in the later {half}"
        return f"Trend: {parts.sparkline(trend)}  {halves}."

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
    start = f"{session.session_id[:8]:8}  {parts.day(session.ended_at)}  {session.composite:4.1f}"
    return f"{start}  {session.method:9}  {size:>9}  {parts.project_name(session)[:30]}"


def _mean(values: Sequence[float | None]) -> float | None:
    present = [value for value in values if value is not None]
    return round(fmean(present), 2) if present else None
