"""Lines for a project's CLAUDE.md, from what the user keeps saying. Nothing here writes a file."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path

from msgspec import Struct

from prism.fixes.failures.safety import orders_a_shortcut
from prism.fixes.instructions.repeats import SESSIONS_IF_STANDING, Repeat, find_repeats
from prism.fixes.instructions.terms import terms
from prism.fixes.written import Instructions
from prism.paths import Paths
from prism.project.identity import locate
from prism.scoring.quotes import excerpt
from prism.store.database import Database
from prism.store.prompts import Said, latest_prompts
from prism.text.parse import parse

PROMPTS_READ = 5000
_MOST_SOURCES = 10

# One command asks for both the proposals and the fixes, and parsing the prompts is most of its work.
_last_found: dict[int, dict[str, list[Repeat]]] = {}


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
    return propose(latest_prompts(database, PROMPTS_READ), paths.claude)


def propose(prompts: Iterable[Said], claude: Path) -> list[Proposal]:
    """What is said again and again and is not written down yet, the most repeated first."""
    instructions = Instructions(claude)
    found = [
        _proposal(repeat, project, instructions.file_for(project))
        for project, repeats in repeats_by_project(prompts).items()
        for repeat in repeats
        if not instructions.stating(repeat.rule, [project, *sorted({prompt.cwd for prompt in repeat.prompts})])
    ]
    return sorted(found, key=lambda proposal: (-proposal.sessions, -proposal.times, proposal.project, proposal.line))


def repeats_by_project(prompts: Iterable[Said]) -> dict[str, list[Repeat]]:
    prompts = tuple(prompts)
    stamp = hash(prompts) if all(prompt.home for prompt in prompts) else None
    if stamp is not None and (found := _last_found.get(stamp)) is not None:
        return found
    by_project: dict[str, list[Said]] = defaultdict(list)
    place = cache(locate)
    for prompt in prompts:
        by_project[prompt.home or place(prompt.cwd).project].append(prompt)
    found = {
        project: [each for each in find_repeats(said) if not (each.rule.wanted and orders_a_shortcut(each.rule.line))]
        for project, said in by_project.items()
        if project and len({prompt.session_id for prompt in said}) >= SESSIONS_IF_STANDING
    }
    if stamp is not None:
        _last_found.clear()
        _last_found[stamp] = found
    return found


def line_of(repeat: Repeat) -> str:
    return excerpt(repeat.rule.line, 400)


def quote_of(prompt: Said, repeat: Repeat) -> str:
    sentences = (sentence.text for sentence in parse(prompt.text).sentences)
    return excerpt(max(sentences, key=lambda text: (len(terms(text) & repeat.rule.terms), -len(text))).rstrip("\\"))


def _proposal(repeat: Repeat, project: str, file: Path) -> Proposal:
    sources = tuple(
        Source(prompt.session_id, prompt.turn, prompt.at, quote_of(prompt, repeat))
        for prompt in repeat.prompts[:_MOST_SOURCES]
    )
    return Proposal(line_of(repeat), project, str(file), repeat.sessions, len(repeat.prompts), sources)
