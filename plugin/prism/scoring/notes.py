"""Which of a session's faults get a note, with the user's own words and a prompt that would have served better."""

from collections.abc import Iterable, Sequence

from prism.scoring.advice import BLANKS, REMEDIES, Remedy
from prism.scoring.course import left_failing
from prism.scoring.facts import command_of, file_name
from prism.scoring.reasons import Reasons
from prism.scoring.result import AntiPattern, Note, Reason
from prism.scoring.rubric import DIMENSION_OF, AntiPatternName, Metrics, weakest_first
from prism.scoring.steps import Step, Steps
from prism.text.clean import printable
from prism.transcript.events import Check

MOST_NOTES = 3
_NEEDS_ADVICE = 6
_SOUND = 8
_LONGEST_PROMPT = 240
_LONGEST_COMMAND = 60

_SIGNAL_OF: dict[AntiPatternName, tuple[str, str]] = {
    "retry_storm": ("convergence", "retry_storm"),
    "correction_cascade": ("convergence", "run"),
    "vague_prompts": ("specificity", "guessing"),
    "bundling": ("decomposition", "bundled"),
    "context_dump": ("context", "dumped"),
    "no_verification": ("validation", "unchecked"),
    "scope_creep": ("decomposition", "creep"),
    "context_bloat": ("context", "bloated"),
}


def write_notes(
    reasons: Reasons, metrics: Metrics, anti_patterns: Sequence[AntiPattern], steps: Steps
) -> tuple[Note, ...]:
    """The weakest metric that has a fault, then the anti-patterns, then other low metrics: one note for each."""
    order = list(REMEDIES)
    faults = {
        name: sorted(found, key=lambda reason: order.index((name, reason.signal)))
        for name in weakest_first(metrics)
        if (found := [reason for reason in reasons[name] if reason.advice and (name, reason.signal) in REMEDIES])
    }
    named = [_SIGNAL_OF[found.name] for found in anti_patterns]
    wanted = [name for name in faults if (metrics[name] or 0) < _SOUND][:1]
    wanted += [name for name, signal in named if any(each.signal == signal for each in faults.get(name, ()))]
    wanted += [name for name in faults if (metrics[name] or 0) < _NEEDS_ADVICE]
    notes: dict[tuple[int | None, str], Note] = {}
    for name in dict.fromkeys(wanted):
        note = _note(name, min(faults[name], key=lambda reason: (name, reason.signal) not in named), steps)
        notes.setdefault((note.turn, note.better), note)
    return tuple(notes.values())[:MOST_NOTES]


def _note(metric: str, reason: Reason, steps: Steps) -> Note:
    example = reason.examples[0]
    step = next(step for step in steps if step.number == example.turn)
    text = f"In turn {example.turn}, {example.fact}. {reason.advice}"
    better = _better(REMEDIES[metric, reason.signal], step, steps)
    return Note(DIMENSION_OF[metric], text, example.turn, example.quote, better, metric, reason.signal)


def _better(remedy: Remedy, step: Step, steps: Steps) -> str:
    """Whole, so that it can be sent: a prompt too long to repeat is named, never cut."""
    own = " ".join(printable(step.text).split())
    if step.turn.prompt.source == "plan":
        own = "Implement the plan."
    elif len(own) > _LONGEST_PROMPT:
        own = f"<your prompt of turn {step.number}>"
    elif remedy.after and not own.endswith(tuple(".!?:…。！？")):
        own += "."
    place = file_name(step.edits[0].path) if step.edits else BLANKS["place"]
    failed = [standing.check for failed_in, standing in left_failing(steps) if failed_in is step]
    after = remedy.after.format(
        place=place,
        check=_widest((check for each in steps for check in each.checks), BLANKS["check"]),
        failed=_widest(failed[:1], BLANKS["failed"]),
    )
    return " ".join(filter(None, [remedy.before, own, after]))


def _widest(checks: Iterable[Check], otherwise: str) -> str:
    """Of those that are short enough to give whole."""
    usable = [
        check
        for check in checks
        if check.kind != "run" and check.via not in ("hook", "mcp") and len(check.command) <= _LONGEST_COMMAND
        if not any(mark in check.command for mark in ("$", "\n", "…", "gh "))
    ]
    best = min(usable, key=lambda check: (check.kind != "test", bool(check.scope), len(check.command)), default=None)
    return command_of(best) if best else otherwise
