import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.grammar import starts_with_verb
from prism.text.sentences import INLINE, Sentence

_LABEL = re.compile(r"[*_]*+\w++(?: \w++)?[*_]*+:")


def may_repeat(sentence: Sentence) -> bool:
    ending = sentence.prose.rstrip("*_)")[-1:]
    if sentence.form == "heading" or ending == ":" or _LABEL.match(sentence.prose):
        return True
    if ending in ("。", "！", "？"):
        return False
    # A line that is neither finished nor an order is likely to be output that was pasted.
    finished = sentence.form == "item" or ending in (".", "!", "?") or starts_with_verb(sentence.words)
    return len(sentence.words) + (INLINE in sentence.prose) < 2 or not finished


def check(reading: Reading) -> Iterator[Offence]:
    seen: dict[str, Sentence] = {}
    for sentence in reading.statements:
        if not may_repeat(sentence) and (first := seen.setdefault(reading.wording(sentence), sentence)) is not sentence:
            yield Offence(sentence.start, sentence.end, f"first on line {reading.parsed.position(first.start)[0]}")


RULE = Rule(
    code="duplicate_instruction",
    stage="redundancy",
    dimension="efficiency",
    severity="warning",
    message="A repeated sentence",
    advice="Say it once.",
    fires_when="A sentence is repeated word for word. Headings, lines that introduce something, and labelled "
    'values ("Output: yes") may repeat.',
    check=check,
    fires_on=(
        "Cite your sources. Be exact. Cite your sources.",
        "- Run the linter\n- run  the linter.",
    ),
    passes=(
        "Cite your sources. Be exact.",
        "Delete the file `a`. Delete the file `A`.",
        "Input: good\nOutput: positive\nInput: great\nOutput: positive",
        "```\nretry the call\nretry the call\n```",
    ),
)
