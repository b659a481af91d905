import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.patterns import Patterns

_FILLER = Patterns(
    {
        "politeness": r"\b(?:please|kindly|pls|plz|if you (?:don't|wouldn't) mind|i was wondering if"
        r"|i(?: would|'d) (?:like|love) (?:for )?you to|i (?:want|need) you to"
        r"|i(?: would|'d) (?:really )?appreciate)\b",
        "greeting": r"(?m)^(?P<hit>hi|hello|hey|greetings|good (?:morning|afternoon|evening))(?:[,!.]|$| there"
        r"| claude)",
        "thanks": r"(?m)(?:^|, )(?P<hit>(?:many )?thanks|thank you)(?:[,!.]|$| (?:so|very|a lot|in advance|for your))",
        "intensifier": r"\b(?:basically|really|very|actually|literally|honestly|totally|absolutely|obviously)\b",
        "wordy": r"\b(?:in order to|due to the fact that|it is important to note that|needless to say)\b",
    }
)
_MEANT = re.compile(r"(?i)(?:\b(?:to|say|word|will) please|(?:not|n't|the|this) (?:very|really|actually|totally))$")


def check(reading: Reading) -> Iterator[Offence]:
    for _, start, end in reading.parsed.hits(_FILLER):
        if not _MEANT.search(reading.parsed.marked, max(0, start - 6), end):
            yield Offence(start, end)


RULE = Rule(
    code="filler_phrases",
    stage="redundancy",
    dimension="efficiency",
    severity="info",
    message="Filler",
    advice="Leave it out: it costs tokens and changes nothing.",
    fires_when='Politeness, a greeting or an intensifier adds nothing to the task ("please", "I would like you '
    'to", "basically", "really").',
    check=check,
    fires_on=(
        "Please sort the list.",
        "Hi! I would like you to sort the list.",
        "It is basically a really simple sort.",
        "Sort the list in order to find gaps.",
        "Sort the list. Thanks in advance!",
    ),
    passes=(
        "Sort the list.",
        "Write a jingle to please the sponsor.",
        "Start at the very first row.",
        'Print "please wait".',
        "Write a thank you note.",
        "It is fast thanks to the cache.",
    ),
)
