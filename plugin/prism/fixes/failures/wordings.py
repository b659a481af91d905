"""Our own words for each cause: what to call it, and the line that would prevent it.

A cause's first line whose blanks can all be filled is taken, and without one it is no fix. `{task}` is the command that
failed, `{subject}` what the complaint was about, and the other blanks are named for the kinds of repair.
"""

from typing import NamedTuple


class Wording(NamedTuple):
    title: str
    lines: tuple[str, ...]
    everywhere: bool = False
    """It comes from the machine or the client, so the line holds in every project."""
    gate: bool = False
    """A check or a server said no. Whoever hid that answer's status was often only asking."""
    marks: str = ""
    """The words that any wording of the line holds. Without them, its code spans."""


def _here(title: str, *lines: str, gate: bool = False, marks: str = "") -> Wording:
    return Wording(title, lines, False, gate, marks)


def _anywhere(title: str, *lines: str, marks: str = "") -> Wording:
    return Wording(title, lines, True, False, marks)


_REPAIRED = (
    "Run `{instead}`, not `{task}`.",
    "Set `{variable}` when you run `{task}`.",
    "Run `{setup}` before `{task}`, in the same command.",
    "Run `{first}` before `{task}`.",
    "{at_root}Run `{task}` from the project's root.",
    "Run `{task}` from the project's `{folder}` folder.",
)
_ZSH = "The shell is zsh"

BLOCKS = ("hook_block", "rule_block", "auto_denied", "needs_approval")

