"""What the user chose about stale lines, in a small file, since `prism analyze` must not depend on the database."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from prism.fixes.fix import fix_id
from prism.fixes.known import digest
from prism.paths import Paths
from prism.private_files import write_atomically
from prism.project.identity import locate
from prism.text.secrets import redact

if TYPE_CHECKING:
    from prism.lint.survey import Target
    from prism.project.instructions.stale import StaleLine
    from prism.store.fixes import Choice

KIND = "stale"

Choices = Mapping[str, str | None]
"""By a fix's id: the digest of the line that was applied, or None where it was dismissed."""


def choices_in(choices: Iterable["Choice"]) -> Choices:
    return {each.id: digest(each.line) if each.state == "applied" else None for each in choices if each.kind == KIND}


def note_dismissals(paths: Paths, choices: Iterable["Choice"]) -> None:
    with suppress(OSError):
        write_atomically(_file(paths), msgspec.json.encode(choices_in(choices)))


def with_ids(lines: Iterable["StaleLine"], choices: Choices) -> Iterator[tuple[str, "StaleLine"]]:
    """Neither a line's number nor its other words are in the id, so that it outlasts edits near it."""
    counts = Counter[tuple[str, str]]()
    for stale in lines:
        name, its_own = (str(stale.file), stale.written), (None, digest(redact(stale.mended or "")))
        counts[name] += 1
        while choices.get(id := fix_id(KIND, *name, str(counts[name]))) not in its_own:
            counts[name] += 1
        yield id, stale


def without_dismissed(targets: list["Target"], paths: Paths) -> list["Target"]:
    try:
        choices = msgspec.json.decode(_file(paths).read_bytes(), type=Choices)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return targets
    return [_without(target, choices) for target in targets] if None in choices.values() else targets


def _without(target: "Target", choices: Choices) -> "Target":
    from prism.project.instructions.stale import stale_lines_in

    if not (source := target.surroundings.source) or not source.file.path.is_relative_to(source.tree.root):
        return target
    # A fix is about the main checkout, whose worktrees hold the same lines.
    project = Path(locate(str(source.tree.root)).project)
    file = project / source.file.path.relative_to(source.tree.root)
    found = with_ids((replace(one, file=file) for one in stale_lines_in(source)), choices)
    dismissed = frozenset((one.code, one.line, one.column) for id, one in found if choices.get(id, "") is None)
    return replace(target, surroundings=replace(target.surroundings, dismissed=dismissed))


def _file(paths: Paths) -> Path:
    return paths.state / "stale-choices.json"
