"""The instructions that come back in session after session of one project."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import median
from typing import NamedTuple

from prism.fixes.fix import SESSIONS
from prism.fixes.instructions.rules import Rule, by_sentence
from prism.fixes.instructions.terms import terms
from prism.fixes.instructions.wording import DILIGENCE, INSTEAD, LIVE, ON_REQUEST, RELENTS, SHORTCUT, TARGET, Force
from prism.store.prompts import Said
from prism.text.parse import parse
from prism.text.words import tokenize
from prism.transcript.events import Prompt

PROMPTS_READ = 5000
SESSIONS_IF_STANDING = 2

# An instruction that is not worded as a rule must come up in this many sessions, or in this share of those since.
_OFTEN = (5, 0.2)
# Nobody types this many words again without a change: they come from a snippet, a script or an editor.
_STOCK_WORDS = 25
_BRIEF = re.compile(r"(?i)\s*you are (?:an?|the) ")
# For each of a rule's terms, which keeps the work linear where thousands of rules share a word.
_MOST_COMPARED = 40
_MOST_READ = 300


@dataclass(frozen=True)
class Repeat:
    rule: Rule
    """The wording that stands for the others."""
    prompts: tuple[Said, ...]
    """The newest first."""
    is_standing: bool = False
    """It was worded, at least once, as a rule for all time."""

    @property
    def sessions(self) -> int:
        return len({prompt.session_id for prompt in self.prompts})


class _Sentence(NamedTuple):
    words: int
    """Their hash."""
    length: int
    rules: Sequence[Rule]


_Group = list[tuple[Rule, Said]]


def find_repeats(prompts: Iterable[Said]) -> list[Repeat]:
    """Of one project's prompts."""
    prompts = list(prompts)
    found = [(rule, prompt) for prompt, rules in _typed_afresh(prompts) for rule in rules]
    repeats = [repeat for group in _groups(found) if (repeat := _repeat(group))]
    laid_down: dict[str, _Group] = defaultdict(list)
    for rule, prompt in found:
        for term in rule.terms if rule.force == Force.STANDING or rule.is_choice else ():
            laid_down[term].append((rule, prompt))
    kept = (each for each in repeats if not (_withdrawn(each, laid_down) or _is_lifted(each, prompts)))
    return [each for each in kept if _is_for_all_work(each, prompts)]


def is_correction(prompt: Said) -> bool:
    """By the coach's patterns alone, so that no fix has to wait for its model, or changes once that has spoken."""
    from prism.coach.case import Sketch
    from prism.coach.model.scene import Scene

    if prompt.turn == 1:
        return False
    kinds = Sketch.of(Prompt(text=prompt.text), Scene(("",), "Done.", worked=True, edited=True)).estimate.kinds
    return kinds["correction"] == max(kinds.values())


def _typed_afresh(prompts: Iterable[Said]) -> Iterator[tuple[Said, list[Rule]]]:
    """Without all but the first use of stock text."""
    sent: set[int] = set()
    for prompt in sorted(prompts, key=lambda prompt: prompt.at):
        sentences = _sentences(prompt.text)
        is_stock = sum(each.length for each in sentences if each.words in sent) >= _STOCK_WORDS
        yield prompt, [rule for each in sentences if not (is_stock and each.words in sent) for rule in each.rules]
        sent.update(each.words for each in sentences)


@lru_cache(maxsize=PROMPTS_READ)  # the daemon reads the same ones for every `/prism:score`
def _sentences(text: str) -> tuple[_Sentence, ...]:
    """A pasted document, or a brief for a role, has none."""
    parsed = parse(text)
    if _BRIEF.match(text) or sum(sentence.form == "heading" for sentence in parsed.sentences) > 1:
        return ()
    words = (tuple(filter(str.isalpha, tokenize(sentence.text.lower()))) for sentence in parsed.sentences)
    return tuple(_Sentence(hash(its), len(its), rules) for its, rules in zip(words, by_sentence(parsed), strict=True))


