"""`/prism:analyze`. Run as a program, this module is the process that does the work.

The daemon must not keep a vocabulary or a large project's listing, nor hold prompts up while it reads.
"""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from os.path import expanduser

from prism.errors import PrismError
from prism.views.document import Document, Paragraph

_SECONDS = 9
"""The hook gives a command ten."""


def analysis_document(names: Sequence[str], cwd: str) -> Document:
    """Of these files and folders, or of the working folder."""
    command = [sys.executable, "-P", "-m", __name__, *(map(expanduser, names) if names else ["."])]
    try:
        child = subprocess.run(command, cwd=cwd, input=b"", capture_output=True, timeout=_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        return [Paragraph("This takes too long to answer here. Run `prism analyze .` in a terminal.")]
    document: Document = pickle.loads(child.stdout)
    return document


def _document(names: Sequence[str]) -> Document:
    from prism.config import load_settings
    from prism.lint.analysis import analyze
    from prism.lint.survey import survey
    from prism.lookup.startup import startup_of
    from prism.paths import load_paths
    from prism.text.prices import DEFAULT_MODEL
    from prism.views.analysis import findings_view, without_wording_notes
    from prism.views.startup import startup_view

    paths, settings = load_paths(), load_settings()
    found = survey(names, paths.claude)
    analyses = {one.name: analyze(one.parsed, surroundings=one.surroundings) for one in found.targets}
    analyses = {name: one if name in names else without_wording_notes(one) for name, one in analyses.items()}
    startups = (startup_of(one, settings.cost_model or DEFAULT_MODEL, paths, settings) for one in found.folders)
    opening = [block for startup in startups for block in startup_view(startup)]
    return [*opening, *findings_view(analyses), *map(Paragraph, found.unread[:5])]


if __name__ == "__main__":
    try:
        _answer = _document(sys.argv[1:])
    except (PrismError, OSError) as error:
        _answer = [Paragraph(str(error))]
    sys.stdout.buffer.write(pickle.dumps(_answer))
