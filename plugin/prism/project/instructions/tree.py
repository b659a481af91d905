"""A project's files as they are, and as git remembers them. Each part is read when it is first needed."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from prism.limits import FILE_BYTES
from prism.project.files import Listing, holders, list_files, read_start
from prism.project.git import run_git

_MOST_COMMITS = 5000
_GIT_SECONDS = 5
_MOST_MOVES = 4
_VENDORED = re.compile(r"(?:^|/)(?:node_modules|vendor|site-packages|\.?venv)/")


class Names:
    """Files and the folders that hold them, found by any ending of their paths."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = set(files)
        self.folders: set[str] = set()
        for file in self.files:
            while (file := file.rpartition("/")[0]) and file not in self.folders:
                self.folders.add(file)

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def ending(self, path: str) -> list[str]:
        return [one for one in self.named(path.rpartition("/")[2]) if f"/{one}".endswith(f"/{path}")]

    def has_stem(self, path: str) -> bool:
        """Whether it is a file less its extension, as an import statement would write it."""
        return any(f"/{one}".endswith(f"/{path}") for one in self._by_stem.get(path.rpartition("/")[2], ()))

    @cached_property
    def extensions(self) -> set[str]:
        return {posixpath.splitext(file)[1] for file in self.files}

    def inside(self, folder: str) -> list[str]:
        return self._by_folder.get(folder, [])

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped((path.rpartition("/")[2], path) for path in (*self.files, *self.folders))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        stems = (posixpath.splitext(path)[0] for path in self.files)
        return _grouped((stem.rpartition("/")[2], stem) for stem in stems)

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return _grouped(path.rpartition("/")[::2] for path in (*self.files, *self.folders))


