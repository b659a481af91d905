"""Titles that fit a line of a summary, and tell each fix from the others of its kind."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from prism.fixes.failures.names import checked
from prism.fixes.fix import Fix
from prism.fixes.kind import Found
from prism.scoring.quotes import excerpt

_LONGEST = 60
_SHORTEST_NAME = 16
_LONGEST_PROJECT = 24
_CODE = re.compile(r"`([^`]+)`")
_NAME = re.compile(r"[\w@][\w@./-]*\w")


def told_apart(found: Iterable[Found], chosen: Collection[str]) -> list[Found]:
    """`chosen` are the ids that the user has applied or dismissed."""
    listed = [each for each in found if each.is_current or each.standing or each.fix.id in chosen]
    titles = {each.fix.id: _fitted(each.fix.title, _LONGEST) for each in listed}
    for detail in _DETAILS:
        alike = defaultdict[str, list[Fix]](list)
        for each in listed:
            alike[titles[each.fix.id]].append(each.fix)
        for title, twins in alike.items():
            if twins[1:] and len(set(endings := [detail(fix, twins) for fix in twins])) > 1:
                for fix, ending in zip(twins, endings, strict=True):
                    titles[fix.id] = _fitted(title, _LONGEST - len(ending)) + ending
    return [each._replace(fix=replace(each.fix, title=titles[each.fix.id])) for each in listed]


def _place(fix: Fix, twins: Sequence[Fix]) -> str:
    if len(fix.projects) != 1:
        return f", in {len(fix.projects)} projects"
    return f", in {excerpt(name, _LONGEST_PROJECT)}" if (name := PurePath(fix.projects[0]).name) else ""


def _own_name(fix: Fix, twins: Sequence[Fix]) -> str:
    """One that not all of them have. It may be a stranger's text, so it is checked like a name in a line."""
    shared = set.intersection(*(set(_names(each)) for each in twins))
    own = (name for name in _names(fix) if name not in shared and checked([name]))
    return next((_fitted(f" (`{name}`)", 0) for name in own), "")


def _names(fix: Fix) -> list[str]:
    return _NAME.findall(" ".join((*_CODE.findall(fix.line), fix.example.telling, fix.example.command)))


_DETAILS: tuple[Callable[[Fix, Sequence[Fix]], str], ...] = (_place, _own_name, lambda fix, _: f" ({fix.id})")


def _fitted(title: str, room: int) -> str:
    """The longest name in it loses its middle: a command keeps its program, and a path its file."""
    name = max(_CODE.findall(title), key=len, default="")
    kept = max(_SHORTEST_NAME, len(name) - (len(title) - room))
    if len(name) <= kept:
        return title
    head = f"{name.partition(' ')[0][: kept // 3]} …" if " " in name else "…"
    tail = re.sub(r"^[^ /]*(?=[ /].)", "", name[len(head) - kept :])
    return _fitted(title.replace(f"`{name}`", f"`{head}{tail}`"), room)
