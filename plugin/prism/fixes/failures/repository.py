"""Whether a project, as it is on the disk now, says otherwise than a line would."""

import os
from collections.abc import Sequence
from pathlib import Path

from prism.fixes.failures import commands
from prism.project.git import run_git
from prism.project.identity import locate
from prism.project.instructions import manifests
from prism.project.instructions.dead_commands import has_program, manifest_of
from prism.project.instructions.tree import Tree
from prism.store.fixes import Strike
from prism.transcript.invocations import Invocation, invocations
from prism.transcript.scripts import is_defined, run_by

_LOCK_FILES = (
    {"npm": "package-lock.json", "pnpm": "pnpm-lock.yaml", "yarn": "yarn.lock", "bun": "bun.lock bun.lockb"},
    {"uv": "uv.lock", "poetry": "poetry.lock", "pdm": "pdm.lock", "pipenv": "Pipfile.lock"},
)
_SENDING = {"deploy", "publish", "push", "release", "upload"}
_MANIFESTS = {"cargo": "Cargo.toml", "go": "go.mod", **dict.fromkeys(commands.NODE_MANAGERS, "package.json")}


class Repository:
    def __init__(self, root: str, claude: Path, excluded: Sequence[str]) -> None:
        self._root, self._claude, self._tree = Path(root), claude, Tree(Path(root), excluded)

    def is_managed_with(self, program: str) -> bool:
        return any(self._has(name) for peers in _LOCK_FILES for name in peers.get(program, "").split())

    def has_other_packages(self, program: str, folder: str) -> bool:
        name = _MANIFESTS.get(program)
        return bool(name) and any(not each.startswith(f"{folder}/") for each in self._tree.present.named(name or ""))

    def has_what_was_missing(self, strike: Strike) -> bool:
        """The failure is then over, or was never what it seemed."""
        subject = strike.subject
        if strike.cause == "no_skill":
            names = (f"skills/{subject}/SKILL.md", f"commands/{subject}.md")
            return any(self._has(top / name) for top in (Path(".claude"), self._claude) for name in names)
        if strike.cause == "no_branch":
            return bool(run_git(self._root, "for-each-ref", f"refs/heads/{subject}", f"refs/remotes/origin/{subject}"))
        if strike.repair == "script":
            return strike.cause == "no_script" and is_defined(strike.task.split(), str(self._root))
        return (
            strike.cause in ("no_such_path", "unread_file")
            and bool(subject)
            and not strike.repair
            and self._has(subject)
        )

    def contradicts(self, strike: Strike) -> bool:
        words, program = strike.repair_words, strike.task.partition(" ")[0]
        match strike.repair:
            case "folder" | "package":
                is_at_root = strike.cause == "no_manifest" and self._has(_MANIFESTS.get(program, "\0"))
                is_at_root = is_at_root or (
                    strike.cause == "no_script" and is_defined(strike.task.split(), str(self._root))
                )
                return is_at_root or not self._has(words)
            case "root":
                return strike.cause == "no_manifest" and not self._has(_MANIFESTS.get(program, ""))
            case "import_path":
                return not self._has(words.partition("=")[2])
            case "setup":
                return not self._has(words.split()[-1])
            case "owner":
                return locate(str(self._root)).repository not in ("", words.lower())
            case "left_out":
                return self._has(".git") and not self._tree.ignored([strike.subject])
            case "flag":  # a plugin that the project lists brings it
                plugin = f"{program}-{strike.subject.lstrip('-').partition('-')[0]}"
                return any(plugin in (self._tree.read(name) or "") for name in ("pyproject.toml", "package.json"))
            case "manager" if self.is_managed_with(program):
                return True
            case "manager" | "launcher" | "script" | "first" | "formatter":
                return any(self._lacks(step) or self._sends(step) for step in invocations(words))
        return False

    def _lacks(self, step: Invocation) -> bool:
        """It is another manager's project, or has no such script or tool."""
        first, (launcher, (program, *_)) = step.words[0], commands.launched(step)
        peers = next((each for each in _LOCK_FILES if first in each), {})
        if any(map(self.is_managed_with, peers)) and not self.is_managed_with(first):
            return True
        if first in ("npx", "bunx"):  # these would fetch anybody's package of that name
            return not has_program(program, manifests.PACKAGE, self._tree)
        if "/" in first and not first.startswith(("/", "~", "$")):
            return not self._has(first)
        if step.arguments and (file := commands.name_of(step)) == step.arguments[-1].removeprefix("./") and "." in file:
            return not self._has(file)
        script, manifest = commands.script_of(step), manifest_of(step.name)
        is_undefined = script and manifest and manifests.find_defined(manifest, self._tree).lacks(script)
        return bool(is_undefined and manifest and not launcher and not has_program(script, manifest, self._tree))

    def _sends(self, step: Invocation) -> bool:
        """Whatever a script is called, it may also ship what it builds."""
        inner = (each for body in run_by(step.words, str(self._root)) for each in invocations(body))
        return any(each.is_apart or _SENDING.intersection((each.name, *each.arguments[:2])) for each in inner)

    def _has(self, path: str | Path) -> bool:
        return os.path.lexists(self._root / path)
