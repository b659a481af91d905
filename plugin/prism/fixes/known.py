"""The small files in which the worker tells the daemon what it has found, since no hook may wait for Postgres."""

import hashlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from prism.paths import Paths
from prism.private_files import write_atomically

MUTE_CODE = "fixes"


class KnownFix(Struct, frozen=True):
    id: str
    signs: tuple[str, ...]
    """The `digest`s of its failures' keys."""
    title: str
    project: str
    """Empty where it was seen in several."""
    sessions: int
    of: int
    is_cure: bool = False


class KnownLimit(Struct, frozen=True):
    at: datetime
    kind: str


class Known(Struct, frozen=True):
    fixes: tuple[KnownFix, ...]
    """The costliest first."""
    limit: KnownLimit | None = None
    """The last usage limit that was hit."""
    read_rates: dict[str, float] = {}
    """Dollars for a token read from the cache, by model. The daemon spares itself the list of all prices."""


def digest(key: str) -> str:
    """A key is made of a command's own words, which are not stored unmasked."""
    return hashlib.sha256(ascii(key).encode()).hexdigest()[:16]


def mark(*words: str) -> int:
    """That a session did something, as a checksum that fits one of Postgres's integers."""
    return crc32(" ".join(words).encode(errors="replace")) - (1 << 31)


def read(paths: Paths) -> Known | None:
    """None until the worker has run."""
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(_file(paths).read_bytes(), type=Known)
    return None


def write(paths: Paths, known: Known) -> None:
    # On a full disk the notices go without.
    with suppress(OSError):
        write_atomically(_file(paths), msgspec.json.encode(known))


def write_opening(paths: Paths, line: str | None) -> None:
    """What the first session is told of the past ones. None takes back a line that is no longer true."""
    with suppress(OSError):
        file = paths.state / "opening"
        file.unlink() if line is None else write_atomically(file, line.encode(errors="replace"))


def take_opening(paths: Paths) -> str | None:
    """None where it is not ready, or was taken before."""
    with suppress(OSError):
        if not is_opened(paths):
            line = (paths.state / "opening").read_text(encoding="utf-8", errors="replace")
            write_atomically(paths.state / "opened", b"")
            write_opening(paths, None)
            return line
    return None


def is_opened(paths: Paths) -> bool:
    return (paths.state / "opened").exists()


def _file(paths: Paths) -> Path:
    return paths.state / "known-fixes.json"
