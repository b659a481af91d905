"""What the instruction files that Claude Code reads for a project already say."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prism.limits import FILE_BYTES
from prism.project import mounts
from prism.project.files import read_start
from prism.project.instructions.loading import InstructionFile, file_for, instruction_files
from prism.project.instructions.outline import outline, plain_lines

_FORBIDS = re.compile(
    r"(?i)\b(?:no|not|never|don'?ts?|avoid|without|unless|only|ask|forbidden|banned|prohibited|off[- ]limits)\b|n't\b"
)
_BAN = re.compile(r"(?i)\b(?:never|don['’]?ts?|do not|avoid|forbidden|banned|prohibited)\b")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)]) +")
_LONGEST_LINE = 500


class Standing(NamedTuple):
    """A line of an instruction file."""

    file: Path
    text: str
    number: int = 0
    is_code: bool = False
    is_banned: bool = False
    """It stands under a heading, or in a list, of what must not be done."""


class Instructions:
    """The files that the client loads, each read once. A folder on a dead mount has only the user's own."""

    def __init__(self, claude: Path) -> None:
        self._claude = claude
        self._lines = cache(_lines)
        self.loaded = cache(self._loaded)
        self.file_for = cache(self._file_for)

    def _file_for(self, project: str) -> Path:
        """Where a new line belongs. With no project, that is the user's own file."""
        if not project:
            return self._claude / "CLAUDE.md"
        return file_for(Path(project), self._claude) if is_reachable(project) else Path(project, "CLAUDE.md")

    def _loaded(self, folder: str) -> list[InstructionFile]:
        return instruction_files(Path(folder if is_reachable(folder) else "/"), self._claude)

    def lines(self, folders: Sequence[str]) -> list[Standing]:
        """What a session in any of these folders is given."""
        files = {file.path: file.text for folder in folders for file in self.loaded(folder)}
        return [line for file, text in files.items() for line in self._lines(file, text)]

    def in_file(self, file: Path, words: str) -> Standing | None:
        return saying(self._lines(file, text_of(file)), words)


def text_of(file: Path) -> str:
    return plain_lines(read_start(file, FILE_BYTES)) if is_reachable(str(file.parent)) else ""


def saying(lines: Sequence[Standing], words: str) -> Standing | None:
    """The line on which these very words begin. A formatter may have wrapped them."""
    words = " ".join(words.split()).rstrip(".")
    for at, line in enumerate(lines if words else ()):
        if words.partition(" ")[0] in line.text:
            first, whole = (" ".join(" ".join(each.text for each in lines[at : at + n]).split()) for n in (1, 4))
            if 0 <= whole.find(words) < len(first):
                return line
    return None


def bare(line: str) -> str:
    return " ".join(_ITEM.sub("", line, count=1).split())


def _lines(file: Path, text: str) -> list[Standing]:
    found, lead = [], ""
    for line in outline(text):
        if line.form in ("prose", "code") and line.text.strip() and len(line.text) <= _LONGEST_LINE:
            is_listed = line.form == "code" or bool(_ITEM.match(line.text))
            above = f"{line.headings[-1].text if line.headings else ''} {lead * is_listed}"
            found.append(Standing(file, line.text, line.number, line.form == "code", bool(_BAN.search(above))))
            lead = lead if is_listed else line.text * line.text.rstrip("* ").endswith(":")
        elif line.form == "heading":
            lead = ""
    return found


def is_reachable(folder: str) -> bool:
    return folder.startswith("/") and mounts.answers(folder)


def is_there(folder: str) -> bool:
    """Whether the folder exists. One on a dead mount, or under one that may not be entered, counts as gone."""
    return is_reachable(folder) and os.path.isdir(folder)  # noqa: PTH112 (pathlib raises without permission)


def forbids(text: str) -> bool:
    return bool(_FORBIDS.search(text.replace("’", "'")))
