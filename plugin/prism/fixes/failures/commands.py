"""What sort of thing a command does. Each test is a list of what is allowed, so that in doubt the answer is no."""

import posixpath
import re
from itertools import pairwise

from prism.fixes.failures.names import parts
from prism.transcript.events import Check
from prism.transcript.invocations import Invocation
from prism.transcript.shell import effects, is_interpreter

NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
PYTHON_MANAGERS = ("uv", "poetry", "pipenv", "pdm", "hatch", "rye")

# Each only finds the program. None takes an option here, since that could name an environment.
_LAUNCHER = re.compile(
    rf"(?:(?:{'|'.join(PYTHON_MANAGERS)}|pixi) run|(?:bundle|pnpm|npm|yarn|asdf|rbenv|pyenv) exec|mise (?:exec|x) --"
    r"|npx --no-install|npx|bunx|bun x|corepack) (?!-)"
)
_IN_THE_PROJECT = re.compile(r"(?:\./)?(?:\.?venv/bin|node_modules/\.bin|vendor/bin|bin)/")
_AS_MODULE = re.compile(r"python[\d.]* -m ")
_TOOLCHAIN = re.compile(
    rf"{'|'.join(NODE_MANAGERS + PYTHON_MANAGERS)}|deno|turbo|cargo|go|golangci-lint|dotnet|gradlew?|mvnw?|mix|flutter"
    r"|dart|swift|bundle|rspec|composer|ctest|pytest|mypy|ruff|pyright|tsc|vue-tsc|vitest|jest|eslint|biome|prettier"
)
_RUNS = r"(?:(?:npm|pnpm|yarn|bun|mise)(?: run)?|deno task|composer(?: run)?|make|just|task)"
_INSTALLS = re.compile(
    r"(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pdm|pipenv|pod) (?:install|i|ci)|yarn|uv sync"
    r"|dotnet(?: tool)? restore|go mod download|mix deps\.get|(?:flutter|dart) pub get"
)
_INSTALLS_MORE = re.compile(r"--all-\w+|--dev")
_INSTALLS_THE_SAME = re.compile(
    r"--(?:frozen[\w-]*|locked|immutable|quiet|silent|no-(?:audit|fund)|prefer-offline)|-[qs]"
)
_MAKES = re.compile(r"(?:go|(?:(?:pnpm|yarn|bun) )?prisma|sqlc|buf) generate |(?:go|cargo|dotnet) build |go mod tidy ")
_FORMATS = re.compile(
    r"(?:black|isort|rustfmt|gofumpt|oxfmt|swiftformat|ruff format|biome format|gradlew? spotlessApply"
    r"|(?:go|cargo|zig|deno|dprint|terraform|tofu|golangci-lint) fmt|(?:dotnet|dart|mix) format)(?: --write| -w)?"
    r"|(?:gofmt|goimports|prettier|biome (?:check|lint)) (?:--write|--fix|-w)|(?:eslint|ruff check) --fix"
)
_ONLY_CHECKS = re.compile(r"--check|--diff|--verify|--dry-run|--list-different| -l\b")
_WRITING_FLAGS = ("--write", "--fix", "-w")
_FORMAT_WORDS = {"format", "fmt", "prettier"}
_MAKING_WORDS = {"build", "generate", "gen", "codegen", "compile"}
# What a script may be said to make, without its name hinting at where it is sent.
_THINGS = {"types", "type", "schema", "client", "docs", "api", "index", "packages", "libs", "deps", "proto", "prisma"}
_RENEWING_WORDS = {"regenerate", "regen", "update", "refresh", "sync"}
# To renew one of these is to accept whatever the check found, or to change more than the project's files.
_NOT_TO_RENEW = {"baseline", "snapshot", "golden", "ignore", "allowlist", "whitelist", "suppression"}
_NOT_TO_RENEW |= {"db", "database", "dep", "prod", "production", "staging", "live", "remote"}
_RUNS_A_FILE = re.compile(r"(?:(?:python3?|node|bun|tsx|bash|sh|ruby) )?(?:\./)?(?P<path>\w[\w/-]*\.[a-z]{2,3})")
_READERS = ("stat", "du", "df", "ps", "readlink", "realpath", "base64", "file", "tree")
_READING_TASKS = {"list", "ls", "ps", "view", "show", "get", "describe", "info", "search", "status", "diff", "checks"}
_SHAPES_OUTPUT = re.compile(r"--(?:no-)?(?:json|jq|format|quiet|silent|verbose|color|pager|progress|plain|reporter)")
_FLAG = re.compile(r"--?[A-Za-z]")
_TO_A_FOLDER = ("-C", "--prefix", "--cwd", "--dir", "--directory")
_TO_A_PACKAGE = ("--filter", "-F", "--workspace", "-w")


def head(step: Invocation) -> tuple[str, ...]:
    """The command without what it is applied to."""
    return *step.launcher, step.program, *step.task


def flags(step: Invocation) -> set[str]:
    return {word.partition("=")[0] for word in step.arguments if word[:1] == "-" and _FLAG.match(word)} - set(step.task)


def only_asks(step: Invocation) -> bool:
    return not {"--help", "--version", "-h"}.isdisjoint(step.arguments)


def launched(step: Invocation) -> tuple[str, list[str]]:
    """What only says where the program is, and the words from the program's name on."""
    text, start = " ".join(step.words), 0
    for pattern in (_LAUNCHER, _IN_THE_PROJECT, _AS_MODULE):
        if found := pattern.match(text, start):
            start = found.end()
    return text[:start], text[start:].split(" ")


