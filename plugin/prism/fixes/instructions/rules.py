"""The instructions in one text, each reduced to what it asks for and what it refuses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from prism.fixes.instructions import wording
from prism.fixes.instructions.terms import Terms, terms
from prism.fixes.instructions.upkeep import chores_in
from prism.fixes.instructions.wording import Force
from prism.text.parse import Parsed
from prism.text.sentences import Sentence
from prism.text.spans import fold
from prism.text.words import likeness

_LONGEST_SENTENCE = 400
_LONGEST_LINE = 160
_MOST_RULES = 12
_ALIKE = 0.65
_COMMAND = re.compile(r"^/[\w:-]+\s+")
_ASKS = re.compile(r"(?i)\b(?:why|can you|could you|how many times|remember\?)")


@dataclass(frozen=True)
class Rule:
    """In "use pnpm for installs, not npm", pnpm is wanted, npm is refused and installs are the detail."""

    line: str
    force: Force
    wanted: Terms
    refused: Terms
    detail: Terms

    @cached_property
    def terms(self) -> Terms:
        return self.wanted | self.refused | self.detail

    @property
    def is_choice(self) -> bool:
        return bool(self.wanted and self.refused)

    def opposes(self, other: "Rule") -> bool:
        clash = _close(self.wanted, other.refused) or _close(self.refused, other.wanted)
        return clash and self._same_place(other) and not self._other_action(other)

    def agrees(self, other: "Rule") -> bool:
        if self.wanted & other.refused or self.refused & other.wanted or self._other_action(other):
            return False
        if self.is_choice and other.is_choice:
            return _close(self.wanted, other.wanted) and bool(self.refused & other.refused)
        if _close(self.wanted, other.wanted) or _close(self.refused, other.refused):
            return self.is_choice or other.is_choice or self._same_place(other)
        return bool(self.refused) == bool(other.refused) and likeness(self.terms, other.terms) >= _ALIKE

    def _other_action(self, other: "Rule") -> bool:
        return bool(
            ((self.terms - self.detail - other.terms) | (other.terms - other.detail - self.terms)) & wording.DECISIVE
        )

    def _same_place(self, other: "Rule") -> bool:
        shared = len(self.detail & other.detail)
        return 2 * shared >= min(len(self.detail), len(other.detail))


def _close(one: Terms, other: Terms) -> bool:
    """One says what the other does, with at most as much again."""
    if (one <= wording.ON_REQUEST) != (other <= wording.ON_REQUEST):
        return False  # "don't commit" is not "don't commit secrets"
    alike = likeness(one, other)
    return alike >= _ALIKE or (alike >= 0.5 and (one <= other or other <= one))


def find_rules(parsed: Parsed) -> list[Rule]:
    """Pasted logs, code and quotations hold none."""
    return [rule for rules in by_sentence(parsed) for rule in rules]


def by_sentence(parsed: Parsed) -> Iterator[Sequence[Rule]]:
    room = _MOST_RULES
    for at, sentence in enumerate(parsed.sentences):
        yield (rules := tuple(_in_sentence(sentence, follows=at > 0)[:room]) if room else ())
        room -= len(rules)


def _in_sentence(sentence: Sentence, *, follows: bool) -> list[Rule]:
    if len(sentence.text) > _LONGEST_SENTENCE or sentence.form == "heading":
        return []
    if sentence.prose.endswith(("?", "？")) and not _ASKS.search(sentence.prose):
        return []
    rules: list[Rule] = []
    standing = False
    for clause, announces in _clauses(sentence):
        if wording.FOR_NOW.fullmatch(clause):
            break
        clause, marked = _bare(clause)
        standing = standing or marked
        if not (rule := _read(clause, standing)):
            continue
        if announces and rule.force == Force.PLAIN and not rule.is_choice:
            rule = replace(rule, force=Force.HINT)
        if rules and (choice := _as_choice(rules[-1], rule)):
            rules[-1] = choice
        else:
            rules.append(rule)
    for chore in chores_in(sentence.text, follows=follows):
        its = terms(chore.split()[-1])
        if not (its <= wording.HOLLOW or any(rule.force and rule.terms & its for rule in rules)):
            line = f"{chore} when a change calls for it, without being asked."
            rules.append(Rule(line, Force.PLAIN, terms(chore), frozenset(), frozenset()))
    return rules


def _clauses(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Each with whether a colon ends it, so that it is not whole without what follows."""
    start = 0
    for end, after in [*(cut.span() for cut in wording.BREAK.finditer(sentence.prose)), (len(sentence.text), 0)]:
        yield _COMMAND.sub("", " ".join(fold(sentence.text[start:end]).split())), sentence.text[end : end + 1] == ":"
        start = after


