"""The programs that a command line starts, each with what launches it and the task that it is given."""

import posixpath
import re
from functools import lru_cache

from msgspec import Struct

from prism.transcript.shell_words import Simple, runs_elsewhere, split


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


_GRAMMAR = _words("do then else elif if while until ! { } time exec command builtin env nohup")
_NO_PROGRAM = _words("for done fi esac case in select function [ [[ ]] : true false break continue exit return")
# Each starts another program. The number is how many words of its own follow, flags aside.
_LAUNCHERS = {
    **dict.fromkeys(_words("sudo doas npx bunx pnpx uvx rtk xvfb-run nice xargs cross-env corepack winpty"), 0),
    **dict.fromkeys(("timeout", "gtimeout"), 1),
    **{f"{name} run": 1 for name in _words("uv poetry pipenv conda mamba micromamba pdm hatch rye pixi pipx devbox")},
    **{f"{name} exec": 1 for name in _words("bundle pnpm npm yarn mise asdf rbenv pyenv fnm")},
    **dict.fromkeys(("pnpm dlx", "yarn dlx", "bun x", "mise x", "rtk proxy", "nix develop"), 1),
}
_VALUED_FLAGS = _words(
    """-C -c -F -n -p -I -u -w --filter --cwd --prefix --dir --directory --project --workspace --package --with --extra
    --group --python --from --env-file --name --repo -R"""
)
# How many words after a program name its task.
_TASK_DEPTH = {
    **dict.fromkeys(
        _words(
            """git jj npm pnpm yarn bun deno make just task mise turbo nx rake composer gradle gradlew mvn mvnw sbt
            go cargo dotnet swift flutter dart mix uv poetry pip pip3 conda brew apt apt-get bundle rails terraform tofu
            helm kubectl docker-compose ruff biome pre-commit alembic prisma playwright golangci-lint vercel zig"""
        ),
        1,
    ),
    **dict.fromkeys(_words("gh glab docker podman aws wrangler supabase fly firebase"), 2),
    **dict.fromkeys(_words("az gcloud"), 4),
}
_TASK_GROUPS = _words("run run-script exec task pip worktree stash mod tool ef workspace")
_WHOLE_TASKS = {"gh api", "glab api"} | {
    f"{name} {task}" for name in ("docker", "podman") for task in _words("exec run logs build pull push inspect")
}
_TASK = re.compile(r"[A-Za-z][\w:-]*")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_PYTHON = re.compile(r"python[\d.]*|py")
ONLOOKERS = _words(
    """cat head tail less more grep egrep rg ugrep sed awk cut sort uniq wc tr tee jq echo printf ls find fd diff cd
    pwd sleep which type export set read test xxd od nl column date basename dirname journalctl"""
) | {"git diff", "git log", "git show", "git grep", "git status", "gh run view", "gh pr view", "gh pr diff"}
_MOST_WORDS = 80


class Invocation(Struct, frozen=True, gc=False):
    program: str
    """As it was typed, with any folder."""
    arguments: tuple[str, ...] = ()
    task: tuple[str, ...] = ()
    """The arguments that say what the program is to do: `run test`, `pr view`, `-m pytest`."""
    launcher: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """The `NAME=value` words before it."""
    folder: str = ""
    """Where the `cd`s before it lead."""
    text: str = ""
    piped: bool = False
    """It reads the output of the one before it."""
    is_wrapped: bool = False

    @property
    def is_apart(self) -> bool:
        """It runs on another machine, or among other programs than the agent's shell has."""
        return self.is_wrapped or runs_elsewhere(self.words) or any(each[:5] == "PATH=" for each in self.variables)

    @property
    def name(self) -> str:
        return self.program.rpartition("/")[2]

    @property
    def title(self) -> str:
        return " ".join((self.name, *self.task))

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.launcher, self.program, *self.arguments)

    @property
    def only_looks(self) -> bool:
        """It shows text that is already there, so an error in its output may well be a quotation."""
        return self.name in ONLOOKERS or self.title in ONLOOKERS or "logs" in self.task


@lru_cache(maxsize=256)
def invocations(command: str) -> tuple[Invocation, ...]:
    found, folder, joint = [], "", ""
    for simple in split(command):
        if invocation := _read(simple, folder, joint == "|"):
            found.append(invocation)
            if invocation.program in ("cd", "pushd") and invocation.arguments:
                folder = posixpath.normpath(posixpath.join(folder, invocation.arguments[-1]))
        joint = simple.then
    return tuple(found)


def _read(simple: Simple, folder: str, piped: bool) -> Invocation | None:
    words = list(simple.words[:_MOST_WORDS])
    launcher: list[str] = []
    variables: list[str] = []
    while words:
        if "=" in words[0] and _ASSIGNMENT.match(words[0]):
            variables.append(words.pop(0))
        elif words[0] in _GRAMMAR:
            del words[0]
        elif length := _launcher_length(words):
            launcher += words[:length]
            del words[:length]
        else:
            break
    if not words or words[0] in _NO_PROGRAM or not words[0].rpartition("/")[2].strip():
        return None
    program, *arguments = words
    task = _task(program.rpartition("/")[2], arguments)
    return Invocation(
        program,
        tuple(arguments),
        task,
        tuple(launcher),
        tuple(variables),
        folder,
        simple.text,
        piped,
        simple.is_wrapped,
    )


def _launcher_length(words: list[str]) -> int:
    own = _LAUNCHERS.get(" ".join(words[:2]), _LAUNCHERS.get(words[0]))
    if own is None:
        return 0
    at = 1 + own
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in _VALUED_FLAGS and words[0] != "nix" else 1
    return at if at < len(words) else 0


def _task(name: str, arguments: list[str]) -> tuple[str, ...]:
    if _PYTHON.fullmatch(name) and arguments[:1] == ["-m"]:
        return tuple(arguments[:2])
    if not (depth := _TASK_DEPTH.get(name, 0)):
        return ()
    task: list[str] = []
    for before, word in zip(("", *arguments), arguments, strict=False):
        if task in ([], ["run"]) and (word.startswith("-") or before in _VALUED_FLAGS):
            continue
        if len(task) >= depth or not _TASK.fullmatch(word):
            break
        if not task and depth == 1 and word in _TASK_GROUPS:
            depth = 2
        elif not task and f"{name} {word}" in _WHOLE_TASKS:
            depth = 1
        task.append(word)
    return tuple(task)
