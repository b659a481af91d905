"""Figures and names as the report words them."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from prism.fixes.fix import Example, Fix
from prism.scoring.notes import KINDS
from prism.scoring.quotes import opening
from prism.spend.account import Statement
from prism.spend.limits import Limit
from prism.stats.habits import Habit
from prism.stats.report import Report
from prism.stats.summary import Change
from prism.store.report import Stored
from prism.text.days import local_minute
from prism.text.plural import plural
from prism.views import periods
from prism.views.limits import limit_name
from prism.views.spend import main_causes

# How task runners and a tracing shell print what they are about to run.
_ECHO = re.compile(r"\s*(?:[$>]|\++) ")
_PROGRAM = re.compile(r"(?:zsh|bash|fish|git|gh|pytest|commitlint)\b|\S*[./_]\w")


def score(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"


def dollars(usd: float) -> str:
    return "under $0.01" if 0 < usd < 0.005 else f"${usd:,.2f}"


def words(code: str) -> str:
    return code.replace("_", " ").capitalize()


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


def title(session: Stored) -> str:
    """The first line of its first prompt that says something. A plan's is a heading."""
    return opening(session.opening).lstrip("# ") or "A prompt with no text"


def fix_title(fix: Fix) -> str:
    return fix.title if _PROGRAM.match(fix.title) else fix.title[:1].upper() + fix.title[1:]


def fix_cost(fix: Fix, report: Report) -> tuple[str, str]:
    """The figure, and what it is a part of. Both are empty where nothing is known to have been spent."""
    if fix.cost_usd is None:
        return (f"{fix.tokens:,}", "tokens, at no known price") if fix.tokens else ("", "")
    total = sum(report.spent_by_project.get(project, 0) for project in fix.projects)
    where = f"the {len(fix.projects)} projects that have it" if len(fix.projects) > 1 else "this project"
    return dollars(fix.cost_usd), f"of the {dollars(total)} spent in {where}"


def telling(fix: Fix, example: Example) -> str:
    """Empty where the line that was taken for an error only repeats the command, or a part of it."""
    is_echo = _ECHO.match(example.telling) or example.telling in example.command
    return "" if fix.kind in ("failure", "hook") and is_echo else example.telling


def output(example: Example) -> str:
    return " ".join(line for line in example.error.splitlines() if not _ECHO.match(line))


def remedy(change: Change) -> tuple[str, str | None]:
    """Its words, and its fix."""
    return (KINDS[change.kind].change, None) if isinstance(change, Habit) else (change.title, change.id)


def limit_title(limit: Limit) -> str:
    reset = f", until {local_minute(limit.resets_at, limit.at)}" if limit.resets_at else ""
    return f"{local_minute(limit.at)}, {limit_name(limit.kind)}{reset}"


def before_limit(limit: Limit, window: Statement | None) -> str:
    """It names no project, since a window takes in all of them and a file may be about one."""
    since = local_minute(limit.window.ends[0], limit.at)
    if window is None:
        return "`prism spend --all` shows what came before it."
    if not window.total_usd:
        return f"What was spent from {since} is not known."
    causes = main_causes(window)
    return f"From {since}, {plural(len(window.by_session), 'session')} spent {dollars(window.total_usd)}: {causes}."


def basis(report: Report) -> str:
    within, home, programs = report.within, report.scope.home, len(report.automated)
    if not within:
        return periods.nothing(report.days, report.latest)
    count = plural(len(within) - programs, "session") + (f" of {home}" if home else "")
    period = f"in the last {plural(report.days, 'day')}" if report.days else "in your whole history"
    dates = periods.dates(within[-1].ended_at, within[0].ended_at)
    return f"{count} {period}, {dates}{f', and {programs:,} run by programs' * bool(programs)}."
