"""What would save tokens in an instruction file, and takes its author's judgement or a second file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from posixpath import commonpath
from typing import Literal, NamedTuple

from prism.lint.reading import Reading
from prism.lint.rules import duplicate_across_files
from prism.optimize.blocks import Section, repeated_blocks, sections_of
from prism.project.instructions.kinds import CLAUDE_NAMES
from prism.project.instructions.loading import file_for
from prism.project.instructions.source import Source, joined
from prism.text.secrets import redact
from prism.text.tokens import count_tokens

OfferKind = Literal["repeated_block", "in_another_file", "one_folder", "diagram"]

FEWEST_TOKENS = 20
"""A smaller saving is not worth an edit."""
_FEWEST_TO_MOVE = 50
_FEWEST_PATHS = 2
_FEWEST_ENTRIES = 12
_MOST_OF_THE_PROJECT = 0.5
# What the agent must know before it opens a file, or wherever it works.
_FOR_EVERY_SESSION = re.compile(
    r"(?i)\b(?:overview|structure|layout|architecture|commands?|set-?up|getting started|workflow|critical|important"
    r"|security|never|references?|where|key files|documentation|docs|tests?|testing|configuration|stack)\b"
)


@dataclass(frozen=True)
class Offer:
    kind: OfferKind
    line: int
    end_line: int
    tokens: int
    """Saved in each session that does not need it."""
    advice: str
    """Masked."""
    destination: str | None = None


class _Idea(NamedTuple):
    kind: OfferKind
    line: int
    end_line: int
    text: str
    advice: str
    destination: str | None = None


def find_offers(reading: Reading, model: str | None) -> tuple[Offer, ...]:
    """The largest first. No two share a line, so their savings add up."""
    source = reading.surroundings.source
    ideas = [*_repeats(reading), *_copies(reading), *((*_for_one_folder(source), *_diagrams(source)) if source else ())]
    offers: list[Offer] = []
    taken: set[int] = set()
    for kind, line, end_line, text, advice, destination in ideas:
        lines, tokens = range(line, end_line + 1), count_tokens(text, model).count
        if tokens >= (_FEWEST_TO_MOVE if destination else FEWEST_TOKENS) and taken.isdisjoint(lines):
            offers.append(Offer(kind, line, end_line, tokens, redact(advice), destination))
            taken.update(lines)
    return tuple(sorted(offers, key=lambda offer: -offer.tokens))


def _repeats(reading: Reading) -> Iterator[_Idea]:
    for first, block in repeated_blocks(reading.parsed.text):
        advice = f"The same block stands on line {first.lines[0].number}. Keep one."
        yield _Idea("repeated_block", block.lines[0].number, block.lines[-1].number, block.wording, advice)


def _copies(reading: Reading) -> Iterator[_Idea]:
    """Runs of sentences that a file which loads with this one has too."""
    parsed = reading.parsed
    copied = {one.start: one.note.rpartition(":")[0] for one in duplicate_across_files.check(reading)}
    for where, grouped in groupby(reading.statements, key=lambda sentence: copied.get(sentence.start)):
        if where:
            run = list(grouped)
            first, last = parsed.position(run[0].start)[0], parsed.position(run[-1].end)[0]
            text = "\n".join(sentence.text for sentence in run)
            yield _Idea("in_another_file", first, last, text, f"This is {where}, which loads with it. Keep one.")


def _for_one_folder(source: Source) -> Iterator[_Idea]:
    if source.file.loading != "start" or source.is_portable:
        return
    present, home = source.tree.present, source.bases[0]
    is_for_agents = present.files.isdisjoint(CLAUDE_NAMES) and file_for(source.tree.root).name == "AGENTS.md"
    name = "AGENTS.md" if is_for_agents else "CLAUDE.md"
    places: dict[int, list[str]] = {}
    for mention in source.mentions:
        path = joined(mention.path)
        found = [joined(home, path)] if joined(home, path) in present else present.ending(path)
        if len(found) == 1:
            places.setdefault(mention.line.number, []).append(found[0])
    for section in sections_of(source.file.text):
        named = [place for line in section.lines for place in places.get(line.number, ())]
        folder = commonpath([one if one in present.folders else one.rpartition("/")[0] for one in named] or [""])
        if folder not in ("", home) and _is_only_for(folder, section, set(named), source):
            destination = f"{folder}/{name}"
            advice = (
                f'"{section.heading.text[:60]}" names only files in {folder}/. In {destination} it would load only '
                "when the agent reads one of them."
            )
            last = section.heading.line + section.text.count("\n")
            yield _Idea("one_folder", section.heading.line, last, section.text, advice, destination)


def _is_only_for(folder: str, section: Section, named: set[str], source: Source) -> bool:
    """A folder that holds most of the project is read in most sessions, so nothing would be saved."""
    files = source.tree.present.files
    titled = folder.rpartition("/")[2].lower() in re.findall(r"[\w.-]++", section.heading.text.lower())
    if folder.startswith(".") or len(section.text) > len(source.file.text) * 0.9:
        return False
    if not titled and (len(named) < _FEWEST_PATHS or _FOR_EVERY_SESSION.search(section.heading.text)):
        return False
    return sum(file.startswith(f"{folder}/") for file in files) <= _MOST_OF_THE_PROJECT * len(files)


def _diagrams(source: Source) -> Iterator[_Idea]:
    """The entries that say nothing but a name, which the agent can list for itself."""
    drawn = (mention for mention in source.mentions if mention.form == "diagram")
    for _, grouped in groupby(drawn, key=lambda mention: mention.line.block):
        entries = list(grouped)
        holders = {one.path.rstrip("/").rpartition("/")[0] for one in entries}
        bare = [
            one.line.text
            for one in entries
            if one.line.text.rstrip().endswith(one.word.text) and one.path.rstrip("/") not in holders
        ]
        if len(bare) >= _FEWEST_ENTRIES:
            advice = f"{len(bare)} entries of this diagram give only a name, which the agent can list. Keep the others."
            yield _Idea("diagram", entries[0].line.number, entries[-1].line.number, "\n".join(bare), advice)
