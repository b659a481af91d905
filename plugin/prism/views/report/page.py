"""The report as one HTML page. It has no script, and its policy lets it load nothing."""

from datetime import UTC, datetime
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from prism import __version__
from prism.habits import changes, figures, repeats
from prism.habits.projects import project_of
from prism.habits.report import Report
from prism.scoring import ANTI_PATTERNS, DIMENSIONS, level
from prism.scoring.notes import excerpt
from prism.store.team import TeamFigures
from prism.text.clean import printable
from prism.text.plural import plural
from prism.views import periods
from prism.views.report import charts, labels


def render(report: Report, team: TeamFigures | None = None, team_problem: str | None = None) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    own = (labels.band, labels.blanks, plural, labels.dollars, labels.score, labels.tokens, labels.words)
    environment.filters |= {function.__name__: function for function in (*own, periods.day, excerpt, level)}
    environment.filters["project_name"] = cache(lambda cwd: labels.folder_name(project_of(cwd)))
    environment.globals |= {
        "ANTI_PATTERNS": ANTI_PATTERNS,
        "DIMENSIONS": DIMENSIONS,
        "GOOD": changes.GOOD,
        "charts": charts,
        "figures": figures,
        "labels": labels,
        "periods": periods,
        "repeats": repeats,
        "report": report,
        # Anchors are numbers of our own, since a session's id is whatever its transcript says.
        "listed": {session.session_id: (at, session) for at, session in enumerate(report.sessions, 1)},
    }
    page = environment.get_template("page.html")
    return page.render(team=team, team_problem=team_problem, now=datetime.now(UTC), version=__version__)


def _visible(value: object) -> object:
    """Control characters, among them those that turn text around, could make a line look like another."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
