"""A prompt's text taken apart: what was typed, in clauses, and what was pasted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from prism.coach.lexicon import Roles, lexicon, roles
from prism.coach.pastes import typed_part, unwrap
from prism.coach.terms import Term, find_terms, language_of
from prism.text.clean import printable
from prism.text.parse import abridge, parse
from prism.text.patterns import Patterns
from prism.text.secrets import redact
from prism.text.sentences import find_sentences

VERBS = roles("verb", "act", "undertake", "mend", "inspect", "polish", "chore")
_ROUTINE = roles("routine", "proposal", "check", "name", "number")
_BREAKS = roles("joint", "also", "then")
_LEAD_INS = roles("glue", "ask", "yes", "no", "greeting", "joint", "also", "then", "negation")
_SUBJECTS = frozenset({"i", "im", "ive", "we", "you", "he", "she", "my", "the", "a", "is", "its", "our", "to"})
_INVERTED_SUBJECTS = frozenset({"i", "we", "you", "it", "this", "that", "there", "the", "my", "our", "they"})
_DENIALS = frozenset({"doesnt", "didnt", "isnt", "not", "wont", "hasnt", "arent"})
_IMAGE = re.compile(r"\[Image(?: #\d+|: source: [^\]\n]{1,300})\]")
_FAILURE = Patterns(
    {
        "label": r"(?m)(?:error|exception|fatal|panic|fehler|erreur|erro)(?:\[\w+\]| \w*\d+)? ?:\s*[^\s{]|^\W*error\b",
        "level": r"(?-i:\b(?:ERROR|ERR!|FATAL|FAIL(?:ED|URE)?|CRITICAL)\b)",
        "class": r"(?-i:\b[A-Z]\w+(?:Error|Exception|BackOff)\b(?:$|[^(,)]))",
        "status": r"exit(?:ed)? (?:with )?(?:code|status) [1-9]|\b[45]\d\d (?-i:[A-Z])|[1-9]\d* (?:failed|error|issue)",
        "words": r"\b(?:traceback|segmentation fault|failed (?:to|with)|denied|not found|no such|cannot|could not"
        r"|unable to|undefined:|is not defined|refused|timed out|unknown command|was blocked)|错误|エラー|오류",
    }
)
_READ = 3000
_QUOTED = 48
_ASIDE = 0.25


class Clause(NamedTuple):
    terms: tuple[Term, ...]
    roles: Roles
    verb: Term | None
    """The verb with which it asks for work."""
    link: Roles
    """The roles of the words that join it to the clause before: "and", "also", "then"."""
    sentence: int
    opens: bool
    """It is the first of its sentence."""
    inquires: bool
    """It opens as a question does, or follows a clause that did."""
    marked: bool
    """Its sentence ends in a question mark."""
    item: bool

    @property
    def asks(self) -> bool:
        """Whether it wants an answer rather than work."""
        return self.inquires or (self.marked and not self.verb)

    @property
    def is_aside(self) -> bool:
        """Whether it is about people or circumstances: "my demo is in an hour"."""
        if (
            self.verb
            or "chatter" not in self.roles
            or self.roles & {"when", "name", "check"}
            or ("ask" in self.roles and "generic" in self.roles)
        ):
            return False
        return 2 * sum(term.key.count(" ") + 1 for term in self.terms if "chatter" in term.roles) >= len(self.details)

    @property
    def is_routine(self) -> bool:
        """Whether it orders a chore: "rebase on main", "open a pull request"."""
        particulars = sum(not term.roles & _ROUTINE for term in self.details if term is not self.verb)
        if self.verb and "chore" in self.verb.roles:
            return particulars <= 2
        if self.inquires or self.roles & {"broken", "polish", "inspect"} or particulars > 1:
            return False
        if self.roles & {"publish", "proposal"}:
            return bool(self.verb or self.terms[0].key == "open" or self.terms[0].roles & {"routine", "proposal"})
        if not self.verb or "routine" not in self.roles or self.roles & {"check", "pointer"}:
            return False
        return not particulars

    def weigh(self, terms: Iterable[Term]) -> float:
        """How much some of its terms tell the agent, in telling words."""
        return sum(term.weight for term in terms) * (_ASIDE if self.is_aside else 1)

    @property
    def details(self) -> list[Term]:
        return [term for term in self.terms if term.is_detail]


@dataclass(frozen=True)
class Reading:
    text: str
    """The start and the end of the prompt, with secrets masked. Terms have offsets into it."""
    language: str | None
    clauses: tuple[Clause, ...]
    pasted: str
    pasted_lines: int

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for clause in self.clauses for term in clause.terms)

    @cached_property
    def roles(self) -> Roles:
        return roles().union(*(clause.roles | clause.link for clause in self.clauses))

    @cached_property
    def details(self) -> tuple[Term, ...]:
        """The first use of each term that says what, where or how."""
        return tuple({self.identity(term): term for term in reversed(self.terms) if term.is_detail}.values())[::-1]

    @cached_property
    def substance(self) -> float:
        """How many things it names, with little credit for those in an aside."""
        return sum(clause.weigh(term for term in clause.details if term is not clause.verb) for clause in self.clauses)

    @cached_property
    def stems(self) -> frozenset[str]:
        """What the prompt is about, to compare with other texts."""
        return frozenset(self.identity(term) for term in self.terms if term.weight or "shabby" in term.roles)

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """The words to look for among the project's files, the most telling first."""
        generic = [term for term in self.terms if "generic" in term.roles]
        return tuple(self.written(term) for term in [*self.details, *generic] if "act" not in term.roles)

    @property
    def verb_anywhere(self) -> bool:
        return _verb_anywhere(self.language)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Paths, identifiers, addresses, references and quotations, as written."""
        return tuple(self.written(term).strip("`") for term in self.details if "name" in term.roles)

    @cached_property
    def orders(self) -> tuple[Clause, ...]:
        """The clauses that ask for work."""
        return tuple(clause for clause in self.clauses if clause.verb)

    @cached_property
    def shows_error(self) -> bool:
        return bool(self.pasted and _FAILURE.matching(self.pasted))

    def written(self, term: Term) -> str:
        return self.text[term.start : term.end]

    def identity(self, term: Term) -> str:
        return self.written(term).lower() if "name" in term.roles else term.stem

    def having(self, wanted: Roles) -> Clause | None:
        return next((clause for clause in self.clauses if clause.roles & wanted), None)

    def quote(self, clause: Clause | None = None, size: int = _QUOTED) -> str:
        """The user's words, in quotation marks and on one line: the clause, or all of a prompt that is short."""
        if clause is None or len(self.text) <= size:
            return quoted(self.text, size)
        start = clause.terms[0].start
        if clause.verb and clause.terms[-1].end - start > size and self.text[start].isascii():
            start = clause.verb.start
        return quoted(self.text[start : clause.terms[-1].end], size)