class Tree:
    def __init__(self, root: Path, excluded: Sequence[str] = ()) -> None:
        self.root, self._excluded = root, excluded
        self._renames: dict[str, dict[str, str]] = {}

    @cached_property
    def present(self) -> Names:
        """With what a sparse checkout leaves out. A closed folder stands in it as a file."""
        return Names((*self._listing.files, *self.absent, *self.closed))

    @cached_property
    def own_files(self) -> list[str]:
        """Those on the disk that belong to no inner repository, whose instructions are for its authors to mend."""
        if not (self._is_repository and self._listing.repositories):
            return self._listing.files
        return [path for path in self._listing.files if not self._repository_of(path)]

    @property
    def absent(self) -> set[str]:
        return self._listing.absent

    @property
    def closed(self) -> set[str]:
        return self._listing.closed

    @cached_property
    def departed(self) -> Names:
        """Files that were once deleted or moved. Some may be back."""
        return Names(file for file in self._departures if not (_VENDORED.search(file) or self.is_closed(file)))

    def exists(self, path: str) -> bool:
        """Also true under a closed folder or a link, where nothing can be said to be missing."""
        is_there = path in self.present or os.path.lexists(self.root / path)
        return is_there or not self.present.files.isdisjoint(holders(path))

    def is_out_of_sight(self, path: str) -> bool:
        """Whether a whole checkout has it, or may have it, though this one does not show it."""
        return self.is_closed(path) or not self.absent.isdisjoint(holders(f"{path}/"))

    def read(self, path: str) -> str | None:
        """From git, where a sparse checkout leaves the file out. None where a partial clone has not fetched it."""
        if path not in self.absent:
            return read_start(self.root / path, FILE_BYTES)
        prefix = self._repository_of(path)
        blob = run_git(self.root / prefix, "cat-file", "blob", f":0:{path.removeprefix(prefix)}", seconds=_GIT_SECONDS)
        return None if blob is None else blob[:FILE_BYTES].decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def ignored(self, paths: Collection[str]) -> set[str]:
        """Those that the project's rules ignore, as a file or as a folder."""
        found = set()
        for prefix, inside in _grouped((self._repository_of(path), path) for path in paths).items():
            # Ask for a folder by a file in it: to git, a blank line that ends in CRLF matches any name with a slash.
            asked = {f"{path}{end}": path for path in inside for end in ("", "/_")}
            found |= {asked[one] for one in self._ignored_in(prefix, asked) if one in asked}
        return found

    def _ignored_in(self, prefix: str, paths: Collection[str]) -> Iterator[str]:
        answer = None
        if prefix in self._repositories:
            stdin = b"\0".join(os.fsencode(f"./{path.removeprefix(prefix)}") for path in paths)
            answer = run_git(self.root / prefix, "check-ignore", "--no-index", "-z", "--stdin", stdin=stdin)
            yield from (prefix + one[2:] for one in os.fsdecode(answer or b"").split("\0"))
        # Git reads only the rules that are on the disk.
        above = {f"{folder}/" for path in paths for folder in holders(path)} | {prefix}
        for folder in above:
            if f"{folder}.gitignore" in self.absent or (answer is None and folder == prefix):
                rules = self.read(f"{folder}.gitignore")
                inside = [path.removeprefix(folder) for path in paths if path.startswith(folder)]
                yield from (folder + path for path in (inside if rules is None else _matching(rules, inside)))

    def used_by_code(self, paths: Collection[str]) -> set[str]:
        """Those that a program or its settings name, and so may write or look for when it runs."""
        search = ("--no-textconv", "--no-color", "-IFoh", "-f", "-", "--", ":!*.md", ":!*.mdx", ":!*.jsonl")
        used, stdin = set[str](), os.fsencode("\n".join(paths))
        for prefix in self._repositories & {"", *map(self._repository_of, paths)} if paths else ():
            is_sparse = any(self._repository_of(path) == prefix for path in self.absent)
            for where in ((), ("--cached",))[: 1 + is_sparse]:
                found = run_git(self.root / prefix, "grep", *where, *search, stdin=stdin, seconds=_GIT_SECONDS)
                used.update(paths if where and found is None else os.fsdecode(found or b"").split("\n"))
        return used

    def moved_to(self, path: str) -> str | None:
        """Where git shows that a file or folder went, through several moves, if it is still there."""
        for _ in range(_MOST_MOVES):
            moved = self._next_place(path)
            if moved is None or moved in self.present:
                return moved
            path = moved
        return None

    def is_closed(self, path: str) -> bool:
        return bool(self.closed) and not self.closed.isdisjoint(holders(f"{path}/"))

    def _next_place(self, path: str) -> str | None:
        if path in self._departures:
            return self._renames_in(self._departures[path]).get(path)
        commit = next((commit for file, commit in self._departures.items() if file.startswith(f"{path}/")), None)
        if commit is None:
            return None
        files = [file for file, its in self._departures.items() if its == commit and file.startswith(f"{path}/")]
        renames = self._renames_in(commit)
        kept = [(renames[file], file[len(path) :]) for file in files if file in renames]
        places = _grouped((new.removesuffix(inner), inner) for new, inner in kept if new.endswith(inner))
        return next((place for place, inner in places.items() if 2 * len(inner) > len(files)), None)

    def _renames_in(self, commit: str) -> dict[str, str]:
        """The empty commit stands for what is staged."""
        if commit not in self._renames:
            compare = ("diff-tree", "-r", "--no-commit-id") if commit else ("diff-index", "--cached")
            fields = self._git(*compare, "--relative", "-z", "-M", "--diff-filter=R", "--name-status", commit or "HEAD")
            self._renames[commit] = dict(zip(fields[1::3], fields[2::3], strict=False))
        return self._renames[commit]

    @cached_property
    def _departures(self) -> dict[str, str]:
        """Each file that went, the latest first, with the commit that took it; an empty one if there is none yet."""
        if not self._is_repository:
            return {}
        committed = self._git("ls-tree", "-r", "-z", "--name-only", "HEAD")
        departures = {file: "" for file in committed if file not in self.present}
        log = ("log", f"--max-count={_MOST_COMMITS}", "--no-renames", "--diff-filter=D", "--name-only", "--relative")
        commit = ""
        for field in self._git(*log, "-z", "--format=/%H"):
            if field.startswith("/"):
                commit = field[1:]
            else:
                departures.setdefault(field.removeprefix("\n"), commit)
        return departures

    @cached_property
    def _listing(self) -> Listing:
        return list_files(self.root, self._excluded)

    @cached_property
    def _is_repository(self) -> bool:
        return os.path.lexists(self.root / ".git")

    @cached_property
    def _repositories(self) -> set[str]:
        """What the paths in each start with."""
        return {f"{folder}/" for folder in self._listing.repositories} | ({""} if self._is_repository else set())

    def _repository_of(self, path: str) -> str:
        return max((f"{one}/" for one in holders(path) if f"{one}/" in self._repositories), key=len, default="")

    def _git(self, *arguments: str) -> list[str]:
        return list(filter(None, os.fsdecode(run_git(self.root, *arguments, seconds=_GIT_SECONDS) or b"").split("\0")))


def _matching(rules: str, paths: Iterable[str]) -> list[str]:
    from pathspec import GitIgnoreSpec

    try:
        return list(filter(GitIgnoreSpec.from_lines(rules.splitlines()).match_file, paths))
    except ValueError:
        return []


def _grouped(pairs: Iterable[tuple[str, ...]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
