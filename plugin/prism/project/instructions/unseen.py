"""Lines that may be about a part of the project which Prism does not see, and so cannot be called stale."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from prism.project.instructions.mentions import Command
from prism.project.instructions.outline import CODE_SPAN, Line, outline
from prism.project.instructions.source import Source, joined

_IN_PACKAGES = re.compile(r"(?:-[Fwr]|-ws|--filter|--recursive|--workspaces?|workspaces?)(?:=|$)")
_GIVES_A_PLACE = re.compile(r"-[Ccdft]|--(?:cd|config|cwd|dir|directory|file|justfile|prefix|taskfile|working-dir)")
_SETS_THE_SCENE = re.compile(r"(?:#|\bcd ).*+")
# A name, or a path's last part: `engine/src/a.py` speaks of one file, and not of where the rest is.
_NAME = re.compile(r"(?<![\w.-])([\w-]++(?:\.[\w-]++)*+)(?!/[\w.])")
_LONGEST_BLOCK = 2000


def is_about_a_closed_folder(line: Line, source: Source) -> bool:
    closed = {folder.rpartition("/")[2].lower() for folder in source.tree.closed}
    return bool(closed) and not closed.isdisjoint(name.lower() for name in _names_around(line, source))


def run_out_of_sight(commands: Sequence[Command], source: Source) -> set[Command]:
    """Those that may run where no manifest is read: in a closed folder, or an ignored one such as a clone."""
    tree, places = source.tree, {command: set(_places(command, source)) for command in commands}
    ignored = tree.ignored(set().union(*places.values()))
    return {
        command
        for command, its in places.items()
        if any(place in ignored or tree.is_closed(place) for place in its)
        or is_about_a_closed_folder(command.line, source)
        or (tree.closed and any(_IN_PACKAGES.match(word.text) for word in command.words))
    }


def names_a_place(command: Command) -> bool:
    """Whether an option says where, or in which package, it is to run."""
    words = [word.text.partition("=")[0] for word in command.words]
    return any(_GIVES_A_PLACE.fullmatch(word) or _IN_PACKAGES.match(word) for word in words)


def _places(command: Command, source: Source) -> Iterator[str]:
    """Where its options or a `cd` send it, and the repositories that the text around it names."""
    words = (part for word in command.words for part in word.text.split("=", 1))
    given = [word for before, word in pairwise(words) if _GIVES_A_PLACE.fullmatch(before)]
    for base in {source.bases[0], ""}:
        places = [joined(base, command.folder, one) for one in given or [""] if one or command.folder]
        named = (joined(base, name) for name in _names_around(command.line, source))
        places += (place for place in named if os.path.lexists(f"{source.tree.root}/{place}/.git"))
        yield from (place for place in places if place != "." and not place.startswith(".."))


def _names_around(line: Line, source: Source) -> set[str]:
    """In its headings, its lead-in and its block so far. Another command says nothing of where this line holds."""
    start = max(outline(source.file.text)[line.block - 1].start, line.start - _LONGEST_BLOCK)
    block = source.file.text[start : line.start + min(len(line.text), _LONGEST_BLOCK)]
    own = _SETS_THE_SCENE.findall(block) if line.form == "code" else [block]
    text = "\n".join(one[: 2 * _LONGEST_BLOCK] for one in (*own, line.lead_in, *(one.text for one in line.headings)))
    return set(_NAME.findall(CODE_SPAN.sub(lambda span: "" if " " in span[2].removeprefix("cd ") else span[0], text)))
