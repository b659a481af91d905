"""What a project's own task or script runs. Its name need not say: `validate` may run the tests."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from prism.project import mounts
from prism.transcript.events import Check, CheckKind
from prism.transcript.shell import effects, from_program, operands_of
from prism.transcript.shell_words import split

_MANIFESTS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all"), ("package.json",)),
    "deno": ("deno.json",),
    "composer": ("composer.json",),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile"),
}
# With one of these, the task is another folder's.
_ELSEWHERE = ("-C", "-F", "-f", "-r", "-w", "--filter", "--cwd", "--prefix", "--dir", "--workspace", "--file")
_RECIPE = re.compile(r"(?m)^@?([\w.-]+)[^:=\n]*:(?!=)([^\n#]*).*\n((?:[ \t]+.*\n?)*)")
_DEEPEST = 3
_MOST_BYTES = 200_000


def kinds_run_by(typed: Sequence[str], folder: str) -> list[CheckKind]:
    """The kinds of check in the task or shell script that these words start, as it stands on the disk now."""
    return list(dict.fromkeys(_kinds(typed, folder, _DEEPEST)))


def _kinds(typed: Sequence[str], folder: str, depth: int) -> Iterator[CheckKind]:
    for body in _bodies(typed, folder):
        yield from (each.kind for each in effects(body) if isinstance(each, Check) and each.kind != "run")
        for simple in split(body) if depth > 1 else ():
            yield from _kinds(simple.words, folder, depth - 1)


def _bodies(typed: Sequence[str], folder: str) -> list[str]:
    words = from_program(typed)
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
    return [tasks[name] for name in (names if takes_several else names[:1]) if name in tasks]


@lru_cache(maxsize=16)
def _tasks(manifest: str, runner: str) -> dict[str, str]:
    if runner in ("make", "just"):
        return {
            name: "".join(f"{runner} {each}\n" for each in first.split()) + re.sub(r"(?m)^\s*[@+-]*", "", body)
            for name, first, body in _RECIPE.findall(manifest.replace("$(MAKE)", "make"))
        }
    with suppress(ValueError, AttributeError, TypeError, RecursionError):
        listed = json.loads(manifest).get("tasks" if runner == "deno" else "scripts", {})
        return {name: body if isinstance(body, str) else "\n".join(body) for name, body in listed.items()}
    return {}


def _read(file: Path) -> str:
    with suppress(OSError, ValueError):
        if mounts.answers(file.parent) and file.is_file() and file.stat().st_size <= _MOST_BYTES:
            return file.read_text(encoding="utf-8-sig", errors="replace")
    return ""
