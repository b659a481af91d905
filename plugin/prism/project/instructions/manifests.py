"""The scripts and targets that a project's manifests define, for each program that runs them."""

import json
import posixpath
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary, proxy

from prism.project.instructions.plain_yaml import read_yaml
from prism.project.instructions.tree import Tree

_MAKE_RULE = re.compile(r"(?m)^(?![\t#])([^:=#\n]{1,500}+)::?(?!=)")
_MAKE_INCLUDE = re.compile(r"(?m)^[ ]*+-?s?include[ \t]++(.++)")
# An included file that is read as a Makefile in its own right, or defines no target to ask for.
_READ_ANYWAY = re.compile(r"^[^$]*(?:\.mk|[Mm]akefile)\s*+$|\.env|\.d\b")
_RECIPE = re.compile(r"(?m)^(?:alias |mod\?? )?@?([A-Za-z_][\w-]*+)")
_INCLUDES = re.compile(r"(?m)^[ ]*+(?:-?s?include|import\??)[ \t].++")
_MOST_MANIFESTS = 500
_DEFINED: "WeakKeyDictionary[Tree, dict[Manifest, Defined]]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Manifest:
    """A sort of manifest."""

    label: str
    paths: str
    """A pattern for the end of its path."""
    read: Callable[[str], Iterator[str]]
    """The names in one file. A name may be a pattern: `*` means that anything could be defined."""


class Defined:
    """What all the manifests of one sort define, since a command may be meant for any package."""

    def __init__(self, manifest: Manifest, tree: Tree) -> None:
        self._manifest, self._tree = manifest, tree
        self._is_manifest = re.compile(rf"(?:^|/)(?:{manifest.paths})$").search
        self._paths = sorted(filter(self._is_manifest, tree.present.files), key=lambda path: (path.count("/"), path))
        self._unread = self._paths[:_MOST_MANIFESTS][::-1]
        self.names = {"*"} if len(self._paths) > _MOST_MANIFESTS else set()
        """Whole once `lacks` has been true."""
        self._texts: list[str] = []
        self._folders_by_name = defaultdict[str, set[str]](set)

    def lacks(self, name: str) -> bool:
        """False where the project has never had such a manifest. They are read from the top, until one has the name."""
        while name not in self.names and not any(fnmatchcase(name, one) for one in self.names if "*" in one):
            if not self._unread:
                return bool(self._paths or self.former_folders)
            text = self._tree.read(path := self._unread.pop())
            if text is None or self._includes_the_unknown(text):
                self.names.add("*")
                break
            self._texts.append(text)
            try:
                for each in self._manifest.read(text):
                    self.names.add(each)
                    self._folders_by_name[each].add(posixpath.dirname(path))
            except (ValueError, TypeError, AttributeError, RecursionError):
                self.names.add("*")
        return False

    @cached_property
    def folders(self) -> set[str]:
        return set(map(posixpath.dirname, self._paths))

    @cached_property
    def former_folders(self) -> set[str]:
        return set(map(posixpath.dirname, filter(self._is_manifest, self._tree.departed.files)))

    def folders_with(self, name: str) -> set[str]:
        self.lacks("")  # reads them all
        return self._folders_by_name[name]

    def _includes_the_unknown(self, text: str) -> bool:
        names = [f"{folder.rpartition('/')[2]}/" for folder in self._tree.closed]
        return bool(names) and any(name in line for line in _INCLUDES.findall(text) for name in names)

    def has_word(self, name: str) -> bool:
        return any(map(re.compile(rf"(?<![\w:]){re.escape(name)}(?![\w:])").search, self._texts))


def find_defined(manifest: Manifest, tree: Tree) -> Defined:
    """Read once for all the files of a project, and dropped with its tree."""
    known = _DEFINED.setdefault(tree, {})
    return known.get(manifest) or known.setdefault(manifest, Defined(manifest, proxy(tree)))


def _keys(load: Callable[[str], Any], *tables: str) -> Callable[[str], Iterator[str]]:
    def read(text: str) -> Iterator[str]:
        document = load(text)
        for table in tables:
            found = document
            for key in table.split("."):
                found = found.get(key) or {}
            yield from map(str, found)

    return read


def _make_targets(text: str) -> Iterator[str]:
    text = text.replace("\\\n", " ")
    for rule in _MAKE_RULE.finditer(text):
        for target in re.sub(r"\$[({][^)}]*+[)}]++", "$", rule[1]).split():
            if target == "$":  # a list in a variable: any word that the file assigns may be in it
                yield from re.findall(r"[\w.-]++", " ".join(re.findall(r"(?m)^\w++ *+[:+?]?=(.*+)", text)))
            elif not target.startswith("."):
                yield re.sub(r"[%$]", "*", target)
    if not all(map(_READ_ANYWAY.search, _MAKE_INCLUDE.findall(text))):
        yield "*"


def _recipes(text: str) -> Iterator[str]:
    return iter(_RECIPE.findall(text))


def _tasks(text: str) -> Iterator[str]:
    document = read_yaml(text)
    for name, task in (document.get("tasks") or {}).items():
        yield from (name, *(task.get("aliases", ()) if isinstance(task, dict) else ()))
    for name, included in (document.get("includes") or {}).items():
        renamed = isinstance(included, dict) and not {"flatten", "aliases"}.isdisjoint(included)
        yield from (name, "*" if renamed else f"{name}:*")


def _mise_tasks(text: str) -> Iterator[str]:
    document = tomllib.loads(text)
    for name, task in document.get("tasks", document).items():
        alias = task.get("alias", ()) if isinstance(task, dict) else ()
        yield from (name, *([alias] if isinstance(alias, str) else alias))
    if "task_config" in document:
        yield "*"


PACKAGE = Manifest("package.json", r"package\.json", _keys(json.loads, "scripts"))
MAKEFILE = Manifest("Makefile", r"(?:GNUm|[Mm])akefile(?:\.\w++)?|[^/]*\.mk", _make_targets)
JUSTFILE = Manifest("justfile", r"\.?[Jj]ustfile|[^/]*\.just", _recipes)
TASKFILE = Manifest("Taskfile", r"[Tt]askfile(?:\.\w+)?\.ya?ml", _tasks)
COMPOSER = Manifest("composer.json", r"composer\.json", _keys(json.loads, "scripts"))
DENO = Manifest("deno.json", r"deno\.jsonc?|package\.json", _keys(json.loads, "tasks", "scripts"))
# A script in a tasks folder is a task too. It is no TOML, so it leaves every name possible.
MISE = Manifest("mise.toml", r"\.?mise(?:\.\w+)?\.toml|\.?mise/config\.toml|\.?mise[-/]tasks/.++", _mise_tasks)
POE = Manifest("pyproject.toml", r"pyproject\.toml", _keys(tomllib.loads, "tool.poe.tasks"))
PYPROJECT = Manifest(
    "pyproject.toml",
    r"pyproject\.toml",
    _keys(tomllib.loads, "project.scripts", "tool.poetry.scripts", "tool.pdm.scripts"),
)
