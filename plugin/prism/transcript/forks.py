"""Counting each API message once over several transcripts, of which some may be forks of others."""

from datetime import datetime
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from prism.transcript.events import Usage
from prism.transcript.session import Session, Tokens, add_tokens

_Claim = tuple[datetime, datetime, str]


class Share(Struct, frozen=True):
    own: Tokens
    inherited: Tokens
    """Copied from another session, and counted there."""


class Ledger:
    """A shared message belongs to the session that started first or, where a fork copied the start too, ended first."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[_Claim, dict[str, Usage]]] = {}

    def enter(self, file: Path, session: Session) -> None:
        self._files[file] = (session.started, session.ended, session.id), session.usage

    def share(self, file: Path) -> Share:
        """Ask once every file has been entered."""
        if file not in self._files:
            return Share(Tokens(), Tokens())
        (_, _, session), usage = self._files[file]
        return Share(
            add_tokens(used for message, used in usage.items() if self._owners[message] == session),
            add_tokens(used for message, used in usage.items() if self._owners[message] != session),
        )

    @cached_property
    def _owners(self) -> dict[str, str]:
        weakest_first = sorted(self._files.values(), key=lambda entry: entry[0], reverse=True)
        return {message: session for (_, _, session), usage in weakest_first for message in usage}
