"""One key changes in a settings file, and every other character stays."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.fixes.savings import patching

PATCHES = [
    {"autoCompactWindow": 300_000},
    {"skillOverrides": {"yak": "user-invocable-only", "bär": "user-invocable-only"}},
    {"deniedMcpServers": [{"serverName": "zoo"}, {"serverName": "old"}]},
    {"modelSettings": {"m": {"autoCompactWindow": 300_000}}},
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)
TREES = st.fixed_dictionaries(
    {},
    optional={
        "env": VALUES,
        "autoCompactWindow": st.sampled_from([500_000, "auto", None]),
        "skillOverrides": st.dictionaries(st.sampled_from(["yak", "gnu"]), st.just("name-only")),
        "deniedMcpServers": st.lists(st.sampled_from([{"serverName": "old"}, {"serverUrl": "x"}]), max_size=2),
        "modelSettings": st.sampled_from([{}, {"m": {"effort": "low"}}, {"n": {}}]),
        "zz": VALUES,
    },
)


def merged(tree, patch):
    if isinstance(patch, dict):
        return (tree or {}) | {key: merged((tree or {}).get(key), value) for key, value in patch.items()}
    return [*(tree or []), *(each for each in patch if each not in (tree or []))] if isinstance(patch, list) else patch


@given(TREES, st.sampled_from(PATCHES), st.sampled_from([None, 2, 4, "\t"]), st.booleans(), st.booleans())
def test_a_patch_merges_and_comes_out_again_to_the_byte(tree, patch, indent, is_from_windows, is_ascii):
    text = json.dumps(tree, indent=indent, ensure_ascii=is_ascii) + "\n"
    text = "\ufeff" + text.replace("\n", "\r\n") if is_from_windows else text
    changed = patching.merged(text, patch)
    assert patching.parsed(changed) == merged(tree, patch)
    assert changed.count("\r\n") == changed.count("\n") * is_from_windows
    assert patching.unmerged(changed, patch, patching.replaced(tree, patch)) == text


def test_it_is_laid_out_like_its_neighbours_and_numbers_keep_their_spelling():
    changed = patching.merged('{\n    "a": 1.50,\n    "b": [1e3]\n}', {"skillOverrides": {"yak": "off"}})
    assert changed == '{\n    "a": 1.50,\n    "b": [1e3],\n    "skillOverrides": {\n        "yak": "off"\n    }\n}'


def test_what_was_changed_or_added_since_stays():
    text = '{"skillOverrides": {"yak": "off", "bär": "user-invocable-only", "new": "off"}}'
    assert patching.unmerged(text, PATCHES[1], {}) == '{"skillOverrides": {"yak": "off", "new": "off"}}'


def test_no_value_but_the_replaced_one_is_remembered():
    tree = {"env": {"KEY": "secret"}, "deniedMcpServers": [{"serverUrl": "https://u:secret@host"}]}
    assert patching.replaced(tree, PATCHES[2]) == {"deniedMcpServers": []}
    with pytest.raises(ValueError, match="not an object"):
        patching.replaced({"skillOverrides": []}, PATCHES[1])
