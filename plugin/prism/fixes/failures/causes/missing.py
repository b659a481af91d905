"""Programs, scripts, modules and services that are not there."""

import re
from dataclasses import replace

from prism.fixes.failures.cause import (
    BASH,
    FIRST,
    FOLDERS,
    NAME,
    SAYS,
    STAND_INS,
    ZSH,
    Cause,
    Complaint,
    Line,
    Q,
    case,
    not_found,
    whoever_named_it,
    whoever_spoke,
)

_RAISED = r"^(?:E +)?[\w.]*(?:error|exception|fatal|panic): "
_VARIABLE = r"(?P<hit>(?-i:[A-Z][A-Z\d]*_[A-Z\d_]+))"
_PASSED = re.compile(r"(?m)\b0 fail|^\W*(?:Tests:? +)?\d+ passed")
_FOR_IMPORTS = {
    "launcher": Line("Use `{repair}`, not plain `{old}`, which lacks the project's packages."),
    "setup": Line("Run `{repair}` before Python, in the same command: without it the project's packages are missing."),
    "import_path": Line("Run Python from the project's root with `{repair}`, or its modules are not found."),
    **FIRST,
    "root": Line("Run Python from the project's root, or its modules are not found."),
    "folder": Line("Run Python from the project's `{repair}` folder, or its modules are not found."),
}


def _program(said: Complaint) -> Complaint | None:
    """One that the agent did not call itself is called by a script of the project's."""
    steps, name = said.ran.steps, said.subject
    if called := [step for step in steps if name in (step.program, *step.launcher[:1])]:
        return said.laid_to(called)
    if runner := next((step for step in reversed(said.ran.actors) if step.task), None):
        is_node = runner.name in ("npm", "pnpm", "yarn", "bun")
        return replace(said, cause="no_dependencies" if is_node else "script_lacks_program", step=runner)
    return None


def _unless_provoked(said: Complaint) -> Complaint | None:
    """Tests that pass may provoke an error on purpose."""
    return None if said.ran.hidden and _PASSED.search(said.ran.output) else whoever_spoke(said)


