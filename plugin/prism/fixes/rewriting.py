"""Changing one of the user's files.

Each change is worked out from the bytes that are there at that moment, so that what somebody saved while the question
was open is kept. Links, owner and mode stay.
"""

import fcntl
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace

from prism.errors import InputError, LimitError
from prism.fixes.fix import Fix
from prism.fixes.written import is_there
from prism.limits import FILE_BYTES
from prism.store.fixes import Written

Change = Callable[[str], tuple[str, Written]]

_TRIES = 3


def real_file(file: Path, project: str, endings: tuple[str, ...], sort: str) -> Path:
    """With links followed. Raises `InputError` where that leads to another `sort` of file."""
    if project and not is_there(project):
        raise InputError(f"The folder {project} is gone or does not answer, so nothing was changed.")
    real = Path(os.path.realpath(file))
    if not real.name.lower().endswith(endings) or (os.path.lexists(real) and not stat.S_ISREG(real.lstat().st_mode)):
        raise InputError(f"{file} leads to {real}, which is not {sort}, so it was left alone.")
    return real


def obstacle(fix: Fix, preview: Callable[[Fix], Written]) -> str:
    """Why its file takes no such change. Empty where it does."""
    try:
        preview(fix)
    except InputError as error:
        return str(error)
    except OSError as error:
        return f"{fix.file} cannot be read ({error.strerror})."
    return ""


def read(file: Path) -> str:
    with file.open("rb") as stream:
        return _text(stream.read(FILE_BYTES + 1), file)


def create_or_edit(file: Path, change: Change) -> Written:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        text, written = change("")
        with _draft(file, text.encode()) as draft:
            if not file.exists():
                draft.replace(file)
                return replace(written, created=True)
    return edit(file, change)


def edit(file: Path, change: Change) -> Written:
    for _ in range(_TRIES):
        with file.open("r+b", buffering=0) as stream:
            fcntl.flock(stream, fcntl.LOCK_EX)
            old, found = os.pread(stream.fileno(), FILE_BYTES + 1, 0), os.fstat(stream.fileno())
            text, written = change(_text(old, file))
            new = text.encode(errors="surrogateescape")

            def is_unchanged(old: bytes = old, found: os.stat_result = found) -> bool:
                """An editor takes no lock, and may have saved meanwhile, in place or by putting a new file there."""
                return os.path.samestat(found, file.stat()) and file.read_bytes() == old

            # A new file takes the old one's place in one step. That would part hard links, and needs the right to
            # write to the folder and to give the file its owner.
            with suppress(PermissionError):
                if found.st_nlink == 1:
                    with _draft(file, new) as draft:
                        os.chown(draft, found.st_uid, found.st_gid)
                        shutil.copystat(file, draft)
                        os.utime(draft)
                        if not is_unchanged():
                            continue
                        draft.replace(file)
                        return written
            if is_unchanged():
                _overwrite(stream.fileno(), old, new, file)
                return written
    raise InputError(f"Another program keeps changing {file}, so it was left alone. Try again.")


@contextmanager
def _draft(file: Path, content: bytes) -> Iterator[Path]:
    draft = file.with_name(f".{uuid4().hex[:8]}.prism")
    try:
        try:
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
        except PermissionError:
            raise
        except OSError as error:
            raise InputError(f"{file} could not be written ({error.strerror}), so it was left alone.") from None
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(descriptor: int, old: bytes, new: bytes, file: Path) -> None:
    """In one write. A kill after it leaves at worst some blank lines at the end."""
    if os.pwrite(descriptor, new.ljust(len(old), b"\n"), 0) < len(new):
        os.pwrite(descriptor, old, 0)
        os.ftruncate(descriptor, len(old))
        raise InputError(f"There is no room to change {file}, so it was left alone.")
    os.ftruncate(descriptor, len(new))
    os.fsync(descriptor)


def _text(data: bytes, file: Path) -> str:
    if len(data) > FILE_BYTES:
        raise LimitError(f"{file} is over the limit of {FILE_BYTES:,} bytes, so it was left alone.")
    if b"\0" in data:
        raise InputError(f"{file} is not UTF-8, which is all that Claude Code reads. Save it so, and try again.")
    return data.decode(errors="surrogateescape")
