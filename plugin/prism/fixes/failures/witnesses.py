"""The sorts of repair that a line may pass on, and whether a session saw one work.

What ran next after a failure may have had another target, branch or environment, or a looser check. So each sort is one
that cannot change what a command does, and there is no sort for anything else.
"""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prism.fixes.failures import commands
from prism.fixes.failures.calls import Call
from prism.fixes.failures.cause import WORK, Cause
from prism.fixes.failures.causes import cause_named
from prism.fixes.failures.causes.client import hooks_words, mentions
from prism.fixes.failures.causes.git import NAMED_REPOSITORY
from prism.fixes.failures.commands import NODE_MANAGERS, PYTHON_MANAGERS, flags, head, launched, place_of
from prism.fixes.failures.detection import Failure
from prism.fixes.failures.names import checked, parts
from prism.text.secrets import redact
from prism.transcript.commits import commit_of
from prism.transcript.invocations import Invocation

Words = Sequence[str] | None
"""Of a repair, which may need none. None where the step is not one of the sort."""

_OTHER_NAMES = [
    names.split(",")
    for names in (
        "python,python3",
        "pip,pip3,python -m pip,python3 -m pip,uv pip",
        "docker-compose,docker compose",
        "timeout,gtimeout",
        "sed,gsed",
        "rg,grep",
        "fd,fdfind,find",
        "sha256sum,shasum -a 256",
        "md5sum,md5",
    )
]
# Where installers put programs. Any other folder may be some deployment's own.
_ON_THE_MACHINE = re.compile(
    r"(?:(?:~|\$HOME|/(?:Users|home)/[^/]+)(?:/(?:\.[\w-]+|go|Library|\w*conda3?)(?:/[\w@.-]+){0,3})?"
    r"|(?:/opt/(?:homebrew|local|conda)|/usr)(?:/[\w@.-]+){0,4})/s?bin/"
)
_WRAPPERS = ("timeout", "gtimeout", "rtk", "nice", "corepack")
_SETS_UP = re.compile(r"(?:source|\.) (?:[\w-]+/)?\.?venv/bin/activate")
_SETS_UP_THE_MACHINE = re.compile(
    r"(?:source|\.) (?:~|\$HOME)/(?:\.cargo/env|\.nvm/nvm\.sh)|(?:nvm|fnm) use(?: [\w.]+)?"
    rf"|export PATH=(?:{_ON_THE_MACHINE.pattern[:-1]}:\$PATH|\$PATH:{_ON_THE_MACHINE.pattern[:-1]})"
)
_WORKTREE = re.compile(r"^/\.claude/worktrees/[^/]+")
_ONLY_RECORDS = ("git add", "git commit", "git branch")
# A step gets the credit only where the error is of a sort that it could mend. A second try ends many others.
_IS_ABOUT_STYLE = re.compile(r"(?i)format|fmt|style|prettier|lint|whitespace|indent")
_LACKS = re.compile(
    r"(?i)(?:can['n]?o?t|could ?n[o']t|unable to|failed(?: to)?) (?:find|resolve|load|locate|open)|not found|no such"
    r"|missing|ENOENT|n[o']t (?:exist|installed|built)|no module|unresolved|undefined|out of (?:date|sync)|stale"
    r"|generate"
)
_READS_HISTORY = ("diff", "log", "show", "merge-base", "rev-parse", "rev-list", "fetch")


class Witness(NamedTuple):
    sort: str
    words: str
    """Checked, and typed by the agent."""
    worked: str
    """The command, masked."""
    call: Call