def quoted(text: str, size: int = _QUOTED) -> str:
    line = " ".join(printable(text[: size * 8]).split())
    if len(line) > size:
        line = (line[: size + 1].rpartition(" ")[0] or line[:size]).rstrip(",;:.") + "…"
    return f'"{line}"'


def read(text: str) -> Reading:
    # The first cut may halve a secret, and the second drops that edge.
    kept = abridge(redact(abridge(unwrap(text), 2 * _READ)), _READ)
    parsed = parse(_IMAGE.sub("", kept).strip())
    typed = typed_part(parsed)
    language = language_of(typed)
    clauses = [
        clause
        for number, sentence in enumerate(find_sentences(parsed.text, typed))
        for clause in _clauses(
            find_terms(typed, language, sentence.start, sentence.end),
            number,
            marked="?" in sentence.prose[-3:] or "？" in sentence.prose[-3:] or sentence.prose.startswith("¿"),
            item=sentence.form == "item",
            verb_anywhere=_verb_anywhere(language),
        )
    ]
    blocks = [parsed.text[found.start() : found.end()].strip() for found in re.finditer(r"\n{3,}", typed)]
    pasted = "\n".join(block for block in blocks if block)
    lines = sum(1 for line in pasted.split("\n") if line.strip())
    cut = text.count("\n") - kept.count("\n") if pasted and len(text) > _READ else 0
    return Reading(parsed.text, language, tuple(clauses), pasted, lines + cut)


