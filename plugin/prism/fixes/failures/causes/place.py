"""Commands that were run in the wrong folder."""

from dataclasses import replace

from prism.fixes.failures.cause import BASH, FOLDERS, Cause, Complaint, Line, case, whoever_named_it


def _relative_path(said: Complaint) -> Complaint | None:
    """Git names only the folder that it doubled, as `web/web/`."""
    path = said.subject.partition("/")[2] if said.subject.endswith("/") and "open" in said.ran.line(said.at) else ""
    return whoever_named_it(replace(said, subject=path or said.subject))


CAUSES = (
    Cause(
        "folder_drift",
        "a relative path is used from the wrong folder",
        [
            r"^warning: could not open directory '(?P<hit>[\w.-]+/[\w./-]+)': No such file",
            r"^(?:\(eval\):|zsh:)?cd:(?:\d+:)? no such file or directory: (?P<hit>[\w.].*)",
            rf"{BASH}cd: (?:can't cd to )?(?P<hit>[\w.][^:\n]*)(?:: No such file or directory|$)",
        ],
        speaker="shell",
        blame=_relative_path,
        lines={
            "absolute": Line(
                "Use absolute paths in commands, after `cd` too: the shell is not always in the project's root.",
                "machine",
            )
        },
        chance=r"\bcd ",
        gist="absolute path cd",
        examples=[
            case(
                "absolute paths",
                "cd api && cd web && ls",
                "bash: line 1: cd: web: No such file or directory",
                "cd /work/shop/web && ls",
            )
        ],
    ),
    Cause(
        "no_manifest",
        "`{program}` is run in the wrong folder",
        [
            r"^npm (?:error|ERR!) (?:enoent .*package\.json|path .*package\.json)",
            r"ERR_PNPM_NO_(?:IMPORTER_MANIFEST_FOUND|PKG_MANIFEST)|Couldn't find a package\.json file",
            r"^error: (?:could not find `Cargo\.toml`|No `pyproject\.toml` found)",
            r"go\.mod file not found|does not contain main module|^go: cannot find main module",
            r"no configuration file provided: not found|Can't find a suitable configuration file",
            r"error MSB1003|Couldn't find a project to run|No targets specified and no makefile found",
            r"Poetry could not find a pyproject\.toml|Could not locate Gemfile|No pubspec\.yaml file found",
            r"there is no POM in this directory|does not contain a Gradle build|Could not find a Mix\.Project",
            r"No '?script_location'? key found|No config file 'alembic\.ini'|^error: No justfile found",
            r"Could not find Package\.swift|Could not open input file: artisan|Could not find Prisma Schema",
            r"^fatal: not a git repository",
        ],
        "pattern",
        lines={sort: Line(line.text.replace("{task}", "{program}")) for sort, line in FOLDERS.items()},
        examples=[
            case(
                "Run `go` from the project's `server` folder.",
                "go vet ./...",
                "go: go.mod file not found in current directory",
                "cd server && go vet ./...",
            ),
            case(None, "docker compose up", "no configuration file provided: not found", "cd live; docker compose up"),
        ],
    ),
)
