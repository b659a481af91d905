"""Commands and paths that would be right one folder further in, but are given from here.

The end of a real path is mostly meant as just that. It is stale only where nothing tells the reader which folder to
go to, and either git shows that it once worked from here, or it is a command that can only fail.
"""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from prism.project.files import holders
from prism.project.instructions.dead_commands import manifest_of, scripts_in
from prism.project.instructions.excuses import excuses
from prism.project.instructions.manifests import PYPROJECT, find_defined
from prism.project.instructions.mentions import INTERPRETERS, Command
from prism.project.instructions.outline import Line, outline
from prism.project.instructions.source import Source, Stale, joined
from prism.project.instructions.unseen import names_a_place

_OPENS_ITS_ARGUMENT = re.compile(f"cd|source|{INTERPRETERS}")
_TAKES_A_FILE = ("-r", "-f", "--requirement", "--file")
_SENDS_THERE = re.compile(r"(?im)^.*\b(?:cd|commands?|run|working director\w+|relative)\b.*+")
_MOST = 200


def paths_further_in(source: Source) -> Iterator[Stale]:
    if source.is_portable:
        return
    tree, opened = source.tree, {start for command in source.commands for start in _opened(command)}
    for line, word, written, form, folder in source.mentions:
        path, is_run = joined(written), form == "command"
        if folder or written.startswith(("/", "..")) or not (is_run or (form == "code" and "/" in path)):
            continue
        places = [joined(base, path) for base in source.bases]
        if any(map(tree.exists, places)) or not (found := tree.present.ending(path)):
            continue
        former = next((place for place in places if place in tree.departed), None)
        moved = tree.moved_to(former) if former else None
        found = [moved] if moved and moved in found else found
        inside = {one.removesuffix(path).rstrip("/") for one in found}
        is_wrong = word.start in opened or moved in found
        if (
            is_wrong
            and not tree.ignored(places)
            and _is_untold(inside, line, word.start, source, is_run and bool(former))
        ):
            new = posixpath.relpath(f"/{found[0]}", f"/{source.bases[0]}") + "/" * word.text.endswith("/")
            note = f"moved to {found[0]}" if moved in found else f"not in this folder, but in {min(inside)}/"
            yield Stale(word.start, word.start + len(word.text), note, new if len(found) == 1 else None)


def commands_further_in(source: Source) -> Iterator[Stale]:
    """Only where no manifest of the sort is here or above, so that the program can but fail."""
    for command in () if source.is_portable else source.commands[:_MOST]:
        manifest = manifest_of(command.words[0].text)
        if manifest is None or manifest is PYPROJECT or command.folder or names_a_place(command):
            continue
        defined, above = find_defined(manifest, source.tree), {"", *holders(f"{source.bases[0]}/")}
        if not above.isdisjoint(defined.folders):
            continue
        for word in scripts_in(command):
            inside, worked = defined.folders_with(word.text), not above.isdisjoint(defined.former_folders)
            if inside and _is_untold(inside, command.line, word.start, source, worked):
                note = f"this folder has no {manifest.label}; run it in {min(inside)}/"
                yield Stale(word.start, word.start + len(word.text), note)


def _opened(command: Command) -> Iterator[int]:
    """Where the words start that the shell or the program looks for in the working folder."""
    words = command.words[2:] if command.words[2:] and command.words[1].text == "run" else command.words
    if words[0].text.startswith("./"):
        yield words[0].start
    if words[1:] and _OPENS_ITS_ARGUMENT.fullmatch(words[0].text):
        yield words[1].start
    yield from (word.start for before, word in pairwise(words) if before.text in _TAKES_A_FILE)


def _is_untold(folders: Collection[str], line: Line, start: int, source: Source, worked_here: bool) -> bool:
    """A command that once worked from here is excused only by its own section, or by a line on where commands run."""
    text = source.file.text
    if worked_here:
        section = next((heading.line for heading in reversed(line.headings) if heading.level <= 2), 1)
        own = text[outline(text)[section - 1].start : line.start + len(line.text)]
        others = (each for each in _SENDS_THERE.findall(text) if not re.search(r"\w/\w", each) or "cd " in each)
        text = "\n".join((own, *(heading.text for heading in line.headings), *others))
        names = {
            rf"`\.?/?{name}/?`|cd \S*{name}|{name}/|^#*+ ?{name}\b|{name} (?:dir|folder)" for name in _names(folders)
        }
    else:
        names = _names(folders)
    is_told = re.search(rf"(?im)(?<![\w-])(?:{'|'.join(names)})", text)
    return not (is_told or excuses(line, start) - {"no path"})


def _names(folders: Collection[str]) -> set[str]:
    return {re.escape(folder.rpartition("/")[2]) for folder in sorted(folders)[:_MOST]}
