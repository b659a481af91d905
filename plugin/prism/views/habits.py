"""Proposed lines for CLAUDE.md, as `/prism:score` shows them."""

from collections.abc import Sequence

from prism.habits import Proposal
from prism.views.document import Bullets, Document, Heading, Paragraph

_SHOWN = 3


def proposals_view(proposals: Sequence[Proposal]) -> Document:
    if not proposals:
        return []
    more = f"all {len(proposals)}" if len(proposals) > _SHOWN else "them"
    return [
        Heading("Stop repeating yourself"),
        Bullets(tuple(map(_item, proposals[:_SHOWN]))),
        Paragraph(f"Prism never edits these files. `prism report` lists {more} with your own words."),
    ]


def _item(proposal: Proposal) -> str:
    latest = list(dict.fromkeys(source.session_id[:8] for source in proposal.sources))[:_SHOWN]
    sources = ", ".join(latest) + (", …" if proposal.sessions > len(latest) else "")
    said = f"said {proposal.times} times in {proposal.sessions} sessions: {sources}"
    return f'Add "{proposal.line}" to {proposal.file} ({said})'
