"""The summary in words. It fits a terminal of 24 lines by 80, and a phone's first screen."""

from typing import NamedTuple

from prism.fixes.fix import SESSIONS, Fix
from prism.fixes.savings.outcome import Outcome
from prism.scoring.notes import KINDS
from prism.stats.habits import Habit
from prism.stats.summary import Change, Summary
from prism.text.plural import plural
from prism.transcript.filling import Cause
from prism.views import periods
from prism.views.document import Document, Heading, Verbatim
from prism.views.savings import dollar_range, dollars, result_text
from prism.views.score.parts import folder_name
from prism.views.spend import CAUSE_NAMES, by_cost, times

_MOST_CAUSES = 5
_LARGE_SHARE = 0.1
_MOST_APPLIED = 2
_LONGEST_NAME = 24
_WIDTH = 74
"""Claude Code indents a command's answer."""


class Part(NamedTuple):
    """A large part of the spend."""

    cause: Cause | None
    """None for all the rest."""
    name: str
    usd: float
    share: float
    remedy: str


class Line(NamedTuple):
    """A change, to make or made."""

    change: Change
    title: str
    figure: str
    command: str = ""


class Story(NamedTuple):
    spent: str
    """Empty where no spend is known."""
    parts: list[Part]
    limits: str
    changes: list[Line]
    applied: list[Line]
    more_applied: int


def story(summary: Summary, prefix: str) -> Story:
    """`prefix` stands before a command's name: `prism ` or `/prism:`."""
    applied, hit = summary.applied, summary.limits_hit
    return Story(
        _spent(summary) if summary.statement.total_usd else "",
        _parts(summary, prefix),
        f"A usage limit was hit {times(hit)}: {prefix}spend shows what came before." if hit else "",
        [_to_make(each, prefix, summary.home) for each in summary.changes],
        [_made(fix, prefix) for fix in applied[:_MOST_APPLIED]],
        max(0, len(applied) - _MOST_APPLIED),
    )


def summary_view(summary: Summary, prefix: str) -> Document:
    told, document = story(summary, prefix), Document()
    if told.spent:
        money, name = len(dollars(summary.statement.total_usd)), max(len(each.name) for each in told.parts)
        rows = [f"{dollars(p.usd):>{money}} {p.share:4.0%}  {p.name:{name}}  {p.remedy}" for p in told.parts]
        document += [Heading(told.spent), Verbatim((*rows, *filter(None, [told.limits])))]
    if told.changes:
        rows = [row for at, line in enumerate(told.changes, 1) for row in _rows(f"{at}. ", line)]
        document += [Heading(f"Worth changing ({prefix}fixes has the details)"), Verbatim(tuple(rows))]
    if told.applied:
        more = f" ({prefix}fixes has {told.more_applied} more)" * bool(told.more_applied)
        document += [Heading(f"Applied{more}"), Verbatim(tuple(r for each in told.applied for r in _rows("-  ", each)))]
    return document


def summary_json(summary: Summary) -> dict[str, object]:
    def listed(lines: list[Line]) -> list[dict[str, object]]:
        return [
            {"fix": getattr(change, "id", None), "title": title, "figure": figure, "command": command or None}
            for change, title, figure, command in lines
        ]

    told = story(summary, "prism ")
    causes = [{"cause": each.cause, "usd": each.usd, "remedy": each.remedy} for each in told.parts]
    return {"causes": causes, "changes": listed(told.changes), "applied": listed(told.applied)}


def opening_line(summary: Summary) -> str:
    """For the first session. Empty where there are too few past ones to tell of."""
    if len(summary.statement.by_session) < SESSIONS:
        return ""
    told = story(summary, "/prism:")
    spent = [f"{told.spent}: {p.share:.0%} on {p.name}." for p in told.parts[:1]]
    change = [f"Most worth changing: {_uncapitalised(line.title)} ({line.figure})." for line in told.changes[:1]]
    return " ".join((*spent, *change))


