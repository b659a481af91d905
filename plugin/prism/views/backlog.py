"""How far an import has come."""

from prism.store.queue import Backlog
from prism.text.plural import plural
from prism.views.document import Document, Paragraph


def backlog_text(left: Backlog, *, scores: bool = True) -> str:
    """Empty where nothing is left that bears on the answer. Only one with `scores` waits for the second pass."""
    total = plural(left.transcripts, "transcript")
    if left.to_read and left.is_tended:
        return f"Still reading, newest first: {left.transcripts - left.to_read:,} of {total}. Figures will change."
    if left.to_read:
        return f"Not read yet: {left.to_read:,} of {total}. `prism import` reads them."
    if scores and left.to_score and left.is_tended:
        return f"Still scoring: {left.transcripts - left.to_score:,} of {total}. Spend and fixes are complete."
    return f"Not scored yet: {left.to_score:,} of {total}. `prism import` goes on." * bool(scores and left.to_score)


def backlog_view(left: Backlog, *, scores: bool = True) -> Document:
    return [Paragraph(text)] if (text := backlog_text(left, scores=scores)) else []
