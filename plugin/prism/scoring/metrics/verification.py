"""Verification discipline: whether the changes were read, and whether they were run."""

from itertools import dropwhile

from prism.scoring.course import (
    asked_in,
    by_files_changed,
    is_answer,
    last_change_checked,
    left_failing,
    out_of_sight,
    since_last_change,
    tried_by_hand,
)
from prism.scoring.signals import Signal, Signals, counted, doublings, seen
from prism.scoring.steps import Step, Steps
from prism.text.plural import plural
from prism.transcript.events import Check, Commit, Edit
from prism.transcript.session import Session

_NO_CHANGE = "No file was changed."
_REVIEWERS = ("review", "audit", "simplify", "critic")
_PLACES = {"hook": "a hook", "sub_agent": "a sub-agent", "mcp": "an MCP tool", "container": "a container"}


def review(session: Session, steps: Steps) -> Signals:
    if not (changing := by_files_changed(steps)):
        return _NO_CHANGE
    asked = [step for step in steps if "asks_review" in step.cues]
    reviewed = [step for step in steps if _reviews(step)]
    later = [step for step in steps if step.after_edit]
    engaged = [step for step in later if step.kind in ("followup", "correction", "question")]
    named = [step for step in later if "names_code" in step.cues]
    doubts = [step for step in steps[1:] if "doubts" in step.cues or step.refusals or step.conceded]
    questions = [step for step in steps[1:] if step.kind == "question" or is_answer(step)]
    unseen = not (asked or reviewed or doubts or questions or engaged or named)
    return [
        counted("asked", asked, "you asked for a review, or acted on one", "asks_review"),
        seen("delegated", min(2, doublings(sum(map(_reviews, steps)))), reviewed, "a sub-agent or skill reviewed"),
        Signal("ordered", bool(reviewed and asked), "the review that you asked for was carried out", reviewed),
        seen("doubted", min(2, doublings(len(doubts))), doubts, "you challenged the approach", "doubts"),
        seen("questioned", bool(questions), questions, "you asked about the work or corrected it"),
        counted("read", named, "you spoke of the code after a change", "names_code"),
        Signal("unseen", unseen, "nothing shows that it was read", changing),
        seen("responded", bool(engaged), engaged, "you responded to the result"),
    ]


def validation(session: Session, steps: Steps) -> Signals:
    if not (edited := [step for step in steps if step.edits]):
        return _NO_CHANGE
    if not (last := since_last_change(steps)):
        checked = [step for step in steps if step.checks]
        what = "only prose" if all(edit.prose for step in edited for edit in step.edits) else "no code"
        return [
            Signal("prose", 1, f"{what} was changed", edited),
            seen("prose_checked", bool(checked), checked, "checks were run all the same"),
        ]
    asked = [step for step in steps if "asks_check" in step.cues or any(check.by_user for check in step.checks)]
    checked = [step for step in steps if _checks_after_edit(step)]
    checks = [check for step in checked for check in _checks_after_edit(step)]
    tested = [step for step in checked if any(check.kind == "test" for check in _checks_after_edit(step))]
    kinds = sorted({check.kind for check in checks})
    places = sorted({_PLACES[check.via] for check in checks if check.via})
    where = f", {'all' if all(check.via for check in checks) else 'some'} by {' or '.join(places)}" if places else ""
    tried = [step for step in steps if tried_by_hand(step)]
    changing = [step for step in steps if step.changed_code]
    at_once = [step for step in changing if step.checks_since_edit]
    unchecked = not last_change_checked(steps)
    hidden = out_of_sight(steps) if unchecked else []
    failing = [step for step, _ in left_failing(steps) if step.number >= last[0].number]
    # A commit may have run a hook that says nothing when all is well.
    committed = any(type(event) is Commit for step in last for event in step.since_edit)
    lacking = "no check was seen after" if committed else "in this transcript, nothing checked"
    lacking += " the last change"
    share = f"{len(at_once)} of {plural(len(changing), 'turn')} that changed code checked it"
    return [
        seen("checked", bool(checked), checked, f"changes were built, linted or run{where}"),
        seen("tested", bool(tested), tested, "tests were run"),
        Signal("kinds", max(0, len(kinds) - 1), f"the checks were of {len(kinds)} kinds: {', '.join(kinds)}", checked),
        Signal("often", min(3, doublings(len(checks) / 3)), f"{plural(len(checks), 'check')} ran in all", checked),
        seen("tried", bool(tried) and not tested, tried, "you tried the result yourself", "tried"),
        Signal("share", len(at_once) / len(changing), share, at_once),
        seen("unchecked", unchecked and not hidden, [asked_in(last[0], steps)], lacking),
        seen("hidden", bool(hidden), hidden, "whether a sub-agent or MCP tool checked the last change was not seen"),
        seen("failing", bool(failing), failing, "a check that failed was not seen to pass again"),
        seen("asked", min(2, doublings(len(asked))) * bool(checked), asked, "you asked for checks", "asks_check"),
    ]


def _checks_after_edit(step: Step) -> list[Check]:
    """A run before the session's first change says nothing of it."""
    if step.after_edit:
        return step.checks
    later = dropwhile(lambda event: type(event) is not Edit, step.events)
    return [event for event in later if type(event) is Check]


def _reviews(step: Step) -> int:
    helpers = (call.target.lower() for call in step.calls if call.action in ("agent", "skill"))
    return sum(any(word in target for word in _REVIEWERS) for target in helpers)
