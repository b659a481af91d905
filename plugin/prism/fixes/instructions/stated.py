"""Whether an instruction file already gives an instruction, or the opposite."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prism.fixes.instructions.rules import Rule, find_rules
from prism.fixes.instructions.terms import Terms, terms
from prism.fixes.instructions.wording import ON_REQUEST
from prism.fixes.written import Standing, bare, forbids
from prism.text.parse import parse

_LEAVE = terms("ask told request permission approval confirm confirmation user")
_MOST_OF_IT = 0.7


def stating(rule: Rule, lines: Sequence[Standing]) -> Standing | None:
    return next((line for line, text, said in _near(rule, lines) if _says(text, said, line.is_banned, rule)), None)


def opposing(rule: Rule, lines: Sequence[Standing]) -> Standing | None:
    found = (line for line, _, said in _near(rule, lines) if not line.is_banned and any(map(rule.opposes, said)))
    return next(found, None)


def _near(rule: Rule, lines: Sequence[Standing]) -> Iterator[tuple[Standing, str, list[Rule]]]:
    """The sentences that share a word with it, each with the rules that it lays down."""
    for line in lines:
        if _terms(line.text) & rule.terms and not line.is_code:
            for sentence in parse(bare(line.text)).sentences:
                rules = [each for each in find_rules(parse(sentence.text)) if each.force or each.refused]
                yield line, sentence.text, [] if line.is_banned and not forbids(sentence.text) else rules


@lru_cache(maxsize=4096)
def _terms(text: str) -> Terms:
    return terms(text)


def _says(text: str, stated: Sequence[Rule], is_banned: bool, rule: Rule) -> bool:
    if any(other.opposes(rule) for other in stated):
        return False
    if any(other.agrees(rule) for other in stated):
        return True
    # A file states facts as well as orders: "Package manager: pnpm".
    needed, its = rule.wanted if rule.is_choice else rule.terms, _terms(text)
    if (rule.refused and not rule.wanted and not (is_banned or forbids(text))) or (rule.wanted and is_banned):
        return False
    if needed <= ON_REQUEST and not (its <= ON_REQUEST or its & _LEAVE):
        return False
    return len(needed & its) >= _MOST_OF_IT * len(needed)
