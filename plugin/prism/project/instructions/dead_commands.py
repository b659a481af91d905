"""Commands that name a script or target which no manifest of the project has."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prism.nearest import nearest
from prism.project.instructions import manifests
from prism.project.instructions.excuses import excuses, is_stand_in
from prism.project.instructions.manifests import Defined, Manifest, find_defined
from prism.project.instructions.mentions import Command, Word
from prism.project.instructions.source import Source, Stale
from prism.project.instructions.tree import Tree
from prism.project.instructions.unseen import run_out_of_sight


class _Runner(NamedTuple):
    manifest: Manifest
    verbs: str = ""
    """Words that may stand before the name."""
    built_in: str | None = ""
    """Its own subcommands. None where a name counts only after one of `verbs`."""
    valued: str = ""
    """Options that take a value."""
    runs_programs: bool = False
    """Whether a name may also be a program that some dependency installs."""


_NODE = (
    "add audit bin cache catalog config create dedupe deploy dlx doctor env exec fetch global help i import info init "
    "install licenses link list ln login logout ls node outdated pack patch patch-commit plugin prune publish rb "
    "rebuild "
    "remove rm root search self-update set setup store un uninstall unlink up update upgrade version view whoami why"
)
_RUNNERS = {
    "npm": _Runner(manifests.PACKAGE, "run run-script", None, "-w --workspace --prefix"),
    "pnpm": _Runner(manifests.PACKAGE, "run", f"{_NODE} approve-builds ci clean", "-F --filter -C --dir", True),
    "yarn": _Runner(
        manifests.PACKAGE, "run", f"{_NODE} check npm workspaces upgrade-interactive", "--cwd workspace", True
    ),
    "bun": _Runner(manifests.PACKAGE, "run", f"{_NODE} build pm repl test x", "-F --filter --cwd", True),
    "make": _Runner(manifests.MAKEFILE, valued="-C -f -I --directory --file"),
    "just": _Runner(manifests.JUSTFILE, valued="-f -d --justfile --set"),
    "task": _Runner(manifests.TASKFILE, valued="-d -t --dir --taskfile"),
    "composer": _Runner(manifests.COMPOSER, "run run-script", None, "-d"),
    "deno": _Runner(manifests.DENO, "task", None, "-c --cwd --config --filter"),
    "mise": _Runner(manifests.MISE, "run", None, "-C --cd"),
    "poe": _Runner(manifests.POE),
    **dict.fromkeys(("uv", "poetry", "pdm"), _Runner(manifests.PYPROJECT, "run", None, "", True)),
}
# Programs that are not named like the package that installs them, or that every machine has.
_PROGRAMS = frozenset(
    """tsc tsserver ng nest sv svelte-kit rn cap eas changeset commitlint cz sb ncu graphql-codegen sentry-cli
    firebase npx bash sh python python3 pip pytest ruff mypy black isort pyright ty coverage pre-commit jupyter
    ipython""".split()  # noqa: SIM905
)
_GENERIC = ("script", "command", "target", "task", "recipe")
_NAME = re.compile(r"[A-Za-z_][\w:-]*+(?<![:-])")
_ENGLISH = frozenset(
    """a an the it this that them sure no any use run do changes is in of to for and or""".split()  # noqa: SIM905
)


def dead_commands(source: Source) -> list[Stale]:
    suspects = list(_undefined(source))
    spared = run_out_of_sight([command for command, _ in suspects], source)
    return [stale for command, stale in suspects if command not in spared]


def _undefined(source: Source) -> Iterator[tuple[Command, Stale]]:
    for command in source.commands:
        words = command.words[2:] if [one.text for one in command.words[1:3]] == ["run", "poe"] else command.words
        runner = _RUNNERS.get(words[0].text)
        if not runner or command.folder.startswith(("/", "~", "$", "<")):
            continue
        for word in _names(runner, words):
            defined = find_defined(runner.manifest, source.tree)
            if defined.lacks(word.text) and (stale := _judge(word, command, runner, defined, source)):
                yield command, stale


def _names(runner: _Runner, words: Sequence[Word]) -> Iterator[Word]:
    """The scripts or targets that a command asks for."""
    program, *rest = words
    texts = [word.text for word in rest]
    if "--if-present" in texts or (runner.manifest is manifests.PYPROJECT and any(one[:1] == "-" for one in texts[:2])):
        return
    valued = runner.valued.split()
    plain = [word for place, word in enumerate(rest) if {word.text, *texts[place - 1 : place]}.isdisjoint(valued)]
    plain = [
        word for word in plain if not word.text.startswith("-") and "=" not in word.text and not word.text.isdigit()
    ]
    if not plain:
        return
    if plain[0].text in runner.verbs.split():
        names = plain[1:2]
    elif runner.built_in is None:
        names = plain[:1] if (program.text, plain[0].text) == ("npm", "test") else []
    elif plain[0].text in runner.built_in.split() or not _ENGLISH.isdisjoint(word.text for word in plain):
        names = []
    else:
        names = plain[:4] if program.text == "make" else plain[:1]
    for name in names:
        if not _NAME.fullmatch(name.text):
            return
        yield name


def _judge(word: Word, command: Command, runner: _Runner, defined: Defined, source: Source) -> Stale | None:
    name, tree = word.text, source.tree
    reasons = excuses(command.line, word.start)
    if name in _GENERIC or reasons & {"gone", "planned", "forbidden", "elsewhere"}:
        return None
    names = sorted(one for one in defined.names if "*" not in one)
    close = nearest(name, names) or min((one for one in names if _shares_a_part(name, one)), key=len, default=None)
    if runner.runs_programs and ":" not in name:
        if has_program(name, runner.manifest, tree) or tree.present.has_stem(name):
            return None
        # Python's programs come from dependencies of dependencies too, so only a near miss is evidence.
        if runner.manifest is manifests.PYPROJECT and not close:
            return None
    if runner.manifest is manifests.MAKEFILE and tree.present.named("CMakeLists.txt") and command.folder:
        return None
    if (source.is_portable or is_stand_in(name)) and not nearest(name, names, 0.75):
        return None
    note = f"not in any {runner.manifest.label}" + (f"; the nearest is {close}" if close else "")
    return Stale(word.start, word.start + len(name), note, close)


def scripts_in(command: Command) -> Iterator[Word]:
    return _names(_RUNNERS[command.words[0].text], command.words)


def manifest_of(program: str) -> Manifest | None:
    return _RUNNERS[program].manifest if program in _RUNNERS else None


def has_program(name: str, manifest: Manifest, tree: Tree) -> bool:
    """Whether it is installed in the project, or some manifest names it."""
    installed = any(os.path.lexists(tree.root / folder / name) for folder in ("node_modules/.bin", ".venv/bin"))
    defined = find_defined(manifest, tree)
    defined.lacks("")  # reads them all
    return installed or name in _PROGRAMS or defined.has_word(name)


def _shares_a_part(name: str, other: str) -> bool:
    first, second = sorted((set(re.split(r"[:_-]", one)) for one in (name, other)), key=len)
    return first <= second
