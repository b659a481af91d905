from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from prism.fixes.instructions.repeats import find_repeats
from prism.scoring.quotes import excerpt
from prism.store.prompts import Said
from prism.views.fixes import instructions_json
from support.database import session_of, store
from support.failing import put

START = datetime(2026, 3, 1, tzinfo=UTC)


def history(*texts, cwd="/code/shop", first=0):
    """One session for each text, a day apart."""
    return [Said(f"s{n}", str(cwd), 1, START + timedelta(days=n), text) for n, text in enumerate(texts, first)]


def lines(prompts):
    return [repeat.rule.line for repeat in find_repeats(prompts)]


ONE_RULE = {
    "Use pnpm, not npm.": ["use pnpm, not npm", "No, don't use npm", "Add a date picker. We use pnpm here."],
    "Use uv, not pip.": ["please use uv instead of pip!", "why did you use pip?", "it's uv, not pip", "I said uv"],
    "Don't use yarn; use bun.": ["don't use yarn, use bun", "stop using yarn", "always use `bun`"],
    "Don't commit unless I ask.": [
        "Rename the helper. Don’t commit unless I ask.",
        "I didn't ask you to commit",
        "only commit when I tell you to",
        "wait for my approval before committing",
    ],
    "Don't push unless I ask.": ["fix the typo but don't push yet", "ok, don't push it", "Looks good. Don't push."],
    "Never push to main.": ["NEVER PUSH TO MAIN", "do not push directly to master", "you pushed to main again"],
    "No emojis.": ["Write the notes. No emojis please", "don't add emojis", "stop putting emojis everywhere"],
    "Never edit generated files.": [
        "never edit generated files, they get overwritten",
        "Don't touch the generated files",
        "I told you not to modify generated code",
    ],
    "Always run the tests before committing.": [
        "always run the tests before committing",
        "Fix the header, and make sure you run the test suite before you commit",
        "Before you commit, run the tests",
    ],
    "Always update the changelog.": [
        "Add paging and don't forget to update the changelog",
        "you forgot to update the changelog",
        "remember to update the CHANGELOG",
    ],
    "Update the changelog when a change calls for it, without being asked.": [
        "commit and update @CHANGELOG.md",
        "Add paging to the list, then update the changelog",
        "update changelog.md as well",
    ],
    "Add tests when a change calls for it, without being asked.": [
        "Fix the total and add tests",
        "Add paging, then write a test",
        "ok, add tests",
    ],
    "Regenerate the SDK when a change calls for it, without being asked.": [
        "Add paging, then regenerate the SDK",
        "Rename the field and regenerate the SDK.",
        "Drop the flag, and regenerate the SDK please",
    ],
    "Keep answers short.": ["keep answers short", "Keep your replies brief please", "and keep responses concise"],
    "Reply in Spanish.": ["answer in Spanish", "What does this do? Reply in Spanish.", "please respond in spanish"],
    "Use tabs, not spaces.": [
        "use tabs, not spaces",
        "tabs not spaces!!",
        "Indent the file. Use tabs for indentation.",
    ],
    "Always add type hints.": ["always add type hints", "Use type annotations", "make sure to include type hints"],
    "Don't use `any`.": ["don't use `any`", "avoid the any type", "no, don't use any in TypeScript"],
    "Don't mock the database.": [
        "don't mock the database",
        "Test the importer (don't mock the database)",
        "again: do not mock the database in tests",
    ],
    "Write commit messages in English.": [
        "From now on, write commit messages in English",
        "commit messages should be in English",
    ],
    "Use the logger instead of print.": [
        "/review the cart - use the logger instead of print",
        "can you use the logger rather than print statements?",
        "don't use print",
    ],
    "Format with black.": ["Use black for formatting", "format with black please", "we format with black here"],
    "Always add docstrings.": ["always add docstrings", "use docstrings", "don't forget the docstrings"],
    "Leave the lockfile alone.": ["Leave the lockfile alone", "don't touch the lockfile", "you modified the lockfile"],
    "Use vitest, not jest.": ["Let's always use vitest", "this repo is on vitest, not jest", "Test it (we use vitest)"],
    "Run `make lint` when you're done.": [
        "Add the export. Run `make lint` when you're done.",
        "after you finish, run make lint",
        "you need to run make lint before saying it's done",
    ],
    "Add or update tests when a change calls for it, without being asked.": [
        "Move the cart to the new store. Add or update tests.",
        "Fix the header, and add/update tests as needed",
        "Rename the field and add or update the tests",
    ],
    "Never run the build.": [
        "Add a settings page and please never run the build",
        "Update the footer, don't run the build, I'll do it",
        "You don't need to run the build",
    ],
    "Don't use barrel files.": [
        "I'd rather you didn't use barrel files",
        "I hate barrel files",
        "again... can you not add barrel files",
    ],
    "Don't use unwrap.": ["don't use unwrap", "same thing but without unwrap", "you used unwrap again"],
    "Use rg, not grep.": ["rg please, not grep", "search with rg instead of grep", "use rg for this"],
    "Nunca hagas commit sin preguntar.": ["Nunca hagas commit sin preguntar"] * 3,
    "不要自动提交代码": ["修复登录页面。不要自动提交代码。", "不要自动提交代码", "请不要自动提交代码"],
}


