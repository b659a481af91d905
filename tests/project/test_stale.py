import pytest

from prism.project.instructions.stale import stale_lines
from support.repositories import commit, git, write

CODE = "".join(f"line {number}\n" for number in range(20))


def found(root):
    return [(one.written, one.note) for one in stale_lines(root)]


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("See `src/db/pool.py:12`.", "See `src/store/pool.py:12`."),
        ("All SQL is in src/db/.", "All SQL is in src/store/."),
        ("See `db/pool.py`.", "See `store/pool.py`."),
        ("[The pool](./src/db/pool.py#L3)", "[The pool](./src/store/pool.py#L3)"),
        ("Queries match `src/db/*.py`.", "Queries match `src/store/*.py`."),
        ("Run `python src/db/pool.py --check`.", "Run `python src/store/pool.py --check`."),
        ("```\nsrc/\n└── db/  # SQL\n```", "└── store/  # SQL"),
        ("@src/db/pool.py", "@src/store/pool.py"),
    ],
)
def test_a_move_is_followed_through_git_and_written_as_the_old_place_was(tmp_path, line, mended):
    commit(tmp_path, {"src/db/pool.py": CODE, "CLAUDE.md": line})
    commit(tmp_path, {"src/db/pool.py": None, "src/data/pool.py": CODE})
    commit(tmp_path, {"src/data/pool.py": None, "src/store/pool.py": CODE})
    assert [one.mended for one in stale_lines(tmp_path)] == [mended]


def test_a_move_that_is_only_staged_is_sure_and_one_that_git_has_not_seen_is_a_guess(tmp_path):
    commit(tmp_path, {"lib/a.py": CODE, "lib/b.py": "b", "app/c.py": "c", "CLAUDE.md": "`lib/a.py` and `lib/b.py`"})
    git(tmp_path, "mv", "lib/a.py", "app/first.py")
    (tmp_path / "lib/b.py").rename(tmp_path / "app/b.py")
    assert [(one.replacement, one.sure) for one in stale_lines(tmp_path)] == [
        ("app/first.py", True),
        ("app/b.py", False),
    ]


@pytest.mark.parametrize(
    ("line", "notes"),
    [
        ("Add handlers to `worker.py`.", ["deleted"]),
        ("- **jobs/queue**: the queue", ["deleted"]),
        ("See `lint.config.js`.", ["deleted; perhaps lint.config.ts"]),
        ("It moved to `jobs/queue/worker.py`.", ["deleted"]),
        ("`worker.py` was replaced by the scheduler.", []),
        ("## Recent changes\n- Tuned `jobs/queue/worker.py`", []),
        ("Each run reads `results.csv`.", []),
        ("Keys are in `private/keys.json`.", []),
        ("The page is at `/jobs/queue`.", []),
    ],
)
def test_what_git_remembers(tmp_path, line, notes):
    gone = ("jobs/queue/worker.py", "lint.config.js", "runs/1/results.csv", "private/keys.json")
    commit(tmp_path, {**dict.fromkeys(gone, CODE), "main.py": "open('results.csv')", "CLAUDE.md": line})
    commit(tmp_path, {**dict.fromkeys(gone), "lint.config.ts": "new", ".gitignore": "private/\r\n\r\n"})
    assert [note for _, note in found(tmp_path)] == notes


@pytest.mark.parametrize(
    ("manifest", "text", "runner"),
    [
        ("web/package.json", '\ufeff{"scripts": {"check-all": "x"}}', "cd web && bun run"),
        ("Makefile", ".PHONY: chcek-all\nGOALS = check-all\n$(GOALS): a\n\tx\n", "make -C ."),
        ("justfile", "@check-all flag='':\n  x\n", "just"),
        ("Taskfile.yml", "tasks:\n  check:\n    aliases: [check-all]\n", "task"),
        ("composer.json", '{"scripts": {"check-all": "x"}}', "composer run"),
        ("deno.json", '{"tasks": {"check-all": "x"}}', "deno task"),
        ("mise.toml", '[tasks.check-all]\nrun = "x"\n', "mise run"),
        ("pyproject.toml", '[tool.poe.tasks]\ncheck-all = "x"\n', "uv run poe"),
        ("pyproject.toml", '[project.scripts]\ncheck-all = "x:y"\n', "uv run"),
    ],
)
def test_each_runners_manifest_is_read(tmp_path, manifest, text, runner):
    write(tmp_path, {manifest: text, "CLAUDE.md": f"```sh\n{runner} check-all\n{runner} chcek-all\n```"})
    assert [(one.line, one.code, one.replacement, one.sure) for one in stale_lines(tmp_path)] == [
        (3, "dead_command", "check-all", False)
    ]


