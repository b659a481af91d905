"""What was known when a prompt was typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from prism.coach.goals import find_goals
from prism.coach.lexicon import Roles, roles
from prism.coach.project import Project
from prism.coach.reading import Clause, Reading
from prism.coach.terms import Term, find_terms, language_of
from prism.coach.verdict import Kind
from prism.text.secrets import redact
from prism.text.spans import fold
from prism.transcript.events import Check, Prompt

_LIST_ITEM = re.compile(r"^[ \t*#|]{0,8}(?:[-*•] |\d{1,2}[.)]|\[?[A-Da-d][.)\]]|Option )", re.MULTILINE)
_SENTENCE_BREAK = re.compile(r"[.:] [A-Za-z]|[。：].")
_PLUMBING = re.compile(r" \d?>| \| ")
_ONE_FACT = 11
_ENDING = 400
_LONGEST_COMMAND = 40


@dataclass(frozen=True)
class AgentMessage:
    """The agent's last message. It is read only as far as a judgement needs."""

    text: str = ""

    @cached_property
    def asks(self) -> bool:
        return "?" in self.text[-_ENDING:] or "？" in self.text[-_ENDING:]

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
    wording: int
    """A hash of its terms and its paste."""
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
        if not self.earlier or not self.agent.text:
            return False
        last = self.earlier[-1]
        if "inspect" in last.roles:
            return True
        if last.roles & {"create", "edit", "mend", "alter", "undertake"} and last.kind != "question":
            return False  # it is the report of work done
        sought = (
            last.kind in ("question", "chore")
            or "explain" in last.roles
            or not last.roles & {"verb", "act", "broken", "still", "no"}
        )
        return (
            sought
            and last.kind != "correction"
            and (self.agent.explains or bool(last.roles & {"fault", "broken", "shabby", "polish"}))
        )


@dataclass(frozen=True)
class Case:
    """A prompt with everything that it is judged by."""

    prompt: Prompt
    reading: Reading
    context: Context
    project: Project | None

    @property
    def attached(self) -> bool:
        """Whether a paste, an image or a selection came with the words."""
        return bool(self.reading.pasted or self.prompt.images or self.prompt.selection)

    @property
    def test_command(self) -> str:
        """The project's, or else the one that the agent last ran."""
        if self.project and self.project.test_command:
            return self.project.test_command
        check = self.context.check
        ran = _PLUMBING.split(redact(check.command))[0].strip() if check and check.kind == "test" else ""
        return ran if len(ran) <= _LONGEST_COMMAND and ran.isprintable() else ""

    @cached_property
    def goals(self) -> tuple[Clause, ...]:
        return find_goals(self.reading)

    @cached_property
    def wording(self) -> int:
        reading = self.reading
        return hash((*(reading.written(term).casefold() for term in reading.terms), reading.pasted))

    @cached_property
    def news(self) -> tuple[Term, ...]:
        """The details that were not in the request being corrected, or in the corrections since."""
        return tuple(term for term in self.reading.details if self.reading.identity(term) not in self._said)

    def weigh_news(self, clause: Clause, terms: Iterable[Term]) -> float:
        """How much some terms of a clause tell the agent that it has not been told."""
        return clause.weigh(term for term in terms if self.reading.identity(term) not in self._said)

    @cached_property
    def _said(self) -> frozenset[str]:
        return frozenset[str]().union(*(turn.stems for turn in self.context.earlier[-self.context.corrections - 1 :]))

    @cached_property
    def resends(self) -> bool:
        """Whether it is, word for word, a request that the agent has just answered."""
        recent = self.context.earlier[-self.context.corrections - 1 :]
        return any(turn.answered and turn.wording == self.wording for turn in recent)
