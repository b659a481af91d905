"""What a developer's history says that no single session does."""

from prism.habits.proposing import Proposal, proposals

__all__ = ["Proposal", "proposals"]