@pytest.mark.parametrize("makefile", ["include $(TOOLS)/common.mk\n", "%:\n\tx\n"])
def test_a_manifest_that_could_define_anything_raises_no_alarm(tmp_path, makefile):
    write(tmp_path, {"Makefile": makefile, "package.json": "{broken", "CLAUDE.md": "`make docs`, `npm run docs`"})
    assert found(tmp_path) == []


def test_an_import_starts_from_its_own_file_and_goes_four_deep(tmp_path):
    chain = {f".claude/{n}.md": f"@{n + 1}.md" for n in range(1, 6)}
    write(tmp_path, {**chain, ".claude/CLAUDE.md": "@docs/style.md @1.md", "docs/style.md": "a"})
    assert [(one.file.name, one.mended) for one in stale_lines(tmp_path)] == [
        ("CLAUDE.md", "@../docs/style.md @1.md"),
        ("4.md", None),
    ]


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("@docs/crew book/shifts.md", [r"@docs/crew\ book/shifts.md"]),
        ("See @My Team Notes.md, then build.", [r"See @My\ Team\ Notes.md, then build."]),
        (r"- **@My\ Team Notes.md#top**", [r"- **@My\ Team\ Notes.md#top**"]),
        ('Read @"My Team Notes.md" first.', [r"Read @My\ Team\ Notes.md first."]),
        ("@docs/old book/shifts.md", [None]),
        (r"@docs/crew\ book/shifts.md", []),
        ("Ask @maria about My Team Notes.md", []),
        ("@docs/crew holds list.md", []),
    ],
)
def test_an_import_ends_at_a_space(tmp_path, line, mended):
    files = ("docs/crew book/shifts.md", "docs/crew/list.md", "My Team Notes.md")
    stale = stale_lines(write(tmp_path, {**dict.fromkeys(files, "a"), "CLAUDE.md": line}))
    assert [(one.code, one.mended) for one in stale] == [("broken_import", one) for one in mended]


def test_a_skill_is_held_to_its_own_files_and_not_to_its_examples(tmp_path):
    text = "Run `scripts/here.py`, then `scripts/gone.py`. See [forms](forms.md). It edits `src/App.tsx`."
    write(tmp_path, {".claude/skills/a/SKILL.md": text, ".claude/skills/a/scripts/here.py": "", "src/main.ts": ""})
    assert [written for written, _ in found(tmp_path)] == ["scripts/gone.py", "forms.md"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("`src/a.py` <!-- prism-ignore -->\n`src/b.py`", [2]),
        ("<!-- prism-ignore: stale_path -->\n\n`src/a.py`\n`src/b.py`", [4]),
        ("<!-- prism-ignore -->\n```\ncat src/a.py\ncat src/b.py\n```\n`src/c.py`", [6]),
        ("```\ncat src/a.py  # prism-ignore\ncat src/b.py\n```", [3]),
        ("`src/a.py`\n\n<!-- prism-ignore-file: dead_command, stale_path -->", []),
        ("`src/a.py` <!-- prism-ignore: dead_command -->", [1]),
        ("`src/a.py` takes `<!-- prism-ignore -->`", [1]),
    ],
)
def test_a_comment_silences_a_line_a_block_or_the_file(tmp_path, text, lines):
    assert [one.line for one in stale_lines(write(tmp_path, {"src/main.py": "", "CLAUDE.md": text}))] == lines


def test_no_program_of_the_repository_is_run(tmp_path):
    files = {"src/a.json": CODE, ".gitattributes": "* filter=x diff=x", "CLAUDE.md": "`src/a.json`, `src/c.json`"}
    commit(tmp_path, files)
    commit(tmp_path, {"src/a.json": None, "src/b.json": CODE})
    marker = tmp_path / "ran"
    for setting in ("core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean"):
        git(tmp_path, "config", setting, f"touch '{marker}'")
    write(tmp_path, {"src/b.json": CODE.upper()})
    assert [written for written, _ in found(tmp_path)] == ["src/a.json", "src/c.json"]
    assert not marker.exists()


@pytest.mark.parametrize("flags", ["", " --coverage", " -o"])
def test_a_commands_last_flag_does_not_excuse_its_program(tmp_path, flags):
    write(tmp_path, {"scripts/lint.sh": "", "CLAUDE.md": f"```sh\n./scripts/verify.sh{flags}\n```"})
    assert [one.code for one in stale_lines(tmp_path)] == ["stale_path"]


