from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule

_MOST_WORDS = 40


def check(reading: Reading) -> Iterator[Offence]:
    for sentence in reading.statements:
        if len(sentence.words) > _MOST_WORDS:
            yield Offence(sentence.start, sentence.end, f"{len(sentence.words)} words")


RULE = Rule(
    code="long_sentence",
    stage="instruction_quality",
    dimension="clarity",
    severity="info",
    message="A very long sentence",
    advice="Split it: one instruction to a sentence.",
    fires_when="A sentence of prose has more than 40 words.",
    check=check,
    fires_on=("Read the report" + " and then check the next table" * 7 + ".", "Count" + " word" * 40),
    passes=(
        "Read the report." + " Then check the next table." * 8,
        "Count" + " word" * 39,
        "```\n" + "word " * 60 + "\n```",
    ),
)
