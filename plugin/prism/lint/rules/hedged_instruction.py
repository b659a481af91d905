import re
from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.grammar import is_negated
from prism.text.patterns import Patterns

_HEDGES = Patterns(
    {
        "hedge": r"\b(?:try (?:to|and)|attempt to|(?:if|where|when|wherever|whenever) (?:at all )?(?:possible|feasible)"
        r"|maybe|perhaps|possibly|ideally|preferably|hopefully|i guess|i suppose|you (?:might|may) want to"
        r"|it (?:would|might|could) be (?:nice|good|great)|see if you can|if you (?:want|like|have time)"
        r"|do your best)\b",
        "if you can": r"\b(?P<hit>if you can)(?m:[,.;!]|$)",
    }
)
_AS_A_WORD = re.compile(r"(?i)\b(?:the|an?|no,? or|no,) maybe$")
_ABOUT_OTHERS = re.compile(r"(?i)\b(?:i|we|they|users?|an|any|who|that) $")


def check(reading: Reading) -> Iterator[Offence]:
    text = reading.parsed.marked
    for _, start, end in reading.parsed.hits(_HEDGES):
        attempt = text[start:end].lower().startswith(("try", "attempt"))
        if _AS_A_WORD.search(text, max(0, start - 8), end):
            continue
        if not (attempt and (_ABOUT_OTHERS.search(text, max(0, start - 8), start) or is_negated(text, start))):
            yield Offence(start, end)


RULE = Rule(
    code="hedged_instruction",
    stage="instruction_quality",
    dimension="clarity",
    severity="info",
    message="A hedged instruction",
    advice="State it as a requirement, or leave it out.",
    fires_when='An instruction is made optional ("try to", "if possible", "maybe", "it would be nice").',
    check=check,
    fires_on=(
        "Try to keep the public API unchanged.",
        "Add tests if possible.",
        "Maybe split the module.",
        "It would be nice to have a chart.",
        "Cite sources if you can.",
    ),
    passes=(
        "Keep the public API unchanged.",
        "When I try to log in, the page hangs.",
        "Do not try to guess the date.",
        "Wrap the call in a try block.",
        "Return a Maybe value.",
        "Answer yes, no or maybe.",
    ),
)
