"""The only place where Prism writes to an instruction file.

A file is changed in place, which keeps its links, owner and mode. Each change is worked out from the bytes that are
there at that moment, so that what somebody saved while the question was open is kept.
"""

import fcntl
import os
import re
import stat
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from prism.errors import InputError, LimitError
from prism.fixes.fix import Fix
from prism.fixes.written import is_there
from prism.limits import FILE_BYTES
from prism.project.instructions.outline import outline, plain_lines, sent_text
from prism.store.fixes import Written

_LINE_END = re.compile(r"\r\n|\r|\n")
_ITEM = re.compile(r"[-*+] ")
# A cloned repository may link its CLAUDE.md to a shell's start-up file, where our backticks would be run.
_PROSE = (".md", ".mdc", ".mdx", ".markdown", ".txt", ".cursorrules", ".windsurfrules", ".clinerules")
_TRIES = 3


def preview(fix: Fix) -> Written:
    """What `write` would do now. Raises `InputError` where it could not."""
    file = _real(Path(fix.file), fix.project)
    if not file.exists():
        return replace(_change(fix, "")[1], created=True)
    with file.open("rb") as stream:
        return _change(fix, _text(stream.read(FILE_BYTES + 1), file))[1]


def write(fix: Fix) -> Written:
    file = _real(Path(fix.file), fix.project)
    file.parent.mkdir(parents=True, exist_ok=True)
    created = not file.exists()
    return replace(_edit(file, lambda text: _change(fix, text), create=not fix.place), created=created)


def revert(file: Path, project: str, written: Written) -> str:
    """Takes back what was written. Gives the line that followed an added one, if any."""
    file = _real(file, project)
    if written.line:
        _edit(file, lambda text: _renamed(text, file, written.line, written.column, written.added, written.removed))
        return ""
    following = _edit(file, lambda text: _without(text, file, written.added)).added
    if written.created and not file.stat().st_size:
        file.unlink()
    return following


def _change(fix: Fix, text: str) -> tuple[str, Written]:
    if place := fix.place:
        return _renamed(text, Path(fix.file), place.line, place.column, place.written, place.replacement)
    if fix.line in sent_text(plain_lines(text)):
        raise InputError(f"{fix.file} has that line already.")
    end = found[0] if (found := _LINE_END.search(text)) else "\n"
    *whole, rest = _LINE_END.split(text.removeprefix("\ufeff"))
    last = rest or (whole[-1] if whole else "")
    item = _ITEM.match(last)
    added = f"{end if rest else ''}{end if last.strip() and not item else ''}{item[0] if item else '- '}{fix.line}{end}"
    if outline(plain_lines(text + added))[-2].form in ("code", "fence"):
        raise InputError(f"{fix.file} ends in a code block that is not closed. Close it, and try again.")
    return text + added, Written(added)


def _renamed(text: str, file: Path, line: int, column: int, old: str, new: str) -> tuple[str, Written]:
    starts = [int(text.startswith("\ufeff")), *(found.end() for found in _LINE_END.finditer(text))]
    at = starts[line - 1] + column - 1 if line <= len(starts) else len(text)
    if not text.startswith(old, at):
        if text.count(old) != 1:
            raise InputError(f"{file} has changed at line {line}, so it was left alone. Edit it by hand.")
        at = text.index(old)
        line = sum(start <= at for start in starts)
        column = at - starts[line - 1] + 1
    return text[:at] + new + text[at + len(old) :], Written(new, old, line, column)


def _without(text: str, file: Path, added: str) -> tuple[str, Written]:
    if text.endswith(added):
        return text.removesuffix(added), Written("")
    line = re.search(rf"(?<![^\r\n\ufeff]){re.escape(added.strip())}(?:\r\n|\r|\n|\Z)([^\r\n]*)", text)
    if line is None:
        raise InputError(f"The line in {file} has been edited since, so it was left alone. Remove it by hand.")
    return text[: line.start()] + text[line.start(1) :], Written(line[1])


def _edit(file: Path, change: Callable[[str], tuple[str, Written]], *, create: bool = False) -> Written:
    for _ in range(_TRIES):
        with os.fdopen(os.open(file, os.O_RDWR | (os.O_CREAT if create else 0), 0o666), "r+b", buffering=0) as stream:
            fcntl.flock(stream, fcntl.LOCK_EX)
            old = os.pread(stream.fileno(), FILE_BYTES + 1, 0)
            text, written = change(_text(old, file))
            # An editor takes no lock, and may have saved meanwhile, in place or by putting a new file there.
            if os.path.samestat(os.fstat(stream.fileno()), file.stat()) and file.read_bytes() == old:
                _overwrite(stream.fileno(), old, text.encode(errors="surrogateescape"), file)
                return written
    raise InputError(f"Another program keeps changing {file}, so it was left alone. Try again.")


def _overwrite(descriptor: int, old: bytes, new: bytes, file: Path) -> None:
    # The file grows first, so that a full disk is met before anything of the old text is gone.
    if growth := new[len(old) :]:
        fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_APPEND)
        done = os.write(descriptor, growth)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, 0)
        if done < len(growth):
            os.ftruncate(descriptor, len(old))
            raise InputError(f"There is no room to change {file}, so it was left alone.")
    if not (new.startswith(old) or old.startswith(new)):
        os.pwrite(descriptor, new[: len(old)], 0)
    if len(new) < len(old):
        os.ftruncate(descriptor, len(new))
    os.fsync(descriptor)


def _real(file: Path, project: str) -> Path:
    if project and not is_there(project):
        raise InputError(f"The folder {project} is gone or does not answer, so nothing was changed.")
    real = Path(os.path.realpath(file))
    if not real.name.lower().endswith(_PROSE) or (os.path.lexists(real) and not stat.S_ISREG(real.lstat().st_mode)):
        raise InputError(f"{file} leads to {real}, which is not a Markdown file, so it was left alone.")
    return real


def _text(data: bytes, file: Path) -> str:
    if len(data) > FILE_BYTES:
        raise LimitError(f"{file} is over the limit of {FILE_BYTES:,} bytes, so it was left alone.")
    if b"\0" in data:
        raise InputError(f"{file} is not UTF-8, which is all that Claude Code reads. Save it so, and try again.")
    return data.decode(errors="surrogateescape")
