from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.lint.rules.duplicate_instruction import may_repeat
from prism.lint.surroundings import FACTS
from prism.text.plural import plural

_FEWEST_WORDS = 4


def check(reading: Reading) -> Iterator[Offence]:
    """One place for each other file, however much it shares."""
    own = {
        wording: sentence
        for wording, sentence in reading.wordings.items()
        if len(wording.split()) >= _FEWEST_WORDS and not (may_repeat(sentence) or _is_boilerplate(wording))
    }
    for name, other, _ in reading.surroundings.companions:
        if shared := [wording for wording in own if wording in other.wordings]:
            first, line = own[shared[0]], other.parsed.position(other.wordings[shared[0]].start)[0]
            more = f", with {plural(len(shared) - 1, 'more sentence')}" if shared[1:] else ""
            yield Offence(first.start, first.end, f"also in {name}:{line}{more}")
            own = {wording: sentence for wording, sentence in own.items() if wording not in other.wordings}


def _is_boilerplate(wording: str) -> bool:
    """The client's `/init` opens every file that it writes with this."""
    return wording.lower().startswith("this file provides guidance to claude")


RULE = Rule(
    code="duplicate_across_files",
    stage="redundancy",
    dimension="efficiency",
    severity="warning",
    message="Another file says the same",
    advice="Keep it in one file. Both are sent, and copies drift apart.",
    fires_when="A sentence of 4 words or more stands word for word in another file that loads with this one. It is "
    "reported in the file that loads later, once for each other file.",
    check=check,
    applies=lambda reading: bool(reading.surroundings.companions),
    kinds=FACTS,
    beside="Run the linter before every commit.",
    is_checked=True,
    fires_on=("- Run the linter before every commit", "Be brief. run the linter  before every commit."),
    passes=("Run the tests before every push.", "# Run the linter before every commit\nIt is quick."),
)
