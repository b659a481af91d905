"""A whole conversation, cut into turns."""

from collections.abc import Iterable
from datetime import datetime
from typing import TypeVar

from msgspec import Struct

from prism.transcript.events import Event, Feature, Prompt, Usage
from prism.transcript.filling import Step

E = TypeVar("E", bound=Event)


class Tokens(Struct, frozen=True):
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_read + self.cache_write


def add_tokens(parts: Iterable[Usage | Tokens]) -> Tokens:
    fresh = output = cache_read = cache_write = 0
    for part in parts:
        fresh += part.input
        output += part.output
        cache_read += part.cache_read
        cache_write += part.cache_write
    return Tokens(fresh, output, cache_read, cache_write)


class Turn(Struct, frozen=True):
    """A prompt, and all that happened before the next."""

    number: int
    """Counted from 1."""
    prompt: Prompt
    events: tuple[Event, ...] = ()
    """The main thread's events in order, none of them a `Prompt`, with the edits, checks and commits of sub-agents.
    Of the replies only the first and the last are kept."""
    usage: tuple[Usage, ...] = ()
    """Each API message once, with those of the sub-agents that ran meanwhile."""
    abandoned: bool = False
    """The developer rewound to before this prompt. Its tokens were spent all the same."""

    def all(self, kind: type[E]) -> list[E]:
        """The events of one kind: `turn.all(Edit)`."""
        return [event for event in self.events if type(event) is kind]

    @property
    def tokens(self) -> Tokens:
        return add_tokens(self.usage)


class Session(Struct, frozen=True):
    id: str
    cwd: str
    started: datetime
    ended: datetime
    """Both in UTC. Where no record has a time, the file's own."""
    turns: tuple[Turn, ...]
    """At least one."""
    usage: dict[str, Usage] = {}
    """Every API message by its id, sub-agents included. A fork repeats the ids of the session that it came from."""
    opening: tuple[Event, ...] = ()
    """Events before the first prompt, such as the compaction that a continued conversation starts with."""
    features: frozenset[Feature] = frozenset()
    branch: str = ""
    entrypoint: str = ""
    """How the client was started: `cli`, `claude-vscode`, `sdk-cli` for `claude -p`, and so on."""
    skipped_lines: int = 0
    """Lines too damaged to give a record. Blank ones and a half-written last one are not counted."""
    folders: tuple[str, ...] = ()
    """Every working folder that its records name, a sub-agent's too, in the order in which they came up."""
    repository: str = ""
    """`owner/name` of the first pull request that it opened."""
    worktree_of: str = ""
    """The folder that the client made this session's worktree from."""
    client: str = ""
    """The version of Claude Code that wrote its last message."""
    given: str | None = None
    """The text of the instruction files that it started with. Only newer clients record that."""
    steps: dict[str, Step] = {}
    """What each API message was sent that the one before it was not, by the message's id."""
    unrecorded_agents: int = 0
    offered: dict[str, int] = {}
    used: frozenset[str] = frozenset()
    """The skills, agents and MCP servers that it was told of and that it used, as `Extensions` has them."""

    @property
    def tokens(self) -> Tokens:
        return add_tokens(self.usage.values())
