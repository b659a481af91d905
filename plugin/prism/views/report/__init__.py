"""What `prism report` and `/prism:report` say once the page is written."""

from dataclasses import dataclass
from pathlib import Path

from prism.stats.report import Report
from prism.store.queue import Backlog
from prism.store.team import TeamFigures
from prism.views.backlog import backlog_view
from prism.views.document import Document, Heading, Paragraph, Verbatim
from prism.views.fixes import fix_json, instructions_json
from prism.views.report import labels
from prism.views.score.spend import spend_json


@dataclass(frozen=True)
class Written:
    file: Path
    report: Report
    backlog: Backlog
    team: TeamFigures | None
    team_problem: str | None

    def json(self) -> dict[str, object]:
        report = self.report
        as_they_are = "days means changes trend projects anti_patterns weakest_prompts tips"
        return {
            "file": self.file,
            "project": report.scope.home,
            "sessions": len(report.sessions),
            "automated": len(report.automated),
            "unscored": report.unscored,
            "waiting": self.backlog.to_score,
            "fixes": list(map(fix_json, report.fixes)),
            "standing_instructions": instructions_json(report.fixes),
            "spend": spend_json(report.spend),
            **{name: getattr(report, name) for name in as_they_are.split()},
            "team": self.team,
            "team_problem": self.team_problem,
        }

    def view(self) -> Document:
        document: Document = [Heading("Report written"), Verbatim((str(self.file),)), *backlog_view(self.backlog)]
        if self.report.within or not self.backlog.to_read:
            document.append(Paragraph(labels.basis(self.report)))
        if self.team_problem:
            document.append(Paragraph(f"The team's figures are left out. {self.team_problem}"))
        return [*document, Paragraph(f"Open {self.file.as_uri()} in a browser.")]


def still_writing(file: Path) -> Document:
    return [
        Heading("The report is still being written"),
        Verbatim((str(file),)),
        Paragraph(f"Open {file.as_uri()} in a moment. If it does not arrive, `prism report` in a terminal says why."),
    ]