@dataclass(frozen=True)
class Scene:
    """A failure, and one later step of its turn that got past it."""

    failure: Failure
    cause: Cause
    call: Call
    step: Invocation
    later: Call
    between: Sequence[Invocation]
    """The steps that worked before this one, of which the last few are in its own call."""
    root: str
    stated: Collection[str]
    """What the repository says of itself."""

    @property
    def failed(self) -> Invocation:
        return self.failure.step or Invocation("")

    @property
    def is_in_place(self) -> bool:
        """It runs where the failure did, on the same machine, with no variable or package of its own."""
        failed, step = self.failed, self.step
        same = place_of(step, self.later.cwd) == place_of(failed, self.call.cwd)
        return same and commands.names_a_package(step) == commands.names_a_package(failed) and self.adds_nothing

    @property
    def adds_nothing(self) -> bool:
        return set(self.step.variables) <= set(self.failed.variables) and not self.step.is_apart

    def is_same_job(self, ours: Sequence[str], theirs: Sequence[str]) -> bool:
        """A vague failure may have ended because the arguments changed."""
        return not self.cause.vague or list(ours) == list(theirs)

    def within(self, folder: str) -> str:
        """The folder from the project's root. Empty for one outside it."""
        inner = _WORKTREE.sub("", folder.removeprefix(self.root))
        return (inner[1:] or ".") if f"{folder}/".startswith(f"{self.root}/") else ""


def _name(scene: Scene) -> Words:
    """The same program by another name, or by its path on this machine."""
    ours, theirs = " ".join((*scene.failed.words, "")), " ".join((*scene.step.words, ""))
    if not (scene.later.spoke and scene.adds_nothing):
        return None
    if (found := _ON_THE_MACHINE.match(theirs)) and theirs[found.end() :].startswith(f"{scene.failed.words[0]} "):
        return scene.step.words[:1]
    for names in _OTHER_NAMES:
        old, new = (next((each for each in names if text.startswith(f"{each} ")), "") for text in (ours, theirs))
        if old and new and old != new:
            return new.split()
    return None


def _manager(scene: Scene) -> Words:
    """The same task through another package manager."""
    failed, step = scene.failed, scene.step
    old, new = failed.words[0], step.words[0]
    are_peers = any({old, new} <= set(peers) for peers in (NODE_MANAGERS, PYTHON_MANAGERS, ("npx", "bunx")))
    ours, theirs = ([word for word in head(each)[1:] if word != "run"] for each in (failed, step))
    same = ours == theirs or all(map(commands.installs, (failed, step)))
    return [new] if are_peers and old != new and same and scene.later.spoke and scene.is_in_place else None


def _launcher(scene: Scene) -> Words:
    """The same program, found in the project's own environment."""
    failed, step = scene.failed, scene.step
    (old, ours), (new, theirs) = launched(failed), launched(step)
    if not new and step.name in ("bash", "sh", "python3", "node") and _is_same_path(step, failed.program):
        new, theirs = f"{step.name} ", theirs[1:]
    elif not new and step.name in NODE_MANAGERS[1:] and failed.name in step.task[:2]:
        new, theirs = f"{' '.join(theirs[: theirs.index(failed.name)])} ", theirs[theirs.index(failed.name) :]
    elif not new and step.program == f"./{ours[0]}w":  # `./gradlew`
        ours = [step.program, *ours[1:]]
    elif not new:
        return None
    names = {ours[0].rpartition("/")[2], theirs[0].rpartition("/")[2]}
    same = (len(names) == 1 or names == {"python", "python3"}) and scene.is_same_job(ours[1:], theirs[1:])
    is_other = failed.words != step.words and (old != new or not new) and not scene.call.typed.startswith("sudo")
    return f"{new}{theirs[0]}".split() if same and is_other and scene.later.spoke and scene.is_in_place else None


def _is_same_path(step: Invocation, path: str) -> bool:
    return "".join(step.arguments[:1]).removeprefix("./") == path.removeprefix("./")


def _unwrapped(scene: Scene) -> Words:
    failed, step = scene.failed, scene.step
    is_inner = failed.words[0] in _WRAPPERS and failed.words[0] != step.words[0] and failed.title == step.title
    return () if is_inner and scene.later.spoke and scene.is_in_place else None