WORDINGS = {
    "sleep_blocked": _anywhere(
        "`sleep` before a command is blocked",
        "Don't run `sleep N` before a command: the client blocks it. Start long work with `run_in_background`, and"
        " wait for its notice.",
        marks="sleep background",
    ),
    "no_skill": _here("the skill `{subject}` does not exist", "There is no `{subject}` skill: do that work directly."),
    "skill_for_user": _here(
        "`{subject}` cannot be called as a skill", "Don't call `{subject}` with the Skill tool: ask me to run it."
    ),
    "no_agent": _here(
        "the agent type `{subject}` does not exist", "There is no `{subject}` agent type: use one that is listed."
    ),
    "no_tool": _here("the tool `{subject}` does not exist", "There is no `{subject}` tool here: don't call it."),
    "not_isolated": _anywhere(
        "a background session edits outside a worktree",
        "In a background session, call `EnterWorktree` before the first edit.",
    ),
    "site_refused": _anywhere("`{subject}` cannot be fetched", "Don't fetch pages of `{subject}`: it is refused."),
    "hook_block": _here(
        "a hook blocks `{task}`",
        "{branch}Start a branch before `{task}`: a hook blocks it on the default branch.",
        "Run `{first}` before `{task}`: a hook blocks it otherwise.",
        "Don't use `{task}` on `{subject}` files: a hook always blocks it. Stop trying, and tell me if it is needed.",
        "Don't run `{task}`: a hook always blocks it. Stop trying, and tell me if it is needed.",
    ),
    "rule_block": _here(
        "the permission settings deny `{task}`",
        "Don't use `{task}` on `{subject}` files: the settings deny it. Stop trying, and tell me if it is needed.",
        "Don't run `{task}`: the permission settings deny it. Stop trying, and tell me if it is needed.",
    ),
    "auto_denied": _here(
        "auto mode denies `{task}`", "Auto mode denies `{task}`: stop trying it, and ask me when it is needed."
    ),
    "needs_approval": _here(
        "`{task}` is not approved", "Don't run `{task}` when nobody is there to approve it: say that it is needed."
    ),
    "substitution_blocked": _anywhere(
        "command substitution is blocked", "Don't use `$(...)` or backticks in a command: the client blocks them."
    ),
    "outside_blocked": _here(
        "paths outside the project are blocked", "Don't use paths outside the project in a command: they are blocked."
    ),
    "unquoted_glob": _anywhere(
        "zsh aborts on an unquoted glob",
        f"{_ZSH}, which aborts on a glob that matches nothing: quote patterns, URLs and paths with brackets"
        " (`--include='*.py'`), and look for files that may not exist with `find`.",
        marks="quot glob",
    ),
    "unquoted_equals": _anywhere(
        "zsh expands an unquoted `===`",
        f"{_ZSH}: quote any word that starts with `=`, as in `echo '==='`.",
        marks="quot ===",
    ),
    "fish_syntax": _anywhere(
        "fish syntax is sent to another shell",
        "The Bash tool does not run fish: write `do ... done`, `$(...)`, `&&` and `export`, never `end`, `; and` or"
        " `set -x`.",
        marks="fish bash",
    ),
    "zsh_variable": _anywhere(
        "a variable has a name that zsh keeps",
        f"{_ZSH}: never name a variable `status` or `path`.",
        marks="zsh status",
    ),
    "zsh_path": _anywhere(
        "a variable `path` empties zsh's PATH",
        f"{_ZSH}: never name a variable `path`, which is the PATH.",
        marks="zsh path",
    ),
    "zsh_splitting": _anywhere(
        "zsh does not split a variable into words",
        f"{_ZSH}, which does not split `$VAR` into words: keep a command in a function or an array, not a string.",
        marks="zsh split",
    ),
    "bash_syntax": _anywhere(
        "bash syntax is sent to zsh",
        f"{_ZSH}: put a script that needs bash's own syntax in `bash -c`.",
        marks="zsh bash",
    ),
    "old_bash": _anywhere("bash is version 3", "`bash` is version 3 here: don't use `declare -A` or `mapfile`."),
    "windows_syntax": _anywhere(
        "Windows commands are sent to bash",
        "The Bash tool runs bash, even on Windows: use POSIX commands, not those of cmd or PowerShell.",
        marks="bash powershell",
    ),
    "windows_path": _anywhere(
        "bash drops a path's backslashes",
        "In the Bash tool, quote Windows paths and write them with forward slashes.",
        marks="forward slash",
    ),
    "powershell": _anywhere(
        "PowerShell has no `&&`", "PowerShell here has no `&&`: join commands with `; if ($?) {{ }}`."
    ),
    "powershell_variable": _anywhere(
        "bash expands PowerShell's variables",
        "Put a script for PowerShell in single quotes, or bash expands its `$_`.",
        marks="powershell single quot",
    ),
    "windows_encoding": _anywhere("Python does not default to UTF-8", "Run Python with `PYTHONUTF8=1`."),
    "escaped_bang": _anywhere(
        "`!` is escaped in inline scripts",
        "A `!` in an inline script gets escaped: in jq write `| not` for `!=`, and put other scripts in a file.",
    ),
    "unquoted_brackets": _anywhere(
        "a path with brackets is not quoted", "Quote every path that holds brackets.", marks="quot path bracket"
    ),
    "quoting": _anywhere(
        "quotes in a long command do not match",
        "Don't nest quotes in a command: write a long text or script to a file, and pass that.",
        marks="nest quot",
    ),
    "backticks": _anywhere(
        "backticks in a text are run as a command",
        "The shell runs backticks inside double quotes: pass a text that has them in single quotes or in a file.",
        marks="backtick quot",
    ),
    "aliased": _anywhere(
        "`{subject}` is an alias of another program",
        "`{subject}` is an alias of another program here: write `command {subject}`.",
    ),
    "aliased_cd": _anywhere(
        "`cd` is an alias that fails", "`cd` is an alias that fails in your shell: use `builtin cd`."
    ),
    "asking_alias": _anywhere(
        "a file command stops to ask",
        "`rm`, `cp` and `mv` are set to ask first, and your shell cannot answer: stop trying, and tell me.",
    ),
    "noclobber": _anywhere(
        "the shell does not overwrite files", "`>` does not overwrite a file in this shell: redirect to a new name."
    ),
    "folder_drift": _anywhere(
        "a relative path is used from the wrong folder",
        "The shell keeps its folder from one command to the next: use absolute paths, also after `cd`.",
        marks="absolute path cd",
    ),
    "no_manifest": _here(
        "`{program}` is run in the wrong folder",
        "{at_root}Run `{program}` from the project's root.",
        "Run `{task}` and the like from the project's `{folder}` folder.",
        "Before you run `{program}`, `cd` by absolute path to the folder that holds its project file.",
    ),
    "no_dependencies": _here(
        "the dependencies are not installed",
        "In a fresh checkout or worktree, run `{first}` before anything else.",
        "In a fresh checkout or worktree, install the dependencies before you run `{task}`.",
    ),
    "unprepared": _here(
        "a step is left out before `{task}`",
        "Run `{first}` before `{task}` and the like, in a fresh checkout or when their inputs have changed.",
        _REPAIRED[2],
    ),
    "no_variable": _here(
        "`{task}` lacks environment variables",
        *_REPAIRED[:3],
        "`{task}` needs environment variables that your shell lacks: run it through the project's script that loads"
        " them, or ask me for them.",
        gate=True,
    ),
    "no_service": _here(
        "`{task}` needs a service that is down",
        _REPAIRED[3],
        "`{task}` needs a local service that is often down: check first that it is up, and ask me if it is not.",
        gate=True,
    ),
    "no_browser": _here("Playwright's browser is missing", "Run `playwright install` before the first browser test."),
    "script_lacks_program": _here(
        "`{task}` needs a program that is missing",
        *_REPAIRED,
        "`{task}` needs a program that is not installed here: don't run it, and tell me if it is needed.",
    ),
    "no_program": _anywhere(
        "`{subject}` is not installed",
        "`{subject}` is not on the PATH: use `{instead}`.",
        "`{subject}` is not installed here: run the command without `{without}`.",
        "`{subject}` is not on the PATH: run `{setup}` first, in the same command.",
        "`{subject}` is not on the PATH: set `{variable}` for the command.",
        "`{subject}` is not installed here: don't call it.",
    ),
    "no_such_path": _here(
        "`{subject}` is not there",
        *_REPAIRED[4:],
        "There is no `{subject}`: run `{instead}`.",
        "There is no such file: write `{new}`, not `{old}`.",
        "Don't assume `{subject}`: it is often not there. Look up where it is, and call it by its absolute path.",
    ),
    "not_executable": _here(
        "`{subject}` is not executable",
        "`{subject}` is not executable: run `{instead}`.",
        "`{subject}` is not executable: run it by its interpreter.",
    ),
    "no_script": _here(
        "there is no `{subject}` task",
        "There is no `{task}`: run `{instead}`.",
        *_REPAIRED[4:],
        "Don't assume `{task}`: look up the task's name, and the folder that has it, before you run it.",
    ),
    "no_name": _here(
        "`{program}` knows no `{subject}`",
        "`{program}` knows no `{subject}` here: look such names up, and don't guess them.",
    ),
    "no_module": _here(
        "Python cannot import a module",
        "To import `{subject}`, use `{instead}`, not plain `{program}`.",
        "To import `{subject}`, set `{variable}` when you run Python.",
        "To import `{subject}`, run `{setup}` first, in the same command.",
        "{at_root}To import `{subject}`, run Python from the project's root with `PYTHONPATH=.`.",
        "To import `{subject}`, run Python from the project's `{folder}` folder.",
        "Use `{instead}`, not plain `{program}`, which lacks the project's packages.",
        *_REPAIRED[1:],
        "`{program}` as it stands cannot import `{subject}`: use the project's own environment, or do without.",
        "`{program}` as it stands lacks modules that this project needs: use its own environment and import path.",
    ),
    "wrong_python": _here(
        "Python is run outside the project's environment",
        "Use `{instead}`, not plain `{program}`, which lacks the project's packages.",
        "Run `{setup}` before Python, in the same command: without it the project's packages are missing.",
    ),
    "managed_python": _anywhere(
        "the system's Python takes no packages",
        "Don't `pip install` into the system's Python: use a virtual environment.",
    ),
    "wrong_runtime": _here(
        "`{task}` needs another runtime version",
        *_REPAIRED[:3],
        "The default runtime is the wrong version for `{task}`: select the project's version first, or ask me to.",
    ),
    "wrong_manager": _here(
        "`{task}` is the wrong package manager",
        _REPAIRED[0],
        "Don't run `{task}`: use the package manager that the lock file belongs to.",
    ),
    "bsd_sed": _anywhere("`sed -i` is BSD's", "`sed` is BSD's here: write `sed -i ''`, or use the Edit tool."),
    "gnu_sed": _anywhere("`sed -i` is GNU's", "`sed` is GNU's here: write `sed -i` with no `''` after it."),
    "bsd_head": _anywhere("`head` takes no negative count", "`head` takes no negative count here: use `sed '$d'`."),
    "bsd_awk": _anywhere("`awk` is not GNU's", "`awk` is not GNU's here: don't give `match` a third argument."),
    "rg_type": _anywhere("`rg` has no type `{subject}`", "`rg` has no file type `{subject}`: use `-g '*.{subject}'`."),
    "disabled_plugin": _here(
        "pytest needs a plugin that is turned off",
        "Don't pass `-p {subject}` to pytest: the project's own options need that plugin.",
    ),
    "no_library": _here(
        "`--lib` is given for a crate without a library",
        "Don't pass `--lib` to cargo for a crate that is only a binary.",
    ),
    "flag_order": _anywhere(
        "git is given an option after a path",
        "In a git command, put options before any path.",
        marks="git option before",
    ),
    "build_tags": _here(
        "`{task}` lacks a build tag",
        "Some packages build only with a tag: look at their `//go:build` line, and give `{task}` its `-tags`.",
    ),
    "node_typescript": _here(
        "Node.js is given TypeScript",
        "Run TypeScript with `{instead}`, not `{program}`.",
        "`{program}` cannot run this project's TypeScript: use the runner that its scripts use.",
    ),
    "inline_require": _here(
        "a script uses `require` in an ES module", "Scripts here are ES modules: use `import`, never `require`."
    ),
    "inline_await": _here(
        "a script for `tsx` awaits at its top level",
        "In a script for `tsx`, put `await` inside an async function: it is refused at the top level.",
    ),
    "wrapper_limit": _anywhere(
        "`rtk` does not support `{program}` in full",
        "`rtk` takes only simple uses of `{program}`: for others, run `rtk proxy {program}`.",
    ),
    "no_flag": _here(
        "`{task}` does not take `{subject}`",
        "`{task}` does not take `{subject}` here: see `--help` for its flags.",
    ),
    "no_subcommand": _here(
        "`{program}` has no `{subject}` command",
        "{unwrapped}Run `{subject}` directly, never through `{program}`, which has no such command.",
        "`{program}` has no `{subject}` command: run `{instead}`, not `{task}`.",
        "`{program}` has no `{subject}` command here: don't call it.",
    ),
    "no_json_field": _anywhere(
        "`{task}` has no field `{subject}`", "`{task} --json` has no `{subject}` field: a bare `--json` lists them."
    ),
    "which_project": _here(
        "`{task}` cannot tell which project is meant", "Always name the project or binary for `{task}`."
    ),
    "one_filter": _anywhere("`cargo test` is given several names", "`cargo test` takes one name: put more after `--`."),
    "no_simulator": _anywhere(
        "a simulator does not exist", "Name only a simulator that `xcrun simctl list devices available` shows."
    ),
    "workspace_root": _here(
        "`pnpm add` is run at the workspace's root", "Tell `pnpm add` which package is meant, with `--filter`."
    ),
    "text_too_long": _here(
        "a text for `{task}` is too long",
        "Keep `{field}` within {limit} characters for `{task}`.",
    ),
    "unformatted": _here(
        "checks run before the formatter",
        "Format what you edit with `{first}` before you run checks or commit.",
        "Run the project's formatter on what you edit before you run checks or commit.",
        gate=True,
    ),
    "hook_rewrote": _here(
        "a commit hook rewrites files",
        "Run `pre-commit run` before you commit, and stage what it changes.",
        gate=True,
    ),
    "ignored_path": _here(
        "ignored files are staged",
        "Don't `git add` paths that git ignores: stop trying, leave them out, and tell me if one should be tracked.",
        marks="add ignore",
    ),
    "no_upstream": _anywhere(
        "a new branch has no upstream", "When you push a new branch, use `git push -u origin HEAD`.", marks="push -u"
    ),
    "protected_branch": _here(
        "the default branch is protected",
        "Don't commit or push to the default branch, which is protected: work on a branch of your own.",
        gate=True,
        marks="branch protected",
    ),
    "branch_in_worktree": _here(
        "a branch is checked out in another worktree",
        "In a worktree, don't check out the default branch, nor let `gh pr merge` delete the local branch: another"
        " worktree holds it. Fetch, and use the branch of `origin`.",
        marks="worktree check branch",
    ),
    "no_branch": _here(
        "there is no branch `{subject}`",
        "Don't assume a branch `{subject}`: `git branch -a` shows what the default branch is called here.",
    ),
    "divergent_pull": _anywhere("`git pull` has no strategy", "Give `git pull` a strategy, such as `--rebase`."),
    "commit_format": _here(
        "commitlint refuses the message",
        "Commit messages must pass commitlint: `type: subject` in lower case, and no line over 100 characters.",
        marks="commitlint",
    ),
    "no_identity": _anywhere(
        "git has no author's name",
        "Git has no identity here: ask me to set one before you commit.",
        marks="git identity",
    ),
    "cannot_sign": _anywhere(
        "commits cannot be signed",
        "When signing a commit fails, stop trying and ask me to unlock the key.",
        marks="sign key",
    ),
    "gh_projects": _anywhere(
        "`{task}` fails in this version of gh",
        "`{task}` fails in this version of `gh`: read with `--json` and named fields, and write with `gh api`.",
    ),
    "gh_own_review": _anywhere(
        "one's own pull request cannot be reviewed", "Review my own pull requests with `gh pr review --comment` only."
    ),
    "gh_merge_method": _here(
        "that way of merging is not allowed",
        "Before `gh pr merge`, look up which merge method the repository allows.",
    ),
    "gh_label": _here("a label does not exist", "Use only labels that `gh label list` shows.", gate=True),
    "gh_default_repo": _here("gh has no default repository", "Always give `gh` the repository, with `--repo`."),
    "gh_scope": _anywhere(
        "`{task}` lacks a scope", "When `{task}` lacks a scope, stop trying and tell me: only I can grant it."
    ),
    "needs_password": _anywhere(
        "a command asks for a password",
        "Commands that need administrator rights cannot run in your shell: stop trying them, and ask me to run them.",
    ),
    "untrusted": _here(
        "`{program}` does not trust the folder", "When `{program}` does not trust a folder, stop trying it and ask me."
    ),
    "not_permitted": _here(
        "`{task}` is not permitted",
        _REPAIRED[1],
        "When the sandbox or the system refuses `{task}`, stop trying it and tell me.",
        gate=True,
    ),
    "needs_terminal": _here(
        "`{task}` needs a terminal",
        "Run `{task}` without `{without}`.",
        _REPAIRED[1],
        "Your shell has no terminal: run `{task}` only in a form that asks nothing, or ask me to run it.",
    ),
    "logged_out": _anywhere(
        "`{program}` is not logged in", "When `{program}` is not logged in, stop trying it and ask me to log in."
    ),
    "locked_file": _here(
        "`{task}` finds its files locked", "Before `{task}`, make sure that what it builds is not still running."
    ),
    "port_taken": _here(
        "the port of `{task}` is taken",
        "Before `{task}`, check whether the server is running already, and use that one.",
    ),
    "foreground_wait": _anywhere(
        "waiting in the foreground times out",
        "Don't poll or watch in the foreground, where it times out: use `run_in_background`.",
    ),
    "too_slow": _here("`{task}` times out", "`{task}` can outlast the time limit: run it with `run_in_background`."),
    "no_file": _here(
        "`{task}` is given a path that is not there", "There is no `{old}`: use `{new}`.", _REPAIRED[0], *_REPAIRED[3:]
    ),
    "misused": _here(
        "`{task}` is called with the wrong arguments",
        "Read the usage of `{subject}` before you call it: don't guess its arguments.",
        "Read the usage of `{task}` before you call it: don't guess its arguments.",
    ),
    "unresolved": _here("`{task}` cannot resolve a module", *_REPAIRED),
    "unknown": _here("`{task}` fails the same way", *_REPAIRED),
}

# These say what to stop or avoid, so they may name a command that no line may recommend.
PROHIBITIONS = frozenset({*BLOCKS, "no_flag", "no_program", "no_subcommand", "no_skill", "disabled_plugin"})