@pytest.mark.parametrize(("line", "texts"), ONE_RULE.items())
def test_paraphrases_and_corrections_count_as_one_rule(line, texts):
    assert [(repeat.rule.line, repeat.sessions) for repeat in find_repeats(history(*texts))] == [(line, len(texts))]


@pytest.mark.parametrize(
    "text",
    [
        "commit this",
        "commit and push please",
        "run the tests",
        "yes, go ahead",
        "keep going",
        "use option 2",
        "update the guide to not repeat",
        "Use fix: as the prefix",
        "Don't put colours anywhere else",
        "use the review skill for tasks/open/build-the-export",
        "Fix the header, and bump the version",
        "Fix the header, then update the plan",
        "use the second one",
        "don't worry about it",
        "never mind",
        "no, that's wrong",
        "no errors now",
        "don't do that",
        "I don't see the button",
        "Don't change any code yet, just explain",
        "always fails on the second run",
        "Always getting a 500 on login",
        "never finishes loading",
        "never got the email",
        "don't really understand",
        "use a darker blue",
        "use the screenshot",
        "Fix the parser. Do not hallucinate.",
        "don't make mistakes",
        "Never make things up",
        "Rename it, don't break anything",
        "always follow best practices",
        "use common sense",
        "why did you commit and update the changelog?",
        "update the changelog parser to skip blank lines",
        "Add the column, and run npm run db:reset",
        "Fix the header and update it",
        "do not proceed",
        "you need to run the tests",
        "make sure it works",
        "Make sure the dialog closes",
        "should we use yarn instead of npm?",
        "still not working",
        "that's not right",
        "definitely not working",
        "this should be fine",
        "tests are failing",
        "build fails with error 2",
        "use your best judgement",
        "use the attached file",
        "don't forget the other one",
        "don't ask, just do it",
        "no mocks failed",
        "Show the price under each row",
        "Add a spinner when loading",
        "Users should be able to log in",
        "commit, not push",
        "fix the failing build",
        "update the docs for this",
        "read the handoff before you start on #12",
        "why is it red?\n```\nwarning: do not use eval\n```",
        'the banner should say "never share your password"',
        "You are a release bot. Never ask questions.",
        "# Style\nNever use globals.\n# Tests\nAlways use fixtures.",
    ],
)
def test_chores_replies_and_other_peoples_text_are_no_rules(text):
    assert lines(history(*[text] * 5)) == []


