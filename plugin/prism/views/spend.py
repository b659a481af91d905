"""The account of spend, as `prism spend` and `/prism:spend` show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from prism.fixes.fix import Fix
from prism.spend.account import CAUSES, Span, Statement
from prism.spend.limits import WEEK, Limit
from prism.spend.tracing import NOT_KNOWN, START, SUMMARIES
from prism.store.accounts import Item
from prism.store.queue import Backlog
from prism.text.days import local_day, local_minute
from prism.text.plural import plural
from prism.transcript.filling import OUTPUT, PLANS, UNNAMED_COMMAND, Cause
from prism.views import periods
from prism.views.backlog import backlog_view
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim
from prism.views.fixes import fix_json, proof_text
from prism.views.limits import limit_name
from prism.views.savings import dollars, promise_text, savings_remark
from prism.views.score.parts import folder_name

LIMITS_SHOWN = 3

_ITEMS_SHOWN, _MOST_ITEMS_SHOWN = 10, 100
_LONGEST_NAME = 60
_LEAST_SHARE, _LARGE_SHARE = 0.02, 0.1
CAUSE_NAMES: dict[Cause, str] = {
    "start": "the starting context",
    "files": "files that were read",
    "commands": "commands' output",
    "other_tools": "other tools' results",
    "agent": "the agent's own output",
    "prompts": "prompts, plans and skills",
    "sub_agents": "sub-agents",
    "cache_lost": "lost caches",
    "other": "other things",
}
_FORMS_BY_CAUSE: dict[Cause, str] = {
    "files": "`{name}`{where}, read {times}",
    "commands": "the output of `{name}`, run {times}",
    "other_tools": "the results of {name}, called {times}",
    "prompts": "{name}, {times}",
    "sub_agents": "the {name}",
    "cache_lost": "caches lost {name}, {times}",
}
_FORMS = {
    UNNAMED_COMMAND: "the output of {name}",
    PLANS: "{name}",
    SUMMARIES: "{name}, {times}",
}


class Explained(NamedTuple):
    limit: Limit
    window: Statement
    month_usd: float | None
    """For a monthly limit, all that the calendar month had come to."""


@dataclass(frozen=True)
class Spent:
    span: Span
    statement: Statement = field(default_factory=lambda: Statement(causes=dict.fromkeys(CAUSES, 0.0)))
    limits: Sequence[Explained] = ()
    """The latest first."""
    limits_hit: int = 0
    savings: Sequence[Fix] = ()
    is_replayed: bool = False
    project: str | None = None
    session: str | None = None
    latest: datetime | None = None
    """When the last of all sessions ended."""
    backlog: Backlog = Backlog()  # noqa: RUF009 - it is frozen

    def json(self) -> dict[str, Any]:
        statement = self.statement
        return {
            "since": self.span.since,
            "until": self.span.until,
            "project": self.project,
            "session_id": self.session,
            "total_usd": statement.total_usd,
            **_statement_json(statement),
            "estimated_usd": statement.estimated_usd,
            "sessions_without_usage": statement.without_usage,
            "limits": list(map(_limit_json, self.limits)),
            "savings": list(map(fix_json, self.savings)),
            "waiting": self.backlog.to_read,
        }

    def view(self, fixes_command: str, *, everything: bool = False) -> Document:
        statement, progress = self.statement, backlog_view(self.backlog, scores=False)
        if statement.total_usd:
            account = self._account(everything)
        elif statement.unpriced_tokens or statement.without_usage:
            account = [Heading("Spend: not known")]
        else:
            account = [] if progress else [Paragraph(self._nothing())]
        gaps = [Paragraph(text)] if (text := " ".join(self._gaps())) else []
        return [*progress, *account, *gaps, *self._limits(), *self._savings(fixes_command)]

    def _account(self, everything: bool) -> Document:
        statement, total = self.statement, self.statement.total_usd
        width = len(dollars(total))
        names = CAUSE_NAMES | {"start": CAUSE_NAMES["start"] + _start_size(statement)}
        causes = [f"{dollars(usd):>{width}} {usd / total:4.0%}  {names[cause]}" for cause, usd in by_cost(statement)]
        telling = _telling(statement)[:_MOST_ITEMS_SHOWN]
        large = [each for each in telling[:_ITEMS_SHOWN] if each.usd >= _LEAST_SHARE * total]
        items = [
            f"{dollars(each.usd):>{width}}  {item_text(each, statement)}" for each in (telling if everything else large)
        ]
        costliest: Document = [Heading("Costliest items"), Verbatim(tuple(items))] if items else []
        return [
            Heading(f"Spend: {dollars(total)} at list prices"),
            Paragraph(
                f"{self._scope()} Whatever enters the context is paid for again by every request that carries it, and"
                " each figure includes that."
            ),
            Verbatim(tuple(causes)),
            *costliest,
        ]

    def _scope(self) -> str:
        sessions, (since, until) = [each for each, _ in self.statement.by_session], self.span
        first = since or min(each.started_at for each in sessions)
        last = until - timedelta(microseconds=1) if until else max(each.ended_at for each in sessions)
        is_timed = until and any(each and each.astimezone().time() != datetime.min.time() for each in self.span)
        when = f"{local_minute(first)} to {local_minute(until)}" if until and is_timed else periods.dates(first, last)
        if self.session:
            return f"Session {self.session[:8]} of {folder_name(sessions[0].home)}, {when}."
        return f"{plural(len(sessions), 'session')}{f' of {self.project}' * bool(self.project)}, {when}."

    def _nothing(self) -> str:
        if self.latest is None:
            return periods.NOTHING_READ
        if self.session and not any(self.span):
            return "That session made no request of its own."
        return f"Nothing was spent in that period. The latest session ended on {local_day(self.latest)}."

    def _gaps(self) -> list[str]:
        statement = self.statement
        unknown = sum(each.usd for each in statement.items if (each.cause, each.name) in NOT_KNOWN)
        gaps = {
            f"The price of {statement.unpriced_tokens:,} tokens is not known, so they are in no figure: the `prices`"
            " setting gives their model one.": statement.unpriced_tokens,
            f"The cost of {plural(statement.without_usage, 'session')} is not known, since no usage was"
            " recorded.": statement.without_usage,
            f"The cause of {dollars(unknown)} of the other things is not known.": unknown >= 0.005,
            _unrecorded(statement): statement.unrecorded_agents,
            f"{dollars(statement.estimated_usd)} of the total is an estimate.": statement.estimated_usd >= 0.005,
        }
        return [text for text, applies in gaps.items() if applies]

    def _limits(self) -> Document:
        if not self.limits:
            return []
        more = self.limits_hit - len(self.limits)
        return [
            Heading(f"A usage limit was hit {times(self.limits_hit)}"),
            Bullets(tuple(map(_limit_text, self.limits))),
            Paragraph(
                f"--all shows the {more:,} before. " * bool(more)
                + "Only the sessions that Prism has stored are counted, and a plan does not go by list prices."
            ),
        ]

    def _savings(self, command: str) -> Document:
        proposed = [
            f"{fix.title[0].upper()}{fix.title[1:]}. {promise_text(fix.saving)} {fix.saving.explanation}"
            f" {fix.note or f'To make the change: {command} apply {fix.id}'}"
            for fix in self.savings
            if fix.saving and fix.state == "proposed"
        ]
        applied = [
            f"Applied: {fix.title}. {proof_text(fix, command)}" for fix in self.savings if fix.state == "applied"
        ]
        listed: Document = [Heading("Savings"), Bullets((*proposed, *applied))] if proposed or applied else []
        return listed + savings_remark(self.savings, self.is_replayed)


def item_text(item: Item, among: Statement) -> str:
    name = item.name if len(item.name) <= _LONGEST_NAME or item.cause != "files" else f"…{item.name[-_LONGEST_NAME:]}"
    form = _FORMS.get((item.cause, item.name)) or _FORMS_BY_CAUSE.get(item.cause, "{name}")
    homes = {each.home for each, _ in among.by_session}
    has_namesake = [*map(folder_name, homes)].count(folder_name(item.project)) > 1
    where = f" in {item.project if has_namesake else folder_name(item.project)}" * bool(item.project and len(homes) > 1)
    # What entered the context before the period is still carried in it.
    text = (form if item.times else form.partition(", ")[0]).format(name=name, where=where, times=times(item.times))
    if len(among.by_session) == 1:
        return text
    return f"{text}{'' if item.times and '{times}' in form else ','} in {plural(item.sessions, 'session')}"


def _unrecorded(statement: Statement) -> str:
    return f"The requests of {plural(statement.unrecorded_agents, 'sub-agent')} are in no transcript, and in no figure."


def _telling(statement: Statement) -> list[Item]:
    """The others only repeat a cause, or name none."""
    return [
        each
        for each in statement.items
        if (each.cause, each.name) not in (START, OUTPUT, *NOT_KNOWN) and each.usd >= 0.005
    ]


def by_cost(statement: Statement) -> list[tuple[Cause, float]]:
    """Without those that would show as no cents and no share."""
    least = 0.005 * min(1, statement.total_usd)
    return sorted((each for each in statement.causes.items() if each[1] >= least), key=lambda each: -each[1])


def main_causes(statement: Statement) -> str:
    total = statement.total_usd
    return ", ".join(f"{usd / total:.0%} on {CAUSE_NAMES[cause]}" for cause, usd in by_cost(statement)[:3])


def _start_size(statement: Statement) -> str:
    start = next((each for each in statement.items if (each.cause, each.name) == START and each.times), None)
    tokens = round(start.tokens / start.times, -2) if start else 0
    return f": about {tokens:,.0f} tokens of system prompt, tools and instructions" if tokens else ""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _limit_text(explained: Explained) -> str:
    limit, window, month_usd = explained
    since, _ = limit.window.ends
    reset = f", until {local_minute(limit.resets_at, limit.at)}" if limit.resets_at else ""
    before = "the seven days before" if limit.length == WEEK else "the five hours before"
    stretch = f"its window, from {local_minute(since, limit.at)}," if limit.is_window_known else f"{before},"
    said = f"{local_minute(limit.at)}, {limit_name(limit.kind)}{reset}."
    said += f" That month had come to {dollars(month_usd)}." if month_usd else ""
    if not window.total_usd:
        return f"{said} What was spent in {stretch[:-1]} is not known."
    causes = main_causes(window)
    (top, top_usd), count = window.by_session[0], len(window.by_session)
    projects = len({each.home for each, _ in window.by_session})
    who = f"session {top.id[:8]} of {folder_name(top.home)}"
    spent = f"{plural(count, 'session')}{f' of {projects} projects' * (projects > 1)}" if count > 1 else who
    said += f" In {stretch} {spent} spent {dollars(window.total_usd)}: {causes}."
    said += f" The costliest was {who}, at {dollars(top_usd)}." * (count > 1)
    for item in (each for each in _telling(window)[:1] if each.usd >= _LARGE_SHARE * window.total_usd):
        said += f" {dollars(item.usd)} went on {item_text(item, window)}."
    said += f" {_unrecorded(window)}" * bool(window.unrecorded_agents)
    return said + f" The price of {window.unpriced_tokens:,} more tokens is not known." * bool(window.unpriced_tokens)


def _statement_json(statement: Statement) -> dict[str, Any]:
    return {
        "causes": statement.causes,
        "items": [
            {name: getattr(item, name) for name in Item.__struct_fields__} | {"project": item.project or None}
            for item in statement.items
        ],
        "sessions": len(statement.by_session),
        "by_session": [{"session_id": each.id, "project": each.home, "usd": usd} for each, usd in statement.by_session],
        "unpriced_tokens": statement.unpriced_tokens,
        "unrecorded_agents": statement.unrecorded_agents,
    }


def _limit_json(explained: Explained) -> dict[str, Any]:
    limit, window, month_usd = explained
    return {
        "at": limit.at.isoformat(),
        "kind": limit.kind,
        "resets_at": limit.resets_at and limit.resets_at.isoformat(),
        "session_id": limit.session_id,
        "since": limit.window.ends[0].isoformat(),
        "usd_before": window.total_usd,
        **_statement_json(window),
        "month_usd": month_usd,
    }