def _groups(found: _Group) -> list[_Group]:
    """Each rule joins the first group whose founder it agrees with, so that likeness cannot drift along a chain."""
    by_rule: dict[Rule, _Group] = defaultdict(list)
    for rule, prompt in found:
        by_rule[rule].append((rule, prompt))
    uses = Counter(rule.terms for rule, _ in found)
    groups: list[_Group] = []
    by_term: dict[str, list[_Group]] = defaultdict(list)
    # A choice founds first, since it alone joins "use pnpm" to "don't use npm".
    for rule in sorted(by_rule, key=lambda r: (not r.force, not r.is_choice, -uses[r.terms], len(r.terms))):
        near = (group for term in sorted(rule.terms) for group in islice(by_term[term], _MOST_COMPARED))
        if group := next((group for group in near if _belongs(rule, group[0][0])), None):
            group += by_rule[rule]
        elif rule.force:
            groups.append(by_rule[rule])
            for term in rule.terms:
                by_term[term].append(by_rule[rule])
    return groups


def _belongs(rule: Rule, founder: Rule) -> bool:
    # "Run the tests" is a chore, and no instance of "run the tests before you commit".
    is_chore = not (rule.force or rule.refused or rule.line.startswith("Use "))
    if is_chore and not (rule.terms >= founder.terms and len(founder.terms) > 1):
        return False
    return rule.agrees(founder)


def _repeat(group: _Group) -> Repeat | None:
    prompts = sorted({prompt for _, prompt in group}, key=lambda prompt: (prompt.at, prompt.session_id), reverse=True)
    stated = {prompt.session_id for rule, prompt in group if rule.force}
    standing = any(rule.force == Force.STANDING for rule, _ in group)
    repeat = Repeat(_best([rule for rule, _ in group if rule.force]), tuple(prompts), standing)
    if standing and len(stated) >= SESSIONS_IF_STANDING:
        return repeat
    # Complaints bear out a ban that was stated once, where chores do not bear out a request.
    return repeat if repeat.sessions >= SESSIONS and (standing or len(stated) > 1 or repeat.rule.refused) else None


def _best(rules: Sequence[Rule]) -> Rule:
    """The wording with most of what the others share, and least of what they do not."""
    uses = Counter(term for rule in rules for term in rule.terms)

    def merit(rule: Rule) -> tuple[bool, int, Force, int]:
        typical = sum(2 * uses[term] - len(rules) for term in rule.terms)
        return rule.is_choice, typical, rule.force, -len(rule.line.replace(", ", ""))

    return max(rules, key=merit)


def _withdrawn(repeat: Repeat, laid_down: dict[str, _Group]) -> bool:
    """The user has since laid down the opposite."""
    latest = (entry for term in repeat.rule.terms for entry in laid_down[term][-_MOST_COMPARED:])
    return any(prompt.at > repeat.prompts[0].at and rule.opposes(repeat.rule) for rule, prompt in latest)


def _is_lifted(repeat: Repeat, prompts: Sequence[Said]) -> bool:
    """Leave to push or commit is for that once, where "semicolons are fine now" ends a ban."""
    banned = repeat.rule.refused - ON_REQUEST
    later = (each.text for each in prompts if banned and each.at > repeat.prompts[0].at)
    return any(banned <= terms(found[0]) for text in later for found in RELENTS.finditer(text[:_MOST_READ]))


def _is_for_all_work(repeat: Repeat, prompts: Sequence[Said]) -> bool:
    """What is said of a few small changes, or waived for them, would be obeyed in the large ones too."""
    rule = repeat.rule
    asked = INSTEAD.split(rule.line)[0] if rule.line.startswith("Use ") else rule.line
    if rule.wanted and (SHORTCUT.search(asked) or (rule.wanted | rule.detail) & LIVE):
        return False
    if rule.wanted & TARGET and not repeat.is_standing and (rule.is_choice or asked.startswith("Use ")):
        return False
    if repeat.is_standing or rule.is_choice:
        return True
    since = [prompt for prompt in prompts if prompt.at >= repeat.prompts[-1].at]
    if repeat.sessions < min(_OFTEN[0], _OFTEN[1] * len({prompt.session_id for prompt in since})):
        return False
    if not rule.refused or rule.refused <= ON_REQUEST:
        return True
    usual = median([prompt.edits for prompt in prompts if prompt.edits] or [0])
    is_small = all(0 < prompt.edits < usual and not is_correction(prompt) for prompt in repeat.prompts)
    return not (is_small or rule.refused & DILIGENCE)
