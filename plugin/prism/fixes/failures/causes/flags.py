"""Flags that a program lacks."""

import re
from dataclasses import replace

from prism.fixes.failures.cause import SAYS, Cause, Complaint, Line, Q, case

_FLAG = r"(?P<hit>--?[A-Za-z][\w-]*)"


def _given_flag(said: Complaint) -> Complaint | None:
    name, speaker = said.subject, said.ran.line(said.at).partition(":")[0].rpartition("/")[2]
    for step in sorted(said.ran.steps, key=lambda step: (step.name != speaker, step.only_looks)):
        for flag in (word.partition("=")[0] for word in step.arguments):
            if flag.startswith("-") and flag.lstrip("-") == name.lstrip("-"):
                return replace(said, step=step, subject=flag)
            if len(name) == 1 and re.fullmatch(rf"-[A-Za-z]{{0,5}}{name}[A-Za-z]{{0,5}}", flag):
                return replace(said, step=step, subject=f"-{name}")
    return None


def _terminal_flag(said: Complaint) -> Complaint | None:
    found = ((step, word) for step in said.ran.actors for word in step.arguments if word in ("-it", "-ti", "-t"))
    return next((replace(said, step=step, subject=flag) for step, flag in found), None)


CAUSES = (
    Cause(
        "no_flag",
        "`{task}` does not take `{subject}`",
        [
            rf"{SAYS}(?:illegal|invalid|unknown|unrecognized) option -- {Q}(?P<hit>\w){Q}\r?$",
            rf"{SAYS}unknown (?:shorthand flag:|switch) {Q}(?P<hit>\w){Q}",
            rf"{SAYS}(?:unknown|unrecogni[sz]ed|invalid|unexpected|illegal|bad|no such|unsupported) (?:compiler )?"
            rf"(?:option|flag|argument|switch|parameter)s?:? {Q}{_FLAG}",
            rf"{SAYS}(?:ERROR\W+)?unknown option:? {Q}(?P<hit>\w[\w-]+)",
            rf"{SAYS}flag provided but not defined: {_FLAG}",
            rf"{SAYS}(?:Found argument )?{Q}{_FLAG}{Q}:? (?:which wasn't expected|is not expected in this context"
            r"|unknown primary or operator|invalid option|is unknown)",
            rf"""{SAYS}(?:unknown predicate|Unrecognized option|The) {Q}{_FLAG}{Q}(?:\r?$| option does not exist)""",
            r'Option "(?P<hit>\w+)" was replaced by',
        ],
        "task and subject",
        speaker="shell",
        blame=_given_flag,
        lines={
            "own_flag": Line("`{task}` has no `{subject}` flag on this machine.", "machine"),
            "flag": Line("`{task}` has no `{subject}` flag in this project."),
        },
        disproof="{task} {subject}",
        wrong="{task} {subject}",
        examples=[
            case("`grep` has no `-P` flag", "grep -oP 'v\\d' a", "grep: invalid option -- P", "grep -oE 'v[0-9]' a"),
            case("in this project", "npx vitest --runInBand", "CACError: Unknown option `--runInBand`", "npx vitest"),
            case("has no `--name`", "fly logs --name shop", "Error: unknown flag: --name", "fly logs --app shop"),
            case("no `--json`", "gh pr create --json url", "unknown flag: --json", "gh pr create"),
            case("no `-d` flag", "date -d yesterday", "date: illegal option -- d", "date -v-1d"),
            case(None, "git push --force-with-lease a", "error: unknown option `force-with-lease'", "git push -f a"),
            case(None, "wrangler d1 execute --local a", "unknown flag: --local", "wrangler d1 execute --remote a"),
            case(None, "helm upgrade a --dry-run", "Error: unknown flag: --dry-run", "helm upgrade a"),
        ],
    ),
    Cause(
        "no_json_field",
        "`{task}` has no field `{subject}`",
        [r'^Unknown JSON field: "(?P<hit>\w+)"'],
        "task and subject",
        speaker="shell",
        lines={"reworded": Line("`{task} --json` has no `{subject}` field: a bare `--json` lists them.", "machine")},
        gist="json {subject}",
        examples=[
            case(
                "no `merged` field",
                "gh pr view --json merged",
                'Unknown JSON field: "merged"',
                "gh pr view --json state",
            )
        ],
    ),
    Cause(
        "rg_type",
        "`rg` has no type `{subject}`",
        [r"unrecognized file type: (?P<hit>\w+)"],
        "subject",
        speaker="shell",
        lines={"reworded": Line("`rg` has no file type `{subject}`: use `-g '*.{subject}'`.", "machine")},
        mended=r"\brg .*(?:-g|--glob)\b",
        gist="rg type {subject}",
        examples=[case("use `-g '*.tsx'`", "rg -t tsx a", "rg: unrecognized file type: tsx", "rg -g '*.tsx' a")],
    ),
    Cause(
        "needs_terminal",
        "`{task}` asks for a terminal",
        [r"the input device is not a TTY|cannot attach stdin to a TTY-enabled container"],
        "task",
        speaker="shell",
        is_local=True,
        blame=_terminal_flag,
        lines={"reworded": Line("Run `{task}` without `{subject}`: your shell has no terminal.", "machine")},
        mended=r"\b(?:docker|podman|kubectl) (?:exec|run) (?:-i |--rm )*\w",
        wrong="{task} {subject}",
        examples=[case("without `-it`", "docker exec -it db ls", "the input device is not a TTY", "docker exec db ls")],
    ),
    Cause(
        "gh_projects",
        "`{task}` fails in this version of gh",
        [r"^GraphQL: Projects \(classic\) is being deprecated"],
        "task",
        speaker="shell",
        lines={
            "reworded": Line(
                "`{task}` fails in this version of `gh`: read with `--json` and named fields, and write with `gh api`.",
                "machine",
            )
        },
        mended=r"\bgh (?:api |.*--json )",
        gist="gh json api",
        examples=[
            case(
                "`--json`",
                "gh issue view 1",
                "GraphQL: Projects (classic) is being deprecated",
                "gh issue view 1 --json body",
            )
        ],
    ),
)
