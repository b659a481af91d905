"""Merging a few values into a JSON text, and taking them out again. Every other character stays as it is.

Objects merge, a list gains the items that it lacks, and any other value is replaced. Raises `ValueError`.
"""

import json
import re
from typing import Any, NamedTuple

Tree = dict[str, Any]

_SPACE = re.compile(r"[\ufeff \t\r\n]*")
_DECODER = json.JSONDecoder()
_ABSENT = object()


class _Member(NamedTuple):
    key: str | None
    """None in a list."""
    start: int
    value_start: int
    end: int
    value: Any


def parsed(text: str) -> Tree:
    if not isinstance(tree := json.loads(text.removeprefix("\ufeff").strip() or "{}"), dict):
        raise ValueError("it holds no object")
    return tree


def replaced(tree: Tree, patch: Tree) -> Tree:
    """As much of the tree as `unmerged` needs, and none of the values that the patch leaves alone."""
    before: Tree = {}
    for key in patch.keys() & tree.keys():
        new, old = patch[key], tree[key]
        if isinstance(new, dict | list) and type(old) is not type(new):
            raise ValueError(f"its `{key}` is not {'an object' if isinstance(new, dict) else 'a list'}")
        if isinstance(new, list):
            before[key] = [each for each in new if each in old]
        else:
            before[key] = replaced(old, new) if isinstance(new, dict) else old
    return before


def holds_any(tree: Any, patch: Any) -> bool:
    if isinstance(patch, dict):
        return isinstance(tree, dict) and any(holds_any(tree.get(key), value) for key, value in patch.items())
    return isinstance(tree, list) and any(each in tree for each in patch) if isinstance(patch, list) else tree == patch


def merged(text: str, patch: Tree) -> str:
    text = text if text[_skip(text, 0) :] else f"{text}{{}}\n"
    return _merge(text, _skip(text, 0), patch)


def unmerged(text: str, patch: Tree, before: Tree) -> str:
    """A value that has been changed since is left."""
    return _unmerge(text, _skip(text, 0), patch, before)


def _merge(text: str, opening: int, patch: Tree | list[Any]) -> str:
    for key, value in _entries(patch):
        if (member := _find(text, opening, key, value)) is None:
            text = _append(text, opening, key, value)
        elif key is not None and isinstance(value, dict | list):
            text = _merge(text, member.value_start, value)
        elif key is not None:
            text = _rewrite(text, member, value)
    return text


def _unmerge(text: str, opening: int, patch: Tree | list[Any], before: Any) -> str:
    for key, value in _entries(patch):
        if (member := _find(text, opening, key, value)) is None:
            continue
        old = (value if value in before else _ABSENT) if key is None else before.get(key, _ABSENT)
        if key is not None and isinstance(value, dict | list) and type(member.value) is type(value):
            text = _unmerge(text, member.value_start, value, type(value)() if old is _ABSENT else old)
            if old is _ABSENT and (left := _find(text, opening, key, value)) and not left.value:
                text = _remove(text, opening, left)
        elif member.value == value != old:
            text = _remove(text, opening, member) if old is _ABSENT else _rewrite(text, member, old)
    return text


def _entries(patch: Tree | list[Any]) -> list[tuple[str | None, Any]]:
    return [*patch.items()] if isinstance(patch, dict) else [(None, each) for each in patch]


def _find(text: str, opening: int, key: str | None, value: Any) -> _Member | None:
    """Of a key that stands twice, the last counts."""
    members = reversed(_members(text, opening)[0])
    return next((each for each in members if (each.value == value if key is None else each.key == key)), None)


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    """Of the object or list that opens there, and where it closes."""
    members, at = [], _skip(text, opening + 1)
    while text[at] not in "]}":
        key, start = None, at
        if text[opening] == "{":
            key, at = _DECODER.raw_decode(text, at)
            at = _skip(text, _skip(text, at) + 1)
        value, end = _DECODER.raw_decode(text, at)
        members.append(_Member(key, start, at, end, value))
        at = _skip(text, end)
        at = _skip(text, at + 1) if text[at] == "," else at
    return members, at


def _append(text: str, opening: int, key: str | None, value: Any) -> str:
    """Laid out as its neighbours are."""
    members, closing = _members(text, opening)
    line_break = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r"\n([ \t]+)\S", text)) else "  "
    line = text[text.rfind("\n", 0, opening) + 1 : opening]
    outer = line_break + line[: len(line) - len(line.lstrip(" \t"))]
    lead = text[opening + 1 : members[0].start] if members else outer + step
    dumped = json.dumps(value, ensure_ascii=False, indent=step if "\n" in lead else None)
    entry = ("" if key is None else f"{json.dumps(key, ensure_ascii=False)}: ") + dumped.replace("\n", lead)
    if members:
        return f"{text[: members[-1].end]},{lead or ' '}{entry}{text[members[-1].end :]}"
    return f"{text[: opening + 1]}{lead}{entry}{outer}{text[closing:]}"


def _remove(text: str, opening: int, member: _Member) -> str:
    members, closing = _members(text, opening)
    if len(members) == 1:
        return text[: opening + 1] + text[closing:]
    if at := members.index(member):
        return text[: members[at - 1].end] + text[member.end :]
    return text[: member.start] + text[members[1].start :]


def _rewrite(text: str, member: _Member, value: Any) -> str:
    return text[: member.value_start] + json.dumps(value, ensure_ascii=False) + text[member.end :]


def _skip(text: str, at: int) -> int:
    return found.end() if (found := _SPACE.match(text, at)) else at
