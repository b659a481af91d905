"""What was known when a prompt was typed."""

import re
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from prism.coach.lexicon import Roles, roles
from prism.coach.terms import Term, find_terms, language_of
from prism.coach.verdict import Kind
from prism.text.spans import fold
from prism.transcript.events import Check

_LIST_ITEM = re.compile(r"^[ \t*#|]{0,8}(?:[-*•] |\d{1,2}[.)]|\[?[A-Da-d][.)\]]|Option )", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"[.:] [A-Za-z]|[。：].")
_COURTESY = re.compile(r"(?i)\b(?:anything else|any (?:other|further|more) \w+|does (?:that|this) help)[^?.\n]{0,60}\?")
_WORK = roles("create", "edit", "mend", "alter", "undertake")
_PRESSING = roles("verb", "act", "broken", "still", "no")
_ONE_FACT = 11
_ENDING = 400


@dataclass(frozen=True)
class AgentMessage:
    """The agent's last message. It is read only as far as a judgement needs."""

    text: str = ""

    @cached_property
    def asks(self) -> bool:
        return "?" in self.text[-_ENDING:] or "？" in self.text[-_ENDING:]

    @cached_property
    def proposes(self) -> bool:
        """Whether it asks about something in particular. "Anything else?" is only a way to end."""
        return AgentMessage(_COURTESY.sub("", self.text[-_ENDING:])).asks

    @cached_property
    def lists(self) -> bool:
        return len(_LIST_ITEM.findall(self.text)) > 1

    @property
    def explains(self) -> bool:
        """Whether it says more than one plain fact."""
        return bool(_SENTENCE_BREAK.search(self.text, 0, _ENDING)) or len(self._terms) > _ONE_FACT

    @cached_property
    def is_long(self) -> bool:
        return len(self.text) > _ENDING

    @cached_property
    def roles(self) -> Roles:
        return roles().union(*(term.roles for term in self._terms))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(term.stem for term in self._terms)

    @property
    def leaves_open(self) -> bool:
        """Whether it asks, lists, proposes or finds fault, so that "do it" or "fix that" has a meaning."""
        return self.asks or self.lists or bool(self.roles & {"offer", "fault", "broken", "negation", "polish"})

    @cached_property
    def _terms(self) -> list[Term]:
        ending = fold(self.text[-_ENDING:])
        return find_terms(ending, language_of(ending) or "en")


class Earlier(Struct, frozen=True):
    """What is kept of an earlier prompt."""

    kind: Kind
    stems: frozenset[str]
    roles: Roles
    faults: tuple[str, ...]
    wording: int
    """A hash of its terms and its paste."""
    inspects: bool
    """It asked the agent to look at something."""
    answered: bool = False
    """The agent replied, and was not interrupted. Sending a prompt again is otherwise no retry."""


class Context(Struct, frozen=True):
    agent: AgentMessage = AgentMessage()
    earlier: tuple[Earlier, ...] = ()
    """The last few prompts, oldest first."""
    corrections: int = 0
    """How many of them, up to the last, were corrections."""
    begun: bool = False
    """The agent has said or done something, or holds a summary or a plan."""
    touched: tuple[str, ...] = ()
    """The files that the agent last read or changed, the latest first."""
    edited: bool = False
    """The agent changed a file since the last prompt, so its last message reports work done."""
    unchecked: tuple[str, ...] = ()
    """Code changed since the last check or commit."""
    check: Check | None = None
    """The last one that ran."""
    failed: bool = False
    """The agent's last command or check failed, so it has seen the error itself."""
    plan: bool = False
    """A plan was approved since the last prompt."""
    first_size: int = 0
    size: int = 0
    """Tokens in the context, at its start and now."""

    @property
    def diagnosed(self) -> bool:
        """Whether the agent's last message is its findings: it was asked to look, or asked and had much to say."""
        if not self.earlier or not self.agent.text or self.edited:
            return False
        last = self.earlier[-1]
        if last.inspects:
            return True
        if last.kind == "correction":
            return False
        asked = last.kind == "question" or "explain" in last.roles
        ordered_work = last.roles & _WORK if last.kind == "chore" else last.roles & (_WORK | _PRESSING)
        sought_faults = last.roles & {"fault", "broken", "shabby", "polish"}
        return (asked or not ordered_work) and (self.agent.explains or bool(sought_faults))
