"""One session, with the evidence behind each metric."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from prism.scoring.quotes import excerpt
from prism.scoring.reasons import line_of
from prism.scoring.result import Example, Reason
from prism.scoring.rubric import MEANINGS, dimension_scores, level
from prism.stats.figures import SESSIONS_TO_COMPARE
from prism.store.history import Rank
from prism.store.rows import AntiPatternRow, SessionRow, TurnRow
from prism.text.plural import plural
from prism.views import shapes
from prism.views.document import Document, Heading, Paragraph, Verbatim, bar
from prism.views.periods import day
from prism.views.score import parts

_TURNS_LISTED = 40
_QUOTE_LENGTH = 80


@dataclass(frozen=True)
class OneSession:
    row: SessionRow
    turns: Sequence[TurnRow]
    anti_patterns: Sequence[AntiPatternRow]
    rank: Rank

    def json(self) -> dict[str, object]:
        details: shapes.Shape = {
            "anti_pattern_details": self.anti_patterns,
            "prompts": self.turns,
            "rank": self.rank,
            "reasons": self.row.reasons,
        }
        return {"sessions": [shapes.session(self.row) | details]}

    def view(self) -> Document:
        row = self.row
        size = f"{plural(row.turns, 'turn')} in {parts.project_name(row)}, ended {day(row.ended_at)}"
        adjustments = [f"{each.amount:+g} {', '.join(each.metrics)}: {each.reason}" for each in row.adjustments]
        anti_patterns = [
            f"{each.name}, {'turns' if len(each.turns) > 1 else 'turn'} {', '.join(map(str, each.turns))}: "
            + _usage(each.output_tokens, each.cost_usd)
            for each in self.anti_patterns
        ]
        return [
            Heading(f"Session {row.session_id}: {row.composite:.1f} of 10, {level(row.composite)}"),
            Paragraph(f"{size}; {_usage(row.output_tokens, row.cost_usd)}. {self._place()}{self._method()}"),
            *parts.section("Notes", [parts.note_text(note) for note in row.notes]),
            Verbatim(tuple(self._metric_lines())),
            *parts.section("Adjustments", adjustments),
            *parts.section("Anti-patterns", anti_patterns),
            Heading("Turns"),
            Verbatim(tuple(self._turn_lines())),
        ]

    def _place(self) -> str:
        """Nearly every session has the same level, so its place among the user's own says more."""
        rank = self.rank
        if self.row.automated or rank.others < SESSIONS_TO_COMPARE:
            return ""
        return f"Of your {rank.others:,} other sessions, {rank.lower:,} scored lower, and {rank.cheaper:,} cost less. "

    def _method(self) -> str:
        row = self.row
        if row.method == "llm":
            said = f"Scored by {row.llm_model}" + (
                f", as of turn {row.llm_turns}." if row.llm_turns != row.turns else "."
            )
        else:
            said = f"Scored by the heuristic: {row.fallback_reason}."
        if row.llm_model:
            tokens = f"{row.llm_input_tokens:,} tokens in, {row.llm_output_tokens:,} out"
            said += f" Asking the model cost ${row.llm_cost_usd:.3f} ({tokens})."
        return said

    def _metric_lines(self) -> list[str]:
        lines = []
        for key, label, value in parts.metric_rows(dimension_scores(self.row.metrics), self.row.metrics):
            raw = self.row.raw_metrics.get(key, value)
            lines.append(f"{label} {bar(value)}" + (f"  ({raw:.1f} before adjustment)" if raw != value else ""))
            if key in MEANINGS and value is not None:
                lines.append(f"      {MEANINGS[key]}")
            lines += evidence_lines(key, self.row.reasons, self.row.evidence)
        return lines

    def _turn_lines(self) -> list[str]:
        lines = [f"turn  {'kind':10}    PQ  prompt"]
        if (earlier := len(self.turns) - _TURNS_LISTED) > 0:
            lines.append(f"      ({plural(earlier, 'earlier turn')}, which --json lists)")
        for turn in self.turns[-_TURNS_LISTED:]:
            pq = "-" if turn.pq is None else f"{turn.pq:.1f}"
            lines.append(f"{turn.number:4}  {turn.kind:10}  {pq:>4}  {excerpt(turn.text, 70)}")
            lines += [f"{'':24}tip: {turn.tip_text}"] if turn.tip_shown else []
        return lines


def evidence_lines(
    metric: str, reasons: Mapping[str, Sequence[Reason]], evidence: Mapping[str, Sequence[str]]
) -> list[str]:
    """A metric's record or, for a score that was stored without one, its plain lines."""
    if metric not in reasons:
        return [f"      {' '.join(line.split())}" for line in evidence.get(metric, ())]
    lines: list[str] = []
    quoted: set[Example] = set()
    for reason in reasons[metric]:
        lines.append(f"      {line_of(reason)}")
        for example in reason.examples[:1]:
            if reason.advice or example not in quoted:
                fact = f" ({example.fact})" if example.fact else ""
                lines.append(f"           turn {example.turn}: “{excerpt(example.quote, _QUOTE_LENGTH)}”{fact}")
            quoted.add(example)
    return lines


def _usage(output_tokens: int, cost: float | None) -> str:
    price = "price unknown" if cost is None else f"${cost:,.2f} in all at API prices"
    return f"{output_tokens:,} output tokens, {price}"
