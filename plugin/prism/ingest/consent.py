"""Since when the user has had scoring by a model turned on. Only a session with a prompt since then is sent unasked."""

from contextlib import suppress

from prism.config import Settings
from prism.paths import Paths
from prism.private_files import write_atomically
from prism.transcript.session import Session

_OFF = b"off"


def covers(session: Session, paths: Paths, settings: Settings) -> bool:
    """Resuming and leaving a session makes its transcript grow, with nothing typed."""
    moment = since(paths, settings)
    return any(turn.prompt.at and turn.prompt.at.timestamp() >= moment for turn in session.turns)


def since(paths: Paths, settings: Settings) -> float:
    """Prism's own commands record the moment. One that was made by hand is known from the last run with it off."""
    file = paths.state / "model-since"
    with suppress(OSError, ValueError):
        if settings.llm == "off":
            write_atomically(file, _OFF)
        elif file.read_bytes() == _OFF:
            changed = max(each.stat().st_mtime for each in (file, paths.settings_file) if each.exists())
            write_atomically(file, repr(changed).encode())
        return max(paths.installed_at, float(file.read_bytes()))
    return paths.installed_at