def place_of(step: Invocation, cwd: str) -> str:
    """The folder in which it runs."""
    named = [value for flag, value in _options(step) if flag in _TO_A_FOLDER]
    folder = posixpath.join(step.folder, *named[:1])
    if folder.startswith("~/") and (at := cwd.find("/" + folder[2:].partition("/")[0])) > 0:
        folder = cwd[:at] + folder[1:]
    return posixpath.normpath(posixpath.join(cwd, folder))


def names_a_package(step: Invocation) -> bool:
    return step.words[0] in NODE_MANAGERS and any(flag in _TO_A_PACKAGE for flag, _ in _options(step))


def without_place(step: Invocation) -> list[str]:
    """Its words, less the options that choose a folder or a package."""
    words, choosing = _split_options(step), (*_TO_A_FOLDER, *_TO_A_PACKAGE)
    return [word for before, word in pairwise(["", *words]) if before not in choosing and word not in choosing]


def _options(step: Invocation) -> list[tuple[str, str]]:
    return list(pairwise(_split_options(step))) if _TOOLCHAIN.fullmatch(step.words[0]) else []


def _split_options(step: Invocation) -> list[str]:
    return [part for word in step.words for part in (word.split("=", 1) if word.startswith("--") else [word])]


def script_of(step: Invocation) -> str:
    """The name of the project's own script or target that it runs."""
    is_script = re.fullmatch(rf"{_RUNS} \S+", step.title) and not step.launcher and not installs(step)
    return step.task[-1] if is_script and step.task[-1] != "run" else ""


def name_of(step: Invocation) -> str:
    """What a hook would ask for it by."""
    return _file_run(step) or script_of(step) or step.title


def _file_run(step: Invocation) -> str:
    """The project's own script file, where it is run with no arguments."""
    found = _RUNS_A_FILE.fullmatch(" ".join((step.program, *step.arguments)))
    return found["path"] if found else ""


def kind_of_check(step: Invocation) -> str:
    return next((each.kind for each in effects(step.text) if isinstance(each, Check) and each.kind != "run"), "")


def reports(step: Invocation) -> bool:
    """Its status is a check's verdict, or that of a script which its title does not name."""
    return bool(kind_of_check(step)) or (is_interpreter(step.name) and not step.task)


def installs(step: Invocation) -> tuple[str, ...]:
    """The words that install what the manifest lists, and no package besides. Empty for any other command."""
    words = tuple(word for word in without_place(step) if not _INSTALLS_THE_SAME.fullmatch(word))
    return words if _INSTALLS.fullmatch(" ".join(word for word in words if not _INSTALLS_MORE.fullmatch(word))) else ()


def makes(step: Invocation, *, demanded: bool = False) -> tuple[str, ...]:
    """The words that build or generate. What the project's own hook has `demanded` may make more."""
    if found := _MAKES.match(" ".join((step.name, *step.arguments[:2], ""))):
        return *step.launcher, step.program, *found[0].split()[1:]
    file = _file_run(step) if demanded else ""
    words = set(parts(file.rpartition("/")[2] or script_of(step)))
    is_plain = words & _MAKING_WORDS and (words <= _MAKING_WORDS | _THINGS or words == {"db", "generate"})
    is_meant = demanded and words & (_MAKING_WORDS | _RENEWING_WORDS)
    if is_plain or (is_meant and _NOT_TO_RENEW.isdisjoint(word.removesuffix("s") for word in words)):
        return step.words if file else head(step)
    return ()


def can_go_without(step: Invocation, flag: str) -> bool:
    """It only reads or checks, or the flag only shapes what it prints."""
    reads = step.only_looks or step.name in _READERS or "".join(step.task[-1:]) in _READING_TASKS
    return reads or bool(kind_of_check(step) or _SHAPES_OUTPUT.fullmatch(flag))


def formatter(step: Invocation) -> tuple[str, ...]:
    """The words that run it. Empty for any other command."""
    writing = [word for word in step.arguments if word in _WRITING_FLAGS][:1]
    words, (launcher, _) = set(parts(script_of(step))), launched(step)
    if _ONLY_CHECKS.search(step.text) or (step.launcher and not launcher):
        return ()
    if words and words <= _FORMAT_WORDS | {"fix", "write", "lint", "all"} and words & (_FORMAT_WORDS | {"fix"}):
        return head(step)
    plain = [*step.title.split(), *writing]
    tool = plain[1:] if step.name in NODE_MANAGERS else plain[2:] if plain[1:2] == ["-m"] else plain
    return (*head(step), *writing) if _FORMATS.fullmatch(" ".join(tool)) else ()


def checks_format(step: Invocation) -> bool:
    words = set(parts(script_of(step)))
    return bool(words & _FORMAT_WORDS) and words - _FORMAT_WORDS in ({"check"}, {"lint"}, {"verify"})


def stays_in_the_project(step: Invocation) -> bool:
    """A folder can stand for an environment, which is no matter to a language's own checks and builds."""
    tool = launched(step)[1][0].rpartition("/")[2]
    words = set(parts(script_of(step)))
    is_check = bool(kind_of_check(step)) and len(words - _MAKING_WORDS - _THINGS) <= 1 + ("check" in words)
    return bool(_TOOLCHAIN.fullmatch(tool) and (is_check or installs(step) or makes(step) or formatter(step)))