CAUSES = (
    Cause(
        "no_program",
        "`{subject}` is not on the PATH",
        [
            *not_found(r"[\w.+-]+"),
            rf"^(?:\S*/)?(?:env|xargs|nohup): {Q}(?P<hit>[\w.+-]+){Q}: No such file or directory",
            r"^(?:pyenv|rbenv|nodenv): (?P<hit>[\w.+-]+): command not found",
            r"^error: Failed to spawn: `(?P<hit>[\w.+-]+)`",
            r"^make(?:\[\d+\])?: (?P<hit>[\w.+-]+): (?:No such file or directory|Command not found)",
        ],
        "subject",
        speaker="shell",
        blame=_program,
        lines={
            "name": Line("`{subject}` is not on the PATH: use `{repair}`.", "machine"),
            "manager": Line("`{subject}` is not on the PATH: use `{repair}`.", "both"),
            "launcher": Line("Run `{repair}`, not plain `{old}`."),
            "unwrapped": Line("`{subject}` is not on the PATH: run the command without it.", "machine"),
            "setup": Line("Run `{repair}` before `{subject}`, in the same command."),
            "own_setup": Line("`{subject}` is not on the PATH: run `{repair}` first, in the same command.", "machine"),
            **FOLDERS,
        },
        disproof="{subject}",
        wrong="{subject}",
        examples=[
            case("use `python3`.", "python report.py", "zsh: command not found: python", "python3 report.py"),
            case("use `docker compose`.", "docker-compose ps", "sh: 1: docker-compose: not found", "docker compose ps"),
            case("use `~/go/bin/sqlc`.", "sqlc vet", "bash: sqlc: command not found", "~/go/bin/sqlc vet"),
            case("project: `rye` is not", "rye run tox", "bash: rye: command not found", "uv run tox"),
            case(
                "Run `uv run mypy`, not plain `mypy`.", "mypy src", "bash: mypy: command not found", "uv run mypy src"
            ),
            case("without it", "timeout 30 go test", "(eval):1: command not found: timeout", "go test"),
            case(
                "run `source ~/.cargo/env` first",
                "cargo check",
                "bash: cargo: command not found",
                "source ~/.cargo/env && cargo check",
            ),
            case("use `shasum -a 256`", "sha256sum a", "bash: sha256sum: command not found", "shasum -a 256 a"),
            case(None, "flyway migrate", "bash: flyway: command not found", "/opt/live/bin/flyway migrate"),
            case(None, "fd a", "bash: fd: command not found", ("fdfind a | head", "fdfind: error while loading")),
            case(None, "yq .a conf.yml", "bash: yq: command not found", "cat conf.yml"),
            case(None, "frob check", "bash: frob: command not found", ("npx frob check && echo done", "done")),
            case(None, "nox", "bash: nox: command not found", "pip install nox", "nox"),
        ],
    ),
    Cause(
        "script_lacks_program",
        "`{task}` needs a program that is missing",
        keyed="subject",
        lines={**STAND_INS, **FIRST},
        wrong="{task}",
        examples=[
            case("Run `uv run make`", "make lint", "make: ruff: No such file or directory", "uv run make lint"),
        ],
    ),
    Cause(
        "no_such_path",
        "`{subject}` is not there",
        keyed="subject",
        lines={
            **FOLDERS,
            "launcher": Line("There is no `{subject}`: run `{repair}`."),
            "setup": Line("There is no `{subject}`: run `{repair}`.", "both"),
        },
        wrong="{subject}",
        examples=[
            case(
                "from the project's `android` folder",
                "./gradlew check",
                "(eval):1: no such file or directory: ./gradlew",
                "cd android && ./gradlew check",
            ),
            case(
                "run `source .venv/bin/activate`",
                "source venv/bin/activate && tox",
                "bash: line 1: venv/bin/activate: No such file or directory",
                "source .venv/bin/activate && tox",
            ),
        ],
    ),
    Cause(
        "not_executable",
        "`{subject}` is not executable",
        [
            rf"{ZSH}permission denied: (?P<hit>\S+\.(?:sh|py)|\./\w+)\r?$",
            rf"{BASH}(?P<hit>\S+\.(?:sh|py)|\./\w+): Permission denied",
        ],
        "subject",
        blame=whoever_named_it,
        lines={"launcher": Line("`{subject}` is not executable: run `{repair}`.")},
        disproof="{subject}",
        wrong="{subject}",
        examples=[case("run `bash ci.sh`", "./ci.sh", "bash: ./ci.sh: Permission denied", "bash ci.sh")],
    ),
    Cause(
        "no_script",
        "`{task}` is not defined where it is run",
        [
            rf'Missing script: "?{NAME}',
            rf"""(?:error:?|ERR_PNPM_\w+|Usage Error:)\W+(?:Command|Script not found|Couldn't find a script named)"""
            rf' "{NAME}',
            rf'None of the (?:selected )?packages has a "{NAME}" script',
            rf"No rule to make target {Q}(?P<hit>[\w:-]+){Q}\.",
            rf"Justfile does not contain recipes? `{NAME}",
            rf"(?:task: Task|Could not find task|Don't know how to build task|mise ERROR no task) {Q}{NAME}",
        ],
        "task and subject",
        blame=whoever_named_it,
        lines={"script": Line("There is no `{task}`: run `{repair}`."), **FOLDERS},
        disproof="{task}",
        wrong="{task}",
        examples=[
            case("run `npm run type-check`", "npm run typecheck", 'Missing script: "typecheck"', "npm run type-check"),
            case(
                "Run `pnpm exec vitest` in the package",
                "pnpm exec vitest run",
                'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "vitest" not found',
                "pnpm --filter web exec vitest run",
            ),
            case(None, "npm run migrate", 'npm error Missing script: "migrate"', "npm run migrate:live"),
            case(None, "npm run test", 'npm error Missing script: "test"', "npm run test:unit"),
        ],
    ),
    Cause(
        "no_subcommand",
        "`{program}` has no `{subject}` command",
        [
            rf"{SAYS}(?:unrecognized subcommand|unknown (?:sub)?command|no such (?:sub)?command):? {Q}{NAME}",
            rf"{SAYS}'{NAME}' is (?:not a \w+ command|misspelled or not recognized)",
        ],
        "task and subject",
        blame=whoever_named_it,
        lines={
            "unwrapped": Line("Run `{subject}` directly: `{program}` has no such command.", "machine"),
            "name": Line("`{program}` has no `{subject}` command: use `{repair}`.", "machine"),
        },
        disproof="{program} {subject}",
        wrong="{program} {subject}",
        examples=[
            case("Run `bun` directly", "rtk bun test", "error: unrecognized subcommand 'bun'", "bun test"),
            case(None, "cargo nextest run", "error: no such command: `nextest`", "cargo test"),
        ],
    ),
    Cause(
        "no_module",
        "Python cannot import a module",
        [
            rf"^(?:E +)?(?:ModuleNotFoundError|ImportError|\S*python[\d.]*): No module named "
            rf"{Q}(?P<hit>\w+)(?:[^\w.]|$)"
        ],
        "subject",
        lines=_FOR_IMPORTS,
        chance=r"\b(?:python[\d.]*|pytest) ",
        wrong="{task}",
        examples=[
            case("with `PYTHONPATH=src`", "pytest", "ImportError: No module named 'shop'", "PYTHONPATH=src pytest"),
            case(
                "from the project's `api` folder",
                "uv run pytest",
                "ModuleNotFoundError: No module named 'app'",
                "cd api && uv run pytest",
            ),
        ],
    ),
    Cause(
        "wrong_python",
        "Python cannot import one module after another",
        lines=_FOR_IMPORTS,
        chance=r"\b(?:python[\d.]*|pytest) ",
        wrong="{task}",
    ),
    Cause(
        "wrong_runtime",
        "`{task}` needs another runtime version",
        [
            r"You must install or update \.NET|error NETSDK1045|A compatible \.NET SDK was not found",
            r"Unable to locate a Java Runtime|JAVA_HOME is (?:not set|set to an invalid)|Unsupported class file major",
            r"invalid (?:source|target) release: |UnsupportedClassVersionError",
            r'ERR_PNPM_UNSUPPORTED_ENGINE|The engine "node" is incompatible|You are using Node\.js .* require',
            r"was compiled against a different Node\.js version|go\.mod requires go >=|requires a different Python",
            r"Your Ruby version is .* but your Gemfile|Could not find 'bundler' \(|requires rustc \d",
        ],
        "pattern",
        lines=STAND_INS,
        wrong="{task}",
        examples=[case("Run `nvm use` before", "yarn tsc", 'The engine "node" is incompatible', "nvm use; yarn tsc")],
    ),
    Cause(
        "wrong_manager",
        "`{task}` is the wrong package manager",
        [r'Unsupported URL Type "(?:workspace|catalog|link):|This project is configured to use (?:p?npm|yarn|bun)\b'],
        "task",
        lines={"manager": Line("Use `{repair}`, not `{old}`, which fails in this project.")},
        wrong="{task}",
        examples=[case("Use `bun`, not `npm`", "npm i", 'Unsupported URL Type "workspace:"', "bun install")],
    ),
    Cause(
        "no_variable",
        "`{task}` lacks environment variables",
        [
            rf"{_RAISED}(?:missing|required|env(?:ironment)? var\w* not (?:found|set))[\w :]{{0,40}}? {Q}{_VARIABLE}",
            rf"{_RAISED}(?:[\w ]{{0,40}} )?{Q}\$?{_VARIABLE}{Q} (?:env\w* var\w* )?(?:is |must be )?(?:not set|required"
            r"|missing|set\b)",
            rf"^(?:E +)?KeyError: '{_VARIABLE}'",
        ],
        "subject",
        blame=_unless_provoked,
        answers=True,
        examples=[case(None, "bun run e2e", "error: Missing SHOP_URL", "SHOP_URL=live bun run e2e")],
    ),
    Cause(
        "no_service",
        "`{task}` needs a service that is down",
        [
            r"(?:Cannot|failed to) connect to the Docker (?:daemon|API)|Could not find a valid Docker environment",
            r"ECONNREFUSED \S*:(?:5432|3306|6379|27017)\b|Can't reach database server at `(?:localhost|127)"
            r"|port 5432 failed: Connection refused|:(?:5432|3306|6379|27017): connect: connection refused",
        ],
        "pattern",
        blame=_unless_provoked,
        answers=True,
        examples=[case(None, "docker ps", "Cannot connect to the Docker daemon", "open -a Docker", "docker ps")],
    ),
)
