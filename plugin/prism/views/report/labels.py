"""Figures and names as the report words them."""

import re
from pathlib import PurePath

from prism.habits.report import Report
from prism.text.plural import plural
from prism.views.periods import dates

_BLANK = re.compile(r"(<command>|<file>|<[a-z]+ [a-z ,]{2,40}>)")


def score(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"


def band(value: float | None) -> str:
    """The class that colours a score."""
    if value is None:
        return "none"
    return "low" if round(value, 1) < 5 else "mid" if round(value, 1) < 7 else "high"


def tokens(number: int) -> str:
    for size, unit in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= 0.9995 * size:
            return f"{number / size:.3g}{unit}" if number < 999 * size else f"{number // size:,}{unit}"
    return str(number)


def dollars(cost: float) -> str:
    return f"${cost:,.0f}" if cost >= 100 else f"${cost:.2f}"


def words(code: str) -> str:
    return code.replace("_", " ").capitalize()


def folder_name(path: str) -> str:
    return PurePath(path).name or path or "Unknown project"


def blanks(text: str) -> list[tuple[str, bool]]:
    """The pieces of a rewrite, and whether each is a blank for the user to fill in."""
    return [(piece, at % 2 == 1) for at, piece in enumerate(_BLANK.split(text))]


def basis(report: Report) -> str:
    sessions = report.sessions
    period = f"in the last {plural(report.days, 'day')}" if report.days else "in your whole history"
    by_model = sum(session.method == "llm" for session in sessions)
    if 0 < by_model < len(sessions):
        method = f"The model scored {by_model:,} and the heuristic {len(sessions) - by_model:,}."
    else:
        method = f"Scored by the {'model' if by_model else 'heuristic'}."
    return (
        f"{plural(len(sessions), 'session')} {period}, {dates(sessions[-1].ended_at, sessions[0].ended_at)}. {method}"
    )
