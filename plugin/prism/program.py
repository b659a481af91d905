"""Which release of Prism this process runs, and whether it is still the one on the disk."""

import re
from pathlib import Path

from prism.errors import SetupError


def is_newer(version: str, than: str) -> bool:
    return [int(n) for n in re.findall(r"\d{1,9}", version)] > [int(n) for n in re.findall(r"\d{1,9}", than)]


def program_changed() -> bool:
    """Whether Prism's code was replaced or removed under this process, so that late imports may fail."""
    return _program_stamp() != _PROGRAM


def require_same_program() -> None:
    """For an unexpected error: where the code has changed, the input is not to blame."""
    if program_changed():
        raise SetupError("Prism was upgraded or removed while this ran. Nothing is lost: run it again.")


def _program_stamp() -> tuple[int, int] | None:
    try:
        return (found := Path(__file__).with_name("__init__.py").stat()).st_ino, found.st_mtime_ns
    except OSError:
        return None


_PROGRAM = _program_stamp()
