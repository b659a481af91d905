"""A prompt taken apart: what was typed and what was pasted, its cues, and what it says that is new."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import structs

from prism.coach.first_tier.cues import find_cues, find_particulars
from prism.coach.model.scene import Scene
from prism.project.lookup import paths_in
from prism.text.failures import tells_of_failure
from prism.text.parse import Parsed, abridge, parse
from prism.text.pastes import split_paste, unwrap
from prism.text.repeats import Fingerprint, fingerprint, is_repeat
from prism.text.secrets import redact
from prism.transcript.clip import clip
from prism.transcript.events import Prompt

_IMAGE = re.compile(r"\[Image(?: #\d+|: source: [^\]\n]{1,300})\]")
_NAME = re.compile(
    r"`[^`\n]{1,200}+`|(?<![\w])(?:[@#]\w|--\w|[\w-]{1,80}+(?:[/\\]\w|\.[a-z]{1,5}+\b|\(\))|[a-z]{1,40}+[A-Z_]\w"
    r"|[A-Z][a-z]{1,40}+[A-Z]\w)",
    re.ASCII,
)
_IN_BACKTICKS = re.compile(r"`([\w./:-]{3,80})(?:\(\))?`")
_BREAK = re.compile(
    r"(?:\n|^)[ \t]*+(?:(?:[-*•]|\d{1,2}[.)]) )?|[.!?;,:] (?:(?:oh )?and |also |plus |then )*+|[，。；、！]"
    r"| (?:and (?:also |then )?|also |plus )",
    re.IGNORECASE,
)
_READ = 3000
_CUED = 800
_COMPARED = 240
_LOOKED_UP = 4


class _Opening(NamedTuple):
    cues: frozenset[str]
    particulars: frozenset[str]
    words: Fingerprint


@lru_cache(maxsize=64)  # each prompt is compared with the next three
def _opening(text: str) -> _Opening:
    return _Opening(find_cues(text), find_particulars(text), fingerprint(text))


@dataclass(frozen=True)
class Description:
    prompt: Prompt
    """With its secrets masked, and a long text cut to its two ends."""
    scene: Scene
    is_whole: bool
    parsed: Parsed
    typed: str
    pasted: str
    cues: frozenset[str]

    @property
    def attached(self) -> bool:
        """Whether an image, a file or a selection came with the words."""
        return bool(self.prompt.images or self.prompt.selection)

    @cached_property
    def clauses(self) -> tuple[str, ...]:
        """What was typed, cut at punctuation, at list items and at "and"."""
        return tuple(filter(None, (clause.strip(" .!?") for clause in _BREAK.split(self.typed))))

    @cached_property
    def names(self) -> int:
        """How many paths, identifiers and references were typed."""
        return len(_NAME.findall(self.typed, 0, _CUED))

    @property
    def first_names(self) -> list[str]:
        """The first few paths and quoted identifiers that were typed."""
        typed = self.typed[:_CUED]
        return [*(path for path, _ in paths_in(typed)), *_IN_BACKTICKS.findall(typed)][:_LOOKED_UP]

    @cached_property
    def particulars(self) -> frozenset[str]:
        """The stems, among its first words, that say what, where or how: those that are neither grammar nor a cue."""
        return _opening(self.typed[:_COMPARED]).particulars

    @cached_property
    def news(self) -> frozenset[str]:
        """The particulars that the last few prompts did not have."""
        return self.particulars.difference(*(earlier.particulars for earlier in self._earlier))

    @cached_property
    def earlier_cues(self) -> tuple[frozenset[str], ...]:
        """Those of the last few prompts, the latest first."""
        return tuple(earlier.cues for earlier in self._earlier)

    @cached_property
    def resent(self) -> bool:
        """Whether it starts in nearly the words of a recent prompt."""
        words = _opening(self.prompt.text[:_COMPARED]).words
        return any(is_repeat(earlier.words, words) for earlier in self._earlier)

    @cached_property
    def shows_error(self) -> bool:
        """Whether what was pasted, as a block or after a colon, tells of a failure."""
        return tells_of_failure(f"{self.pasted}\n{self.typed.partition(':')[2]}".strip())

    @property
    def _earlier(self) -> list[_Opening]:
        return [_opening(text[:_COMPARED]) for text in self.scene.prompts]


def masked(prompt: Prompt) -> Prompt:
    """As much of a prompt as the coach reads and keeps."""
    text = unwrap(prompt.text.removeprefix("\ufeff").replace("\r\n", "\n"))
    return structs.replace(prompt, text=abridge(redact(clip(text, _READ + 200)), _READ))


def describe(prompt: Prompt, scene: Scene) -> Description:
    kept = masked(prompt)
    parsed = parse(_IMAGE.sub("", kept.text).strip())
    typed, pasted = split_paste(parsed)
    return Description(kept, scene, len(prompt.text) <= _READ, parsed, typed, pasted, find_cues(abridge(typed, _CUED)))
