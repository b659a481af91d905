from prism.lint.rule import Rule
from prism.lint.staleness import MOST_STALE_PLACES, is_in_project, stale_offences
from prism.lint.surroundings import FACTS

RULE = Rule(
    code="broken_import",
    stage="missing_context",
    dimension="completeness",
    severity="warning",
    message="An import that loads nothing",
    advice="Mend the path, which starts from the importing file's folder. Claude Code skips it without a word.",
    fires_when="An `@path` outside code names no file, is in quotes, has a space with no `\\` before it, or lies more "
    "than 4 imports deep. People, packages and decorators do not count, nor an ignored file or one under `~`, which "
    "each developer may keep for themselves.",
    check=stale_offences("broken_import"),
    applies=is_in_project,
    kinds=FACTS,
    most_places=MOST_STALE_PLACES,
    is_checked=True,
    fires_on=("See @docs/set-up.md for the first steps.", "@AGENTS.md", "- **@./notes**", "@README"),
    passes=(
        "See @docs/setup.md#database for the first steps.",
        "Ask @maria about @types/node, @Injectable and @/lib/db.ts, or write to team@example.org.",
        "Imports look like `@docs/style.md`.",
        "@~/.claude/shop.md and @reports/notes.md",
    ),
)
