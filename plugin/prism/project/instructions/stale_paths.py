"""Paths that an instruction file names and its project lacks.

Nearly every mention that does not resolve as written is fine, so one is reported only on evidence: git remembers it,
or it can be nothing but a path of this project, and no word near it says why it is absent.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from prism.nearest import nearest
from prism.project.files import holders
from prism.project.instructions.excuses import Excuse, excuses, is_stand_in, other_projects
from prism.project.instructions.mentions import INTERPRETERS, Mention, is_file_name
from prism.project.instructions.outline import outline
from prism.project.instructions.source import Source, Stale, joined
from prism.project.instructions.tree import Tree
from prism.project.instructions.unseen import is_about_a_closed_folder
from prism.project.toolchain import language_of

# Made by tools or kept by each developer, whether or not the project's rules ignore them.
_UNTRACKED = re.compile(
    r"(?:^|/)(?:node_modules|dist|build|out|target|coverage|htmlcov|vendor|tmp|temp|logs?|\.?cache|\.?venv|\.git|\.next"
    r"|__pycache__|generated|\.worktrees|\.env[\w.-]*+|[\w.-]*?\.local(?:\.\w++)?|[\w.-]*?\.(?:log|db|sqlite3?"
    r"|pid))(?:/|$)"
)
_NOT_A_FILE = re.compile(r"^\.\w++$|/\.\w{1,4}$|\.\w{1,4}/\w++\.\w{1,4}$|^[\w-]++\.(?:com|org|io|dev|net|in)/|^@")
_PARAMETER = re.compile(r"(?:^|/)\[[^/]*\](?:/|$)")
_SCRIPT = re.compile(r"\.(?:sh|bash|py|rb|ps1|[cm]?[jt]s)$")
_INTERPRETER = re.compile(rf"(?<![\w-])(?:{INTERPRETERS}) $")
_PUT_AWAY = frozenset(
    """archive archived archives attic backup backups bak dead deprecated disabled examples fixtures graveyard legacy
    obsolete old orig removed retired superseded trash unused vendor""".split()  # noqa: SIM905
)
_TESTS = re.compile(r"(?:^|/)(?:tests?|specs?|__tests__|e2e)/")
_COMMON_EXTENSIONS = frozenset((".md", ".txt", ".json", ".yml", ".yaml", ".toml", ".xml", ".ini", ".csv", ".pdf"))
_BUNDLED = ("scripts", "references", "reference", "assets", "templates", "examples", "resources")
_TRANSPILED = re.compile(r"\.[cm]?jsx?$")
_AWARE: frozenset[Excuse] = frozenset(("gone", "planned", "generated", "forbidden", "elsewhere", "may exist"))
_HOLDS_ELSEWHERE_IN_FILE: frozenset[Excuse] = frozenset(("planned", "generated"))
_MOST_REPORTED = 200
_LONGEST_PARAGRAPH = 1000


class _Missing(NamedTuple):
    mention: Mention
    path: str
    """As written, made plain, and without a diagram's title."""
    places: tuple[str, ...]
    """Where it would be, from the project's root."""


def stale_paths(source: Source) -> list[Stale]:
    tree = source.tree
    looked_up = (_missing(mention, source) for mention in source.mentions)
    missing = [one for one in looked_up if one and not _is_never_reported(one)]
    reasons = cache(lambda one: excuses(one.mention.line, one.mention.word.start))  # the slowest part
    formerly = {one: place for one in missing if (place := _former_place(one, source))}
    remembered = {one: place for one, place in formerly.items() if reasons(one).isdisjoint(_AWARE)}
    unknown = list(_unexplained([one for one in missing if one not in formerly], missing, reasons, source))
    suspects = sorted((*remembered, *unknown), key=lambda one: one.mention.word.start)[:_MOST_REPORTED]
    ignored = tree.ignored({place for one in suspects for place in (*one.places, remembered.get(one, "")) if place})
    suspects = [one for one in suspects if ignored.isdisjoint((*one.places, remembered.get(one)))]
    doubted = {one: text for one in suspects if (text := _as_code_would_name_it(one, one in remembered))}
    used = tree.used_by_code(set(doubted.values()))
    return [_report(one, remembered.get(one), source) for one in suspects if doubted.get(one) not in used]