def _bare(clause: str) -> tuple[str, bool]:
    """The clause without its "no, please" and "thanks!", and whether those said that it stands for all time."""
    standing = False
    clause = clause.replace("**", "").replace(" please,", ",")
    while lead := wording.LEAD_IN.match(clause):
        standing = standing or bool(lead["standing"])
        clause = clause[lead.end() :]
    if clause.count(")") > clause.count("("):
        clause = clause.rpartition(")")[0]
    return wording.TAIL.sub("", clause.lstrip("([")), standing


def _read(clause: str, standing: bool) -> Rule | None:
    opener, found = next(((o, found) for o in wording.OPENERS if (found := o.pattern.match(clause))), (None, None))
    if opener and found:
        what, refuses, force = found["what"], opener.refuses, opener.force
        line = opener.line.format(all=clause, what=what)
    elif wording.ANY_REQUEST.match(clause):
        what, refuses, force, line = clause, False, Force.PLAIN if standing else Force.HINT, clause
    elif standing and clause.isidentifier():  # "I said pnpm"
        what, refuses, force, line = clause, False, Force.PLAIN, f"Use {clause}"
    else:
        return None
    if wording.NOT_AN_ORDER.match(what) or wording.NO_RULE.search(clause):
        return None

    what, by_leave = wording.PERMISSION.subn("", what)
    chosen, *others = [what] if refuses else wording.INSTEAD.split(what, maxsplit=1)
    subject, detail = _subject(chosen)
    other, other_detail = _subject("".join(others))
    wanted, refused = (frozenset(), subject) if refuses else (subject - other or subject, other - subject)
    if not (wanted | refused) or (wanted | refused | detail) <= wording.HOLLOW or wording.EXHORTATION.search(what):
        return None

    if force and (standing or by_leave):
        force = Force.STANDING
    if refuses and force < Force.STANDING and not detail and subject <= wording.ON_REQUEST:
        if asked := re.match(r"(?i)(?:don'?t|do not) \w+(?: or \w+)?", line):
            line = f"{asked[0]} unless I ask"
    elif len(line) > _LONGEST_LINE or wording.OF_THE_MOMENT.search(line):
        force = Force.HINT
    return Rule(_as_line(line), force, wanted, refused, detail | other_detail)


def _subject(words: str) -> tuple[Terms, Terms]:
    """What the words are about, and the detail: what follows a "for", "in" or "when"."""
    words = wording.CONDITION_FIRST.sub(r"\2 \1", words)
    if tool := wording.WITH_A_TOOL.match(words):
        return terms(tool["tool"]), terms(tool["job"]) - terms(tool["tool"])
    for cut in wording.DETAIL.finditer(words):
        if subject := terms(words[: cut.start()]):
            return subject, terms(words[cut.start() :]) - subject
        if wording.PRONOUN.search(words, 0, cut.start()):
            return frozenset(), frozenset()  # "don't put that in commits" refuses no commit
    return terms(words), frozenset()


def _as_choice(first: Rule, second: Rule) -> Rule | None:
    """The one rule in "don't use npm, use pnpm", or in "use pnpm, never npm"."""
    asks, refuses = (first, second) if first.wanted else (second, first)
    if asks.refused or refuses.wanted or not asks.wanted or not re.search(r"(?i)\buses?\b", asks.line):
        return None
    if not re.search(r"(?i)\bus(?:e|ing)\b|^(?:never|no) \S+$", refuses.line):
        return None
    joint = ", " if second is refuses else "; "
    line = f"{first.line[:-1]}{joint}{second.line[0].lower()}{second.line[1:]}" if refuses.force else asks.line
    force = max(first.force, second.force) if asks.force else Force.HINT
    return replace(asks, line=line, force=force, refused=refuses.refused - asks.wanted)


def _as_line(clause: str) -> str:
    clause = re.sub(r"\bi\b", "I", clause.lower() if clause.isupper() else clause)
    clause = re.sub(r"(?i)^dont\b", "don't", clause)
    clause = re.sub(r"(?i)^always always\b", "always", clause)
    return f"{clause[0].upper()}{clause[1:]}{'.' if clause[-1] < chr(0x3000) else ''}"
