import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.sentences import Sentence

_LABEL = re.compile(r"[*_]*+\w++(?: \w++)?[*_]*+:")


def may_repeat(sentence: Sentence) -> bool:
    lead_in = sentence.prose.rstrip("*_").endswith(":")
    return sentence.form == "heading" or len(sentence.words) < 2 or lead_in or bool(_LABEL.match(sentence.prose))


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
