"""Errors that say little of their cause."""

import posixpath
from dataclasses import replace

from prism.fixes.failures.cause import (
    FIRST,
    FOLDERS,
    SAYS,
    STAND_INS,
    UNKNOWN,
    ZSH,
    Cause,
    Complaint,
    Line,
    Q,
    case,
    whoever_named_it,
)

_ANY = {**STAND_INS, **FOLDERS, **FIRST, "script": Line("Run `{repair}`, not `{task}`, which fails here.")}


def _missing_file(said: Complaint) -> Complaint | None:
    """It may be the program itself, or `web/app.ts` asked for by a shell that is in `web` already."""
    if not (found := whoever_named_it(said)) or not (step := found.step):
        return None
    first, slash, _ = said.subject.removeprefix("./").partition("/")
    if slash and first not in ("", "..") and first in f"{said.ran.cwd}/{step.folder}".split("/")[-4:]:
        return replace(found, cause="folder_drift")
    started = "".join(step.arguments[:1]) if step.program in ("source", ".") else step.program
    return replace(found, cause="no_such_path") if said.subject == started else found


def _file_read(said: Complaint) -> Complaint | None:
    ran = said.ran
    return replace(said, subject=posixpath.normpath(ran.typed).removeprefix(f"{ran.cwd}/")) if ran.typed else None


CAUSES = (
    Cause(
        "timed_out",
        "`{task}` runs out of time",
        [r"^Command timed out after \d"],
        "task",
        blame=lambda said: said.laid_to(said.ran.actors) if len(said.ran.actors) == 1 else None,
        gone_in="2.1.358",
        examples=[case(None, "make soak", "Command timed out after 2m 0s")],
    ),
    Cause(
        "unread_file",
        "`{subject}` is looked for, and is not there",
        [r"\A(?:<tool_use_error>)?File does not exist"],
        "subject",
        speaker="client",
        blame=_file_read,
        chance=".",
        wrong="{subject}",
        examples=[case(None, "Read:/work/shop/docs/plan.md", "File does not exist.")],
    ),
    Cause(
        "no_file",
        "`{task}` is given `{subject}`, which is not there",
        [
            rf"{ZSH}no such file or directory: (?P<hit>\S+)",
            rf"{SAYS}(?:cannot (?:access|open|stat) |can't (?:read|open file) )?{Q}(?P<hit>[^\s:'‘’]+){Q}"
            r"(?: for reading)?: (?:\[Errno 2\] )?No such file or directory",
            r"^FileNotFoundError: \[Errno 2\] No such file or directory: '(?P<hit>[^']+)'",
            r"^(?:fatal|error): pathspec '(?P<hit>[^']+)' did not match",
            r"^fatal: ambiguous argument '(?P<hit>[^']+/[^']+\.\w+)': unknown revision or path",
            r"""^error: (?:ENOENT: no such file or directory, \w+ '|Module not found ")(?P<hit>[^'"]+)""",
            r"^ERROR: file or directory not found: (?P<hit>[^\s:]+)",
        ],
        "task and subject",
        speaker="shell",
        blame=_missing_file,
        lines={**FOLDERS, **FIRST},
        answers=True,
        vague=True,
        wrong="{subject}",
        examples=[
            case(
                "Run `ruff check` from the project's `api` folder.",
                "ruff check tools",
                "ruff: tools: No such file or directory",
                "cd api && ruff check tools",
            )
        ],
    ),
    Cause(
        "unresolved",
        "`{task}` cannot resolve a module",
        [r"Cannot find (?:module|package) |Failed to resolve (?:import|entry)|Could not resolve:|No test files found"],
        "task",
        lines=_ANY,
        vague=True,
        examples=[case("`web` folder", "npx jest", "Cannot find module '@/a'", "cd web && npx jest")],
    ),
    Cause(
        UNKNOWN,
        "`{task}` fails the same way",
        keyed="task and line",
        lines=_ANY,
        vague=True,
        wrong="{task}",
        examples=[
            case("Run `bundle exec rspec`, not `rspec`", "rspec", "You have activated rake 13", "bundle exec rspec"),
            case("Run `deno run lint`", "deno lint", "error: No target files found.", "deno run lint"),
            case(None, "frob sync", "error: no profile selected", "frob sync --profile dev"),
            case(None, "./bench", "fatal: bad state", "Edit:/work/shop/bench.c", "uv run ./bench"),
        ],
    ),
)
