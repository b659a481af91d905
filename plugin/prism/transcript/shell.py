"""What a shell command does to a project: which checks it runs, which files it writes, whether it commits."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from prism.transcript.clip import clip
from prism.transcript.commits import commit_of
from prism.transcript.events import Check, CheckKind, Commit, Edit, Via
from prism.transcript.shell_words import Simple, runs_elsewhere, script_of, split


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
        prove, dune test, dune runtest, terraform test, forge test, zig test, lein test,
        npm t, pnpm t, dbt test""",
    build="""go build, go install, cargo build, dotnet build, dotnet publish, msbuild, swift build, xcodebuild, ninja,
        cmake --build, meson compile, bazel build, gcc, g++, clang, clang++, javac, kotlinc, rustc, vite build, webpack,
        next build, nuxt build, astro build, ng build, esbuild, rollup, tsup, docker build, uv build, poetry build,
        hatch build, py_compile, compileall, mix compile, flutter build, stack build, cabal build, dune build,
        zig build, mkdocs build, sphinx-build, hugo, forge build, terraform plan, wasm-pack build, dbt build""",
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
_LOOSE_WORDS = _words("check checks verify validate quality ci package type")
_STARTING = _words("run start dev")
_NOT_TASKS = _words("install i add remove uninstall update view info ls list why outdated help")
_TIDYING = ("fmt", "format", "prettier", "black", "isort", "clean", "install", "pip")

# What stands before the real program.
_PREFIXES = _words(
    "sudo env time timeout nice exec xvfb-run do then else if while until ! npx bunx pnpx uvx cross-env rtk "
    "gtimeout nohup stdbuf caffeinate corepack xargs fvm"
)
_LAUNCHERS = _words(
    "uv poetry pipenv pdm hatch rye pixi conda mamba micromamba pipx devbox asdf rbenv pyenv bundle coverage"
)
_ENVIRONMENT_WRAPPERS = _words("dotenv dotenvx doppler op infisical aws-vault flox guix devenv direnv fnm")
_INTERPRETERS = _words("python py node tsx ts-node ruby php bash sh zsh perl")
_VALUED_FLAGS = _words(
    """-C -F -w -p -n --filter --cwd --prefix --dir --directory --project --workspace --package --with --extra --group
    --python --from --env-file --config --cov --cov-report --ignore --rootdir --reporter --manifest-path"""
)

# Most of an agent's commands are these, which check nothing and change no file's text.
_IDLE = _words("ls cat grep rg find rm cp mkdir head tail echo which wc sort sleep jq awk cut tr")
_NO_CHECKERS = _IDLE | _words("pip apt apt-get apk install add")

# With one of these a checker prints something about itself or its checks, and runs none.
_DESCRIBING = _words(
    """--version --help -h --list -list --list-tests --listTests --listenvs --collect-only --co --fixtures --markers
    --dry-run --show-only --showConfig --show-config --print-config --show-settings --init --no-run --clearCache"""
)
_DESCRIBING_COMMANDS = _words("list ls rule linters cache config init version help install clean")
_TAKE_ONLY_PATHS = _words("pytest mypy flake8 pylint eslint")
# With one of these, a command that would run tests only builds them.
_SKIPS_TESTS = re.compile(
    r" -DskipTests(?!=false)| -Dmaven\.test\.skip| test-compile|^gradlew? .*-x test|^go test .*-c\b(?!-)"
)
_DESCRIBING_PAIRS = {
    ("gradle", "-m"),
    ("gradlew", "-m"),
    ("make", "-n"),
    ("ctest", "-N"),
    ("tox", "-l"),
    ("tox", "-a"),
    ("just", "-l"),
    ("task", "-l"),
}
_FILTERS = _words(
    "-k -t -g -run --run -R --grep --filter --tests --test --testNamePattern --test-name-pattern -Dtest --example"
)
_RERUNS = _words("--lf --last-failed --onlyFailures --only-failures --onlyChanged --changed")
_WHOLE_SUITE = _words(". ./... ... test tests spec src")

_NAME_PARTS = re.compile(r"[A-Z]?[a-z\d]+")
_FILE = re.compile(r"\.\w+$")
_IN_PLACE = re.compile(r"-(?:p?i|-in-place)")
_COMMAND_LENGTH = 200
_MOST_WORDS = 60

