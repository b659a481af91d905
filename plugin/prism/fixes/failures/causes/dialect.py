"""Commands that were written for another shell, or for another make of its tools."""

import re
from collections.abc import Sequence
from dataclasses import replace

from prism.fixes.failures.cause import BASH, ZSH, Case, Cause, Complaint, Line, case, not_found, whole_command

_ALIASES = {"rg": "grep", "fd": "find", "eza": "ls", "exa": "ls", "lsd": "ls", "bat": "cat", "dust": "du"}
_ZSH = "The shell is zsh"
_IN_A_FILE = r"""--body-file| -F |<<-? ?['"]"""


def _alias(said: Complaint) -> Complaint | None:
    """A program answers that was never called, and the one that it stands in for was."""
    steps, called = {step.name: step for step in said.ran.steps}, _ALIASES.get(said.subject.lower(), "")
    return replace(said, subject=called, step=steps[called]) if called in steps and said.subject not in steps else None


def _in_backticks(said: Complaint) -> Complaint | None:
    quoted = re.search(rf'"[^"]*`{re.escape(said.subject)}(?![\w-])', said.ran.typed[:4000])
    return said if quoted and not any(step.program == said.subject for step in said.ran.steps) else None


def _dialect(name: str, title: str, patterns: Sequence[str], line: str, gist: str, example: Case, **more: str) -> Cause:
    """`more` has the record's `typed`, `mended` and `chance`."""
    return Cause(
        name,
        title,
        patterns,
        typed=more.get("typed", ""),
        speaker="shell",
        blame=whole_command,
        lines={"reworded": Line(line, "machine")},
        mended=more.get("mended", ""),
        chance=more["chance"],
        gist=gist,
        examples=[example],
    )


