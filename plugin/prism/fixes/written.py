"""What the instruction files that Claude Code reads for a project already say."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prism.fixes.instructions.rules import Rule, find_rules
from prism.fixes.instructions.terms import Terms, terms
from prism.fixes.instructions.wording import ON_REQUEST
from prism.project import mounts
from prism.project.instructions.loading import file_for, instruction_files
from prism.project.instructions.outline import sent_text
from prism.text.parse import parse

_FORBIDS = re.compile(
    r"(?i)\b(?:no|not|never|don'?ts?|avoid|without|unless|only|ask|forbidden|banned|prohibited|off[- ]limits)\b|n't\b"
)
_LEAVE = terms("ask told request permission approval confirm confirmation user")
_MOST_OF_IT = 0.7


@dataclass(frozen=True)
class Passage:
    """One sentence of a file."""

    text: str
    terms: Terms
    forbids: bool
    rules: tuple[Rule, ...]


def passages(text: str) -> list[Passage]:
    found, heading_forbids = [], False
    for sentence in parse(text).sentences:
        bans = forbids(sentence.text)
        if sentence.form == "heading" or sentence.text.rstrip("*").endswith(":"):
            heading_forbids = bans
        under_ban = heading_forbids and sentence.form == "item" and not bans
        rules = () if under_ban else tuple(find_rules(parse(sentence.text)))
        found.append(Passage(sentence.text, terms(sentence.text), bans or under_ban, rules))
    return found


class Standing(NamedTuple):
    """Words of an instruction file."""

    file: Path
    text: str


class Instructions:
    """The files that the client loads, each read once. A folder on a dead mount has only the user's own."""

    def __init__(self, claude: Path) -> None:
        self._claude = claude
        self._passages = cache(passages)
        self.loaded = cache(self._loaded)
        self.file_for = cache(self._file_for)

    def _file_for(self, project: str) -> Path:
        """Where a new line belongs. With no project, that is the user's own file."""
        if not project:
            return self._claude / "CLAUDE.md"
        return file_for(Path(project), self._claude) if is_reachable(project) else Path(project, "CLAUDE.md")

    def stating(self, rule: Rule, folders: Sequence[str]) -> Standing | None:
        """The sentence that already says this, for a session in any of these folders."""
        for file in (file for folder in folders for file in self.loaded(folder)):
            for passage in self._passages(file.text):
                if passage.terms & rule.terms and _says(passage, rule):
                    return Standing(file.file, passage.text)
        return None

    def _loaded(self, folder: str) -> list[Standing]:
        files = instruction_files(Path(folder if is_reachable(folder) else "/"), self._claude)
        return [Standing(file.path, sent_text(file.text)) for file in files]


def is_reachable(folder: str) -> bool:
    return folder.startswith("/") and mounts.answers(folder)


def is_there(folder: str) -> bool:
    """Whether the folder exists. One on a dead mount, or under one that may not be entered, counts as gone."""
    return is_reachable(folder) and os.path.isdir(folder)  # noqa: PTH112 (pathlib raises without permission)


def forbids(text: str) -> bool:
    return bool(_FORBIDS.search(text.replace("’", "'")))


def _says(passage: Passage, rule: Rule) -> bool:
    stated = [other for other in passage.rules if other.force or other.refused]
    if any(other.opposes(rule) for other in stated):
        return False
    if any(other.agrees(rule) for other in stated):
        return True
    # A file states facts as well as orders: "Package manager: pnpm".
    needed = rule.wanted if rule.is_choice else rule.terms
    if rule.refused and not rule.wanted and not passage.forbids:
        return False
    if needed <= ON_REQUEST and not (passage.terms <= ON_REQUEST or passage.terms & _LEAVE):
        return False
    return len(needed & passage.terms) >= _MOST_OF_IT * len(needed)