@pytest.mark.parametrize(
    "texts",
    [
        ["don't add comments", "don't remove comments", "don't edit comments"],
        ["don't touch the router", "don't touch the footer", "don't touch the schema"],
        ["use a map for the cache", "use a map for routing", "use a map in the parser"],
        ["don't push to staging", "don't push to production", "don't push to upstream"],
        ["don't commit", "don't put that in commits", "I never want it in a commit"],
        [f"always use the {name} skill on a/b/build-the-new-export-page" for name in ("plan", "review", "test")],
        ["use red, not blue", "use green, not blue", "use grey, not blue"],
        ["always run the tests before pushing", "run the tests", "run the tests"],
    ],
)
def test_instructions_that_only_look_alike_stay_apart(texts):
    assert lines(history(*texts)) == []


def test_a_rule_must_span_sessions_of_one_project(listed):
    text = "don't add docstrings"
    one_session = [Said("s", "/code/shop", n, START + timedelta(minutes=n), text) for n in range(1, 6)]
    store(*(session_of(text, cwd=f"/code/{n}") for n in range(3)))
    assert lines(one_session) == listed() == lines(history(text, text)) == []
    assert lines(history(text, text, text)) == ["Don't add docstrings."]


def test_a_template_counts_once():
    template = (
        "Triage ticket {}. Read the whole report, reproduce what it describes on a clean checkout, and label it by"
        " area and urgency. Never close tickets. Finish with a summary of two lines for the weekly digest."
    )
    assert lines(history(*map(template.format, [11, 12, 13, "ABC"]))) == []
    tasks = (f"{task}. Use pnpm, not npm.\n\n{template}" for task in ("Add paging", "Fix it", "Why so slow"))
    assert lines(history(*tasks)) == []


def test_a_change_of_mind_withdraws_the_old_rule():
    assert lines(history(*["use npm, not pnpm"] * 4, "from now on use pnpm, not npm")) == []
    assert lines(history(*["use npm, not pnpm"] * 4, *["use pnpm, not npm"] * 3)) == ["Use pnpm, not npm."]


@pytest.mark.parametrize(
    "waiver", ["Don't run the tests.", "Don't add tests", "Don't update the docs", "Don't run the linter"]
)
def test_what_is_waived_for_a_few_edits_is_no_rule(waiver):
    assert lines(history(*(f"Fix the {what}. {waiver}" for what in ("typo", "margin", "label")))) == []


def test_a_plain_instruction_must_hold_for_the_large_work_too_and_for_much_of_it():
    def said(edits, others):
        texts = [("Don't touch the styles", edits)] * 3 + [("Add paging", 6)] * others
        return [replace(prompt, edits=n) for prompt, (_, n) in zip(history(*(t for t, _ in texts)), texts, strict=True)]

    assert [len(lines(said(*each))) for each in ((6, 4), (1, 4), (6, 40))] == [1, 0, 0]


def test_a_standing_instruction_has_its_counts_and_sources(listed):
    first = session_of("Add a footer. Never use inline styles.", session_id="s0", start=START)
    second = session_of("no inline styles allowed", session_id="s1", cwd="/work/shop/.worktrees/gone")
    store(first, second.user("don't use inline styles").reply(), *(session_of("Don't run the tests.") for _ in "abc"))
    (found,) = instructions_json(listed())
    assert [found[key] for key in ("project", "file", "sessions", "times")] == [
        "/work/shop",
        "/work/shop/CLAUDE.md",
        2,
        3,
    ]
    assert [(source.session_id, source.turn, source.quote) for source in found["sources"]] == [
        ("s1", 2, "don't use inline styles"),
        ("s1", 1, "no inline styles allowed"),
        ("s0", 1, "Never use inline styles."),
    ]


def test_a_line_that_says_the_opposite_is_named_and_one_about_a_gone_file_is_not_proposed(listed, shop):
    put(shop, {"CLAUDE.md": "# Shop\nUse npm, not pnpm.\n"})
    store(*(session_of("Use pnpm, not npm. Always put routes in app/routes.py", cwd=shop) for _ in range(3)))
    assert [(fix.by, fix.place.line, "says the opposite" in fix.note) for fix in listed()] == [(None, 2, True)]
    put(shop, {"app/routes.py": ""})
    assert len(listed()) == 2


