"""A prompt with everything that it is judged by."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from prism.coach.clauses import Clause
from prism.coach.context import Context
from prism.coach.goals import find_goals
from prism.coach.project import Project
from prism.coach.reading import Reading
from prism.coach.terms import Term
from prism.text.secrets import redact
from prism.transcript.events import Prompt

_PLUMBING = re.compile(r" \d?>| \| ")
_LONGEST_COMMAND = 40
_LONGEST_FILES = 50


@dataclass(frozen=True)
class Case:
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

    @property
    def whereabouts(self) -> str:
        """A sentence to end a tip with, which offers the likeliest real files; empty where there are none."""
        files = self.project.likely_files(self.reading.subjects, 2) if self.project and not self.reading.names else ()
        files = files if sum(map(len, files)) <= _LONGEST_FILES else files[:1]
        return f" Is it {' or '.join(files)}?" if files else ""

    @cached_property
    def goals(self) -> tuple[Clause, ...]:
        return find_goals(self.reading)

    @cached_property
    def wording(self) -> int:
        reading = self.reading
        unread = 0 if reading.is_whole else self.prompt.text
        return hash((*(reading.written(term).casefold() for term in reading.terms), reading.pasted, unread))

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
