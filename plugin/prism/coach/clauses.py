"""Sentences cut into clauses, each an order, a question or a statement."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from prism.coach.lexicon import Roles, lexicon, roles
from prism.coach.terms import Term

VERBS = roles("verb", "act", "undertake", "mend", "inspect", "polish", "chore")
_ROUTINE = roles("routine", "proposal", "check", "name", "number")
_BREAKS = roles("joint", "also", "then")
_LEAD_INS = roles("glue", "ask", "yes", "no", "greeting", "joint", "also", "then", "negation")
_SUBJECTS = frozenset({"i", "im", "ive", "we", "you", "he", "she", "my", "the", "a", "is", "its", "our", "to"})
_INVERTED_SUBJECTS = frozenset({"i", "we", "you", "it", "this", "that", "there", "the", "my", "our", "they"})
_DENIALS = frozenset({"doesnt", "didnt", "isnt", "not", "wont", "hasnt", "arent"})
_ASIDE = 0.25


class Clause(NamedTuple):
    terms: tuple[Term, ...]
    details: tuple[Term, ...]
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
        if self.verb or "chatter" not in self.roles:
            return False
        if self.roles & {"when", "name", "check"} or self.roles >= {"ask", "generic"}:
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


def puts_verb_anywhere(language: str | None) -> bool:
    """Whether an order's verb may come late in its clause, as in German or Japanese."""
    return bool(language and lexicon(language).verb_anywhere)


def find_clauses(
    terms: list[Term], sentence: int, *, marked: bool, item: bool, language: str | None
) -> Iterator[Clause]:
    """The clauses of one sentence, cut at commas and at words such as "and"."""
    anywhere = puts_verb_anywhere(language)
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
            asks = _opens_question(part, marked=marked, anywhere=anywhere) or (
                asks and not ("ask" in part[0].roles or link & {"also", "then"})
            )
            verb = None if asks else _verb(part, anywhere=anywhere)
            if (
                verb
                and "verb" in verb.roles
                and any(not term.roles & {"pointer", "glue"} for term in part[part.index(verb) + 1 :][:2])
            ):
                # In "build a shop", "build" is not the check of that name.
                found = found.difference(verb.roles & _ROUTINE).union(
                    *(term.roles for term in part if term is not verb)
                )
            yield Clause(
                tuple(part),
                tuple(term for term in part if term.is_detail),
                found,
                verb,
                link,
                sentence,
                opens,
                asks,
                marked,
                item,
            )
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
        if not term.roles & _LEAD_INS or term.roles & (VERBS | {"dispute"}) or term.key in _SUBJECTS:
            return False
    return False


def _is_inverted(verb: Term, following: Term | None) -> bool:
    """With no question mark, "is it done" still asks, but "did that and it failed" only drops its "I"."""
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
