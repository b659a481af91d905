"""A shell command line cut into its simple commands.

tree-sitter-bash is not used: it takes over a second on 8 KB of pipes, and this runs while a prompt waits.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

_LONGEST = 8_000
_DEEPEST = 4
_SHELLS = frozenset({"sh", "bash", "zsh"})
_CONTAINERS = frozenset(
    "docker docker-compose podman podman-compose nerdctl kubectl oc devcontainer ddev lando vagrant lxc".split()  # noqa: SIM905
)
_ENTERING = frozenset({"exec", "run", "ssh"})
_GIVES_SCRIPT = re.compile(r"-[a-z]*c")

_HEREDOC = re.compile(r"""(?<!<)<<-? ?\\?['"]?([A-Za-z_]\w*+)['"]?""")
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*+)
    |(?P<redirect>\d?+(?:[<>]&[\d-]++|&?>[>|]?+|<++))
    |(?P<joint>&&|\|\||\|&|[|;&\n])
    |(?P<opens>\()|(?P<closes>\))
    |(?P<word>(?:[^\s'"\\;&|()<>]++|\\.|'[^']*+'?|"(?:[^"\\]++|\\.)*+"?)++)""",
    re.VERBOSE | re.DOTALL,
)
_QUOTING = re.compile(r"""\\(.)|'([^']*+)'?|"((?:[^"\\]++|\\.)*+)"?""", re.DOTALL)
_ESCAPED = re.compile(r'\\(["\\$`])')


class Simple(Struct, frozen=True, gc=False):
    """One program with its arguments."""

    words: tuple[str, ...]
    """Without their quotes. Never empty."""
    text: str
    """As it was typed."""
    then: str = ""
    """What joins it to the next: `&&`, `||`, `|`, `&`, or `;` for that and a new line. Empty for the last."""
    writes: tuple[str, ...] = ()
    """The files that its output is sent to."""
    is_wrapped: bool = False
    """Another program started its shell, as in `chroot /mnt sh -c '...'`, and may have given it other tools."""


@lru_cache(maxsize=256)  # several readers ask of each call
def split(command: str) -> tuple[Simple, ...]:
    """In the order typed, with those in brackets and in `sh -c '...'`. Here-documents and comments are left out."""
    command = (_without_heredocs(command) if "<<" in command else command).replace("\\\n", " ")
    # Half a word could be half a credential, which no redaction would know.
    found = _split(command if len(command) <= _LONGEST else command[:_LONGEST].rpartition(" ")[0], 0)
    if found and found[-1].then == ";":
        return (*found[:-1], replace(found[-1], then=""))
    return found


def _split(command: str, depth: int) -> tuple[Simple, ...]:
    found: list[Simple] = []
    words: list[str] = []
    writes: list[str] = []
    start = end = 0
    redirect = ""
    groups: list[int] = []  # where in `found` each open bracket or brace began
    closed: int | None = None  # the same for one that has just ended
    for token in _TOKEN.finditer(command + "\n"):
        kind, text = token.lastgroup, token[0]
        if kind == "word":
            word = _unquoted(text) if "'" in text or '"' in text or "\\" in text else text
            start, end = start if words else token.start(), token.end()
            if not redirect:
                if not words and text == "{":
                    groups.append(len(found))
                closed = groups.pop() if groups and not words and text == "}" else None
                words.append(word)
            elif ">" in redirect:
                writes.append(word)
            redirect = ""
        elif kind == "redirect":
            redirect, end = "" if text[-1] in "-0123456789" else text, token.end()
        elif kind != "comment":
            then = {"\n": ";", "|&": "|"}.get(text, text) if kind == "joint" else ";"
            if closed is not None:
                found[closed:] = _sent_to(found[closed:], writes)
            if kind == "closes" and not groups:  # it ends the patterns of a `case`, which are no programs
                while found and found[-1].then == "|":
                    found.pop()
            elif words:
                found += _opened(Simple(tuple(words), command[start:end], then, tuple(writes)), depth)
            elif found and then != ";":
                # The joint after a closing bracket.
                found[-1] = replace(found[-1], then=then)
            if kind == "opens":
                groups.append(len(found))
            closed = groups.pop() if groups and kind == "closes" else None
            words, writes, redirect = [], [], ""
    if words:
        found.append(Simple(tuple(words), command[start:end], ";", tuple(writes)))
    return tuple(found)


def runs_elsewhere(words: Sequence[str]) -> bool:
    """Whether the command runs another one in a container or on another machine."""
    for at, word in enumerate(words):
        if word == "ssh" or (word in _CONTAINERS and not _ENTERING.isdisjoint(words[at + 1 :])):
            return True
        if word in _SHELLS:
            break
    return False


def script_of(words: Sequence[str]) -> str | None:
    """What a shell among these words is given with `-c`."""
    for at in range(1, len(words) - 1):
        if (flag := words[at])[:1] == "-" and (
            (flag[-1] == "c" and words[at - 1].rpartition("/")[2] in _SHELLS and _GIVES_SCRIPT.fullmatch(flag))
            or (words[0] == "nix-shell" and flag in ("--run", "--command"))
        ):
            return words[at + 1]
    return None


def _opened(simple: Simple, depth: int) -> tuple[Simple, ...]:
    """The script that a shell is given with `-c`, in place of that shell."""
    script = script_of(simple.words)
    if script is None or depth >= _DEEPEST or runs_elsewhere(simple.words):
        return (simple,)
    inner = _sent_to(_split(script, depth + 1), simple.writes)
    if simple.words[0].rpartition("/")[2] not in _SHELLS:
        inner = [replace(each, is_wrapped=True) for each in inner]
    return (*inner[:-1], replace(inner[-1], then=simple.then)) if inner else ()


def _sent_to(group: Sequence[Simple], files: Sequence[str]) -> list[Simple]:
    """A group's redirect takes the output of every command in it."""
    return [replace(simple, writes=(*simple.writes, *files)) for simple in group]


def _unquoted(word: str) -> str:
    if word[0] == word[-1] in "'\"" and word.count(word[0]) == 2 and "\\" not in word:
        return word[1:-1]
    return _QUOTING.sub(lambda found: found[1] or found[2] or _ESCAPED.sub(r"\1", found[3] or ""), word)


def _without_heredocs(command: str) -> str:
    kept, position = [], 0
    while found := _HEREDOC.search(command, position):
        body = command.find("\n", found.end())
        end = command.find("\n" + found[1], body) if body >= 0 else -1
        kept.append(command[position : body if body >= 0 else None])
        position = end + 1 + len(found[1]) if end >= 0 else len(command)
    return "".join(kept) + command[position:]
