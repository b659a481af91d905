"""The only place where a fix writes to one of Claude Code's settings files."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from prism.errors import InputError
from prism.fixes import rewriting
from prism.fixes.fix import Fix
from prism.fixes.savings import patching
from prism.fixes.savings.patching import Tree
from prism.store.fixes import Choice, Written


def line_of(patch: Tree) -> str:
    """One key with its value, as it would stand in the file."""
    return json.dumps(patch, ensure_ascii=False)[1:-1]


def patch_of(line: str) -> Tree:
    return patching.parsed(f"{{{line}}}")


def preview(fix: Fix) -> Written:
    """What `write` would do now. Like `write` and `revert`, it raises `InputError` where it cannot."""
    file = _real(fix.file, fix.project)
    return replace(_changed(rewriting.read(file) if file.exists() else "", fix)[1], created=not file.exists())


def write(fix: Fix) -> Written:
    return rewriting.create_or_edit(_real(fix.file, fix.project), lambda text: _changed(text, fix))


def revert(choice: Choice, written: Written) -> None:
    def restored(text: str) -> tuple[str, Written]:
        with _refusing(choice.file):
            patching.parsed(text)
            return patching.unmerged(text, patch_of(written.added), patch_of(written.removed)), written

    rewriting.edit(file := _real(choice.file, choice.project), restored)
    if written.created and not patching.parsed(rewriting.read(file)):
        file.unlink()


def is_in_force(choice: Choice) -> bool:
    """A file that cannot be read for now may well hold it still."""
    try:
        return patching.holds_any(
            patching.parsed(rewriting.read(_real(choice.file, choice.project))), patch_of(choice.line)
        )
    except FileNotFoundError:
        return False
    except (InputError, ValueError, RecursionError, OSError):
        return True


def _changed(text: str, fix: Fix) -> tuple[str, Written]:
    with _refusing(fix.file):
        before = patching.replaced(patching.parsed(text), patch := patch_of(fix.line))
        return patching.merged(text, patch), Written(fix.line, line_of(before))


@contextmanager
def _refusing(file: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} does not parse as settings ({error}), so it was left alone. Mend it first.") from None


def _real(file: str, project: str) -> Path:
    """A cloned repository may link its settings to a file that is not its own."""
    real = rewriting.real_file(Path(file), project, (".json",), "a JSON file")
    if project and not real.is_relative_to(os.path.realpath(project)):
        raise InputError(f"{file} leads to {real}, outside the project, so it was left alone.")
    return real
