"""`@path` imports that load nothing."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from prism.nearest import nearest
from prism.project.instructions.excuses import is_stand_in
from prism.project.instructions.loading import DEEPEST_IMPORT, imported_path
from prism.project.instructions.mentions import is_file_name
from prism.project.instructions.outline import Import, find_imports
from prism.project.instructions.source import Source, Stale, joined
from prism.project.instructions.spaced_imports import cut_at_a_space, quoted_imports

_DOCUMENT = re.compile(r"(?i)\.(?:mdx?|mdc|markdown|txt|rst|json|ya?ml|toml)$")


def broken_imports(source: Source) -> Iterator[Stale]:
    file = source.file
    if file.kind not in ("instructions", "rule"):
        return
    yield from quoted_imports(source)
    missing: dict[Import, str] = {}
    for one in find_imports(file.text):
        path = imported_path(one.target, file.path)
        if file.hops >= DEEPEST_IMPORT and path.suffix == ".md" and os.path.lexists(path):
            yield Stale(one.start + 1, one.end, f"the client follows imports only {DEEPEST_IMPORT} deep")
        elif os.path.isfile(path):  # noqa: PTH113  Path's may raise
            continue
        elif cut := cut_at_a_space(one, source):
            yield cut
        elif os.path.exists(path) or source.tree.is_out_of_sight(source.in_project(path)):  # noqa: PTH110
            continue
        elif _means_a_file(one, source):
            missing[one] = joined(source.folder, one.target)
    ignored = source.tree.ignored([place for place in missing.values() if not place.startswith("..")])
    yield from (_report(one, place, source) for one, place in missing.items() if place not in ignored)


def _means_a_file(one: Import, source: Source) -> bool:
    """Not a person, a package, a decorator or an alias, nor a file that each developer may keep for themselves."""
    target, tree = one.target, source.tree
    if target.startswith("~/"):
        return source.file.owner == "user"
    if target.startswith("/") and not any(map(Path(target).is_relative_to, (Path.home(), tree.root))):
        return source.file.owner == "user" and target.endswith(".md")  # on its author's machine it may well be there
    if (is_stand_in(target) and one.line.text.strip() != f"@{target}") or ".local." in target:
        return False
    if _DOCUMENT.search(target):
        return not target.startswith("/") or target.endswith(".md")
    if target.startswith(("./", "../")) or joined(source.folder, target) in tree.departed.files:
        return True
    in_project = joined(source.folder, target.partition("/")[0]) in tree.present.folders
    goes_on = one.line.text.startswith(f"@{target} ") and "/" in target and _DOCUMENT.search(one.line.text.rstrip())
    return (in_project and (is_file_name(target) or bool(goes_on))) or (
        target.isupper() and one.line.text.strip() == f"@{target}"
    )


def _report(one: Import, place: str, source: Source) -> Stale:
    tree = source.tree
    folder, _, name = place.rpartition("/")
    from_root = joined(one.target) if joined(one.target) in tree.present.files else None
    moved = from_root or tree.moved_to(place)
    namesakes = tree.present.named(name)
    close = nearest(name, tree.present.inside(folder), 0.7)
    found = moved or (namesakes[0] if len(namesakes) == 1 else close and joined(folder, close))
    if not found:
        return Stale(one.start + 1, one.end, "no such file")
    written = posixpath.relpath(f"/{found}", f"/{source.folder}").replace(" ", "\\ ")
    reason = "an import starts from its own file's folder: write" if from_root else "moved to" if moved else ""
    return Stale(one.start + 1, one.end, f"{reason or 'no such file; perhaps'} {written}", written, bool(moved))