_PROSE = (".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".org", "/license", "/readme", "/changelog", "/notice")
_NOT_PROSE = ("cmakelists.txt", "requirements.txt", "constraints.txt")
_TEMPORARY = ("/tmp/", "/private/tmp/", "/var/tmp/", "/var/folders/", "/private/var/folders/", "/dev/", "$", "%")
_THROWAWAY = re.compile(
    r"(?:^|/)(?:\.?te?mp|\.?scratch(?:pad)?|\.context|\.git|node_modules)/|\.(?:log|tmp|bak|orig|out|pid)$", re.I
)
_AGENTS_OWN = re.compile(r"/\.claude[\w-]*/(?:plans|projects|jobs|todos|tasks)/|/AppData/Local/Temp/")

Effect = Edit | Check | Commit


def project_edit(path: str, cwd: str) -> Edit | None:
    """None for a scratch file, a plan or the agent's memory."""
    plain, root = path.replace("\\", "/"), cwd.replace("\\", "/").rstrip("/") + "/"
    inside = len(root) > 1 and plain.startswith(root)
    local = plain.removeprefix(root) if inside else plain
    if not path or local.startswith(_TEMPORARY) or _THROWAWAY.search(local) or _AGENTS_OWN.search("/" + local):
        return None
    name = "/" + plain.lower()
    return Edit(path, name.endswith(_PROSE) and not name.endswith(_NOT_PROSE))


def effects(command: str) -> tuple[Effect, ...]:
    """In the order in which they happen. Whether a check passed is left open."""
    return tuple(effect for effect in effect_of_each(split(command)) if effect is not None)


def _targets(command: str) -> list[str]:
    return [path for simple in split(command) for path in simple.writes]


def edits_by(command: str) -> list[Edit]:
    """Few commands can write a file, and the others need no closer look."""
    may_write = _IN_PLACE.search(command) or (">" in command and any(map(_FILE.search, _targets(command))))
    return [effect for effect in effects(command) if isinstance(effect, Edit)] if may_write else []


@lru_cache(maxsize=256)
def effect_of_each(line: tuple[Simple, ...]) -> tuple[Effect | None, ...]:
    found: list[Effect | None] = []
    in_scratch = piped = False
    for simple in line:
        idle = simple.words[0] in _IDLE and not simple.writes
        words = [] if idle else from_program(simple.words[:_MOST_WORDS])
        if words[:1] in (["cd"], ["pushd"]):
            folder = f"{words[-1]}/"
            deeper = in_scratch and not folder.startswith(("/", "~", "-"))
            in_scratch = deeper or folder.startswith(_TEMPORARY) or bool(_THROWAWAY.search(folder))
        found.append(_effect(simple, words, in_scratch, piped) if words else None)
        piped = simple.then == "|"
    return tuple(found)


def _effect(simple: Simple, words: list[str], in_scratch: bool, piped: bool) -> Effect | None:
    if words[0] in ("git", "gh", "jj"):
        if commit := commit_of(words):
            return commit
        return _checked("test", simple) if words[1:3] in (["pr", "checks"], ["run", "watch"]) else None
    if path := _written(words, simple):
        return project_edit(path, "") if path.startswith("/") or not in_scratch else None
    if runs_elsewhere(words[:8]) and words[0] not in _NO_CHECKERS:
        kind = _check(inner) if (inner := _in_container(words)) else None
        return _checked(kind, simple, inner, "container") if kind else None
    # A one-liner at the end of a pipe only reshapes what it is given.
    if piped and words[0] in _INTERPRETERS and not {"-c", "-e"}.isdisjoint(words):
        return None
    kind = _check(words)
    if kind is None and (_trial(simple.words) or _trial(words)) and not describes(words):
        kind = "run"
    return _checked(kind, simple, words) if kind else None


def _checked(kind: CheckKind, simple: Simple, words: Sequence[str] = (), via: Via = "") -> Check:
    return Check(kind, clip(simple.text, _COMMAND_LENGTH), None, via=via, scope=_scope(kind, words))


def from_program(typed: Sequence[str]) -> list[str]:
    """The words from the real program on, past variables and launchers, with its folder and version dropped."""
    words = [word for word in typed if word]
    while words:
        first = words[0]
        if first in _VALUED_FLAGS or (first in _LAUNCHERS and words[1:2] in (["run"], ["exec"])):
            words = words[2:]
        elif first in _PREFIXES or "=" in first or first[0] in "-{0123456789":
            words = words[1:]
        elif start := _past_environment(words):
            words = words[start:]
        else:
            name = first.rpartition("/")[2].partition("@")[0]
            name = "python" if name.startswith("python") else name
            known = name in _CHECKS or name in _TASK_RUNNERS or name in _INTERPRETERS or name == "manage.py"
            installed = "bin/" in first and not first.startswith("./")
            return [name if known or installed else first, *(word for word in words[1:] if word[0] != "+")]
    return words


def _past_environment(words: list[str]) -> int:
    """Where the command starts that a wrapper runs in an environment of its making. 0 for any other program."""
    if words[0] == "nix" and words[1:2] in (["develop"], ["shell"]):
        return next((at + 1 for at, word in enumerate(words) if word in ("-c", "--command")), 0)
    if words[:2] in (["direnv", "exec"], ["rustup", "run"], ["nvm", "exec"]):
        return 3
    is_wrapper = words[0] in _ENVIRONMENT_WRAPPERS or words[:2] in (["mise", "exec"], ["mise", "x"])
    return words.index("--") + 1 if is_wrapper and "--" in words else 0


def kind_named(label: str) -> CheckKind | None:
    """The kind of check that a label names, such as a hook's `ruff (legacy alias)` or a tool's `run_tests`."""
    words = label.lower().split()
    if not words or "format" in label.lower():
        return None
    # A hook called "check yaml" or "verify signature" looks at files, not at the change.
    named = _named(" ".join(part for part in _NAME_PARTS.findall(label) if part.lower() not in _LOOSE_WORDS))
    return _CHECKS.get(" ".join(words[:2])) or _CHECKS.get(words[0]) or named


def _in_container(words: list[str]) -> list[str]:
    """The check that is run in a container or on another machine. Options and image names come before it."""
    if script := script_of(words):
        steps = (from_program(simple.words[:_MOST_WORDS]) for simple in split(script))
        return next((inner for inner in steps if inner and _check(inner) not in (None, "run")), [])
    if words[0] == "ssh":
        words = " ".join(words).split()[:_MOST_WORDS]
    end = next((at for at in range(2, len(words)) if words[at] in _NO_CHECKERS), len(words))
    candidates = [from_program(words[at:]) for at in range(2, end) if ":" not in words[at]]
    return next((inner for inner in candidates if inner and _check(inner) not in (None, "run")), [])


def operands_of(words: Sequence[str]) -> list[str]:
    return [word for before, word in pairwise(words) if word[0] != "-" and before not in _VALUED_FLAGS]


def _written(words: list[str], simple: Simple) -> str:
    if words[0] in ("sed", "perl") and any(word.startswith(("-i", "-pi", "--in-place")) for word in words):
        return simple.words[-1]
    if words[0] in ("cat", "echo", "printf"):
        return next((path for path in simple.writes if _FILE.search(path)), "")
    return ""


def describes(words: Sequence[str]) -> bool:
    """Whether it only prints something about itself or its checks."""
    flags = {word.partition("=")[0] for word in words[1:]}
    if words[0].startswith("./") and not _named(words[0]):
        return not flags.isdisjoint(("--version", "--help"))
    if words[0] in _CHECKS or " ".join(words[:2]) in _CHECKS:
        own = 1 if words[0] in _CHECKS else 2
        if not _DESCRIBING_COMMANDS.isdisjoint(words[own : own + 1]) and words[0] not in _TAKE_ONLY_PATHS:
            return True
    return not flags.isdisjoint(_DESCRIBING) or any((words[0], flag) in _DESCRIBING_PAIRS for flag in flags)


def _check(words: list[str]) -> CheckKind | None:
    kind = _known_check(words)
    if kind == "build" and words[0] in ("xcodebuild", "zig") and "test" in words:
        return "test"
    return "build" if kind == "test" and _SKIPS_TESTS.search(" ".join(words)) else kind


def is_interpreter(name: str) -> bool:
    return name.rstrip("0123456789.") in _INTERPRETERS


def _known_check(words: list[str]) -> CheckKind | None:
    program = words[0]
    kind = _CHECKS.get(" ".join(words[:2])) or _CHECKS.get(program)
    if not (kind or program in _TASK_RUNNERS or program in _INTERPRETERS or program == "curl" or "/" in program):
        return None
    if describes(words) or (words[1:2] == ["format"] and "--check" not in words):
        return None
    if kind:
        return kind
    if program == "curl":
        return "run" if any(map(is_local, words)) else None
    operands = operands_of(words)
    if program in _TASK_RUNNERS:
        return _task(program, operands)
    if program not in _INTERPRETERS:
        return _named(program.rpartition("/")[2]) or ("run" if program.startswith("./") else None)
    if not operands or operands[0] in ("pip", "venv", "json.tool"):
        return None
    if words[1] in ("-c", "-e"):
        return "run"
    named = _named(operands[0].rpartition("/")[2]) or _named(operands[0].partition("/")[0])
    return _CHECKS.get(" ".join(operands[:2])) or _CHECKS.get(operands[0]) or named or "run"


def is_local(address: str) -> bool:
    return "localhost" in address or "127.0.0.1" in address or address.startswith("file:")


def _scope(kind: CheckKind, words: Sequence[str]) -> tuple[str, ...]:
    if kind != "test":
        return ()
    found = []
    for at, (before, word) in enumerate(pairwise(words), 1):
        flag, _, value = word.partition("=")
        if word in _RERUNS or (flag in _FILTERS and value):
            found.append(word)
        elif word[0] == "-" or before in _VALUED_FLAGS - _FILTERS or (at == 1 and words[0] in _INTERPRETERS):
            continue
        elif before in _FILTERS:
            found.append(f"{before} {word}")
        elif "/" in word or "::" in word or _FILE.search(word) or before in ("--", "test", "pytest", "jest"):
            path = word.removeprefix("./").removesuffix("...").rstrip("/")
            found += [path] if path and path not in _WHOLE_SUITE else []
    return tuple(clip(each, _COMMAND_LENGTH) for each in found)


def _trial(words: Sequence[str]) -> bool:
    """One of the project's own programs or scripts, started through its package manager."""
    launches = (words[0] in _LAUNCHERS or words[0] in _TASK_RUNNERS) and words[1:2] and words[1] in _STARTING
    return bool(launches) and not any(tidy in word for word in words[2:4] for tidy in _TIDYING)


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
    if parts[:1] in (["clean"], ["install"], ["setup"]):
        return None
    return next((_TASK_WORDS[part] for part in map(str.lower, parts) if part in _TASK_WORDS), None)
