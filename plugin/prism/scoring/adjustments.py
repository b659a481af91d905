"""The five adjustments, which follow either scorer and rest on the transcript alone."""

from pathlib import Path

from prism.scoring.anti_patterns import retry_storm
from prism.scoring.course import asked_to_verify, ends_failing
from prism.scoring.result import Adjustment
from prism.scoring.rubric import Metrics
from prism.scoring.signals import name_turns
from prism.scoring.steps import Steps
from prism.text.plural import plural

_INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
_FIRST_TRY = ("specificity", "decomposition", "convergence", "recovery")


def has_claude_md(cwd: str) -> bool:
    """Whether the project at `cwd` has a CLAUDE.md, there or higher up in the same repository."""
    folder = Path(cwd)
    if not folder.is_absolute():
        return False
    try:
        chain = [folder, *folder.parents]
        root = next((at for at, parent in enumerate(chain) if (parent / ".git").exists()), 0)
        return any((parent / name).is_file() for parent in chain[: root + 1] for name in _INSTRUCTION_FILES)
    except OSError:
        return False


def adjust(raw: Metrics, steps: Steps, has_claude_md: bool) -> tuple[Metrics, tuple[Adjustment, ...]]:
    """The adjusted metrics, and the adjustments that had a metric to act on."""
    totals = dict(raw)
    applied = []
    for due in _due(steps, has_claude_md):
        if names := tuple(name for name in due.metrics if raw[name] is not None):
            applied.append(Adjustment(due.name, names, due.amount, due.reason))
            totals |= {name: (totals[name] or 0) + due.amount for name in names}
    bounded = {name: value if value is None else round(min(10, max(0, value)), 2) for name, value in totals.items()}
    return bounded, tuple(applied)


def _due(steps: Steps, has_claude_md: bool) -> list[Adjustment]:
    due = []
    if corrections := [step for step in steps if step.kind == "correction"]:
        reason = f"{plural(len(corrections), 'correction')} ({name_turns(corrections)})"
        due.append(Adjustment("corrections", ("recovery",), max(-1, -0.25 * len(corrections)), reason))
    if storm := retry_storm(steps):
        due.append(Adjustment("retry_storm", ("convergence",), -1, f"a retry storm ({name_turns(storm)})"))
    if len(steps) == 1 and not steps[0].interrupted and not ends_failing(steps):
        due.append(Adjustment("single_turn", _FIRST_TRY, 0.5, "one prompt was enough"))
    if any(step.edits for step in steps) and not asked_to_verify(steps):
        reason = "files changed, and no prompt asked for a check or a review"
        due.append(Adjustment("no_check_asked", ("review", "validation"), -0.5, reason))
    if has_claude_md:
        due.append(Adjustment("claude_md", ("configuration",), 1, "the project has a CLAUDE.md"))
    return due
