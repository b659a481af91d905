"""Counting each API message once over several transcripts, of which some may be forks of others."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from prism.transcript.events import Usage
from prism.transcript.session import Session, Tokens, add_tokens


class Share(Struct, frozen=True):
    own: Tokens
    inherited: Tokens
    """Copied from another session, and counted there."""


class Ledger:
    """A shared message belongs to the session that started first or, where a fork copied the start too, ended first."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[str, dict[str, Usage]]] = {}
        self._owners: dict[str, tuple[datetime, datetime, str]] = {}

    def enter(self, file: Path, session: Session) -> None:
        self._files[file] = session.id, session.usage
        claim = (session.started, session.ended, session.id)
        for message in session.usage:
            self._owners[message] = min(claim, self._owners.get(message, claim))

    def share(self, file: Path) -> Share:
        """Ask once every file has been entered."""
        session, usage = self._files.get(file, ("", {}))
        return Share(
            add_tokens(used for message, used in usage.items() if self._owners[message][2] == session),
            add_tokens(used for message, used in usage.items() if self._owners[message][2] != session),
        )