def _script(scene: Scene) -> Words:
    """The project's own name for the script. A name with other words in it may do less, or more."""
    failed, step = scene.failed, scene.step
    ours, theirs = ("".join(sorted("".join(parts("".join(each.task[-1:]))))) for each in (failed, step))
    same = ours == theirs or commands.kind_of_check(failed) == commands.kind_of_check(step) == "types"
    is_other = failed.name == step.name and bool(failed.task) and failed.task != step.task
    is_known = scene.cause.name == "no_script" or step.task == ("run", *failed.task)
    is_plain = not commands.names_a_package(failed) and scene.within(place_of(failed, scene.call.cwd)) == "."
    return (
        head(step) if same and is_other and is_known and is_plain and scene.later.spoke and scene.is_in_place else None
    )


def _setting_up(pattern: re.Pattern[str]) -> Callable[[Scene], Words]:
    def find(scene: Scene) -> Words:
        """An activation, which only says where programs are."""
        failed, step = scene.failed, scene.step
        before = scene.later.steps[: scene.later.steps.index(step)]
        new = [each for each in before if pattern.fullmatch(" ".join(each.words)) and each not in scene.call.steps]
        is_again = head(step) == head(failed) or (failed.program in ("source", ".") and not step.only_looks)
        same = is_again and scene.is_same_job(failed.arguments, step.arguments)
        return new[-1].words if new and same and scene.later.spoke and scene.adds_nothing else None

    return find


def _import_path(scene: Scene) -> Words:
    exported = [word for each in scene.later.steps if each.program == "export" for word in each.arguments]
    given = [word for word in (*scene.step.variables, *exported) if word.startswith("PYTHONPATH=")]
    if not given or given[0] in scene.call.typed or scene.step.name != scene.failed.name or not scene.later.spoke:
        return None
    path = given[0].partition("=")[2].replace("$PWD", ".").partition(":")[0]
    folder = scene.within(posixpath.normpath(posixpath.join(place_of(scene.step, scene.later.cwd), path)))
    return [f"PYTHONPATH={folder}"] if folder and "$" not in folder else None


def _moved(scene: Scene) -> str:
    """Where in the project the same command then worked, if that is elsewhere. `*` is a package by its name."""
    failed, step = scene.failed, scene.step
    ours, theirs = commands.without_place(failed), commands.without_place(step)
    count = 1 if scene.cause.name == "no_manifest" else max(1, len(head(failed)))
    if (
        ours[:count] != theirs[:count]
        or not scene.adds_nothing
        or not scene.is_same_job(sorted(flags(failed)), sorted(flags(step)))
    ):
        return ""
    was, now = (scene.within(place_of(*each)) for each in ((failed, scene.call.cwd), (step, scene.later.cwd)))
    now = "*" if commands.names_a_package(step) else now
    was = "*" if commands.names_a_package(failed) else was
    is_safe = commands.stays_in_the_project(step) or scene.cause.name == "no_module"
    is_safe = is_safe or (now == "." and scene.cause.name == "no_manifest")
    return now if is_safe and was and now != was else ""


def _absolute(scene: Scene) -> Words:
    """The path that was not found is there, when it is taken from another folder."""
    path, step = scene.failure.subject.removeprefix("./").strip("/"), scene.step
    wrong = posixpath.join(place_of(scene.failed, scene.call.cwd), path)
    meant = (posixpath.normpath(posixpath.join(scene.later.cwd, step.folder, word)) for word in step.arguments)
    return () if path and any(each.endswith(f"/{path}") and each != wrong for each in meant) else None


def _is_again(scene: Scene) -> bool:
    """The command that failed, with nothing that could have let it through."""
    failed, step = scene.failed, scene.step
    adds_flags = not flags(step) <= flags(failed) | {"-m", "-F", "-q"}
    is_strict = scene.cause.vague or scene.cause.speaker == "client" or failed.name == "git"
    return head(step) == head(failed) and scene.adds_nothing and not (is_strict and adds_flags)


