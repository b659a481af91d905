"""Labelled sessions, each with the coach's verdicts."""

import json
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from prism.coach.conversation import replay
from prism.coach.verdict import Verdict
from prism.transcript.reader import read_session
from prism.transcript.session import Session


@dataclass(frozen=True)
class Labelled:
    session: Session
    verdicts: list[Verdict]
    metrics: dict[str, float | None]
    anti_patterns: frozenset[str]
    held_back: bool
    """Its author is in the `check` part, which the coach's model has not seen either."""

    @property
    def workspace(self) -> tuple[str, ...]:
        """The folder under the home that holds the project, so that its worktrees and siblings stay together."""
        return PurePosixPath(self.session.cwd.lower()).parts[:4]


def read_labelled(folder: Path) -> list[Labelled]:
    """`folder` holds conversations.jsonl, and transcripts/ or transcripts.tar.xz."""
    rows = [json.loads(line) for line in (folder / "conversations.jsonl").read_bytes().splitlines() if line.strip()]
    with tempfile.TemporaryDirectory() as scratch:
        transcripts = folder / "transcripts"
        if not transcripts.is_dir():
            with tarfile.open(folder / "transcripts.tar.xz") as archive:
                archive.extractall(scratch, filter="data")
            transcripts = Path(scratch) / "transcripts"
        sessions = [(row, read_session(transcripts / row["file"])) for row in rows]
    return [
        Labelled(
            session,
            list(replay(session)),
            row["metrics"],
            frozenset(row["anti_patterns"]),
            row["part"] == "check",
        )
        for row, session in sessions
        if session
    ]