CAUSES = (
    Cause(
        "unquoted_glob",
        "zsh aborts a command whose glob matches nothing",
        [rf"{ZSH}(?:no matches found|bad pattern): (?P<hit>\S+)"],
        speaker="shell",
        is_local=True,
        blame=whole_command,
        cure="setopt nonomatch nobadpattern",
        chance=r"\ABash (?s:.*)[*?\[]",
        examples=[case("nonomatch", "grep -r x --include=*.py .", "(eval):1: no matches found: --include=*.py")],
    ),
    Cause(
        "unquoted_equals",
        "zsh aborts on an unquoted `===`",
        [rf"{ZSH}(?P<hit>=\S*) not found"],
        speaker="shell",
        is_local=True,
        blame=whole_command,
        cure="setopt noequals",
        chance=r"""\ABash (?s:.*)[ "']==""",
        gone_in="2.1.358",
        examples=[case("noequals", "echo ===", "(eval):1: == not found")],
    ),
    Cause(
        "escaped_bang",
        "`!` is escaped in inline scripts",
        [
            r"^jq: error: syntax error, unexpected INVALID_CHARACTER",
            r"^SyntaxError: unexpected character after line continuation",
        ],
        typed="!",
        speaker="shell",
        blame=whole_command,
        chance="!",
        gone_in="2.1.358",
        examples=[case(None, "jq '.a != 1' a.json", "jq: error: syntax error, unexpected INVALID_CHARACTER")],
    ),
    _dialect(
        "fish_syntax",
        "fish syntax is sent to another shell",
        [rf"{ZSH}parse error near `end'", *not_found("and|or|end|begin|not"), rf"{BASH}syntax error(?: near|: unexp)"],
        "The Bash tool does not run fish: write `do ... done`, `$(...)` and `&&`, never `end` or `; and`.",
        "fish bash",
        case(
            "does not run fish", "for f in a; wc $f; end", "zsh: parse error near `end'", "for f in a; do wc $f; done"
        ),
        typed=r"(?m)(?:^|;) *(?:end\b|(?:and|or|not|begin)\s)",
        chance=r"\b(?:for|while|if) ",
    ),
    _dialect(
        "zsh_variable",
        "a variable has a name that zsh keeps",
        [rf"{ZSH}read-only variable: (?P<hit>status)"],
        f"{_ZSH}: never name a variable `status`, which is read-only.",
        "zsh status",
        case("`status`", "status=1; git log", "(eval):1: read-only variable: status", "state=1; git log"),
        chance=r"\w=\$\(|\bread ",
    ),
    _dialect(
        "zsh_path",
        "a variable `path` empties zsh's PATH",
        [rf"{ZSH}command not found: "],
        f"{_ZSH}: never name a variable `path`, which is the PATH.",
        "zsh path",
        case("`path`", "path=a; curl $path", "(eval):1: command not found: curl", "page=a; curl $page"),
        typed=r"(?:^|[\s;])path=|\b(?:for|read|read -r) path\b",
        chance=r"\w=\$\(|\b(?:for|read) ",
    ),
    _dialect(
        "zsh_splitting",
        "zsh does not split a variable into words",
        [rf"{ZSH}(?:command not found|no such file or directory): \S+ \S"],
        f"{_ZSH}, which does not split `$VAR` into words: write the command out, or keep it in a function.",
        "zsh split",
        case("split", 'C="go env"; $C | sort', "(eval):1: command not found: go env", "go env | sort"),
        typed=r"\$\w",
        mended=r"\ABash ",
        chance=r"\$\w",
    ),
    _dialect(
        "bash_syntax",
        "bash syntax is sent to zsh",
        [
            rf"{ZSH}command not found: (?:mapfile|readarray|shopt|compgen)\r?$",
            r"^(?:\(eval\)|zsh):(?:\w+:)?\d+: (?:bad substitution|bad option: -|-p: no coprocess)",
        ],
        f"{_ZSH}: put a script that needs bash's own syntax in `bash -c`.",
        "zsh bash",
        case("`bash -c`", "echo ${a,,}", "(eval):1: bad substitution", "bash -c 'echo ${a,,}'"),
        mended=r"\bbash (?:-c|<<)",
        chance=r"\$\{|\bbash |mapfile|readarray|shopt",
    ),
    _dialect(
        "unquoted_brackets",
        "a path with brackets is not quoted",
        [rf"{BASH}syntax error near unexpected token `\('"],
        "Quote every path that holds brackets.",
        "quot path bracket",
        case("Quote every", "wc app/(a)/b", "bash: syntax error near unexpected token `('", "wc 'app/(a)/b'"),
        typed=r"\s[\w./-]*/\(\w",
        mended=r"""['"][\w./-]*/\(\w|/\\\(""",
        chance=r"/\\?\(\w",
    ),
    _dialect(
        "windows_path",
        "bash drops a path's backslashes",
        [r"[ '](?-i:[A-Za-z]):[A-Za-z][^\s\\/]*'?: (?:No such file|command not found)"],
        "In the Bash tool, quote Windows paths and write them with forward slashes.",
        "forward slash",
        case("forward slashes", r"cd C:\code", "bash: cd: C:code: No such file or directory", "cd 'C:/code' && ls"),
        typed=r"\b[A-Za-z]:\\",
        mended=r"""[ '"](?:[A-Za-z]:/|/[a-z]/)|['"][A-Za-z]:\\""",
        chance=r"\b[A-Za-z]:[\\/]| /[a-z]/",
    ),
    _dialect(
        "windows_syntax",
        "Windows commands are sent to bash",
        not_found(r"(?-i:[A-Z][a-z]+-[A-Z][A-Za-z]+)|del|copy|findstr|cls|xcopy"),
        "The Bash tool runs bash, even on Windows: use POSIX commands, not those of cmd or PowerShell.",
        "bash powershell",
        case("POSIX commands", "Get-ChildItem", "bash: Get-ChildItem: command not found", "ls"),
        mended=r"\ABash (?:ls|cat|grep|find|cp|rm|head|tail)\b",
        chance=r"\ABash ",
    ),
    _dialect(
        "quoting",
        "the quotes in a command do not match",
        [rf"{BASH}unexpected EOF while looking for matching", r"""^(?:\(eval\)|zsh):\d+: unmatched ['"`]"""],
        "Don't nest quotes in a command: pass a long text or script in a file, or in a quoted here-document.",
        "nest quot",
        case("nest quotes", "git commit -m 'it's'", "(eval):1: unmatched '", "git commit -F message.txt"),
        mended=_IN_A_FILE,
        chance=r"""\ABash (?s:.*)['"]""",
    ),
    Cause(
        "backticks",
        "backticks in a text are run as a command",
        not_found(r"[\w.+-]+"),
        speaker="shell",
        blame=_in_backticks,
        lines={
            "reworded": Line(
                "The shell runs backticks inside double quotes: pass a text that has them in a file or a quoted"
                " here-document.",
                "machine",
            )
        },
        mended=_IN_A_FILE,
        chance="`|--body-file",
        answers=True,
        gist="backtick quot",
        examples=[
            case(
                "backticks",
                'gh issue create --body "Rename `total` first"',
                "(eval):1: command not found: total",
                "gh issue edit 1 --body-file a.md",
            )
        ],
    ),
    Cause(
        "aliased",
        "`{subject}` is an alias of another program",
        [
            r"^\[?(?P<hit>rg|fd|eza|exa|lsd|bat)(?: error\])?: (?:error parsing flag|unrecognized flag|unknown argument"
            r"|flag -|option -|the search p|search path)",
            r"^Usage: (?P<hit>fd|eza|lsd|bat|dust) \[",
        ],
        "subject",
        speaker="shell",
        blame=_alias,
        lines={"reworded": Line("`{subject}` is an alias of another program: write `command {subject}`.", "machine")},
        mended=r"(?:command |/bin/|\\)(?:grep|find|ls|cat|du)\b",
        gist="alias command",
        examples=[case("`command grep`", "grep -E a b", "rg: error parsing flag -E: no", "command grep -E a b")],
    ),
    _dialect(
        "aliased_cd",
        "`cd` is an alias that fails",
        not_found(r"_+z(?:oxide_\w+)?|z"),
        "`cd` is an alias that fails in your shell: use `builtin cd`.",
        "builtin cd",
        case("`builtin cd`", "cd web && ls", "cd:1: command not found: __zoxide_z", "builtin cd web && ls"),
        mended=r"builtin cd ",
        chance=r"\bcd ",
    ),
    _dialect(
        "own_shell_killed",
        "`pkill -f` ends the shell that runs it",
        [r"\AExit code 14[34]\b"],
        "`pkill -f` also matches your own shell's command line, and ends it: stop a process by its id.",
        "pkill own shell",
        Case("by its id", [("Bash:pkill -f vite; ls", "Exit code 144", True), ("kill 4120", "", False)]),
        typed=r"""\bpkill (?:-\w+ )*-f ['"]?[^\['"]""",
        mended=r"""\bkill (?:-\w+ )?["$\d]|\bpkill .*\[\w\]""",
        chance=r"\bp?kill ",
    ),
    _dialect(
        "bsd_sed",
        "`sed -i` is BSD's",
        [
            r"^sed: (?:-e: No such file|\d+: .*(?:invalid command code|extra characters (?:at|after)|undefined label"
            r"|expects \\ followed by text|unterminated substitute|bad flag in substitute))"
        ],
        "`sed` is BSD's on this machine: write `sed -i ''`, or use the Edit tool.",
        "sed BSD",
        case("`sed -i ''`", "sed -i s/a/b/ a", 'sed: 1: "a": invalid command code a', "sed -i '' s/a/b/ a"),
        typed=r"\bsed +(?:-\w+ +)*-i +(?!''|\"\")",
        mended=r"""\bsed +(?:-\w+ +)*-i +(?:''|"")|^Edit """,
        chance=r"\bsed .*-i",
    ),
    _dialect(
        "gnu_sed",
        "`sed -i` is GNU's",
        [r"^sed: can't read "],
        "`sed` is GNU's on this machine: write `sed -i` with no `''` after it.",
        "sed GNU",
        case("GNU's", "sed -i '' s/c/d/ a", "sed: can't read s/c/d/: No such file", "sed -i s/c/d/ a"),
        typed=r"""\bsed +-i +(?:''|"")""",
        mended=r"""\bsed +-i +(?:[^'"]|'[^']|"[^"])""",
        chance=r"\bsed .*-i",
    ),
    _dialect(
        "bsd_head",
        "`head` takes no negative count",
        [r"^head: illegal (?:line|byte) count -- -"],
        "`head` takes no negative count on this machine: drop last lines with `sed '$d'`.",
        "head negative",
        case("negative count", "head -n -1 a", "head: illegal line count -- -1", "sed '$d' a"),
        mended=r"""\bsed .*\$ ?d""",
        chance=r"""\bhead -n ?-|\bsed .*\$ ?d""",
    ),
)
