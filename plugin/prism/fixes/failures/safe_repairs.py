"""The sorts of repair that a line may recommend.

Whatever ran next after a failure may have had another target, branch or environment, or a looser check. So a repair
is passed on only where its sort cannot change what the command does. All others are refused, harmless or not.
"""

import re
from collections.abc import Sequence

from prism.fixes.failures.repairs import FAMILIES, INTERPRETERS
from prism.store.fixes import Sighting
from prism.transcript.events import Check
from prism.transcript.shell import effects

# Each only finds the program. None takes an option here, since that could name an environment.
_LAUNCHER = re.compile(
    r"(?:(?:uv|poetry|pipenv|pdm|hatch|rye|pixi) run|(?:bundle|pnpm|npm|yarn|mise|asdf|rbenv|pyenv) exec"
    r"|npx|bunx|uvx|rtk|python[\d.]* -m) (?!-)"
)
_PROGRAM_FOLDER = re.compile(r"(?:\S*/)?(?:\.?bin|Scripts)/|\./")
_RUNNERS = ("npm", "pnpm", "yarn", "bun", "deno")
_RUNS = r"(?:(?:npm|pnpm|yarn|bun)(?: run)?|deno task|make|just|task)"
_PREPARES = re.compile(
    r"(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pdm|pipenv|mise|pod|playwright) (?:install|i|ci)|yarn|uv sync"
    r"|(?:dotnet|dotnet tool|nuget) restore|go (?:generate|mod (?:tidy|download))|git fetch|prisma generate"
    rf"|(?:{_RUNS}|go|cargo|dotnet) (?:build|generate|codegen|compile)"
)
_FORMATS = re.compile(
    r"(?:black|isort|rustfmt|gofmt|gofumpt|goimports|prettier|eslint|ruff check|biome (?:check|lint)"
    rf"|(?:{_RUNS}|go|cargo|zig|deno|dotnet|dart|mix|ruff|biome|terraform|tofu|golangci-lint|mise run) "
    r"(?:fmt|format|(?:lint|fmt|format):(?:fix|write))|gradlew? spotlessApply)(?: (?:--write|--fix|-w))*"
)
_FINDS_PROGRAMS = re.compile(
    r"(?:source|\.) \S*(?:(?:bin|Scripts)/activate|\.cargo/env|/nvm\.sh)|(?:nvm|fnm) use(?: [\w.]+)?"
    r"|(?:conda|mamba|micromamba) activate \S+"
    r"|(?:export )?(?:PATH|PYTHONPATH|PYTHONUTF8|PYTHONIOENCODING|LANG|LC_ALL|JAVA_HOME|DOTNET_ROOT|GOCACHE)=\S+"
)
_ASKS_FOR_A_TERMINAL = ("-t", "-it", "-ti", "--tty")


def is_safe_repair(seen: Sighting) -> bool:
    words = seen.repair_words
    match seen.repair:
        case "instead":
            return _is_same_command(seen.task, words, seen.cause)
        case "setup" | "variable":
            return _FINDS_PROGRAMS.fullmatch(words) is not None
        case "first":
            step = _plain(words)
            return bool(_PREPARES.fullmatch(step) or _FORMATS.fullmatch(step)) or _only_checks(words)
        case "folder":  # a folder can stand for an environment, which is no matter to a check or an import
            return words == "." or seen.cause == "no_module" or _only_checks(seen.task)
        case "without":
            return (seen.cause, words) == ("no_program", seen.subject) or (
                seen.cause == "needs_terminal" and words in _ASKS_FOR_A_TERMINAL
            )
        case "swap":
            return all(word.endswith("/activate") for word in words.split())
    return seen.repair == "branch"


def _only_checks(command: str) -> bool:
    """A task with more words in its name, such as `test:prod`, may do anything."""
    checks = [each for each in effects(command) if isinstance(each, Check) and each.kind != "run"]
    return bool(checks) and ":" not in command


def _is_same_command(failed: str, worked: str, cause: str) -> bool:
    """The same program by another name, path or launcher, given the same task or none."""
    ours, theirs = _plain(failed).split(), _plain(worked).split()
    if not ours or not theirs:
        return False
    if "".join(_letters(ours)) == "".join(_letters(theirs)):  # `docker compose`, `type-check`, `deno run lint`
        return True
    if theirs[0] in (*_RUNNERS, *INTERPRETERS) and _letters(theirs[1:]) == _letters(ours):
        return True
    is_kin = ours[0] == theirs[0] or any({ours[0], theirs[0]} <= family for family in FAMILIES)
    # The stand-in for a missing program is named without its task.
    tasks = (ours[1:], [], ours[0].split("-")[1:], ours[:1]) if cause.startswith("no_") else (ours[1:],)
    return is_kin and _letters(theirs[1:]) in map(_letters, tasks)


def _plain(command: str) -> str:
    """Without what only says where the program is."""
    for pattern in (_PROGRAM_FOLDER, _LAUNCHER, _LAUNCHER, _PROGRAM_FOLDER):
        if found := pattern.match(command):
            command = command[found.end() :]
    return command


def _letters(words: Sequence[str]) -> list[str]:
    return [re.sub(r"^\./|[-_:]", "", word) for word in words if word != "run"]
