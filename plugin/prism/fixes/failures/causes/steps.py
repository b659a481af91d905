"""Steps of the project's own that were left out."""

from prism.fixes.failures.cause import FOLDERS, Cause, Line, case

CAUSES = (
    Cause(
        "no_dependencies",
        "the dependencies are not installed",
        [
            r"node_modules missing, did you mean to install|Couldn't find the node_modules state file",
            r"Could not locate executable `\S+` in your project|This is not the tsc command you are looking for",
            r"error NETSDK1004|Run `bundle install` to install missing gems|vendor/autoload\.php.*No such file",
            r'Unchecked dependencies for environment|Run "dotnet tool restore"',
        ],
        lines={"first": Line("In a fresh checkout or worktree, run `{repair}` before any check or build."), **FOLDERS},
        examples=[
            case(
                "run `pnpm install` before",
                "pnpm run build",
                "web:build: sh: vite: command not found",
                "pnpm install",
                "pnpm run build",
            ),
            case(
                "run `mix deps.get` before",
                "mix test",
                "Unchecked dependencies for environment",
                "mix deps.get",
                "mix test",
            ),
            case(
                "`uv sync --all-extras`",
                "pytest",
                "ImportError: No module named 'a'",
                "uv sync -q --all-extras",
                "pytest",
            ),
            case(None, "npm test", "sh: jest: command not found", "npm install --force", "npm test"),
        ],
    ),
    Cause(
        "unformatted",
        "checks run before the formatter",
        [
            r"Formatter would have printed|File content differs from formatting output",
            r"Code style issues (?:were )?found in|\berror .* prettier/prettier\r?$",
            r"^would reformat:? \S|Imports are incorrectly sorted",
            r"File is not (?:properly formatted|`\w+`-ed)",
            r"^Diff in \S+\.rs(?::| at line )\d+",
            r"error WHITESPACE: Fix whitespace|The following files had format violations",
            r"code should be clang-formatted|mix format failed due to --check-formatted",
            r"Found \d+ not formatted files?|Format issues found in|files? (?:is|are) not (?:\w+ )?formatted",
            r"Source input did not pass lint check|\d+ files? (?:requires?|needs?) (?:re)?formatting|Was not formatted",
        ],
        "pattern",
        lines={"formatter": Line("Format what you edit with `{repair}` before you run checks or commit.")},
        answers=True,
        examples=[
            case(
                "with `cargo fmt` before",
                "cargo fmt --check",
                "Diff in /work/shop/src/a.rs:3:",
                ("cargo fmt", ""),
                ("cargo fmt --check", ""),
            ),
            case("with `npm run format`", "npm run format:check", "1 failed", "npm run format", "npm run format:check"),
            case("with `zig fmt`", "make style", "style: 2 files differ", "zig fmt src", "make style"),
            case(None, "git commit -m x", "would reformat a.py", "git commit --no-verify -m x"),
        ],
    ),
    Cause(
        "hook_rewrote",
        "a commit hook rewrites files",
        [r"^- files were modified by this hook"],
        lines={
            "formatter": Line("Format what you edit with `{repair}` before you commit."),
            "reworded": Line("Run `pre-commit run` before you commit, and stage what it changes."),
        },
        mended=r"\bpre-commit run\b",
        answers=True,
        examples=[case("`pre-commit run`", "git commit -m c", "- files were modified by this hook", "pre-commit run")],
    ),
    Cause(
        "unprepared",
        "a step is left out before `{task}`",
        lines={"first": Line("Run `{repair}` before `{task}`, if what it works from has changed.")},
        examples=[
            case(
                "Run `npm run generate` before `node`",
                "node api.js",
                "Error: Cannot find module './gen'",
                "npm run generate",
                "node api.js",
            ),
            case(
                "Run `make gen-tariffs` before `git commit`",
                "git commit -m a",
                "FAIL: tariffs.json is out of date. Run make gen-tariffs.",
                "make gen-tariffs",
                "git add tariffs.json && git commit -m a",
            ),
            case(
                "Run `python3 tools/update_index.py` before `git push`",
                "git push",
                "error: the index is stale. Run tools/update_index.py",
                "python3 tools/update_index.py",
                "git commit -am index && git push",
            ),
        ],
    ),
)
