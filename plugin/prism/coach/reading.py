"""A prompt's text taken apart: what was typed, in clauses, and what was pasted."""

import re
from dataclasses import dataclass
from functools import cached_property

from prism.coach.clauses import Clause, find_clauses, puts_verb_anywhere
from prism.coach.lexicon import Roles, roles
from prism.coach.pastes import tells_of_failure, typed_part, unwrap
from prism.coach.terms import Term, find_terms, language_of
from prism.text.clean import printable
from prism.text.parse import Parsed, abridge, parse
from prism.text.secrets import redact
from prism.text.sentences import find_sentences

_IMAGE = re.compile(r"\[Image(?: #\d+|: source: [^\]\n]{1,300})\]")
_ADDS = frozenset({"add", "make", "start"})
_MOVES = frozenset({"rename", "move", "copy", "split"})
_PREPOSITIONS = frozenset({"to", "in", "for", "of", "from"})
_PEOPLE = frozenset({"he", "she", "im", "keep", "keeps", "youre", "just"})
_MASKED = 32_000
_READ = 3000
_QUOTED = 48


@dataclass(frozen=True)
class Reading:
    text: str
    """The start and the end of the prompt, with secrets masked. Terms have offsets into it."""
    parsed: Parsed
    language: str | None
    clauses: tuple[Clause, ...]
    pasted: str
    pasted_lines: int
    is_whole: bool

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

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Paths, identifiers, addresses, references and quotations, as written."""
        return tuple(self.written(term).strip("`") for term in self.details if "name" in term.roles)

    @cached_property
    def orders(self) -> tuple[Clause, ...]:
        """The clauses that ask for work."""
        return tuple(clause for clause in self.clauses if clause.verb)

    @property
    def inspects(self) -> bool:
        """Whether it asks the agent to look at something. "Add a review page" only has the word."""
        others = [clause for clause in self.clauses if not (clause.verb and "create" in clause.verb.roles)]
        return any("inspect" in clause.roles for clause in others)

    @property
    def relays_message(self) -> bool:
        """Whether it passes on what a program said, unquoted: "the console says failed to fetch"."""
        terms = self.terms
        return any(
            term.key in ("says", "saying") and "chatter" not in terms[at].roles and terms[at].key not in _PEOPLE
            for at, term in enumerate(terms[1:-2])
        )

    @cached_property
    def shows_error(self) -> bool:
        """Whether what was pasted, as a block or within a line, tells of a failure."""
        shown = "\n".join((self.pasted, *(name for name in self.names if " " in name))).strip()
        return bool(shown) and tells_of_failure(shown)

    def written(self, term: Term) -> str:
        return self.text[term.start : term.end]

    def identity(self, term: Term) -> str:
        return self.written(term).lower() if "name" in term.roles else term.stem

    def may_create(self, name: Term) -> bool:
        """Whether a name may be of something to come: "create X" and "move this to X", but not "add a test to X"."""
        sentence = next(clause.sentence for clause in self.clauses if name in clause.terms)
        around = [term for clause in self.clauses if clause.sentence == sentence for term in clause.terms]
        before = [term for term in around if term.start < name.start]
        makers = {
            term.key for term in (around if puts_verb_anywhere(self.language) else before) if "create" in term.roles
        }
        adds_to = makers <= _ADDS and bool(before) and before[-1].key in _PREPOSITIONS
        # A name that is renamed, moved or copied comes straight after the verb, and is there already.
        is_source = bool(before) and before[-1].key in _MOVES
        return self.language is None or (bool(makers) and not adds_to and not is_source)

    def having(self, wanted: Roles) -> Clause | None:
        return next((clause for clause in self.clauses if clause.roles & wanted), None)

    def quote(self, clause: Clause | None = None, size: int = _QUOTED) -> str:
        """The user's words, in quotation marks and on one line: the clause, or all of a prompt that is short."""
        return quoted(self.text, size) if clause is None or len(self.text) <= size else self.quote_only(clause, size)

    def quote_only(self, clause: Clause, size: int) -> str:
        start, end = clause.terms[0].start, clause.terms[-1].end
        if clause.verb and end - start > size and not puts_verb_anywhere(self.language):
            start = clause.verb.start
        return quoted(self.text[start:end], size)


def quoted(text: str, size: int = _QUOTED) -> str:
    line = " ".join(printable(text[: size * 8]).split())
    if len(line) > size:
        line = (line[: size + 1].rpartition(" ")[0] or line[:size]).rstrip(",;:.") + "…"
    return f'"{line}"'


def read(text: str) -> Reading:
    # The first cut may halve a secret, even one as long as a private key. The second drops that edge.
    kept = abridge(redact(abridge(unwrap(text), _MASKED)), _READ)
    parsed = parse(_IMAGE.sub("", kept).strip())
    typed = typed_part(parsed)
    language = language_of(typed)
    clauses = [
        clause
        for number, sentence in enumerate(find_sentences(parsed.text, typed))
        for clause in find_clauses(
            find_terms(typed, language, sentence.start, sentence.end),
            number,
            marked="?" in sentence.prose[-3:] or "？" in sentence.prose[-3:] or sentence.prose.startswith("¿"),
            item=sentence.form == "item",
            language=language,
        )
    ]
    blocks = [parsed.text[found.start() : found.end()].strip() for found in re.finditer(r"\n{3,}", typed)]
    pasted = "\n".join(block for block in blocks if block)
    lines = sum(1 for line in pasted.split("\n") if line.strip())
    return Reading(parsed.text, parsed, language, tuple(clauses), pasted, lines, len(text) <= _READ)