def _verb_anywhere(language: str | None) -> bool:
    return bool(language and lexicon(language).verb_anywhere)


def _clauses(terms: list[Term], sentence: int, *, marked: bool, item: bool, verb_anywhere: bool) -> Iterator[Clause]:
    parts: list[tuple[Roles, list[Term]]] = [(roles(), [])]
    for term in terms:
        if not term.roles & _BREAKS:
            parts[-1][1].append(term)
        elif parts[-1][1]:
            parts.append((term.roles & _BREAKS, []))
        else:
            parts[-1] = (parts[-1][0] | term.roles & _BREAKS, [])
    asks, opens = False, True
    for link, part in parts:
        if part:
            found = roles().union(*(term.roles for term in part))
            if "negation" in found and ("working" in found or _trails_off(part)):
                found |= {"broken"}
            # What follows a question's opening is still the question: "does it build and run?"
            asks = _opens_question(part, marked=marked, anywhere=verb_anywhere) or (
                asks and not ("ask" in part[0].roles or link & {"also", "then"})
            )
            verb = None if asks else _verb(part, anywhere=verb_anywhere)
            yield Clause(tuple(part), found, verb, link, sentence, opens, asks, marked, item)
            opens = False


def _trails_off(terms: Sequence[Term]) -> bool:
    """Whether a clause is a bare denial: "no it doesn't"."""
    return 1 < len(terms) <= 4 and terms[-1].key in _DENIALS and "pointer" in terms[-2].roles


def _opens_question(terms: Sequence[Term], *, marked: bool, anywhere: bool) -> bool:
    if anywhere and not all(term.key.isascii() for term in terms):
        found = roles().union(*(term.roles for term in terms))
        return "explain" in found or ("wh" in found and not ("ask" in found and found & VERBS))
    for term, following in zip(terms, [*terms[1:], None], strict=True):
        if "explain" in term.roles:
            return True
        if "wh" in term.roles:
            # "when I click" tells of something, and "when is it" asks.
            return marked or "when" not in term.roles or bool(following and "aux" in following.roles)
        if "aux" in term.roles and "ask" not in term.roles:
            return marked or (term is terms[0] and _is_inverted(term, following))
        if not term.roles & _LEAD_INS or term.roles & VERBS or term.key in _SUBJECTS:
            return False
    return False


def _is_inverted(verb: Term, following: Term | None) -> bool:
    """ "is it done" asks without a question mark, but "did that and it failed" only drops its "I"."""
    if " " in verb.key:
        return True
    return (
        following is not None
        and "negation" not in verb.roles
        and following.key in _INVERTED_SUBJECTS
        and f"{verb.key} {following.key}" not in ("did that", "did it", "did this")
    )


def _verb(terms: Sequence[Term], *, anywhere: bool) -> Term | None:
    if anywhere:
        verbs = [term for term in terms if term.roles & VERBS]
        return next((term for term in verbs if "verb" not in term.roles), verbs[0] if verbs else None)
    leading = True
    for term in terms:
        if leading and term.roles & VERBS and not (term.roles & {"yes"} and term is terms[-1]):
            return term
        if "ask" in term.roles:
            leading = True
        elif not term.roles & _LEAD_INS or (term.key in _SUBJECTS and term.key not in ("to", "you")):
            leading = False
    return None