def _first(scene: Scene) -> Words:
    """A step that the project defines, after which the same command passed."""
    if not _is_again(scene):
        return None
    is_hook = scene.cause.name == "hook_block" or scene.failed.title in ("git commit", "git push")
    done = [each for each in scene.between if not each.only_looks and each.title not in _ONLY_RECORDS]
    said, is_vague = scene.call.said, scene.cause.vague
    for step in (each for each in done if is_hook and mentions(said, commands.name_of(each))):
        is_check = scene.cause.name == "hook_block" and commands.kind_of_check(step)
        if words := commands.makes(step, demanded=True) or commands.installs(step) or (head(step) if is_check else ()):
            return words
    # Where anything else was done meanwhile, that may have been the repair.
    steps = [
        words for each in done if (words := commands.formatter(each) or commands.installs(each) or commands.makes(each))
    ]
    if (
        not steps
        or (is_vague and len(steps) < len(done))
        or scene.cause.speaker == "client"
        or scene.failure.cause == WORK
    ):
        return None
    mends = _IS_ABOUT_STYLE if commands.formatter(done[0]) else _LACKS
    is_fitting = mends.search(f"{scene.failed.title} {said}") or mentions(said, " ".join(steps[0]))
    return steps[0] if is_fitting or not is_vague else None


def _formatter(scene: Scene) -> Words:
    """It said what it did, or the check that had failed then passed."""
    if scene.later.spoke and (words := commands.formatter(scene.step)):
        return words
    is_again = any(head(scene.step) == head(each) for each in scene.call.steps if not each.only_looks)
    is_passing = is_again and scene.adds_nothing and not commands.formatter(scene.step) and not _skips_hooks(scene.step)
    return next(filter(None, map(commands.formatter, scene.between)), None) if is_passing else None


def _without_flag(scene: Scene) -> bool:
    failed, step, flag = scene.failed, scene.step, scene.failure.subject
    joined = "".join(each for each in flags(step) if re.fullmatch(r"-[A-Za-z]+", each))
    is_given = flag in flags(step) or (len(flag) == 2 and flag[1] in joined)
    return step.title == failed.title and not is_given and scene.later.spoke and commands.can_go_without(step, flag)


def _is_the_projects(step: Invocation) -> bool:
    return bool(launched(step)[0]) or commands.stays_in_the_project(step)


def _reworded(scene: Scene) -> Words:
    """The cause's own advice was followed, or else the same program was tried again."""
    step, later = scene.step, scene.later
    if scene.cause.mended:
        return () if re.search(scene.cause.mended, later.text) else None
    is_the_shells = not scene.failure.step or scene.failed.only_looks
    tried = {each.title for each in (scene.call.steps if is_the_shells else [scene.failed])} - {"echo", "cd"}
    return () if step.title in tried and not _skips_hooks(step) and scene.adds_nothing else None


def _skips_hooks(step: Invocation) -> bool:
    return "--no-verify" in step.arguments or bool((commit := commit_of(list(step.words))) and commit.skips_hooks)


def _left_out(scene: Scene) -> Words:
    added = [each for each in (*scene.between, scene.step) if each.title == "git add"]
    is_forced = any(flags(each) & {"-f", "--force"} for each in added)
    return () if scene.step.title == "git commit" and scene.failure.subject and not is_forced else None


def _owner(scene: Scene) -> Words:
    """The remote has the name that was guessed, under another owner."""
    guess, named = scene.failure.subject.lower(), NAMED_REPOSITORY.search(scene.step.text)
    for remote in scene.stated:
        is_right = remote != guess and remote.partition("/")[2] == guess.partition("/")[2]
        if is_right and scene.step.name == "gh" and scene.later.spoke and (not named or named[1].lower() == remote):
            return [named[1] if named else remote]
    return None


