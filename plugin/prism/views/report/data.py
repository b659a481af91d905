"""The data that the page's script reads. It is compressed and in base64, so no text of the user's can be markup."""

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from prism.fixes.fix import Fix
from prism.scoring.notes import KINDS
from prism.scoring.rubric import ANTI_PATTERNS, DIMENSIONS, MEANINGS, METRICS, dimension_scores, level
from prism.spend.account import Statement
from prism.spend.limits import Limit
from prism.stats import figures, habits
from prism.stats.report import Report
from prism.store.report import Scored
from prism.store.team import TeamFigures
from prism.text.days import local_day
from prism.text.plural import plural
from prism.views.report import labels
from prism.views.shapes import Shape
from prism.views.spend import CAUSE_NAMES

# Past this level the file shrinks by a few percent, and takes twice as long.
_COMPRESSION = 4
_SESSIONS_OF_A_LIMIT = 3


class Bundle(NamedTuple):
    """The turns and evidence of some sessions, which the page unpacks after it has drawn the figures."""

    ids: Sequence[str]
    packed: str


def pack(json: bytes) -> str:
    return b64encode(zlib.compress(json, _COMPRESSION)).decode()


def index(report: Report, bundles: Sequence[Bundle], names: dict[str, str], team: TeamFigures | None) -> str:
    """What the figures are made from, packed."""
    scope, ledger = report.scope, report.ledger
    shape = {
        "period": str(scope.period.days or "all"),
        "periods": list(_periods(report)),
        "heldSince": _milliseconds(scope.held.since),
        "projects": names,
        "sessions": list(_sessions(report, bundles)),
        "pieces": [(id, _milliseconds(at)) for id, at in ledger.pieces],
        "items": msgspec.Raw(ledger.items),
        "limits": [_limit(limit, window, report) for limit, window in ledger.limits],
        "remedies": {cause: list(map(labels.remedy, report.summary.remedies(cause))) for cause in CAUSE_NAMES},
        "fixes": {fix.id: _fix(fix, report) for fix in report.fixes},
        "team": {key: part for key, part in asdict(team).items() if key != "member"} if team else None,
        "rubric": _rubric(),
    }
    return pack(msgspec.json.encode(shape))


def _periods(report: Report) -> Iterator[Shape]:
    """Each with the start and the name of the one that it is compared with."""
    for period in report.scope.recent:
        days = plural(period.days or 0, "day")
        names = {"label": f"Last {days}", "name": f"the last {days}", "earlier": f"the {days} before"}
        yield {"key": str(period.days), **names, "bounds": _bounds(period.before, period.since, None)}
    if report.scope.held.days:
        return
    yield {"key": "all", "label": "All history", "name": "your whole history", "bounds": _bounds(None, None, None)}
    ends = (local_day(each.ended_at) for each in report.scope.listed)
    months = {day.replace(day=1) for day in (*ends, *(row.day for row in report.ledger.costs))}
    for month in sorted((each for each in months if date(1971, 1, 1) < each < date(9999, 1, 1)), reverse=True):
        before, after = ((month + timedelta(step)).replace(day=1) for step in (-1, 31))
        starts = (datetime.combine(each, time()) for each in (before, month, after))
        names = {"label": f"{month:%b %Y}", "name": f"{month:%b %Y}", "earlier": f"{before:%b %Y}"}
        yield {"key": f"{month:%Y-%m}", **names, "bounds": _bounds(*starts)}


def _fix(fix: Fix, report: Report) -> Shape:
    """A file about one project names no other."""
    examples = {
        each.session_id: {"command": each.command, "telling": labels.telling(fix, each)}
        for each in report.examples.get(fix.id, {}).values()
    }
    projects = [each for each in fix.projects if report.scope.home in (None, each)]
    return {"kind": fix.kind, "projects": projects, "examples": examples}


def _limit(limit: Limit, window: Statement | None, report: Report) -> Shape:
    spenders = window.by_session[:_SESSIONS_OF_A_LIMIT] if window else ()
    return {
        "at": _milliseconds(limit.at),
        "day": local_day(limit.at),
        "title": labels.limit_title(limit),
        "text": labels.before_limit(limit, window),
        "stopped": [id for id, home in limit.stopped if report.scope.home in (None, home)],
        "spenders": [(each.id, usd) for each, usd in spenders if each.id in report.opened],
    }


def _sessions(report: Report, bundles: Sequence[Bundle]) -> Iterator[Shape]:
    """One that is there only for the trend has its figures, and none of its words."""
    bundle_of = {name: at for at, bundle in enumerate(bundles) for name in bundle.ids}
    costs, patterns = (defaultdict[str, list[object]](list) for _ in range(2))
    for row in report.ledger.costs:
        sums = (round(row.usd, 8), round(row.estimated_usd, 8), row.unpriced_tokens)
        costs[row.session_id].append((_milliseconds(row.at), row.day, row.model, *sums))
    for seen in report.anti_pattern_rows:
        patterns[seen.session_id].append(seen.name)
    for name, each in ({each.session_id: each for each in report.scope.stored} | report.opened).items():
        scored = each if isinstance(each, Scored) else None
        yield {
            "id": name,
            "home": each.home,
            "ended": _milliseconds(each.ended_at),
            "date": local_day(each.ended_at),
            "scores": scored and {"composite": scored.composite, **scored.metrics, **dimension_scores(scored.metrics)},
            "byModel": scored and scored.method == "llm",
            "automated": each.automated,
            "turns": each.turns,
            "usd": each.cost_usd,
            "listed": report.scope.held.holds(each.ended_at),
            "bundle": bundle_of.get(name),
            "title": labels.title(each) if name in bundle_of else "",
            "notes": [
                (title, note.signal, note.turn, note.quote, habits.told(note), note.better, note.usd)
                for title, note in (habits.titled(scored).items() if scored and name in bundle_of else ())
            ],
            "costs": costs.get(name, ()),
            "patterns": patterns.get(name, ()),
            "growth": report.ledger.growth.get(name),
        }


def _rubric() -> Shape:
    return {
        "dimensions": [{"code": each.code, "name": each.name, "metrics": each.metrics} for each in DIMENSIONS],
        "metrics": METRICS,
        "meanings": MEANINGS,
        "levels": [level(score) for score in range(11)],
        "antiPatterns": ANTI_PATTERNS,
        "causes": CAUSE_NAMES,
        "advice": {kind.title: kind.advice for kind in KINDS.values()},
        "mostHabits": habits.MOST_HABITS,
        "mostExamples": habits.MOST_EXAMPLES,
        "toCompare": figures.SESSIONS_TO_COMPARE,
    }


def _bounds(*moments: datetime | None) -> list[int | None]:
    return list(map(_milliseconds, moments))


def _milliseconds(moment: datetime | None) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None
