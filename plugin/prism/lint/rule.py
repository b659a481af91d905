"""What a rule is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from prism.lint.reading import Reading
from prism.lint.surroundings import EVERY_KIND
from prism.project.instructions.kinds import FileKind

Severity = Literal["critical", "warning", "info"]
PENALTIES: dict[Severity, int] = {"critical": 30, "warning": 10, "info": 3}

DIMENSIONS = (
    "clarity",
    "specificity",
    "completeness",
    "consistency",
    "output_specification",
    "structure",
    "efficiency",
    "security",
)


class Offence(NamedTuple):
    start: int
    end: int
    note: str = ""
    """What the quoted text does not say by itself. It is shown as it is, so it holds nothing unmasked."""
    severity: Severity | None = None
    """Where it differs from the rule's own."""
    replacement: str | None = None
    """What could stand in place of the quoted text. It is masked too."""


@dataclass(frozen=True, kw_only=True)
class Rule:
    """The examples are run as tests, and the first of each sort goes into docs/rules.md."""

    code: str
    stage: str
    dimension: str
    severity: Severity
    message: str
    advice: str
    fires_when: str
    check: Callable[[Reading], Iterable[Offence]]
    applies: Callable[[Reading], bool] = lambda reading: True
    kinds: frozenset[FileKind] = EVERY_KIND
    is_checked: bool = False
    """It rests on the repository, the client or a credential's shape. Only such a rule costs a client's file points."""
    most_places: int = 50
    critical_from: int | None = None
    """The number of places at which the finding becomes critical."""
    beside: str = ""
    """For the examples: a file that loads with them."""
    fires_on: tuple[str, ...]
    passes: tuple[str, ...]
