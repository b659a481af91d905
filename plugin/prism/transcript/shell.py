"""What a shell command does to a project: which checks it runs, which files it writes, whether it commits."""

import re
from functools import lru_cache
from itertools import pairwise

import re2

from prism.transcript.events import Check, CheckKind, Commit, Edit


def _table(**kinds: str) -> dict[str, CheckKind]:
    return {name.strip(): kind for kind, names in kinds.items() for name in names.split(",")}  # type: ignore[misc]


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


# A program, or a program and its first argument.
_CHECKS = _table(
    test="""pytest, py.test, unittest, nose2, tox, nox, doctest, behave, manage.py test, jest, vitest, mocha, ava,
        karma, jasmine, playwright test, cypress run, node --test, deno test, ng test, go test, gotestsum, ginkgo,
        cargo test, cargo nextest, rspec, rails test, cucumber, phpunit, pest, artisan test, dotnet test, swift test,
        ctest, bats, meson test, bazel test, mix test, flutter test, dart test, stack test, cabal test, busted,
        prove, dune test, dune runtest, terraform test, forge test, zig test, lein test""",
    build="""go build, go install, cargo build, dotnet build, dotnet publish, msbuild, swift build, xcodebuild, ninja,
        cmake --build, meson compile, bazel build, gcc, g++, clang, clang++, javac, kotlinc, rustc, vite build, webpack,
        next build, nuxt build, astro build, ng build, esbuild, rollup, tsup, docker build, uv build, poetry build,
        hatch build, py_compile, compileall, mix compile, flutter build, stack build, cabal build, dune build,
        zig build, mkdocs build, sphinx-build, hugo, forge build, terraform plan, wasm-pack build""",
    lint="""ruff, flake8, pylint, bandit, lint-imports, pre-commit run, black --check, eslint, biome, oxlint, stylelint,
        prettier --check, deno lint, ng lint, next lint, golangci-lint, go vet, staticcheck, gofmt -l, cargo clippy,
        rubocop, standardrb, phpcs, ktlint, detekt, swiftlint, clang-tidy, cppcheck, mix credo, shellcheck, hadolint,
        yamllint, actionlint, markdownlint, markdownlint-cli2, tflint, terraform validate, helm lint, ansible-lint,
        sqlfluff lint, luacheck, hlint, bash -n, sh -n, node --check, php -l, ruby -c""",
    types="""mypy, pyright, basedpyright, ty check, pyrefly check, tsc, tsgo, vue-tsc, svelte-check, astro check,
        flow check, deno check, cargo check, phpstan, psalm, srb tc, dart analyze, flutter analyze, mix dialyzer""",
    run="go run, cargo run, dotnet run, swift run, deno run, flutter run, mix run",
)

# These run the project's own tasks, which are known by the words in their names.
_TASK_RUNNERS = _words(
    """npm pnpm yarn bun deno make gmake just task mise turbo nx lerna rake composer gradle gradlew mvn mvnw sbt ant
    invoke poe hatch pdm pixi mage"""
)
_TASK_WORDS = _table(
    test="test, tests, spec, e2e, verify, ci, coverage, smoke",
    build="build, compile, assemble, package, bundle",
    lint="lint, check, checks, vet, clippy, validate, quality",
    types="typecheck, type, types, tsc, mypy",
)
_NOT_TASKS = _words("install i add remove uninstall update view info ls list why outdated help")
_TIDYING = ("fmt", "format", "prettier", "black", "isort", "clean", "install", "pip")

# What stands before the real program.
_PREFIXES = _words("sudo env time timeout nice exec xvfb-run do then else if ! npx bunx pnpx uvx cross-env rtk")
_LAUNCHERS = _words("uv poetry pipenv pdm hatch rye pixi conda bundle coverage")
_ENVIRONMENT_WRAPPERS = _words("dotenv dotenvx doppler op infisical aws-vault")
_INTERPRETERS = _words("python py node tsx ts-node ruby php bash sh zsh perl")
_VALUED_FLAGS = _words(
    """-C -F -w -p -n --filter --cwd --prefix --dir --directory --project --workspace --package --with --extra --group
    --python --from --env-file"""
)

