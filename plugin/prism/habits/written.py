"""What the instruction files that Claude Code reads for a project already say."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prism.habits.rules import Rule, find_rules
from prism.habits.terms import Terms, terms
from prism.habits.wording import ON_REQUEST
from prism.limits import FILE_BYTES
from prism.text.parse import parse

_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |\S){1,500}+)")
_DEEPEST_IMPORT = 5
_MOST_FILES = 200
_FORBIDS = re.compile(
    r"(?i)\b(?:no|not|never|don'?ts?|avoid|without|unless|only|ask|forbidden|banned|prohibited|off[- ]limits)\b|n't\b"
)
_LEAVE = terms("ask told request permission approval confirm confirmation user")
_MOST_OF_IT = 0.7


@dataclass(frozen=True)
class Passage:
    """One sentence of a file."""

    terms: Terms
    forbids: bool
    rules: tuple[Rule, ...]


def passages(text: str) -> list[Passage]:
    found, heading_forbids = [], False
    for sentence in parse(text).sentences:
        forbids = bool(_FORBIDS.search(sentence.text.replace("’", "'")))
        if sentence.form == "heading" or sentence.text.rstrip("*").endswith(":"):
            heading_forbids = forbids
        under_ban = heading_forbids and sentence.form == "item" and not forbids
        rules = () if under_ban else tuple(find_rules(parse(sentence.text)))
        found.append(Passage(terms(sentence.text), forbids or under_ban, rules))
    return found


def is_written(rule: Rule, written: Sequence[Passage]) -> bool:
    return any(_says(passage, rule) for passage in written if passage.terms & rule.terms)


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


def file_for(project: Path) -> Path:
    """The project's CLAUDE.md, where it is or where it would be."""
    with suppress(OSError):
        if not (project / _NAMES[0]).is_file() and (project / _NAMES[1]).is_file():
            return project / _NAMES[1]
    return project / _NAMES[0]


def instruction_texts(folders: Sequence[Path], claude: Path) -> Iterator[str]:
    """The files of these folders and of those above them, the user's own, and all that they import."""
    chain = dict.fromkeys(each for folder in folders if folder.is_absolute() for each in (folder, *folder.parents))
    files = [claude / "CLAUDE.md", *(folder / name for folder in chain for name in _NAMES)]
    for settings in (claude, *(folder / ".claude" for folder in chain)):
        with suppress(OSError):
            files += sorted((settings / "rules").rglob("*.md"))
    waiting, seen = [(file, 0) for file in files], set[Path]()
    for file, depth in waiting:
        # A missing, locked or looping file says nothing, and Claude Code passes over it too.
        with suppress(OSError, RuntimeError, ValueError):
            file = file.expanduser().resolve()
            if file in seen or len(seen) == _MOST_FILES or not file.is_file():
                continue
            seen.add(file)
            with file.open(encoding="utf-8-sig", errors="replace") as stream:
                text = stream.read(FILE_BYTES)
            if depth < _DEEPEST_IMPORT:
                waiting += [(_imported(name, file), depth + 1) for name in _IMPORT.findall(parse(text).prose)]
            yield text


def _imported(name: str, by: Path) -> Path:
    name = name.replace("\\ ", " ").rstrip(".,;:)")
    return Path(name) if name.startswith("~/") else by.parent / name
