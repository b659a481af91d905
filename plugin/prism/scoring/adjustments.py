"""The five adjustments, which follow either scorer and rest on the transcript alone."""

import os
from pathlib import Path, PurePosixPath

from msgspec import Struct

from prism.project.instructions.kinds import INSTRUCTION_NAMES
from prism.project.instructions.loading import instruction_files
from prism.scoring.anti_patterns import retry_storm
from prism.scoring.course import asked_to_verify, by_files_changed, ends_failing
from prism.scoring.result import Adjustment
from prism.scoring.rubric import Metrics
from prism.scoring.signals import Signal, seen
from prism.scoring.steps import Steps
from prism.text.plural import plural
from prism.transcript.session import Session

_FIRST_TRY = ("specificity", "decomposition", "convergence", "recovery")


class Due(Struct, frozen=True):
    """An adjustment with the turns behind it. Its signal's strength is the amount."""

    metrics: tuple[str, ...]
    signal: Signal


def find_claude_md(cwd: str) -> bool | None:
    """Whether the project at `cwd` has instructions that the client loads. None where the folder is gone."""
    return bool(instruction_files(Path(cwd))) if os.path.isabs(cwd) and os.path.isdir(cwd) else None  # noqa: PTH112, PTH117


def shows_claude_md(session: Session, steps: Steps) -> bool:
    """Whether the transcript shows the project's instructions being loaded, read or written."""
    if "instructions" not in session.features:
        return False
    touched = [
        result
        for step in steps
        for result in step.results
        if result.call.action in ("read", "edit") and result.call.target.endswith(INSTRUCTION_NAMES)
    ]
    own = [result for result in touched if result.outcome == "ok" and _belongs(result.call.target, session.cwd)]
    return bool(own) or not touched


def _belongs(path: str, cwd: str) -> bool:
    folder, project = PurePosixPath(path).parent, PurePosixPath(cwd)
    return not folder.is_absolute() or folder.is_relative_to(project) or project.is_relative_to(folder)


def due(session: Session, steps: Steps, has_claude_md: bool | None) -> list[Due]:
    found = []
    if corrections := [step for step in steps if step.kind == "correction"]:
        amount, what = max(-1, -0.25 * len(corrections)), plural(len(corrections), "correction")
        found.append(Due(("recovery",), seen("corrections", amount, corrections, what)))
    if storm := retry_storm(steps):
        found.append(Due(("convergence",), seen("retry_storm", -1, storm[::-1], "a retry storm")))
    if len(steps) == 1 and not steps[0].interrupted and not ends_failing(steps):
        found.append(Due(_FIRST_TRY, Signal("single_turn", 0.5, "one prompt was enough", steps)))
    if (changing := by_files_changed(steps)) and not asked_to_verify(steps):
        what = "files changed, and no prompt was seen to ask for a check or a review"
        found.append(Due(("review", "validation"), Signal("no_check_asked", -0.5, what, changing)))
    if has_claude_md or shows_claude_md(session, steps):
        what = f"the {'project has' if has_claude_md else 'transcript shows'} a CLAUDE.md or other instructions"
        found.append(Due(("configuration",), Signal("claude_md", 1, what)))
    return found


def adjust(raw: Metrics, dues: list[Due]) -> tuple[Metrics, tuple[Adjustment, ...]]:
    """The adjusted metrics, and the adjustments that had a metric to act on."""
    totals = dict(raw)
    applied = []
    for each in dues:
        if names := tuple(name for name in each.metrics if raw[name] is not None):
            applied.append(Adjustment(each.signal.name, names, each.signal.strength, each.signal.text))
            totals |= {name: (totals[name] or 0) + each.signal.strength for name in names}
    bounded = {name: value if value is None else round(min(10, max(0, value)), 2) for name, value in totals.items()}
    return bounded, tuple(applied)
