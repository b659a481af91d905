"""Verification discipline: whether the changes were read, and whether they were run."""

from prism.scoring.course import ends_failing, is_answer, last_change_checked, since_last_change, tried_by_hand
from prism.scoring.signals import Reading, Signal, counted, doublings, name_turns
from prism.scoring.steps import Step, Steps
from prism.transcript import Session

_NO_CHANGE = "No file was changed."
_REVIEWERS = ("review", "audit", "simplify", "critic")


def review(session: Session, steps: Steps) -> Reading:
    if not any(step.edits for step in steps):
        return _NO_CHANGE
    asked = [step for step in steps if "asks_review" in step.cues]
    reviewed = [step for step in steps if _reviews(step)]
    later = [step for step in steps if step.after_edit]
    engaged = [step for step in later if step.kind in ("followup", "correction", "question")]
    doubts = [step for step in steps[1:] if "doubts" in step.cues or step.refusals or step.conceded]
    questions = [step for step in steps[1:] if step.kind == "question" or is_answer(step)]
    return [
        counted("asked", asked, "you asked for a review"),
        Signal(
            "delegated",
            min(2, doublings(sum(map(_reviews, steps)))),
            f"a sub-agent or skill reviewed ({name_turns(reviewed)})",
        ),
        Signal("ordered", bool(reviewed and asked), "the review that you asked for was carried out"),
        Signal("doubted", min(2, doublings(len(doubts))), f"you challenged the approach ({name_turns(doubts)})"),
        Signal("questioned", bool(questions), f"you asked about the work or corrected it ({name_turns(questions)})"),
        counted("read", [step for step in later if "names_code" in step.cues], "you spoke of the code after a change"),
        Signal("unseen", not (asked or reviewed or doubts or questions or engaged), "nothing shows that it was read"),
        Signal("responded", bool(engaged), f"you responded to the result ({name_turns(engaged)})"),
    ]


def validation(session: Session, steps: Steps) -> Reading:
    if not any(step.edits for step in steps):
        return _NO_CHANGE
    asked = [step for step in steps if "asks_check" in step.cues or any(check.by_user for check in step.checks)]
    if not (last := since_last_change(steps)):
        checked = [step for step in steps if step.checks]
        return [
            Signal("prose", 1, "only prose was changed"),
            Signal("prose_checked", bool(checked), f"checks were run all the same ({name_turns(checked)})"),
        ]
    checked = [step for step in steps if step.checks and (step.after_edit or step.edits)]
    tested = [step for step in checked if any(check.kind == "test" for check in step.checks)]
    kinds = sorted({check.kind for step in checked for check in step.checks})
    tried = [step for step in steps if tried_by_hand(step)]
    changing = [step for step in steps if step.changed_code]
    at_once = sum(bool(step.checks_since_edit) for step in changing)
    return [
        Signal("checked", bool(checked), f"changes were built, linted or run ({name_turns(checked)})"),
        Signal("tested", bool(tested), f"tests were run ({name_turns(tested)})"),
        Signal("kinds", max(0, len(kinds) - 1), f"the checks were of {len(kinds)} kinds: {', '.join(kinds)}"),
        Signal("tried", bool(tried) and not tested, f"you tried the result yourself ({name_turns(tried)})"),
        Signal("share", at_once / len(changing), f"{at_once} of {len(changing)} turns that changed code checked it"),
        Signal("unchecked", not last_change_checked(steps), f"nothing checked the last change (turn {last[0].number})"),
        Signal("failing", ends_failing(last), "a check was still failing at the end"),
        Signal("asked", min(2, doublings(len(asked))) * bool(checked), f"you asked for checks ({name_turns(asked)})"),
    ]


def _reviews(step: Step) -> int:
    helpers = (call.target.lower() for call in step.calls if call.action in ("agent", "skill"))
    return sum(any(word in target for word in _REVIEWERS) for target in helpers)
