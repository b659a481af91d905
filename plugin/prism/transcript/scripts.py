"""What a project's own task or script runs. Its name need not say: `validate` may run the tests."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from prism.project import mounts
from prism.project.files import read_start
from prism.project.instructions.plain_yaml import read_yaml
from prism.transcript.events import Check, CheckKind
from prism.transcript.shell import effects, from_program, operands_of
from prism.transcript.shell_words import split

_MANIFESTS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all"), ("package.json",)),
    "deno": ("deno.json",),
    "composer": ("composer.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
    "mise": ("mise.toml", ".mise.toml"),
    **dict.fromkeys(("poe", "pdm"), ("pyproject.toml",)),
}
_PARSERS: dict[str, Callable[[str], Any]] = {".json": json.loads, ".toml": tomllib.loads, ".yml": read_yaml}
# Where its manifest keeps the tasks, if not under `scripts`.
_TABLES = {"deno": "tasks", "task": "tasks", "mise": "tasks", "poe": "tool.poe.tasks", "pdm": "tool.pdm.scripts"}
_COMMAND_KEYS = ("cmd", "cmds", "command", "run", "shell")
# With one of these, the task is another folder's.
_ELSEWHERE = ("-C", "-F", "-f", "-r", "-w", "--filter", "--cwd", "--prefix", "--dir", "--workspace", "--file")
_RECIPE = re.compile(r"(?m)^@?([\w.-]+)[^:=\n]*:(?!=)([^\n#]*).*\n((?:[ \t]+.*\n?)*)")
_MAKE_VARIABLE = re.compile(r"(?m)^(\w+) *[:?]?= *(.*)")
_DEEPEST = 3
_LONGEST = 200_000
_MOST_COMMANDS = 100


def kinds_run_by(typed: Sequence[str], folder: str) -> list[CheckKind]:
    """The kinds of check in the task or shell script that these words start, as it stands on the disk now."""
    found = (each for body in run_by(typed, folder) for each in effects(body))
    return list(dict.fromkeys(each.kind for each in found if isinstance(each, Check) and each.kind != "run"))


def is_defined(typed: Sequence[str], folder: str) -> bool:
    """Whether that folder's own manifest has the task."""
    return any(_bodies(typed, folder))


def run_by(typed: Sequence[str], folder: str, depth: int = _DEEPEST) -> Iterator[str]:
    """The text of that task or script, and of those that it starts."""
    for body in _bodies(typed, folder):
        yield body
        for simple in split(body) if depth > 1 else ():
            yield from run_by(simple.words, folder, depth - 1)


def _bodies(typed: Sequence[str], folder: str) -> list[str]:
    words = list(typed) if tuple(typed[:2]) == ("pdm", "run") else from_program(typed)
    if not (words and folder.startswith("/")) or any(word.partition("=")[0] in _ELSEWHERE for word in words):
        return []
    runner, names = words[0], [word for word in operands_of(words) if word not in ("run", "run-script", "task")]
    script = names[0] if runner in ("sh", "bash", "zsh") and names else runner
    if script.endswith(".sh"):
        return [_read(Path(folder, script))]
    if runner not in _MANIFESTS or not names or words[1] in ("install", "ci", "add"):
        return []
    tasks = next(filter(None, (_tasks(_read(Path(folder, name)), runner) for name in _MANIFESTS[runner])), {})
    takes_several = runner in ("make", "just", "run-s", "run-p", "npm-run-all")
    names = names if takes_several else names[:1]
    if _MANIFESTS[runner] == ("package.json",):
        names = [f"{when}{name}" for name in names if name in tasks for when in ("pre", "", "post")]
    return [tasks[name] for name in names if name in tasks]


@lru_cache(maxsize=16)
def _tasks(manifest: str, runner: str) -> dict[str, str]:
    if runner in ("make", "just"):
        values = dict(_MAKE_VARIABLE.findall(manifest), MAKE="make")
        manifest = re.sub(r"\$[({](\w+)[)}]", lambda found: values.get(found[1], found[0])[:200], manifest)
        return {
            name: "".join(f"{runner} {each}\n" for each in first.split()) + re.sub(r"(?m)^\s*[@+-]*", "", body)
            for name, first, body in _RECIPE.findall(manifest)
        }
    with suppress(ValueError, LookupError, AttributeError, TypeError, RecursionError):
        listed = _PARSERS[Path(_MANIFESTS[runner][0]).suffix](manifest)
        for key in _TABLES.get(runner, "scripts").split("."):
            listed = listed[key]
        return {name: "\n".join(islice(_commands(body), _MOST_COMMANDS)) for name, body in listed.items()}
    return {}


def _commands(task: object) -> Iterator[str]:
    if isinstance(task, dict):
        task = [task[key] for key in _COMMAND_KEYS if key in task]
    if isinstance(task, list):
        for part in task:
            yield from _commands(part)
    else:
        yield str(task)


def _read(file: Path) -> str:
    text = read_start(file, _LONGEST + 1) if mounts.answers(file.parent) else ""
    return text if len(text) <= _LONGEST else ""
