from prism.lint.staleness import stale_offences, stale_rule
from prism.lint.surroundings import FACTS

RULE = stale_rule(
    code="broken_import",
    dimension="completeness",
    message="An import that loads nothing",
    advice="Mend the path, which starts from the importing file's folder. Claude Code skips it without a word.",
    fires_when="An `@path` outside code names no file, is in quotes, has a space with no `\\` before it, or lies more "
    "than 4 imports deep. People, packages and decorators do not count, nor an ignored file or one under `~`, which "
    "each developer may keep for themselves.",
    check=stale_offences("broken_import"),
    kinds=FACTS,
    fires_on=("See @docs/set-up.md for the first steps.", "@AGENTS.md", "- **@./notes**", "@README"),
    passes=(
        "See @docs/setup.md#database for the first steps.",
        "Ask @maria about @types/node, @Injectable and @/lib/db.ts, or write to team@example.org.",
        "Imports look like `@docs/style.md`.",
        "@~/.claude/shop.md and @reports/notes.md",
    ),
)
