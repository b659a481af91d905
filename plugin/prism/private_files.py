"""Files and folders that their owner alone can read."""

import os
import stat
import tempfile
from pathlib import Path

from prism.errors import SetupError


def private_folder(folder: Path) -> Path:
    """Make `folder` if it is missing, and refuse one that another user could have prepared."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid():
        raise SetupError(f"{folder} is a link or belongs to another user. Remove it, or set PRISM_HOME elsewhere.")
    if found.st_mode & 0o077:
        folder.chmod(0o700)
    return folder


def write_atomically(file: Path, content: bytes) -> None:
    """Replace `file`, readable by its owner alone. A reader, a crash or a full disk never leaves half of it."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
