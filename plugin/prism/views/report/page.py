"""The report as one HTML page. Its policy lets its own script and style run, and nothing load."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import sha256
from importlib.resources import files
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from prism import __version__
from prism.scoring.quotes import excerpt
from prism.scoring.rubric import DIMENSIONS, MEANINGS, level
from prism.stats.report import Report
from prism.store.queue import Backlog
from prism.store.team import TeamFigures
from prism.text.clean import printable
from prism.text.plural import plural
from prism.views import periods
from prism.views.backlog import backlog_text
from prism.views.fixes import CURE, PROGRAM, proof_text
from prism.views.report import data, labels
from prism.views.savings import promise_text
from prism.views.summary import story

# They become one module, so each may use what those before it define.
_SCRIPTS = (
    *("data", "words", "elements", "search", "address", "figures", "charts"),
    *("advice", "account", "spend", "scores", "list", "timeline", "session", "place", "main"),
)


def render(
    report: Report,
    left: Backlog,
    bundles: Sequence[data.Bundle] = (),
    team: TeamFigures | None = None,
    team_problem: str | None = None,
) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    own = (labels.dollars, labels.score, labels.words, plural, promise_text, proof_text)
    environment.filters |= {function.__name__: function for function in (*own, periods.day, excerpt, level)}
    names = labels.project_names({each.home for each in (*report.scope.stored, *report.opened.values())})
    environment.globals |= {
        "DIMENSIONS": DIMENSIONS,
        "MEANINGS": MEANINGS,
        "CURE": CURE,
        "PROGRAM": PROGRAM,
        "address": lambda **parts: f"#{urlencode(parts)}",
        "labels": labels,
        "periods": periods,
        "report": report,
        "names": names,
    }
    now, folder = datetime.now(UTC), files(__package__)
    script = "\n".join((folder / "script" / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    style = (folder / "templates" / "style.css").read_text(encoding="utf-8")
    return environment.get_template("page.html").render(
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "base-uri 'none'; form-action 'none'",
        script=Markup(script),
        style=Markup(style),
        index=Markup(data.index(report, bundles, names, team)),
        told=story(report.summary, "prism "),
        progress=backlog_text(left),
        bundles=[Markup(bundle.packed) for bundle in bundles],
        team=team,
        team_problem=team_problem,
        now=now,
        version=__version__,
    )


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _visible(value: object) -> object:
    """Control characters, among them those that turn text around, could make a line look like another."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
