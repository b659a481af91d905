"""A transform proposes edits; they are applied here, and never inside a protected span."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from prism.text.parse import Parsed, parse


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str = ""


@dataclass(frozen=True)
class Change:
    """`before` and `after` are short and masked."""

    transform: str
    description: str
    before: str = ""
    after: str = ""


Transform = Callable[[Parsed], tuple[Parsed, list[Change]]]


def spliced(text: str, edits: Iterable[Edit]) -> str:
    """`edits` are in order and do not overlap."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in edits:
        pieces += text[position:start], replacement
        position = end
    return "".join(pieces) + text[position:]


def apply(parsed: Parsed, edits: Iterable[Edit], *, repeats: bool = False) -> tuple[Parsed, list[Edit]]:
    """The new text, and the edits that were made: those that touch no span, no secret and no earlier edit.

    An edit that takes out `repeats` may take whole spans along, since they also stand in the sentence that stays.
    """
    made: list[Edit] = []
    for edit in sorted(edits):
        start, end, _ = edit
        stretches = ((start, start), (end, end)) if repeats else ((start, end),)
        if (not made or made[-1].end <= start) and not any(is_protected(parsed, *stretch) for stretch in stretches):
            made.append(edit)
    return parse(spliced(parsed.text, made)) if made else parsed, made


def is_protected(parsed: Parsed, start: int, end: int) -> bool:
    for stretches in (parsed.spans, parsed.secrets):
        following = bisect_right(stretches, start, key=lambda stretch: stretch.end)
        if following < len(stretches) and stretches[following].start < end:
            return True
    return False
