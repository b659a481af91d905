"""Figures and names as the report words them."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from prism.fixes.fix import Fix
from prism.scoring.quotes import opening
from prism.stats.report import Report
from prism.store.report import Scored
from prism.text.plural import plural
from prism.views import periods

_PROGRAM = re.compile(r"(?:zsh|bash|fish|git|gh|pytest|commitlint)\b|\S*[./_]\w")


def score(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"


def band(value: float | None) -> str:
    """The class that colours a score."""
    if value is None:
        return "none"
    return "low" if round(value, 1) < 5 else "mid" if round(value, 1) < 7 else "high"


def dollars(usd: float) -> str:
    return "under $0.01" if 0 < usd < 0.005 else f"${usd:,.2f}"


def words(code: str) -> str:
    return code.replace("_", " ").capitalize()


def fix_count(count: int) -> str:
    return "1 fix" if count == 1 else f"{count:,} fixes"


def project_names(homes: Collection[str]) -> dict[str, str]:
    """A project goes by its folder's name and, where others do too, by the nearest folder that tells them apart."""
    candidates = {home: _names(home) for home in homes}
    uses = Counter(name for own in candidates.values() for name in set(own))
    return {
        home: next((name for name in own if name and uses[name] == 1), home or "Unknown project")
        for home, own in candidates.items()
    }


def _names(home: str) -> list[str]:
    name, *above = reversed(home.split("/"))
    return [name, *(f"{folder}/{'…/' if at else ''}{name}" for at, folder in enumerate(above) if folder)]


def file_name(file: str) -> str:
    home = Path.home()
    return f"~/{Path(file).relative_to(home)}" if Path(file).is_relative_to(home) else file


def title(session: Scored) -> str:
    """The first line of its first prompt that says something. A plan's is a heading."""
    return opening(session.opening).lstrip("# ") or "A prompt with no text"


def fix_title(fix: Fix) -> str:
    return fix.title if _PROGRAM.match(fix.title) else fix.title[:1].upper() + fix.title[1:]


def fix_cost(fix: Fix, report: Report) -> tuple[str, str]:
    """The figure, and what it is a part of. Both are empty where nothing is known to have been spent."""
    if fix.cost_usd is None:
        return (f"{fix.tokens:,}", "tokens, at no known price") if fix.tokens else ("", "")
    total = sum(report.spent_by_project.get(project, 0) for project in fix.projects)
    where = f"these {len(fix.projects)} projects" if len(fix.projects) > 1 else "this project"
    return dollars(fix.cost_usd), f"of the {dollars(total)} spent in {where}"


def basis(report: Report) -> str:
    sessions, home = report.sessions, report.scope.home
    if not sessions and report.automated:
        return f"Only programs ran sessions in this period: {len(report.automated):,}. They count toward spend alone."
    if not sessions:
        return periods.nothing(report.days, report.latest)
    count = plural(len(sessions), "session") + (f" of {home}" if home else "")
    period = f"in the last {plural(report.days, 'day')}" if report.days else "in your whole history"
    by_model = sum(session.method == "llm" for session in sessions)
    if 0 < by_model < len(sessions):
        method = f"A model scored {by_model:,}, and Prism's own rules the rest."
    else:
        method = "Scored by a model." if by_model else "Scored by Prism's own rules."
    return f"{count} {period}, {periods.dates(sessions[-1].ended_at, sessions[0].ended_at)}. {method}"
