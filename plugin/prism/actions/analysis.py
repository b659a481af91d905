"""`/prism:analyze`, in a child process.

The daemon must not keep a vocabulary or a large project's listing, nor hold prompts up while it reads.
"""

from collections.abc import Sequence
from os.path import expanduser

from prism.child import Child
from prism.views.document import Document, Paragraph

_SECONDS = 9
"""The hook gives a command ten."""
_NO_ANSWER = "This could not be answered here in time. Run `prism analyze .` in a terminal."


def analysis_document(names: Sequence[str], cwd: str) -> Document:
    """Of these files and folders, or of the working folder."""
    with Child(__name__, "analyse", cwd) as child:
        child.call(list(map(expanduser, names)) or ["."])
        document: Document = child.answer(_NO_ANSWER, _SECONDS)
    return document


def analyse(names: Sequence[str]) -> Document:
    from prism.actions.startup import startup_of
    from prism.config import load_settings
    from prism.fixes.dismissals import without_dismissed
    from prism.lint.analysis import analyze
    from prism.lint.survey import survey
    from prism.lint.sweep import analyze_together
    from prism.optimize.prospects import best_prospect
    from prism.paths import load_paths
    from prism.text.prices import DEFAULT_MODEL
    from prism.views.analysis import dismissed_view, findings_view, prospect_view
    from prism.views.startup import startup_view

    paths, settings = load_paths(), load_settings()
    found = survey(names, paths.claude)
    targets = without_dismissed(found.targets, paths)
    analyses = analyze_together(
        targets, names, lambda one, ignore: analyze(one.parsed, ignore=ignore, surroundings=one.surroundings)
    )
    startups = (startup_of(one, settings.cost_model or DEFAULT_MODEL, paths, settings) for one in found.folders)
    opening = [block for startup in startups for block in startup_view(startup)]
    opening += prospect_view(best_prospect(targets, names), " in a terminal")
    return [*opening, *findings_view(analyses), *dismissed_view(targets), *map(Paragraph, found.unread[:5])]
