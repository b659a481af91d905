"""The data that the page's script reads. It is compressed and in base64, so no text of the user's can be markup."""

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from prism.coach.tips import CODES
from prism.fixes.fix import Example, Fix
from prism.scoring.notes import KINDS
from prism.scoring.rubric import ANTI_PATTERNS, DIMENSIONS, MEANINGS, METRICS, level
from prism.stats import figures, habits
from prism.stats.prompts import is_better
from prism.stats.report import Report
from prism.store.costs import LONG_CONTEXT
from prism.store.team import TeamFigures
from prism.views.report import labels
from prism.views.shapes import Shape

# Past this level the file shrinks by a few percent, and takes twice as long.
_COMPRESSION = 4


class Bundle(NamedTuple):
    """The turns and evidence of some sessions, which the page unpacks after it has drawn the figures."""

    ids: Sequence[str]
    packed: str


def pack(json: bytes) -> str:
    return b64encode(zlib.compress(json, _COMPRESSION)).decode()


def index(report: Report, bundles: Sequence[Bundle], team: TeamFigures | None, now: datetime) -> str:
    """What the figures are made from, packed."""
    scope, sessions = report.scope, _sessions(report, bundles)
    shape = {
        "now": _milliseconds(now),
        "days": scope.period.days,
        "since": scope.period.since and _milliseconds(scope.period.since),
        "heldDays": scope.held.days,
        "projects": labels.project_names({str(each["home"]) for each in sessions}),
        "sessions": sessions,
        "weakPrompts": (*report.weakest_prompts, *report.other_weak_prompts),
        "fixes": {fix.id: _fix(fix, report) for fix in report.fixes},
        "team": {key: part for key, part in asdict(team).items() if key != "member"} if team else None,
        "rubric": _rubric(),
    }
    return pack(msgspec.json.encode(shape))


def _fix(fix: Fix, report: Report) -> Shape:
    """A file about one project names no other, and holds no words from one."""
    example = fix.example if fix.example.session_id in report.opened else Example()
    projects = [each for each in fix.projects if report.scope.home in (None, each)]
    shape = {"kind": fix.kind, "projects": projects, "command": example.command, "telling": example.telling}
    return shape | {"proposes": not fix.is_only_a_count}


def _sessions(report: Report, bundles: Sequence[Bundle]) -> list[Shape]:
    """One that is there only for the trend has its figures, and none of its words."""
    bundle_of = {name: at for at, bundle in enumerate(bundles) for name in bundle.ids}
    costs, patterns, tips = (defaultdict[str, list[object]](list) for _ in range(3))
    for row in report.costs:
        parts = (row.usd, row.estimated_usd, row.long_context_usd, row.rewritten_usd)
        costs[row.session_id].append((row.day, row.model, *(round(usd, 6) for usd in parts), row.unpriced_tokens))
    for seen in report.anti_pattern_rows:
        patterns[seen.session_id].append((seen.name, seen.tokens, seen.cost_usd))
    for tip in report.after_tips:
        tips[tip.session_id].append((tip.code, tip.next_pq is not None and is_better(tip), tip.next_pq is not None))
    return [
        {
            "id": name,
            "home": each.home,
            "ended": _milliseconds(each.ended_at),
            "composite": each.composite,
            "metrics": [each.metrics[metric] for metric in METRICS],
            "byModel": each.method == "llm",
            "automated": each.automated,
            "turns": each.turns,
            "tokens": each.tokens,
            "usd": each.cost_usd,
            "listed": report.scope.held.holds(each.ended_at),
            "bundle": bundle_of.get(name),
            "title": labels.title(each) if name in bundle_of else "",
            "notes": [
                (title, note.signal, note.turn, note.quote, habits.told(note), note.better, note.usd)
                for title, note in (habits.titled(each).items() if name in bundle_of else ())
            ],
            "costs": costs.get(name, ()),
            "patterns": patterns.get(name, ()),
            "tips": tips.get(name, ()),
        }
        for name, each in {each.session_id: each for each in (*report.scope.stored, *report.cited)}.items()
    ]


def _rubric() -> Shape:
    return {
        "dimensions": [{"code": each.code, "name": each.name, "metrics": each.metrics} for each in DIMENSIONS],
        "metrics": METRICS,
        "meanings": MEANINGS,
        "levels": [level(score) for score in range(11)],
        "antiPatterns": ANTI_PATTERNS,
        "tips": CODES,
        "longContext": LONG_CONTEXT,
        "advice": {kind.title: kind.advice for kind in KINDS.values()},
        "mostHabits": habits.MOST_HABITS,
        "mostExamples": habits.MOST_EXAMPLES,
        "toCompare": figures.SESSIONS_TO_COMPARE,
        "toColour": figures.SESSIONS_A_POINT,
    }


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
