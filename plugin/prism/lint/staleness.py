"""What the three rules that check a file against its project share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.secrets import redact

if TYPE_CHECKING:
    from prism.project.instructions.source import StaleCode

EXAMPLE_PROJECT = {
    "src/api/routes.ts": "",
    "docs/setup.md": "",
    "package.json": '{"scripts": {"build": "tsc", "test:unit": "vitest"}, "devDependencies": {"vitest": "3"}}',
    "Makefile": "lint:\n\teslint .\n",
    ".gitignore": "reports/\n",
}
"""The project in which the rules' examples stand."""


stale_rule = partial(
    Rule,
    stage="missing_context",
    severity="warning",
    applies=lambda reading: reading.surroundings.source is not None,
    most_places=200,
    is_checked=True,
)


def stale_offences(code: "StaleCode") -> Callable[[Reading], Iterator[Offence]]:
    def check(reading: Reading) -> Iterator[Offence]:
        # The daemon loads the rules for every prompt, and never these.
        from prism.project.instructions.stale import find_stale

        source = reading.surroundings.source
        for start, end, note, replacement, _ in find_stale(code, source) if source else ():
            yield Offence(start, end, redact(note), replacement=replacement and redact(replacement))

    return check
