"""Claude Code's transcripts as typed events and turns."""

from prism.transcript.reader import read_session, sub_agent_files
from prism.transcript.session import Session, Tokens, Turn

__all__ = ["Session", "Tokens", "Turn", "read_session", "sub_agent_files"]