def test_of_scripts_that_are_equally_near_the_first_by_name_is_offered(tmp_path):
    scripts = ", ".join(f'"build:{letter * 4}": "x"' for letter in "zyxwvtsrqponmkjhgfeca")
    write(tmp_path, {"package.json": f'{{"scripts": {{{scripts}}}}}', "CLAUDE.md": "Run `npm run build`."})
    assert [one.replacement for one in stale_lines(tmp_path)] == ["build:aaaa"]


def test_a_nested_file_that_the_client_is_told_to_skip_is_not_checked(tmp_path):
    nested = {f"{name}/CLAUDE.md": "See `src/gone.py`." for name in ("ours", "theirs")}
    settings = '{"claudeMdExcludes": ["**/theirs/CLAUDE.md"]}'
    write(tmp_path, {**nested, "CLAUDE.md": "A shop.", "src/main.py": "", ".claude/settings.json": settings})
    assert [one.file.parent.name for one in stale_lines(tmp_path)] == ["ours"]


MOVED = {
    "run.py": CODE,
    "db/schema.sql": CODE + "a",
    "requirements.txt": "flask\n",
    "package.json": '{"scripts": {"dev": "x"}}',
}


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Start it with `python run.py`.", ["moved to server/run.py"]),
        (
            "```sh\npip install -r requirements.txt\ncd db\n```",
            ["moved to server/requirements.txt", "moved to server/db"],
        ),
        ("Run `npm run dev`.", ["this folder has no package.json; run it in server/"]),
        ("The tables are in `db/schema.sql`.", ["moved to server/db/schema.sql"]),
        ("## Layout\n`server/run.py` is the app.\n## Use\n`python run.py`", ["moved to server/run.py"]),
        ("```sh\ncd server\npython run.py\nnpm run dev\n```", []),
        ("Run all commands from `server/`.\n## Use\n`python run.py`", []),
        ("## Server\nStart it with `python run.py`, or `npm run dev`.", []),
        ("## Running the server\n`python run.py`", ["moved to server/run.py"]),
        ("Run `npm --prefix server run dev`.", []),
        ("The app is `run.py`.", []),
    ],
)
def test_a_command_is_checked_from_the_folder_where_it_is_given(tmp_path, text, notes):
    commit(tmp_path, {**MOVED, "CLAUDE.md": text})
    commit(tmp_path, {**dict.fromkeys(MOVED), **{f"server/{name}": content for name, content in MOVED.items()}})
    assert [note for _, note in found(tmp_path)] == notes


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        ("Helpers are in `utils/`.", True),
        ("Read `notes.py` first.", True),
        ("Jobs are in the `workers` folder.", True),
        ("It is built from `Dockerfile`.", True),
        ("There are four `workers` at a time.", False),
        ("Run `uv run python tools/report.py`.", True),
        ("Pages are under `docs/[slug]/`.", False),
        ("If `src/utils/notes.py` exists, read it.", False),
        ("`notes.py` is now `app.py`.", False),
        ("See `vm/region.py`, and `docs/Jobs & clients/`.", False),
        ("`src/limits.ClientAddressResolver` decides.", False),
        ("@/Users/ada/notes/style.md", False),
    ],
)
def test_bare_names_and_what_only_looks_gone(tmp_path, text, is_stale):
    kept = dict.fromkeys(("src/app.py", "src/vm/core/region.py", "docs/Jobs & clients/a.md"), "x")
    gone = ("src/utils/notes.py", "workers/mail.py", "Dockerfile")
    commit(tmp_path, {**kept, **dict.fromkeys(gone, CODE), "CLAUDE.md": text})
    commit(tmp_path, dict.fromkeys(gone))
    assert bool(found(tmp_path)) is is_stale


def test_a_plugins_paths_may_be_in_its_users_projects(tmp_path):
    text = "It writes nothing but `docs/plans/today.md`. Its code is `src/gone.py`."
    write(tmp_path, {".claude-plugin/plugin.json": "{}", "docs/a.md": "", "src/a.py": "", "CLAUDE.md": text})
    assert [one.written for one in stale_lines(tmp_path)] == ["src/gone.py"]


def test_a_skill_that_is_installed_from_elsewhere_is_not_this_projects_to_mend(tmp_path):
    skills = {f".claude/skills/{name}/SKILL.md": "See [more](more.md)." for name in ("ours", "theirs")}
    write(tmp_path, {**skills, "skills-lock.json": '{"skills": {"theirs": {}}}'})
    assert [one.file.parent.name for one in stale_lines(tmp_path)] == ["ours"]