def _trunk(scene: Scene) -> Words:
    other = {"main": "master", "master": "main"}.get(scene.failure.subject, "")
    is_read = scene.step.name == "git" and "".join(scene.step.task) in _READS_HISTORY
    is_named = is_read and other and mentions(scene.step.text, other)
    return [other] if is_named and (other in scene.stated or scene.later.spoke) else None


SORTS: dict[str, Callable[[Scene], Words]] = {
    "name": _name,
    "manager": _manager,
    "launcher": _launcher,
    "unwrapped": _unwrapped,
    "script": _script,
    "setup": _setting_up(_SETS_UP),
    "own_setup": _setting_up(_SETS_UP_THE_MACHINE),
    "import_path": _import_path,
    "root": lambda scene: () if _moved(scene) == "." else None,
    "folder": lambda scene: [folder] if (folder := _moved(scene)) not in ("", ".", "*") else None,
    "package": lambda scene: () if _moved(scene) == "*" else None,
    "absolute": _absolute,
    "first": _first,
    "formatter": _formatter,
    "flag": lambda scene: () if _without_flag(scene) and _is_the_projects(scene.step) else None,
    "own_flag": lambda scene: () if _without_flag(scene) and not _is_the_projects(scene.step) else None,
    "reworded": _reworded,
    "left_out": _left_out,
    "owner": _owner,
    "trunk": _trunk,
}
STAND_IN_SORTS = ("name", "manager", "launcher", "script")
PLACE_SORTS = ("root", "folder", "package")
# These add something to a command, so a line that gives the command is not at fault.
ADDING_SORTS = (*PLACE_SORTS, "first", "formatter", "setup", "own_setup", "import_path", "absolute")
# These are worked out, where the others' words stand in a command as they are.
_DERIVED = ("folder", "import_path", "owner")


def witness_of(
    failure: Failure, call: Call, following: Sequence[Call], root: str, stated: Collection[str]
) -> Witness | None:
    """`following` are the same agent's next calls in the turn."""
    cause = cause_named(failure.cause)
    # Of ordinary work, only a commit that a hook stopped may have wanted a step.
    sorts = ["first"] if failure.cause == WORK else list(cause.lines)
    for scene in _scenes(failure, cause, call, following, root, stated) if sorts else ():
        for sort in sorts:
            if (words := SORTS[sort](scene)) is None:
                continue
            if cause.speaker == "client" and sort in STAND_IN_SORTS and not mentions(hooks_words(call.said), words[0]):
                continue  # that is a way round the block, unless the hook asked for it
            # Only the whole command may show a word to be a secret.
            shown = [redact(each.typed) for each in following[: following.index(scene.later) + 1]]
            is_masked = sort not in _DERIVED and any(word not in " ".join(shown) for word in words)
            if words and (is_masked or not checked(words)):
                return None
            worked = scene.step.text if scene.step.text and scene.step.text in shown[-1] else shown[-1]
            return Witness(sort, " ".join(words), worked, scene.later)
    return None


def _scenes(
    failure: Failure, cause: Cause, call: Call, following: Sequence[Call], root: str, stated: Collection[str]
) -> Iterator[Scene]:
    between: list[Invocation] = []
    for later in following:
        if later.edits and cause.vague:
            return  # the change to the code is what mended it
        if not _got_past(later, cause):
            continue
        for step in later.heard or ([Invocation("")] if cause.mended else []):
            if not commands.only_asks(step):
                yield Scene(failure, cause, call, step, later, tuple(between), root, stated)
            between.append(step)


def _got_past(later: Call, cause: Cause) -> bool:
    """Tests that run and fail have got past a missing program. Past a vague cause, only success is sure."""
    is_work = bool(later.failures) and all(each.cause == WORK and each.step for each in later.failures)
    is_failing_check = is_work and any(map(commands.kind_of_check, later.steps)) and later.said.startswith("Exit code")
    return (later.ok and not later.failures) or (is_failing_check and not (cause.vague or cause.answers))
