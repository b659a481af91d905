"""Reading across sessions, for the standing instructions."""

from datetime import datetime

from msgspec import Struct

from prism.store.database import Database


class Said(Struct, frozen=True):
    """A prompt that the developer typed, redacted."""

    session_id: str
    cwd: str
    turn: int
    at: datetime
    text: str
    home: str = ""
    """The session's project."""
    usd: float = 0
    """What the turn cost."""
    edits: int = 0
    """How many the agent then made."""


def latest_prompts(database: Database, limit: int) -> list[Said]:
    return database.all(Said, "prompts.latest_prompts", limit=limit)