_HEREDOC = re.compile(r"<<-? ?['\"]?(\w+)['\"]?")
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]++|\\.)*+\"""", re.DOTALL)
_INLINE_SCRIPT = re.compile(r"""\b(?:ba|z)?sh -l?c (?:'([^']*)'|"([^"]*)")""")
_SEPARATOR = re.compile(r"[;|\n()]|&(?!\d)")
_REDIRECT = re.compile(r">>? ?([\w~./$-]+\.\w+)")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z\d]+")
_LONGEST = 8_000

# A pipe hides the exit status, so the output has to say.
_FAILURE = re2.compile(
    r"(?m)\b[1-9]\d* (?:failed|failing|failures?|fail|errors?)\b|^\s*(?:--- )?FAIL(?:ED)?\b|\bBUILD FAIL"
    r"|\berror(?: TS\d+| CS\d+|\[E\d+\])|^(?:error|panic): |^Traceback |\bFailed: +[1-9]|^[1-9]\d* issues:"
    r"|\*\*\* .*Error|\bexited with code [1-9]|\bcommand not found"
)

_PROSE = (".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".org", "/license", "/readme", "/changelog", "/notice")
_NOT_PROSE = ("cmakelists.txt", "requirements.txt", "constraints.txt")
_SCRATCH = ("/tmp/", "/private/tmp/", "/var/folders/", "/dev/", "$")
_AGENTS_OWN = ("/.claude/plans/", "/.claude/projects/")

Effect = Edit | Check | Commit


def project_edit(path: str, cwd: str) -> Edit | None:
    plain = path.replace("\\", "/")
    scratch = plain.startswith(_SCRATCH) and not (cwd and plain.startswith(cwd.rstrip("/") + "/"))
    if not path or scratch or any(folder in plain for folder in _AGENTS_OWN):
        return None
    name = "/" + plain.lower()
    return Edit(path, name.endswith(_PROSE) and not name.endswith(_NOT_PROSE))


def shows_failure(output: str) -> bool:
    return _FAILURE.search(output[-2000:].encode()) is not None


def effects(command: str) -> tuple[Effect, ...]:
    """In the order in which they happen. Whether a check passed is left open."""
    return _effects(_without_heredocs(command)[:_LONGEST])


@lru_cache(maxsize=256)
def _effects(command: str) -> tuple[Effect, ...]:
    found: list[Effect] = []
    in_scratch = False
    if "sh -" in command:
        command = _INLINE_SCRIPT.sub(r"\1\2", command)
    for step in _SEPARATOR.split(_QUOTED.sub(_unquote, command.replace("\\\n", " "))):
        typed = step.split()[:40]
        if not (words := _from_program(typed)):
            continue
        if words[0] == "cd":
            in_scratch = f"{words[-1]}/".startswith(_SCRATCH)
        elif words[0] in ("git", "gh", "jj"):
            if _ships(words):
                found.append(Commit())
            elif words[:3] in (["gh", "pr", "checks"], ["gh", "run", "watch"]):
                found.append(Check("test", step.strip()[:200], None))
        elif path := _written(words, step):
            if (edit := project_edit(path, "")) and (path.startswith("/") or not in_scratch):
                found.append(edit)
        elif kind := _check(words) or _trial(typed) or _trial(words):
            found.append(Check(kind, step.strip()[:200], None))
    return tuple(found)


def _without_heredocs(command: str) -> str:
    kept, position = [], 0
    while found := _HEREDOC.search(command, position):
        body = command.find("\n", found.end())
        end = command.find("\n" + found[1], body) if body >= 0 else -1
        kept.append(command[position : body if body >= 0 else None])
        position = end + 1 + len(found[1]) if end >= 0 else len(command)
    return "".join(kept) + command[position:]


def _unquote(found: re.Match[str]) -> str:
    """A quoted word stays. Quoted text goes, so that a commit message about pytest is no test run."""
    inside = found[0][1:-1]
    return inside if len(inside.split()) == 1 and not _SEPARATOR.search(inside) and ">" not in inside else "_"


def _from_program(words: list[str]) -> list[str]:
    """The words from the program on, its folder and version dropped."""
    while words:
        first = words[0]
        if first in _VALUED_FLAGS or (first in _LAUNCHERS and words[1:2] in (["run"], ["exec"])):
            words = words[2:]
        elif first in _PREFIXES or "=" in first or first[0] in "-{0123456789":
            words = words[1:]
        elif first in _ENVIRONMENT_WRAPPERS and "--" in words:
            words = words[words.index("--") + 1 :]
        elif first in ("docker", "docker-compose", "podman") and ("exec" in words[1:3] or "run" in words[1:3]):
            inner = (at for at in range(3, len(words)) if words[at] in _CHECKS or words[at] in _TASK_RUNNERS)
            words = words[next(inner, len(words)) :]
        else:
            name = first.rpartition("/")[2].partition("@")[0]
            name = "python" if name.startswith("python") else name
            known = name in _CHECKS or name in _TASK_RUNNERS or name in _INTERPRETERS or name == "manage.py"
            installed = "bin/" in first and not first.startswith("./")
            return [name if known or installed else first, *(word for word in words[1:] if word[0] != "+")]
    return words


def _operands(words: list[str]) -> list[str]:
    return [word for before, word in pairwise(words) if word[0] != "-" and before not in _VALUED_FLAGS]


def _ships(words: list[str]) -> bool:
    operands = [word for word in _operands(words) if "=" not in word]
    return operands[:1] in (["commit"], ["push"]) or operands[:2] in (["pr", "create"], ["pr", "merge"])


def _written(words: list[str], step: str) -> str:
    if words[0] in ("sed", "perl") and any(word.startswith(("-i", "-pi", "--in-place")) for word in words):
        return words[-1]
    if words[0] in ("cat", "echo", "printf") and (found := _REDIRECT.search(step)):
        return found[1]
    return ""


def _check(words: list[str]) -> CheckKind | None:
    program = words[0]
    kind = _CHECKS.get(" ".join(words[:2])) or _CHECKS.get(program)
    if not (kind or program in _TASK_RUNNERS or program in _INTERPRETERS or program == "curl" or "/" in program):
        return None
    if "--version" in words or "--help" in words or (words[1:2] == ["format"] and "--check" not in words):
        return None
    if kind:
        return kind
    if program == "curl":
        return "run" if any("localhost" in word or "127.0.0.1" in word for word in words) else None
    operands = _operands(words)
    if program in _TASK_RUNNERS:
        return _task(program, operands)
    if program not in _INTERPRETERS:
        return _named(program.rpartition("/")[2]) or ("run" if program.startswith("./") else None)
    if not operands:
        return None
    return _CHECKS.get(" ".join(operands[:2])) or _CHECKS.get(operands[0]) or _named(operands[0]) or "run"


def _trial(words: list[str]) -> CheckKind | None:
    """One of the project's own programs or scripts, started through its package manager."""
    launches = (words[0] in _LAUNCHERS or words[0] in _TASK_RUNNERS) and words[1:2] in (["run"], ["start"], ["dev"])
    return "run" if launches and not any(tidy in word for word in words[2:4] for tidy in _TIDYING) else None


def _task(runner: str, operands: list[str]) -> CheckKind | None:
    if not operands:
        return "build" if runner == "make" else None
    if operands[0] == "ci" and runner == "npm":
        return None
    if operands[0] in _NOT_TASKS:
        return "build" if runner.startswith("mvn") else None
    for at, word in enumerate(operands[:4]):
        if kind := _CHECKS.get(" ".join(operands[at : at + 2])) or _CHECKS.get(word) or _named(word):
            return kind
    return None


def _named(name: str) -> CheckKind | None:
    parts = _NAME_PARTS.findall(name)
    return next((_TASK_WORDS[part] for part in map(str.lower, parts) if part in _TASK_WORDS), None)
