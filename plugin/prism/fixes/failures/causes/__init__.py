"""Every known cause. Of two that match one line of output, the earlier stands."""

from prism.fixes.failures.cause import UNKNOWN, Cause
from prism.fixes.failures.causes import client, dialect, flags, git, missing, place, steps, symptoms

CAUSES: dict[str, Cause] = {
    cause.name: cause
    for group in (client, dialect, place, missing, flags, steps, git, symptoms)
    for cause in group.CAUSES
}


def cause_named(name: str) -> Cause:
    """Ordinary work has no record, nor has a cause that only an earlier release knew."""
    return CAUSES.get(name, CAUSES[UNKNOWN])
