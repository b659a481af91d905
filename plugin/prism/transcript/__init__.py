"""Claude Code's transcripts as typed events and turns."""

from prism.transcript.session import Session, Tokens, Turn

__all__ = ["Session", "Tokens", "Turn"]
