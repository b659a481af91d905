from prism.lint.staleness import stale_offences, stale_rule
from prism.lint.surroundings import CLIENT_FILES

RULE = stale_rule(
    code="stale_path",
    dimension="consistency",
    message="Names a path that is not there",
    advice="Write the new place, or take the line out. `prism fixes` applies a rename that git recorded.",
    fires_when="A path in prose, a link, a command or a folder diagram is not in the project, and either git "
    "remembers it or it can only be a path of this project. The end of a real path, a route, a package, an ignored "
    "or generated file, an example and a plan do not count. It is critical from 10 places.",
    check=stale_offences("stale_path"),
    kinds=CLIENT_FILES,
    critical_from=10,
    fires_on=(
        "The handlers are in `src/api/handlers.ts`.",
        "Read [the guide](docs/install.md) first.",
        "- src/api/auth.ts holds the login",
        "- `src/api/users.ts:40`: creates a new user if there is none",
        "## Adding a route\n1. Register it in `src/api/index.ts`.",
        "- `../kit` is our library.\n- The handlers are in `src/api/handlers.ts`.",
        "```sh\n./scripts/release.sh --dry-run\n```",
        "```sh\ncd src/web/<name>\n```",
        "```\nshop/\n├── src/\n│   ├── api/\n│   └── jobs/\n└── docs/\n```",
        "```\nsrc/\n  api/\n    routes.ts\n    errors.ts  # the error types\n```",
    ),
    passes=(
        "The handlers are in `api/routes.ts`, and serve `/api/users`.",
        "Import `src/api/routes`, `@acme/ui/button.js` and `github.com/acme/kit/log.go`.",
        "Coverage is in `reports/index.html`, and the bundle in `src/dist/main.js`.",
        "Name it for its subject, e.g. `src/api/orders.ts`.",
        "`src/jobs/` (planned) is for the queue. Keep SQL out of `src/jobs/mail.ts`.",
        "`src/api/legacy.ts` was removed.",
        "Run `npx eslint src/path/to/file.ts` for client/server code, with Node.js.",
        "```sh\nmkdir src/jobs && touch src/jobs/mail.ts\nnode build.js > docs/api.md\n```",
        "```\nplugin/\n├── index.ts\n├── schema.ts\n└── tests/\n```",
        "## Adding a route\n1. Create `src/api/orders.ts`.",
        "- `../kit` is our library. Worth reading:\n  `src/api/client.ts`",
        "We follow https://github.com/acme/kit, above all its `src/api/client.ts`.",
        "## Related projects\n- The till: `src/api/till.ts`",
        "Work on a branch like `docs/typos`.",
        "See `docs/old.md`. <!-- prism-ignore: stale_path -->",
    ),
)
