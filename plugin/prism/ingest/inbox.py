"""Notes from the daemon to the worker: one file for each transcript that is ready to be scored."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from prism.paths import Paths
from prism.private_files import write_atomically


@dataclass(frozen=True)
class Note:
    file: Path
    transcript: Path


def note(paths: Paths, transcript_path: Path | str) -> None:
    path = os.fsencode(transcript_path)
    write_atomically(paths.inbox / hashlib.sha256(path).hexdigest()[:32], path)


def waiting(paths: Paths) -> list[Note]:
    files = sorted(paths.inbox.glob("[!.]*"))
    return [Note(file, Path(os.fsdecode(file.read_bytes()))) for file in files if file.is_file()]