def _unexplained(
    unknown: list[_Missing], missing: list[_Missing], reasons: Callable[[_Missing], set[Excuse]], source: Source
) -> Iterator[_Missing]:
    """Of what git does not remember. What one line calls planned or generated is so on every line."""
    plausible = [one for one in unknown if _is_ours(one, source, set()) and not is_stand_in(one.path)]
    tops = {one.path.partition("/")[0] for one in plausible}
    related = (one for one in missing if one.path.partition("/")[0] in tops)
    explained = {one.path for one in related if reasons(one) & _HOLDS_ELSEWHERE_IN_FILE}
    above = {holder for path in explained for holder in holders(f"{path}/")}
    drawn = Counter(mention.line.block for mention in source.mentions if mention.form == "diagram")
    absent = Counter(one.mention.line.block for one in unknown if one.mention.form == "diagram")
    for one in plausible:
        # A diagram of which much never existed shows a plan, a template or another project.
        is_sketch = 3 * absent[one.mention.line.block] > drawn[one.mention.line.block]
        is_explained = one.path in above or not explained.isdisjoint(holders(f"{one.path}/"))
        if is_sketch or is_explained or is_about_a_closed_folder(one.mention.line, source):
            continue
        if _is_ours(one, source, reasons(one)) and not _follows_another_project(one.mention, source):
            yield one


def _follows_another_project(mention: Mention, source: Source) -> bool:
    """Whether its paragraph has named one by then, as in "`../server`: see `src/main.c`"."""
    if mention.line.form != "prose" or mention.form == "link":
        return False
    start = outline(source.file.text)[mention.line.block - 1].start
    named = other_projects(source.file.text[max(start, mention.word.start - _LONGEST_PARAGRAPH) : mention.word.start])
    return any(not name.startswith("..") or joined(source.bases[0], name).startswith("..") for name in named)


def _missing(mention: Mention, source: Source) -> _Missing | None:
    tree, path = source.tree, joined(mention.path)
    if path.startswith("@") and source.file.kind != "instructions" and is_file_name(path):
        path = path[1:]
    bases = source.bases
    if mention.form == "link":
        bases = (source.folder, *bases)
    elif mention.form == "command" and mention.folder:
        folders = tree.present.ending(joined(mention.folder)) or [joined(base, mention.folder) for base in bases]
        if not any(folder == "." or folder in tree.present for folder in folders):
            return None
        bases = (*folders[:5], *bases)
    elif mention.form == "diagram" and (title := joined(mention.folder)) != ".":
        inner = path.removeprefix(title).lstrip("/")
        if inner and any(tree.exists(joined(base, inner)) for base in bases) and not tree.departed.ending(path):
            return None
        if not (tree.present.ending(title) or tree.departed.ending(title)):
            path = inner
    places = tuple(dict.fromkeys(joined(base, path) for base in bases))
    inside = tuple(place for place in places if not place.startswith(".."))
    if not path or not inside or any(map(tree.exists, inside)):
        return None
    # A path with spaces in it reads like a command with arguments.
    spelled = joined(mention.line.text[mention.word.start - mention.line.start :][:300].partition("`")[0])
    if " " in spelled and tree.present.ending(spelled):
        return None
    tail = re.sub(r"^(?:\.\./)++", "", path)
    if (longer := tree.present.ending(tail)) and not _only_its_tests_remain(tail, longer, tree):
        return _Missing(mention, path, inside) if mention.form == "link" and _was_at(inside, tree) else None
    # An import statement leaves a file's extension out, or writes `.js` for TypeScript.
    is_module = not mention.path.endswith("/") and tree.present.has_stem(_TRANSPILED.sub("", tail))
    if is_module and (mention.form == "sample" or not tree.departed.files.intersection(tree.departed.ending(tail))):
        return None
    return _Missing(mention, path, inside)


def _only_its_tests_remain(tail: str, longer: list[str], tree: Tree) -> bool:
    """Tests are often kept in folders that mirror those of the source."""
    mirrored = all(_TESTS.search(path.removesuffix(tail)) for path in longer)
    former = (path for path in tree.departed.ending(tail) if not _TESTS.search(path)) if mirrored else ()
    return "/" in tail and any(tree.moved_to(path) not in longer for path in former)


def _was_at(places: tuple[str, ...], tree: Tree) -> bool:
    return any(place in tree.departed for place in places)


def _is_never_reported(one: _Missing) -> bool:
    return bool(_UNTRACKED.search(one.path) or re.search(r"[<>{}*$~]", one.path))


def _former_place(one: _Missing, source: Source) -> str | None:
    """Where git last saw it."""
    mention, departed = one.mention, source.tree.departed
    is_file = is_file_name(one.path)
    is_plain = not (is_file or mention.path.endswith("/"))
    if is_plain and mention.path.startswith("/"):  # a route or a slash command
        return None
    if source.is_a_plugins and source.is_portable and not (is_file or mention.form == "link"):
        return None
    if exact := next((place for place in one.places if place in departed), None):
        return exact if "/" in one.path or not (source.is_portable or mention.form == "sample") else None
    if source.is_portable or mention.form == "sample" or _NOT_A_FILE.search(one.path):
        return None
    if mention.form == "prose" and (is_plain or "/" not in one.path):
        return None
    if "/" not in one.path and is_plain and mention.form != "diagram":
        return None
    return min(departed.ending(one.path), key=lambda place: (len(place), place), default=None)


