"""Lines for a project's CLAUDE.md. Prism only proposes them: nothing here writes a file."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path

from msgspec import Struct

from prism.habits.projects import project_of
from prism.habits.repeats import SESSIONS_IF_STANDING, Repeat, find_repeats
from prism.habits.terms import terms
from prism.habits.written import file_for, instruction_texts, is_written, passages
from prism.paths import Paths
from prism.scoring.notes import excerpt
from prism.store import Database
from prism.store.habits import Said, latest_prompts
from prism.text.parse import parse

_PROMPTS_READ = 5000
_MOST_SOURCES = 10


class Source(Struct, frozen=True):
    session_id: str
    turn: int
    at: datetime
    quote: str


class Proposal(Struct, frozen=True):
    line: str
    project: str
    file: str
    sessions: int
    times: int
    sources: tuple[Source, ...]
    """The latest few."""


def proposals(database: Database, paths: Paths) -> list[Proposal]:
    return propose(latest_prompts(database, _PROMPTS_READ), paths.claude)


def propose(prompts: Iterable[Said], claude: Path) -> list[Proposal]:
    """What is said again and again and is not written down yet, the most repeated first."""
    by_project: dict[str, list[Said]] = defaultdict(list)
    locate, read = cache(project_of), cache(passages)
    texts = cache(lambda *folders: list(instruction_texts(folders, claude)))
    for prompt in prompts:
        by_project[locate(prompt.cwd)].append(prompt)
    found = []
    for project, said in by_project.items():
        if not project or len({prompt.session_id for prompt in said}) < SESSIONS_IF_STANDING:
            continue
        for repeat in find_repeats(said):
            folders = [Path(project), *sorted({Path(prompt.cwd) for prompt in repeat.prompts})]
            if not any(is_written(repeat.rule, read(text)) for text in texts(*folders)):
                found.append(_proposal(repeat, project))
    return sorted(found, key=lambda proposal: (-proposal.sessions, -proposal.times, proposal.project, proposal.line))


def _proposal(repeat: Repeat, project: str) -> Proposal:
    sources = tuple(
        Source(prompt.session_id, prompt.turn, prompt.at, _quote(prompt, repeat))
        for prompt in repeat.prompts[:_MOST_SOURCES]
    )
    file = str(file_for(Path(project)))
    return Proposal(excerpt(repeat.rule.line, 400), project, file, repeat.sessions, len(repeat.prompts), sources)


def _quote(prompt: Said, repeat: Repeat) -> str:
    sentences = (sentence.text for sentence in parse(prompt.text).sentences)
    return excerpt(max(sentences, key=lambda text: (len(terms(text) & repeat.rule.terms), -len(text))).rstrip("\\"))
