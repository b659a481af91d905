from prism.lint.staleness import stale_offences, stale_rule
from prism.lint.surroundings import CLIENT_FILES

RULE = stale_rule(
    code="dead_command",
    dimension="consistency",
    message="A script or target that does not exist",
    advice="Write the command that the project has now.",
    fires_when="A command of npm, pnpm, Yarn, Bun, Deno, make, just, Task, mise, Composer or Poe names a script or "
    "target that none of the project's manifests has. For `uv run`, `poetry run` and `pdm run`, and in a skill, "
    "command or agent, only a near miss counts. It is critical from 10 places.",
    check=stale_offences("dead_command"),
    kinds=CLIENT_FILES,
    critical_from=10,
    fires_on=(
        "Run `npm run test:units` before a commit.",
        "```sh\n$ CI=1 pnpm --filter web biuld\n```",
        "Check with `make -j4 lint format`.",
        "Start it with npm run serve.",
        "| `yarn typecheck` | checks the types |",
    ),
    passes=(
        "Run `npm run test:unit` and `make lint` before a commit.",
        "Run `pnpm install`, then `pnpm vitest` or `yarn tsc`.",
        "Scripts start with `npm run <name>` or `npm run test:*`.",
        "```\nmake sure that it builds\nnpm run build  # then make coffee\n```",
        "There is no `npm run dev`.",
        "Run `npm run docs --if-present`, and `just deploy` in the ops repository.",
    ),
)
