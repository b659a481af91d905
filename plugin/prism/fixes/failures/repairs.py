"""What the agent changed between a command that failed and the one like it that worked."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal, NamedTuple

from prism.fixes.failures.safety import checked, is_safe, is_safe_flag
from prism.transcript.invocations import Invocation
from prism.transcript.trouble import Trouble

RepairKind = Literal[
    "instead", "flag", "without", "operand", "swap", "variable", "folder", "setup", "first", "branch", "unsafe",
    "again", "other",
]  # fmt: skip


class Repair(NamedTuple):
    """`again` changed nothing, `other` nothing that a line could say, and `unsafe` something that no line may."""

    kind: RepairKind
    words: str = ""
    """Checked and safe."""


FAMILIES = [
    frozenset(family.split())
    for family in (
        "python python3 py",
        "pip pip3 uv",
        "npm pnpm yarn bun",
        "node bun tsx ts-node deno",
        "grep rg ggrep",
        "find fd fdfind",
        "sed gsed",
        "docker-compose docker podman",
        "gradle gradlew",
        "mvn mvnw",
        "terraform tofu",
        "powershell pwsh",
        "sha256sum shasum",
        "md5sum md5",
    )
]
_PREPARES = re.compile(
    r"(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pdm|pipenv|mise|pod|playwright) (?:install|i|ci)|yarn|uv sync"
    r"|(?:dotnet|dotnet tool|nuget) restore|go (?:generate|mod (?:tidy|download|vendor))|git (?:fetch|submodule)"
    r"|docker(?:-| )compose up|(?:flutter|dart) pub|.* (?:build|generate|codegen|compile|setup|bootstrap)(?::[\w-]+)?"
)
_SETS_UP = re.compile(
    r"(?:source|\.) \S*(?:activate|/env|nvm\.sh)|(?:nvm|fnm) use(?: [\w.]+)?|(?:conda|mamba|micromamba) activate \S+"
    r"|export (?:PATH|PYTHONPATH|\w+_(?:HOME|ROOT))=\S+"
)
_FORMATS = re.compile(
    r"(?:black|isort|rustfmt|gofumpt|goimports)\b|.*\b(?:fmt|format|fix|spotlessApply|csharpier)\b|.* (?:--write|-w)\b"
)
_ONLY_CHECKS = re.compile(r"--check|--diff|--verify|:check|--dry-run| -l\b")
_WRITING_FLAGS = ("--write", "--fix", "-w", "-i")
_PLAIN_VARIABLES = re.compile(
    r"PYTHON(?:PATH|UTF8|IOENCODING)|PATH|NODE_ENV|RAILS_ENV|MIX_ENV|LANG|LC_ALL|TZ|TMPDIR|CI|CGO_ENABLED|GOTOOLCHAIN"
    r"|DOTNET_ROLL_FORWARD|DJANGO_SETTINGS_MODULE|QT_QPA_PLATFORM|AWS_(?:PROFILE|REGION)|\w+_(?:HOME|ROOT|DIR)|GOCACHE"
)
_SYMPTOMS = ("unknown", "unresolved", "no_file", "no_program", "script_lacks_program")
_INSTALLS = re.compile(r"(?<!playwright) (?:install|i|ci|sync|restore)$|^yarn$")
_NAME = re.compile(r"[A-Z][A-Z\d_]*")
_CHECKS = re.compile(r"test|spec|lint|check|jest|mocha|verify")
_NARROWS = re.compile(r"\S*/|--(?:filter|only|grep|test|run\b)|-t$")
_VERBOSITY = ("-v", "-vv", "--verbose", "--debug", "-q", "--quiet", "--silent")
INTERPRETERS = ("bash", "sh", "zsh", "python", "python3", "node", "ruby")
_ALIKE_NAMES = 0.5


def repair_of(
    trouble: Trouble, failed: Invocation, later: Sequence[Invocation], root: str
) -> tuple[Repair, int] | None:
    """`later` are the steps that then worked, in order. Gives the repair, and which of them it is."""
    for at, step in enumerate(later):
        if trouble.cause == "unformatted":
            repair = _formatting(step)
        elif "--help" in step.arguments or "--version" in step.arguments:
            continue
        elif _same_program(failed, step):
            repair = _difference(trouble, failed, step, later[:at], root)
        else:
            repair = _other_program(trouble, failed, step)
        if repair:
            return repair, at
    return None


def cause_mended(cause: str, repair: Repair) -> tuple[str, str] | None:
    """Errors in any words have one cause where one step before them mends them all. Gives that cause and its key."""
    if cause not in _SYMPTOMS or repair.kind not in ("first", "setup"):
        return None
    if cause == "unknown" and _FORMATS.match(repair.words):
        return "unformatted", f"unformatted\t{repair.words}"
    if _INSTALLS.search(repair.words):
        return "no_dependencies", "no_dependencies"
    return ("unprepared", f"unprepared\t{repair.words}") if cause != "no_program" else None


def demanded(between: Iterable[Invocation]) -> Repair | None:
    """What a hook wanted before it let a command through. Anything but a branch or a check may have tricked it."""
    for step in between:
        if step.title in ("git switch", "git checkout") and {"-c", "-b"} & set(step.arguments):
            return Repair("branch")
        if not step.only_looks and step.name != "gh" and _CHECKS.search(" ".join(step.title.split()[-2:])):
            return _repair("first", head(step)) if step.name != "git" else None
    return None


def head(step: Invocation) -> tuple[str, ...]:
    """The command without what it is applied to."""
    return *step.launcher, step.program, *step.task


def flags(step: Invocation) -> list[str]:
    return [word for word in step.arguments if len(word) > 1 and word.startswith("-") and word not in step.task]


def _operands(step: Invocation) -> list[str]:
    return [word for word in step.arguments if not word.startswith("-") and word not in step.task]


def _same_program(one: Invocation, other: Invocation) -> bool:
    return one.title == other.title and (not one.only_looks or _shares_operands(one, other))


def _shares_operands(one: Invocation, other: Invocation) -> bool:
    ours, theirs = ({posixpath.basename(word) for word in _operands(step)} for step in (one, other))
    return ours == theirs or bool(ours & theirs)


def _difference(
    trouble: Trouble, failed: Invocation, step: Invocation, between: Sequence[Invocation], root: str
) -> Repair:
    added, dropped = _only_in(step, failed), _only_in(failed, step)
    variables = [each for each in step.variables if each not in failed.variables]
    switches = [word for word in added if word.startswith("-") or "=" in word]
    launcher = [word for word in step.launcher if word not in failed.launcher]
    if not (is_safe([*launcher, *variables]) and all(map(is_safe_flag, switches))):
        return Repair("unsafe")
    if trouble.cause == "no_flag":
        return _other_flag(trouble.subject, failed, step)
    if head(step) != head(failed):
        return _instead(trouble, failed, step)
    if variables:
        return _variable(variables[0])
    if setup := next((each for each in between if _SETS_UP.fullmatch(" ".join(each.words))), None):
        return _repair("setup", setup.words)
    if first := next((each for each in between if _PREPARES.fullmatch(each.title) and each.title != step.title), None):
        return _repair("first", head(first))
    if (
        trouble.cause == "unknown"
        and not (added or dropped)
        and (formats := next(filter(None, map(_formatting, between)), None))
    ):
        return formats
    if step.folder and (folder := _from_root(step.folder, trouble.cwd, root)) != _from_root("", trouble.cwd, root):
        return _repair("folder", [folder]) if folder else Repair("other")
    if trouble.cause == "unknown" and _CHECKS.search(failed.title) and any(map(_NARROWS.match, added)):
        return Repair("other")  # checking less mends nothing
    return _other_arguments(added, dropped)


def _other_flag(refused: str, failed: Invocation, step: Invocation) -> Repair:
    """The flag that took over the value of the refused one, or else the only one that took its place."""
    ours, theirs = _values(failed), _values(step)
    new = [flag for flag in theirs if flag not in ours and flag not in _VERBOSITY]
    heirs = [flag for flag in new if theirs[flag] and theirs[flag] == ours.get(refused)]
    if not heirs and len(new) == 1 == sum(flag not in theirs for flag in ours):
        heirs = new
    return _repair("flag", heirs[:1]) if heirs else Repair("other")


def _values(step: Invocation) -> dict[str, str]:
    """Each flag, with the word that follows it."""
    words = [part for word in step.arguments for part in (word.split("=", 1) if word.startswith("-") else [word])]
    pairs = pairwise([*words, ""])
    return {flag: "" if value.startswith("-") else value for flag, value in pairs if flag.startswith("-")}


def _only_in(one: Invocation, other: Invocation) -> list[str]:
    return [word for word in one.arguments if word not in other.arguments and word not in _VERBOSITY]


def _other_arguments(added: list[str], dropped: list[str]) -> Repair:
    if len(added) == len(dropped) == 1:
        return _repair("swap", [*dropped, *added])
    if added and not dropped:
        return _repair("flag" if added[0].startswith("-") else "operand", added)
    if dropped and not added and dropped[0].startswith("-"):
        return _repair("without", dropped)
    return Repair("other" if added or dropped else "again")


def _other_program(trouble: Trouble, failed: Invocation, step: Invocation) -> Repair | None:
    if step.name == failed.name:
        # Another of the project's scripts: `lint:types` for `typecheck`, `test:env` for `test`.
        ours, theirs = "".join(failed.task[-1:]), "".join(step.task[-1:])
        is_alike = trouble.cause == "no_script" and SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE_NAMES
        is_fuller = trouble.cause == "no_variable" and theirs.startswith(f"{ours}:")
        # `bun test` is bun's own runner, and `bun run test` the project's.
        is_script = step.task == ("run", *failed.task) and trouble.cause != "work"
        return _repair("instead", head(step)) if is_alike or is_fuller or is_script else None
    kin = any({step.name, failed.name} <= family for family in FAMILIES)
    same_job = bool(failed.arguments) and step.arguments == failed.arguments and not step.only_looks
    # `pytest -q` and `python -m pytest -q`; `tsc` and `pnpm tsc`; `rtk bun test` and `bun test`.
    wraps = failed.name in step.task or failed.task == (step.name,)
    if same_job or wraps or (kin and (failed.task[-1:] == step.task[-1:] or trouble.cause == "no_program")):
        return _instead(trouble, failed, step)
    if step.arguments[:1] == (failed.program,) and step.name in INTERPRETERS:
        return _repair("instead", (*head(step), failed.program))
    return None


def _instead(trouble: Trouble, failed: Invocation, step: Invocation) -> Repair:
    """Where the program itself was at fault, its stand-in serves for any task."""
    if trouble.cause not in ("no_program", "no_module"):
        return _repair("instead", head(step))
    if trouble.cause == "no_program" and failed.launcher[:1] == (trouble.subject,):
        return _repair("instead", step.launcher[:1]) if step.launcher else _repair("without", [trouble.subject])
    names = (failed.name, failed.name.rpartition("-")[2])
    kept = next((at for at, word in enumerate(step.task, 1) if word in names), 0)
    return _repair("instead", (*step.launcher, step.program, *step.task[:kept]))


def _formatting(step: Invocation) -> Repair | None:
    words = (*head(step), *(flag for flag in flags(step) if flag in _WRITING_FLAGS))
    if step.only_looks or step.name in ("git", "gh") or _ONLY_CHECKS.search(step.text):
        return None
    return _repair("first", words) if _FORMATS.match(" ".join((step.name, *words[len(step.launcher) + 1 :]))) else None


def _variable(assignment: str) -> Repair:
    """The value is given only where it is known to be no secret and no switch for a check."""
    name = assignment.partition("=")[0]
    if _PLAIN_VARIABLES.fullmatch(name) and checked([assignment]):
        return Repair("variable", assignment)
    return _repair("variable", [name]) if _NAME.fullmatch(name) else Repair("other")


def _from_root(folder: str, cwd: str, root: str) -> str:
    """Empty for a folder outside the project."""
    if folder.startswith("~/") and (at := root.find("/" + folder[2:].partition("/")[0])) > 0:
        folder = root[:at] + folder[1:]
    whole = posixpath.normpath(posixpath.join(cwd or root, folder))
    return "." if whole == root else whole.removeprefix(f"{root}/") if whole.startswith(f"{root}/") else ""


def _repair(kind: RepairKind, words: Iterable[str]) -> Repair:
    words = list(words)
    if kind != "without" and not is_safe(words):
        return Repair("unsafe")
    return Repair(kind, text) if (text := checked(words)) else Repair("other")