def _is_ours(one: _Missing, source: Source, reasons: set[Excuse]) -> bool:
    """Whether something that git does not remember can only be meant as a path that this project has."""
    mention, path, present = one.mention, one.path, source.tree.present
    is_file, is_folder = is_file_name(path), mention.path.endswith("/")
    if _NOT_A_FILE.search(path) or (_PARAMETER.search(path) and not is_file):
        return False
    if mention.form == "link":
        return (is_file or is_folder) and reasons.isdisjoint(_AWARE) and not mention.path.startswith("/")
    extension = posixpath.splitext(path)[1]
    if (
        extension
        and not is_folder
        and not (extension in _COMMON_EXTENSIONS or language_of(path) or extension in present.extensions)
    ):
        return False  # a name in a module: `api/server.Start`
    if mention.form == "sample" or reasons - ({"no path"} if is_file or is_folder else set()):
        return False
    if source.is_portable:
        bundled = path.startswith(tuple(f"{name}/" for name in _BUNDLED)) and source.file.kind == "skill"
        return is_file and mention.form != "diagram" and (bundled or path.startswith(".claude/skills/"))
    if mention.form == "diagram":
        return is_file or is_folder
    if source.is_a_plugins and (not language_of(path) or source.folder):
        return False
    if mention.form == "command" and "/" in mention.path and _SCRIPT.search(path) and _is_run(mention):
        return True
    if "/" not in path or (not is_file and (mention.form == "prose" or mention.path.startswith("/"))):
        return False
    if is_file and any(_abridges(path, real) for real in present.named(posixpath.basename(path))):
        return False
    top = path.partition("/")[0]
    if is_file or is_folder:
        folders = present.ending(posixpath.dirname(path))
        in_project = any(joined(base, top) in present.folders for base in source.bases if top != "..")
        in_project |= any(posixpath.dirname(place) in present.folders for place in one.places)
        return in_project or (not present.folders.isdisjoint(folders) and not mention.path.startswith("/"))
    return any(posixpath.dirname(place) in present.folders for place in one.places)


def _abridges(path: str, real: str) -> bool:
    """As `vm/region.rs` does `servers/vm/src/region.rs`. One that starts at the top is meant to be whole."""
    folders = iter(real.split("/")[1:])
    return all(name in folders for name in path.split("/"))


def _is_run(mention: Mention) -> bool:
    before = mention.line.text[: mention.word.start - mention.line.start]
    return mention.path.startswith("./") or bool(_INTERPRETER.search(before[-20:]))


def _as_code_would_name_it(one: _Missing, is_remembered: bool) -> str | None:
    """For what a program may write or look for when it runs. That git had a `results.csv` once proves little."""
    if one.mention.form in ("link", "diagram") and is_remembered:
        return None
    if one.mention.form == "link" or language_of(one.path) or (is_remembered and "/" in one.path):
        return None
    return one.path if "/" in one.path or is_file_name(one.path) else f"{one.path}/"


def _report(one: _Missing, former: str | None, source: Source) -> Stale:
    word = one.mention.word
    moved = source.tree.moved_to(former) if former else None
    place = moved or _likely_place(former or one.places[0], source.tree)
    note = f"moved to {moved}" if moved else "deleted" if former else "not in the project"
    note += f"; perhaps {place}" if place and not moved else ""
    replacement = _respelled(one, former or one.places[0], place, source) if place else None
    # What was put away is gone for the line's purpose, and its successor is anybody's guess.
    is_sure = bool(former and moved and replacement and not _retired(moved) - _retired(former))
    return Stale(word.start, word.start + len(word.text), note, replacement, is_sure)


def _retired(path: str) -> frozenset[str]:
    return _PUT_AWAY.intersection(re.findall(r"[a-z]+", path.lower()))


def _likely_place(path: str, tree: Tree) -> str | None:
    """The one file of that name, or else a neighbour with nearly that name."""
    folder, _, name = path.rpartition("/")
    if len(namesakes := tree.present.named(name)) == 1:
        return namesakes[0]
    neighbours, stem = tree.present.inside(folder), posixpath.splitext(name)[0]
    close = next((one for one in sorted(neighbours) if posixpath.splitext(one)[0] == stem), None)
    close = close or nearest(name, neighbours, 0.85)
    return joined(folder, close) if close else None


def _respelled(one: _Missing, old: str, new: str, source: Source) -> str | None:
    """The new place, written as the old one was. None where that would take more than a change of words."""
    written = one.mention.word.text
    slash = "/" * written.endswith("/")
    name = written.removeprefix("./").strip("/")
    if " " in new and " " not in written:
        return None
    if f"/{old}".endswith(f"/{name}") and new.startswith(base := old[: -len(name)]):
        inner = new.removeprefix(base)
        return None if one.mention.form == "diagram" and "/" in inner else written.replace(name, inner, 1)
    if one.mention.form == "link":
        return posixpath.relpath(f"/{new}", f"/{source.folder}") + slash
    return new + slash if one.mention.form in ("code", "prose") and written == one.mention.path else None
