"""Everything that the report says, before it is drawn."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from prism.habits import figures, prompts
from prism.habits.changes import Change, changes
from prism.habits.figures import Mean, Project, Trend
from prism.habits.prompts import TipResult, WeakPrompt
from prism.habits.proposing import Proposal, proposals
from prism.paths import Paths
from prism.scoring.notes import excerpt
from prism.store import Database, history
from prism.store import report as stored
from prism.store.report import AntiPatternUse, Scored
from prism.store.rows import TurnRow

# The page stays a few megabytes however long the history: past this, a session shows its turns without their text.
_TURNS_IN_FULL = 3000
_TURN_LENGTH = 280


class Report(Struct, frozen=True):
    days: int | None
    """None for all history."""
    sessions: Sequence[Scored] = ()
    """The newest first."""
    latest: datetime | None = None
    """When the last stored session ended, within the period or not."""
    means: dict[str, Mean] = {}
    changes: Sequence[Change] = ()
    standing_instructions: Sequence[Proposal] = ()
    trend: Trend | None = None
    projects: Sequence[Project] = ()
    anti_patterns: Sequence[AntiPatternUse] = ()
    weakest_prompts: Sequence[WeakPrompt] = ()
    tips: Sequence[TipResult] = ()
    turns: dict[str, list[TurnRow]] = {}
    """By session id: of the latest sessions, and of those that are given as evidence."""


def gather(database: Database, paths: Paths, days: int | None) -> Report:
    period = history.choose_period(database, days)
    since = period.since
    both = stored.sessions(database, period.before)
    sessions = [session for session in both if period.holds(session.ended_at)]
    if not sessions:
        return Report(period.days, latest=history.extent(database).latest)
    repeated = proposals(database, paths)
    report = Report(
        period.days,
        sessions,
        sessions[0].ended_at,
        means=figures.means(sessions),
        changes=changes(sessions, repeated, partial(history.turns, database)),
        standing_instructions=repeated,
        trend=figures.trend(both, since),
        projects=figures.projects(sessions),
        anti_patterns=stored.anti_pattern_use(database, since),
        weakest_prompts=prompts.weakest(stored.weak_turns(database, since, prompts.WEAK_TIPS, prompts.WEAK_PQ)),
        tips=prompts.tip_results(stored.after_tips(database, since)),
    )
    return replace(report, turns={session_id: _turns(database, session_id) for session_id in _in_full(report)})


def _in_full(report: Report) -> list[str]:
    cited = {example.session_id for change in report.changes for example in change.examples}
    cited |= {prompt.session_id for prompt in report.weakest_prompts}
    cited |= {session_id for use in report.anti_patterns for session_id in use.costliest}
    chosen, room = [], _TURNS_IN_FULL
    for session in report.sessions:
        if room > 0 or session.session_id in cited:
            chosen.append(session.session_id)
        room -= len(session.pqs)
    return chosen


def _turns(database: Database, session_id: str) -> list[TurnRow]:
    return [replace(turn, text=excerpt(turn.text, _TURN_LENGTH)) for turn in history.turns(database, session_id)]
