"""`prism report` and `/prism:report`: write the page, and say where it is."""

import os
from dataclasses import dataclass
from pathlib import Path

from prism.config import Settings
from prism.errors import InputError, PrismError
from prism.habits.report import Report, gather
from prism.paths import Paths, write_atomically
from prism.store import connect, history, is_set_up
from prism.store.team import TeamFigures
from prism.text.plural import plural
from prism.views import periods
from prism.views.document import Bullets, Document, Heading, Paragraph, Verbatim
from prism.views.report import labels
from prism.views.report.page import render
from prism.work.sharing import team_figures

_NAME = "report.html"


@dataclass(frozen=True)
class Written:
    file: Path
    report: Report
    team: TeamFigures | None
    team_problem: str | None

    def json(self) -> dict[str, object]:
        report = self.report
        parts = ("means", "changes", "standing_instructions", "trend", "projects", "anti_patterns", "weakest_prompts")
        return {
            "file": self.file,
            "days": report.days,
            "sessions": len(report.sessions),
            **{name: getattr(report, name) for name in (*parts, "tips")},
            "team": self.team,
            "team_problem": self.team_problem,
        }

    def view(self) -> Document:
        report = self.report
        basis = labels.basis(report) if report.sessions else periods.nothing(report.days, report.latest)
        document: Document = [Heading("Report written"), Verbatim((str(self.file),)), Paragraph(basis)]
        if report.changes:
            document += [Heading("Most worth changing"), Bullets(tuple(change.title for change in report.changes))]
        if count := len(report.standing_instructions):
            document.append(Paragraph(f"It also proposes {plural(count, 'line')} for CLAUDE.md."))
        if self.team_problem:
            document.append(Paragraph(f"The team's figures are left out. {self.team_problem}"))
        return [*document, Paragraph(f"Open {self.file.as_uri()} in a browser.")]


def report_view(paths: Paths, settings: Settings, output: Path | None = None, days: int | None = None) -> Document:
    return write_report(paths, settings, output, days).view()


def write_report(paths: Paths, settings: Settings, output: Path | None = None, days: int | None = None) -> Written:
    file = _destination(output or paths.data / _NAME)
    report = Report(None if days is None else history.last_days(days).days)
    if is_set_up(paths, settings):
        with connect(paths, settings) as database:
            report = gather(database, paths, days)
    team, team_problem = None, None
    if settings.team_url:
        try:
            team = team_figures(settings, days)
        except PrismError as error:
            team_problem = str(error)
    try:
        write_atomically(file, render(report, team, team_problem).encode())
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}. Choose another with --output.") from error
    return Written(file, report, team, team_problem)


def _destination(output: Path) -> Path:
    file = Path(os.path.realpath(os.path.expanduser(output)))  # noqa: PTH111 (pathlib raises for an unknown ~user)
    if file.is_dir():
        file /= _NAME
    if file.exists() and not file.is_file():
        raise InputError(f"{output} is not an ordinary file. Give --output the name of one.")
    return file