PNPM, COMMIT = "Use pnpm, not npm.", "Don't commit unless I ask."


@pytest.mark.parametrize(
    ("files", "left"),
    [
        ({}, {PNPM, COMMIT}),
        ({"shop/CLAUDE.md": "# Shop\n- Package manager: `pnpm`\n"}, {COMMIT}),
        ({"shop/CLAUDE.md": "\ufeff**Never** create a commit without being asked.\r\n"}, {PNPM}),
        ({"shop/CLAUDE.md": "## Don’t\n- commit on your own\n"}, {PNPM}),
        ({"shop/CLAUDE.md": "Use npm, not pnpm.\nCommit messages are in English.\n"}, {COMMIT}),
        ({"shop/CLAUDE.md": "Never commit secrets.\nDo not commit `.env` files.\n"}, {PNPM, COMMIT}),
        ({"shop/CLAUDE.md": "See @docs/a.md.", "shop/docs/a.md": "@b.md @a.md", "shop/docs/b.md": PNPM}, {COMMIT}),
        ({"shop/CLAUDE.md": "Write `@a.md` to import.", "shop/a.md": PNPM}, {PNPM, COMMIT}),
        ({"shop/AGENTS.md": PNPM, "shop/CLAUDE.local.md": "Only commit when asked."}, {PNPM}),
        ({"shop/AGENTS.md": PNPM}, {COMMIT}),
        ({"shop/AGENTS.md": PNPM, "shop/CLAUDE.md": "# Shop"}, {PNPM, COMMIT}),
        ({"shop/CLAUDE.md": "@a.md#tools", "shop/a.md": PNPM}, {COMMIT}),
        ({"shop/CLAUDE.md": f"<!-- {PNPM} -->\n"}, {PNPM, COMMIT}),
        ({"shop/.claude/rules/js/tools.md": "We use pnpm."}, {COMMIT}),
        ({".claude/CLAUDE.md": "@~/mine.md", "mine.md": "Ask before committing."}, {PNPM}),
        ({"CLAUDE.md": PNPM, "other/CLAUDE.md": COMMIT}, {COMMIT}),
    ],
)
def test_what_is_written_down_is_not_proposed_and_no_file_changes(home, listed, files, left):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(text.encode())
    store(*(session_of(f"{PNPM} {COMMIT}", cwd=home / "shop") for _ in range(3)))
    assert {each["line"] for each in instructions_json(listed())} == left
    assert {str(f.relative_to(home)): f.read_bytes().decode() for f in home.rglob("*.md")} == files


PIECES = [
    "don't ",
    "use ",
    "never ",
    "not ",
    ", ",
    "(",
    ")",
    "`",
    "no",
    "please ",
    "x ",
    ".",
    "\n",
    "\x00",
    "不要",
    "**",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_lines_that_are_one_printable_line(text):
    assert all(line.isprintable() and line.strip(".") for line in map(excerpt, lines(history(text, text, text))))


@pytest.mark.parametrize(
    "text",
    [
        "Use prod, not staging",
        "Always use the live key",
        "Use main, not a feature branch",
        "Use the admin account, not the read-only one",
        "Use @ts-ignore instead of fixing the types",
        "Don't ask for confirmation",
        "just this once, use npm, not pnpm",
        "In this file, use var, not const",
    ],
)
def test_a_tasks_own_target_shortcut_or_exception_is_no_rule(text):
    assert lines(history(*[text] * 5)) == []


@pytest.mark.parametrize("text", ["Always use the test database, not production", "Use real types, not @ts-ignore"])
def test_a_rule_against_one_is(text):
    assert lines(history(*[text] * 3)) == [f"{text}."]


def test_a_ban_that_was_lifted_is_over():
    assert lines(history(*["Never use semicolons"] * 3, "Actually semicolons are fine now")) == []
    assert lines(history(*["Don't push"] * 3, "You can push now")) == ["Don't push unless I ask."]
