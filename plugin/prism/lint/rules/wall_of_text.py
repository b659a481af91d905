from collections.abc import Iterator
from itertools import pairwise

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule

_FEWEST_WORDS = 120


def check(reading: Reading) -> Iterator[Offence]:
    shape, text = reading.structure, reading.parsed.marked
    on_new_line = sum("\n" in text[before.end : after.start] for before, after in pairwise(reading.statements))
    broken_by_hand = on_new_line and 2 * on_new_line >= shape.sentences - 1
    if not (shape.headings or shape.list_items or shape.paragraphs > 1 or broken_by_hand):
        yield Offence(*reading.opening, f"{shape.words} words")


RULE = Rule(
    code="wall_of_text",
    stage="structure",
    dimension="structure",
    severity="warning",
    message="A wall of text",
    advice="Break it into paragraphs, a list or sections.",
    fires_when="The prose has 120 words or more, and no heading, list or break. Lines that an editor wrapped are"
    " not breaks. Shorter prompts get no structure score.",
    check=check,
    applies=lambda reading: reading.structure.words >= _FEWEST_WORDS,
    fires_on=(
        "Check the totals on the next page. " * 18,
        "Check the totals on every one of the pages that follow, and then\ncheck them again. " * 8,
    ),
    passes=(
        "Check the totals on the next page.\n\n" * 18,
        "- Check the totals on the next page.\n" * 18,
        "Check the totals on the next page. " * 17,
    ),
)
