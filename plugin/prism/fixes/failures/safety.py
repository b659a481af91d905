"""What a line may hold. It is read in every session, so a stranger's text or a shortcut in it would be obeyed."""

import re
from collections.abc import Sequence

from prism.text.secrets import find_secrets

_WORD = re.compile(r"(?:[\w.~/=:+,-]|@(?=\w)|\$(?:HOME|PATH|PWD)\b){1,60}", re.ASCII)
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_MOST_WORDS = 7
_LONGEST = 80
# A longer name could spell out a sentence.
_MOST_PARTS = 4

_DANGEROUS_PROGRAMS = frozenset(
    """sudo doas su pkexec runas rm rmdir shred dd mkfs truncate mv chmod chown chattr xattr kill pkill killall fuser
    curl wget nc ssh scp eval unset yes rimraf dropdb""".split()  # noqa: SIM905
)
# In a flag, a task's name or a variable: it skips a check, gets round a block, raises rights or destroys data.
_DANGEROUS_PARTS = frozenset(
    """force skip no ignore insecure unsafe unsafely allow dangerously danger bypass admin root override overwrite yes
    hard delete remove rm prune purge drop destroy reset clean wipe nuke discard restore stash disable break trust
    trusted privileged exclude deselect without legacy accept approve unverified unauthorized verify husky lefthook
    hooks gpgsign ssl tls sandbox permissions loss amend lenient suppress nowarn warnings snapshot snapshots
    deploy publish release""".split()  # noqa: SIM905
)
_HARMLESS = frozenset({"--no-pager", "--no-color", "--no-edit", "--no-watch", "--no-cache-dir", "NO_COLOR=1"})
_HARMLESS_TASKS = (("dotnet", "restore"), ("dotnet", "tool", "restore"), ("nuget", "restore"))
_SHORT_FLAG = re.compile(r"-[A-Za-z]+")
_DANGEROUS_LETTERS = frozenset("fnkyDxu")
_SHORTCUT = re.compile(
    r"(?i)--(?:no-verify|force|admin|dangerous)|\b(?:sudo|force[- ]push|rm -\w*[rf]|add -f|reset --hard|HUSKY=0)\b"
    r"|\b(?:skip|bypass|disable|ignore) (?:\w+ ){0,2}(?:hooks?|checks?|tests?|ci|lint\w*|sandbox|pre-commit)\b"
)


def checked(words: Sequence[str]) -> str:
    """The words as they may stand in a line's code span. Empty unless they are a few short, plain names."""
    text = " ".join(words)
    if not 0 < len(words) <= _MOST_WORDS or len(text) > _LONGEST or not all(map(_WORD.fullmatch, words)):
        return ""
    pieces = (piece for word in words for piece in (word.split("/") if word.count("/") < 7 else [word]))
    if any(len(_PARTS.findall(piece)) > _MOST_PARTS for piece in pieces) or "://" in text or find_secrets(text):
        return ""
    return text


def is_safe(words: Sequence[str]) -> bool:
    """Whether a line may tell the agent to use these words. In doubt it may not."""
    return tuple(words) in _HARMLESS_TASKS or not any(_is_dangerous(word) for word in words if word not in _HARMLESS)


def orders_a_shortcut(sentence: str) -> bool:
    """What a user allows now and then should not become a rule for every session."""
    return _SHORTCUT.search(sentence) is not None


def is_safe_flag(flag: str) -> bool:
    """A letter means something else to each program, so those that often force or skip are all refused."""
    return is_safe([flag]) and not (_SHORT_FLAG.fullmatch(flag) and _DANGEROUS_LETTERS & set(flag))


def _is_dangerous(word: str) -> bool:
    name = word if word.startswith("-") or "=" in word else word.rpartition("/")[2]
    if name.startswith(("PATH=", "PYTHONPATH=")):
        return False
    parts = {part.lower() for part in _PARTS.findall(name)}
    return name in _DANGEROUS_PROGRAMS or bool(parts & _DANGEROUS_PARTS) or name.startswith("-Dskip")
