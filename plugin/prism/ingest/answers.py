"""What the model answered. It lies on disk until the database has it, so that an outage never means paying again."""

from contextlib import suppress
from pathlib import Path
from uuid import UUID

import msgspec

from prism.paths import Paths
from prism.private_files import write_atomically
from prism.scoring.result import Score
from prism.store import scores, spending
from prism.store.database import Database
from prism.store.spending import Bill


class Answer(msgspec.Struct, frozen=True):
    request: UUID
    session_id: str
    fingerprint: str
    turns: int
    bill: Bill | None
    """None where it is not known whether the request was billed."""
    score: Score | None = None
    reason: str = ""
    """Why there is no score."""
    final: bool = True
    """Asking again about the same conversation would be paying twice."""
    format: int = 1


def deliver(database: Database, paths: Paths, answer: Answer) -> None:
    with suppress(OSError):
        write_atomically(_file(paths, answer), msgspec.json.encode(answer))
    _apply(database, paths, answer)


def deliver_leftovers(database: Database, paths: Paths) -> None:
    for file in _folder(paths).glob("*.json"):
        try:
            _apply(database, paths, msgspec.json.decode(file.read_bytes(), type=Answer))
        except (FileNotFoundError, msgspec.DecodeError):
            file.unlink(missing_ok=True)


def _apply(database: Database, paths: Paths, answer: Answer) -> None:
    with database.writing():
        if spending.settle(database, answer.request, answer.bill):
            if answer.final:
                spending.mark_paid(database, answer.session_id, answer.fingerprint, answer.turns)
            if answer.score:
                scores.save_score(database, answer.session_id, answer.score, answer.turns)
            else:
                scores.explain(database, answer.session_id, answer.reason)
    with suppress(OSError):
        _file(paths, answer).unlink()


def _folder(paths: Paths) -> Path:
    return paths.state / "answers"


def _file(paths: Paths, answer: Answer) -> Path:
    return _folder(paths) / f"{answer.request}.json"
