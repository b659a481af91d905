"""The org's figures beside one's own. Nobody else is named or ranked."""

from dataclasses import dataclass

from msgspec.structs import asdict

from prism.scoring.rubric import level
from prism.stats.figures import FEWEST_POINTS, MOST_POINTS
from prism.store.team import TeamFigures
from prism.text.plural import plural
from prism.views.document import Document, Heading, Paragraph, Verbatim, bar
from prism.views.score import parts

_ANTI_PATTERNS = 3


@dataclass(frozen=True)
class Team:
    found: TeamFigures

    def json(self) -> dict[str, object]:
        found = self.found
        return {**asdict(found.member), "team": found.team, "own": found.own, "trend": found.periods}

    def view(self) -> Document:
        team, own, periods, org = self.found.team, self.found.own, self.found.periods, self.found.member.org_id
        yours = f"{plural(own.sessions, 'session')}" + (f" at {own.composite:.1f}" if own.composite is not None else "")
        if team.composite is None:
            why = (
                "They are shown once three developers have sent scores for it, so that they give away no one person's."
            )
            return [Paragraph(f"There are no figures for {org} in this period. {why} You: {yours}.")]
        developers = max(period.developers for period in periods)
        dates = f"{periods[0].first_day} to {periods[-1].last_day}"
        rows = zip(
            parts.metric_rows(team.dimensions, team.metrics),
            parts.metric_rows(own.dimensions, own.metrics),
            strict=True,
        )
        lines = [f"{label} {bar(theirs)}   {bar(mine)}" for (_, label, theirs), (_, _, mine) in rows]
        return [
            Heading(f"{org}: PRISM {team.composite:.1f} of 10, {level(team.composite)}"),
            Paragraph(f"From {team.sessions:,} sessions by at least {developers:,} developers, {dates}. You: {yours}."),
            Verbatim((f"{'':24} {'team':15}   you", *lines)),
            Paragraph(self._trend()),
            *parts.anti_pattern_list(dict(list(team.anti_patterns.items())[:_ANTI_PATTERNS]), team.sessions),
        ]

    def _trend(self) -> str:
        periods = self.found.periods[-MOST_POINTS:]
        if len(periods) < FEWEST_POINTS:
            return f"Trend: it takes {FEWEST_POINTS} weeks of figures to show one."
        first, last = periods[0], periods[-1]
        ends = f"{first.composite:.1f} from {first.first_day}, {last.composite:.1f} from {last.first_day}"
        return f"Trend: {parts.sparkline([period.composite for period in periods])}  {ends}."