def _spent(summary: Summary) -> str:
    sessions, days = [each for each, _ in summary.statement.by_session], summary.period.days
    first, last = min(each.started_at for each in sessions), max(each.ended_at for each in sessions)
    when = f"last {plural(days, 'day')}" if days else periods.dates(first, last)
    which = _cut(folder_name(summary.home), _LONGEST_NAME) if summary.home else plural(len(sessions), "session")
    return f"{dollars(summary.statement.total_usd)} at list prices, {which}, {when}"


def _parts(summary: Summary, prefix: str) -> list[Part]:
    if not (total := summary.statement.total_usd):
        return []
    causes = by_cost(summary.statement)
    large = [each for each in causes[:_MOST_CAUSES] if each[1] >= _LARGE_SHARE * total]
    parts = [Part(cause, CAUSE_NAMES[cause], usd, usd / total, _remedy(cause, summary, prefix)) for cause, usd in large]
    if len(causes) > len(large):
        rest = total - sum(each.usd for each in parts)
        parts.append(
            Part(None, plural(len(causes) - len(large), "smaller cause"), rest, rest / total, f"see {prefix}spend")
        )
    return parts


def _remedy(cause: Cause, summary: Summary, prefix: str) -> str:
    remedies = summary.remedies(cause)
    if numbers := [str(at) for at, each in enumerate(summary.changes, 1) if each in remedies]:
        return f"less with change {' or '.join(numbers)}"
    if remedies:
        best = remedies[0]
        return f"partly: {KINDS[best.kind].change}" if isinstance(best, Habit) else f"less with fix {best.id}"
    return f"to trim it: {prefix}analyze" if cause == "start" else "no remedy found"


def _to_make(change: Change, prefix: str, home: str | None) -> Line:
    if isinstance(change, Habit):
        figure = f"{KINDS[change.kind].waste} cost {dollars(change.usd)} in {plural(change.sessions, 'session')}"
        return Line(change, f"Send {KINDS[change.kind].change}", f"{figure}, part of it avoidable")
    command = f"{prefix}fixes apply {change.id}" if change.by else ""
    # Beside one project's spend, a figure for several would pass for its own.
    shared = f"across {len(change.projects)} projects" if home and len(change.projects) > 1 else ""
    if saving := change.saving:
        where = shared or f"in {plural(saving.sessions, 'session')}"
        return Line(
            change, _title(change), f"would save {dollar_range(saving.low_usd, saving.high_usd)} {where}", command
        )
    cost = f"cost {dollars(change.cost_usd)}, " if change.cost_usd and change.cost_usd >= 0.005 else ""
    where = shared or f"in {change.sessions} of {plural(change.of, 'session')}"
    return Line(change, _title(change), cost + where, command)


def _made(fix: Fix, prefix: str) -> Line:
    effect = fix.effect
    assert effect, "`Summary.applied` has no others"
    verdict = {"helped": "it helped", "did_not_help": "it did not help", "too_few": "too early to tell"}[effect.verdict]
    if not isinstance(effect, Outcome):
        before, since = effect.before, effect.since
        counts = f"in {before.sessions} of {plural(before.of, 'session')} before, {since.sessions} of {since.of} since"
        return Line(fix, _title(fix), f"{verdict}: {counts}")
    saved, undo = effect.saved, f"{prefix}fixes undo {fix.id}" * (effect.verdict == "did_not_help")
    is_clear = saved.low_usd > 0 or saved.high_usd < 0
    figure = f"{verdict}: {result_text(saved)} in {plural(saved.sessions, 'session')}" if is_clear else verdict
    return Line(fix, _title(fix), verdict if undo else figure, undo)


def _title(fix: Fix) -> str:
    """A failure's says what goes wrong, not what to do."""
    return _capitalised(fix.title) if fix.kind in ("saving", "instruction") else f"Fix: {fix.title}"


def _rows(mark: str, line: Line) -> tuple[str, str]:
    title = _cut(mark + " ".join(line.title.split()), _WIDTH)
    return title, " " * len(mark) + ": ".join(filter(None, (line.figure, line.command)))


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _uncapitalised(text: str) -> str:
    return text.removeprefix("Fix: ") if text.startswith("Fix: ") else text[:1].lower() + text[1:]
